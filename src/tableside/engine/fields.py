"""What a move can ask for. One field is the form, the JSON Schema, the check and a bot's choice."""

from abc import ABCMeta, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, NoReturn

from tableside.engine.cards import Card, code_of, told_apart
from tableside.engine.chance import Chance
from tableside.engine.refusal import Malformed
from tableside.engine.text import counted, listed, quoted, spelled_out, tidy

Schema = dict[str, Any]


def _names(value: object, choice: object) -> bool:
    """Whether what was sent is this choice. A card goes by its code, or as a state has it."""
    if isinstance(choice, Card):
        return (value.get("code") if isinstance(value, dict) else code_of(value)) == choice.code
    # Compared as text, since forms and command lines send 2 as "2".
    return isinstance(value, str | int) and str(value) == str(choice)


class _Abstract(ABCMeta):
    # ABCMeta's own takes ten times as long, and a field is asked its kind at every turn.
    __instancecheck__ = type.__instancecheck__


@dataclass(eq=False)
class Field(metaclass=_Abstract):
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
    ideas: Sequence[str] = ()
    """Answers that a tap offers in turn, for someone who has none."""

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


@dataclass(eq=False, init=False)
class OneOf(Field):
    """One of some strings, numbers or cards, or of the keys of a dict of the words for each."""

    kind = "one_of"
    choices: Sequence[Any]
    wording: Callable[[Any], str] = str
    """It is called only when a person will read it."""
    _: KW_ONLY
    current: Any = None
    otherwise: str = ""
    """The refusal of anything else, where a list of the choices would not help a player."""
    also: Callable[[str], Any] | None = None
    """Reads a value that is not among the choices, where they are only suggestions."""
    sticks: bool = False
    """A page keeps the last answer, where going back to the first could give a secret away."""

    def __init__(
        self,
        label: str,
        choices: Sequence[Any] | Mapping[Any, str],
        wording: Callable[[Any], str] = str,
        *,
        current: Any = None,
        otherwise: str = "",
        also: Callable[[str], Any] | None = None,
        sticks: bool = False,
    ) -> None:
        if type(choices) is not list and isinstance(choices, Mapping):
            if wording is str and all(isinstance(choices[it], str) for it in choices):
                wording = choices.__getitem__
            choices = list(choices)
        self.label, self.choices = label, choices
        self.wording, self.current = wording, current
        self.otherwise, self.also, self.sticks = otherwise, also, sticks

    def keeping(self, choices: Sequence[Any]) -> "OneOf":
        return replace(self, choices=choices)

    def schema(self) -> Schema:
        choices = self.distinct
        return {
            "title": self.label,
            "enum": [it.code if isinstance(it, Card) else it for it in choices],
            "x-labels": list(map(self.wording, choices)),
        }

    @property
    def has_cards(self) -> bool:
        return bool(self.choices) and isinstance(self.choices[0], Card)

    @property
    def distinct(self) -> Sequence[Any]:
        """Two copies of a card are one choice."""
        return list(dict.fromkeys(self.choices)) if self.has_cards else self.choices

    def read(self, value: object) -> Any:
        for choice in self.choices:
            if _names(value, choice):
                return choice
        if self.also and isinstance(value, str):
            return self.also(value)
        choices = spelled_out(map(code_of, self.distinct))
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
    """Some cards, strings or numbers. One that is among the choices twice can be picked twice."""

    kind = "some_of"
    choices: Sequence[Any]
    least: int
    most: int
    _: KW_ONLY
    otherwise: str = "One of those cards is not yours to use for that."
    wording: Callable[[Any], str] = str

    def schema(self) -> Schema:
        distinct = list(dict.fromkeys(self.choices))
        items: Schema = {"enum": list(map(code_of, distinct))}
        if (words := list(map(self.wording, distinct))) != items["enum"]:
            items["x-labels"] = words
        return {
            "title": self.label,
            "type": "array",
            "items": items,
            "minItems": self.least,
            "maxItems": min(self.most, len(self.choices)),
            "uniqueItems": len(distinct) == len(self.choices),
        }

    def read(self, value: object) -> list[Any]:
        if not isinstance(value, list) or not all(
            isinstance(item, str) or any(_names(item, it) for it in self.choices) for item in value
        ):
            raise Malformed(f"{self.label} must be a list of cards.")
        if not self.least <= len(value) <= self.most:
            too_few = len(value) < self.least
            count = counted(self.least if too_few else self.most, "card")
            bound = "" if self.least == self.most else "at least " if too_few else "at most "
            raise Malformed(f"Pick {bound}{count} first.")
        picked = [next((it for it in self.choices if _names(item, it)), None) for item in value]
        if Counter(picked) - Counter(self.choices):
            raise Malformed(self.otherwise)
        return picked

    def sample(self, chance: Chance) -> list[Any]:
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
class Narrowed(Field):
    """A field that depends on an earlier choice in its Group: this card, then whom it targets."""

    kind = "narrowed"
    by: str
    cases: dict[Any, Field | None]
    """For each earlier choice. None is nothing to ask."""

    def after(self, given: Mapping[str, Any]) -> Field | None:
        return self.cases.get(given.get(self.by))

    @property
    def _asked(self) -> list[Field]:
        return [case for case in self.cases.values() if case]

    def schema(self) -> Schema:
        """All that any case takes. The Group's schema says which goes with which."""
        schemas = [case.schema() for case in self._asked]
        if not all("x-labels" in schema for schema in schemas):
            return {"title": self.label, "anyOf": schemas, "x-narrowed-by": self.by}
        words = {k: v for it in schemas for k, v in zip(it["enum"], it["x-labels"], strict=True)}
        return {**OneOf(self.label, words).schema(), "x-narrowed-by": self.by}

    def read(self, value: object) -> NoReturn:
        raise TypeError("Only its Group knows the earlier choice.")

    def sample(self, chance: Chance) -> NoReturn:
        raise TypeError("Only its Group knows the earlier choice.")

    @property
    def answerable(self) -> bool:
        return any(case is None or case.answerable for case in self.cases.values())


@dataclass(eq=False)
class Group(Field):
    """Several fields, by name. Any that is not `required` may be left out."""

    kind = "group"
    fields: Mapping[str, Field]
    required: Collection[str] = ()

    def schema(self) -> Schema:
        narrowed = {name: it for name, it in self.fields.items() if type(it) is Narrowed}
        schema = {
            "title": self.label,
            "type": "object",
            "properties": {name: field.schema() for name, field in self.fields.items()},
            "required": [name for name in self.required if name not in narrowed],
            "additionalProperties": False,
        }
        if not narrowed:
            return schema
        cases = [
            {
                "if": {
                    "properties": {field.by: {"const": code_of(choice)}},
                    "required": [field.by],
                },
                "then": {
                    "properties": {name: case.schema() if case else False},
                    "required": [name] if case and name in self.required else [],
                },
            }
            for name, field in narrowed.items()
            for choice, case in field.cases.items()
        ]
        return {**schema, "allOf": cases} if cases else schema

    def read(self, value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise Malformed(f"{self.label} must be an object of names and values.")
        for name in value:
            if name not in self.fields:
                takes = listed(self.fields) or "nothing"
                raise Malformed(f"{self.label}: there is no {quoted(name)} here. It takes {takes}.")
        read: dict[str, Any] = {}
        for name, field in self.fields.items():
            asked = field.after(read) if isinstance(field, Narrowed) else field
            if asked is None:
                if name in value:
                    raise Malformed(f"{field.label} does not go with that choice ({name}).")
            elif name in value:
                read[name] = asked.read(value[name])
            elif name in self.required:
                raise Malformed(f"{asked.label} is missing ({name}).")
        return {name: read[name] for name in value}

    def sample(self, chance: Chance) -> dict[str, Any]:
        given: dict[str, Any] = {}
        for name, field in self.fields.items():
            asked = field.after(given) if isinstance(field, Narrowed) else field
            if asked is None:
                continue
            if name in self.required or (asked.answerable and chance.choose([True, False])):
                given[name] = asked.sample(chance)
        return given

    @property
    def answerable(self) -> bool:
        for name in self.required:  # noqa: SIM110 (every offer asks)
            if not self.fields[name].answerable:
                return False
        return True


def _innermost(fields: Iterable[Field | None]) -> Iterator[Field]:
    for field in fields:
        if isinstance(field, Narrowed):
            yield from _innermost(field.cases.values())
        elif isinstance(field, Group):
            yield from _innermost(field.fields.values())
        elif field is not None:
            yield field


def check_codes(fields: Iterable[Field | None]) -> None:
    """Raises if a client could not tell two of the cards on offer apart."""
    for it in _innermost(fields):
        if isinstance(it, (OneOf, SomeOf)) and it.choices and isinstance(it.choices[0], Card):
            told_apart(it.choices)


def try_wording(fields: Iterable[Field | None]) -> None:
    """Runs whatever code of the game's will be run when these are shown."""
    for it in _innermost(fields):
        if type(it).__module__ != __name__:
            it.schema()
        elif isinstance(it, (OneOf, SomeOf)) and it.wording is not str:
            list(map(it.wording, it.choices))


def with_names(field: Any, names: Mapping[int, str]) -> Any:
    """A choice among seats is put by their names, unless it has words of its own."""
    if isinstance(field, Narrowed):
        return replace(field, cases={k: with_names(it, names) for k, it in field.cases.items()})
    if isinstance(field, OneOf | SomeOf) and field.wording is str:
        named = replace(field, wording=lambda seat: names.get(seat, str(seat)))
        if isinstance(named, OneOf) and not named.otherwise:
            choices = listed((f"{named.wording(it)} ({it})" for it in named.choices), "or")
            named.otherwise = f"That is not someone whom you can choose. Choose {choices}."
        return named
    return field
