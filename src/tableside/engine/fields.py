"""What a move can ask for. One field is the form, the JSON Schema, the check and a bot's choice."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from tableside.engine.chance import Chance
from tableside.engine.refusal import Malformed
from tableside.engine.text import counted, listed, quoted, spelled_out, tidy

Schema = dict[str, Any]


@dataclass(eq=False)
class Field(ABC):
    kind: ClassVar[str]
    label: str

    @abstractmethod
    def schema(self) -> Schema: ...

    @abstractmethod
    def read(self, value: object) -> Any:
        """The value for the move, from what a client sent. Raises Malformed."""

    @abstractmethod
    def sample(self, chance: Chance) -> Any:
        """Something that `read` accepts."""

    @property
    def answerable(self) -> bool:
        return True


@dataclass(eq=False)
class Text(Field):
    kind = "text"
    longest: int
    _: KW_ONLY
    paragraphs: bool = False
    example: str = ""
    current: str = ""
    erasable: bool = False
    """Whether it can be empty, which rubs out what was there."""

    def schema(self) -> Schema:
        lengths = {"minLength": int(not self.erasable), "maxLength": self.longest}
        return {"title": self.label, "type": "string", **lengths}

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise Malformed(f"{self.label} must be text.")
        text = tidy(value, paragraphs=self.paragraphs)
        if not text and not self.erasable:
            raise Malformed(f"{self.label} is empty. Type something first.")
        if len(text) > self.longest:
            raise Malformed(
                f"{self.label} is {len(text):,} characters long, and the most is {self.longest:,}."
            )
        return text

    def sample(self, chance: Chance) -> str:
        return self.example or chance.choose(["Alpha", "Bravo", "Charlie", "Delta"])


@dataclass(eq=False)
class Number(Field):
    kind = "number"
    least: int
    most: int
    _: KW_ONLY
    current: int | None = None
    usual: int | None = None
    """Seldom more than this. On a page, each number up to it is one tap."""

    def schema(self) -> Schema:
        return {"title": self.label, "type": "integer", "minimum": self.least, "maximum": self.most}

    def read(self, value: object) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise Malformed(
                f"{self.label} must be a whole number from {self.least:,} to {self.most:,}."
            )
        return value

    def sample(self, chance: Chance) -> int:
        return chance.choose(self.likely)

    @property
    def likely(self) -> range:
        return range(self.least, min(self.most, self.usual or self.most) + 1)

    @property
    def answerable(self) -> bool:
        return self.least <= self.most


@dataclass(eq=False)
class OneOf(Field):
    """One of some strings or numbers. `wording` is called only when a person will read it."""

    kind = "one_of"
    choices: Sequence[Any]
    wording: Callable[[Any], str] = str
    _: KW_ONLY
    current: Any = None
    otherwise: str = ""
    """The refusal of anything else, where a list of the choices would not help a player."""
    also: Callable[[str], Any] | None = None
    """Reads a value that is not among the choices, where they are only suggestions."""
    sticks: bool = False
    """A page keeps the last answer, where going back to the first could give a secret away."""

    def schema(self) -> Schema:
        return {
            "title": self.label,
            "enum": list(self.choices),
            "x-labels": [self.wording(choice) for choice in self.choices],
        }

    def read(self, value: object) -> Any:
        for choice in self.choices:
            # Compared as text, since forms and command lines send 2 as "2".
            if isinstance(value, str | int) and str(value) == str(choice):
                return choice
        if self.also and isinstance(value, str):
            return self.also(value)
        choices = spelled_out(self.choices)
        raise Malformed(
            self.otherwise or f"{self.label} cannot be {quoted(value)}. Choose {choices}."
        )

    def sample(self, chance: Chance) -> Any:
        return chance.choose(self.choices)

    @property
    def answerable(self) -> bool:
        return bool(self.choices)


@dataclass(eq=False)
class SomeOf(Field):
    """Some of the cards on show. One that is among the choices twice can be picked twice."""

    kind = "some_of"
    choices: Sequence[str]
    least: int
    most: int
    _: KW_ONLY
    otherwise: str = "One of those cards is not yours to use for that."

    def schema(self) -> Schema:
        distinct = list(dict.fromkeys(self.choices))
        return {
            "title": self.label,
            "type": "array",
            "items": {"enum": distinct},
            "minItems": self.least,
            "maxItems": min(self.most, len(self.choices)),
            "uniqueItems": len(distinct) == len(self.choices),
        }

    def read(self, value: object) -> list[str]:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise Malformed(f"{self.label} must be a list of cards.")
        if not self.least <= len(value) <= self.most:
            too_few = len(value) < self.least
            count = counted(self.least if too_few else self.most, "card")
            bound = "" if self.least == self.most else "at least " if too_few else "at most "
            raise Malformed(f"Pick {bound}{count} first.")
        if Counter(value) - Counter(self.choices):
            raise Malformed(self.otherwise)
        return value

    def sample(self, chance: Chance) -> list[str]:
        left = list(self.choices)
        size = chance.choose(range(self.least, min(self.most, len(left)) + 1))
        return [left.pop(chance.choose(range(len(left)))) for _ in range(size)]

    @property
    def answerable(self) -> bool:
        return len(self.choices) >= self.least


@dataclass(eq=False)
class Face(Field):
    """What a real die shows."""

    kind = "face"
    sides: int

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def _printed(self) -> range:
        # A d10's ten is printed as 0.
        return range(11) if self.sides == 10 else self.faces

    def schema(self) -> Schema:
        return {"title": self.label, "type": "integer", "enum": list(self._printed)}

    def read(self, value: object) -> int:
        if type(value) is not int or value not in self._printed:
            raise Malformed(
                f"{self.label}: a d{self.sides} cannot show {quoted(value)}. "
                f"Type a number from 1 to {self.sides}."
            )
        return value or self.sides

    def sample(self, chance: Chance) -> int:
        return chance.choose(self.faces)


@dataclass(eq=False)
class Group(Field):
    """Several fields, by name. Any that is not `required` may be left out."""

    kind = "group"
    fields: Mapping[str, Field]
    required: Collection[str] = ()

    def schema(self) -> Schema:
        return {
            "title": self.label,
            "type": "object",
            "properties": {name: field.schema() for name, field in self.fields.items()},
            "required": list(self.required),
            "additionalProperties": False,
        }

    def read(self, value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise Malformed(f"{self.label} must be an object of names and values.")
        for name in value:
            if name not in self.fields:
                takes = listed(self.fields) or "nothing"
                raise Malformed(f"{self.label}: there is no {quoted(name)} here. It takes {takes}.")
        for name in self.required:
            if name not in value:
                raise Malformed(f"{self.fields[name].label} is missing ({name}).")
        return {name: self.fields[name].read(given) for name, given in value.items()}

    def sample(self, chance: Chance) -> dict[str, Any]:
        return {
            name: field.sample(chance)
            for name, field in self.fields.items()
            if name in self.required or (field.answerable and chance.choose([True, False]))
        }

    @property
    def answerable(self) -> bool:
        return all(self.fields[name].answerable for name in self.required)
