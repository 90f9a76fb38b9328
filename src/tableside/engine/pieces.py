"""A part of a state with the type that it was declared as, and where that says `Seat`."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, is_typeddict

from tableside.engine.cards import Card
from tableside.engine.seats import Seat
from tableside.engine.secrets import Hidden, Secret, fields_of
from tableside.engine.spelling import Seats, argument, seats_in

COLLECTIONS = (list, tuple, set, frozenset)


@dataclass(eq=False)
class Piece:
    name: str
    value: Any
    hint: Any = Any
    """Without its annotations, its aliases or its `| None`."""
    seats: Seats = False
    secret: Secret | None = None
    is_optional: bool = False

    def __post_init__(self) -> None:
        while (inner := self._unwrapped()) is not None:
            self.hint = inner

    def _unwrapped(self) -> Any:
        origin, args = get_origin(self.hint), get_args(self.hint)
        if origin is Annotated:
            self.secret = next((it for it in args if isinstance(it, Secret)), self.secret)
            return args[0]
        if origin in (Union, UnionType):
            kinds = [it for it in args if it is not NoneType]
            self.is_optional = len(kinds) < len(args)
            return kinds[0] if len(kinds) == 1 else None
        return getattr(self.hint, "__value__", None) or getattr(self.hint, "__supertype__", None)

    @property
    def words(self) -> list[str]:
        return self.name.lower().split("_")

    @property
    def label(self) -> str:
        label = " ".join("GM" if word == "gm" else word for word in self.words).strip()
        return label[:1].upper() + label[1:]

    @property
    def is_seat(self) -> bool:
        return type(self.value) is int and (self.seats is True or self.name == "seat")

    @property
    def is_number(self) -> bool:
        return type(self.value) is int and not self.is_seat

    @property
    def is_hidden(self) -> bool:
        return isinstance(self.value, Hidden)

    @property
    def is_blank(self) -> bool:
        """There is nothing to say of it, or nothing that the viewer may know."""
        if self.is_hidden:
            return self.count is None
        return self.value is None or (
            isinstance(self.value, (*COLLECTIONS, dict, str)) and not self.value
        )

    @property
    def count(self) -> int | None:
        """How many it holds, if it is a secret that everyone may count."""
        is_counted = self.secret and self.secret.counted and isinstance(self.value, Sized)
        return len(self.value) if is_counted else None

    @property
    def fields(self) -> list["Piece"]:
        """If it is a struct or the like. A card is one thing."""
        value = self.value
        is_typed = isinstance(value, dict) and is_typeddict(self.hint)
        kind: type = self.hint if is_typed else type(value)
        if isinstance(value, Card) or not (hints := fields_of(kind)):
            return []
        held = value if is_typed else {name: getattr(value, name, None) for name in hints}
        seats = seats_in(kind)
        return [Piece(it, held[it], hints[it], seats.get(it, False)) for it in hints if it in held]

    def holding(self, value: Any, n: int = 0, name: str | None = None) -> "Piece":
        """A value of the type that is this one's nth argument."""
        hints = [it for it in get_args(self.hint) if it is not ...] or [Any]
        name = self.name if name is None else name
        return Piece(name, value, hints[min(n, len(hints) - 1)], argument(self.seats, n))

    @property
    def keys(self) -> list["Piece"]:
        keys = self.value if isinstance(self.value, dict) else ()
        return [self.holding(key, name="") for key in keys]

    @property
    def items(self) -> list["Piece"]:
        """Those of a collection, or the values of a dict. They go by its name."""
        value = self.value
        if isinstance(value, dict):
            return [self.holding(item, 1) for item in value.values()]
        if not isinstance(value, COLLECTIONS):
            return []
        items = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
        return [self.holding(it, n) for n, it in enumerate(items)]

    def worded(self, names: Mapping[Seat, str]) -> str:
        value = self.value
        if self.is_hidden:
            return "hidden" if self.count is None else f"{self.count} hidden"
        if self.is_seat:
            return names.get(value, "someone who left")
        if fields := self.fields:
            told = (it for it in fields if not it.is_blank)
            return ", ".join(it.labelled(names) for it in told) or "–"
        if isinstance(value, dict):
            pairs = zip(self.keys, self.items, strict=True)
            return "; ".join(f"{k.worded(names)}: {v.worded(names)}" for k, v in pairs) or "none"
        if isinstance(value, COLLECTIONS):
            words = [item.worded(names) for item in self.items]
            return ("; " if any(", " in it for it in words) else ", ").join(words) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "–" if value is None else str(value.value if isinstance(value, Enum) else value)

    def labelled(self, names: Mapping[Seat, str]) -> str:
        """`Bid: 4`. Whose it is, and what is simply so, need only the one word."""
        if self.name == "seat":
            return self.worded(names)
        return self.label if self.value is True else f"{self.label}: {self.worded(names)}"
