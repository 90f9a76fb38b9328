"""What a roll is made of, and how it is read back."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, TypeAlias

from tableside.engine import listed

SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
DIGIT_DICE = {
    "6" * count: [int("".join(digits)) for digits in product("123456", repeat=count)]
    for count in (2, 3, 4)
}
"""The faces of a d66 and its like, which are d6 read as digits."""
_SPECIAL_FACES: dict[str, Sequence[int]] = {"F": range(-1, 2), "%": range(1, 101), **DIGIT_DICE}
_EXPLAINED = {
    "F": "each −1, 0 or +1",
    "%": "1 to 100",
    "66": "two d6, 11 to 66",
    "88": "1 to 88; for two d8 as digits, write d8*10+d8",
    "666": "three d6, 111 to 666",
    "6666": "four d6, 1111 to 6666",
}


@dataclass(frozen=True)
class Test:
    """Such as `>=8`."""

    sign: str
    number: int

    def __call__(self, face: int) -> bool:
        return {"=": face == self.number, ">=": face >= self.number, "<=": face <= self.number}[
            self.sign
        ]

    def __str__(self) -> str:
        return f"{self.number}{ {'=': '', '>=': ' or more', '<=': ' or less'}[self.sign] }"


@dataclass(frozen=True)
class Pool:
    """Like dice. Each is rerolled, then explodes; then some are kept, and then counted."""

    count: int
    die: str
    """Its sides, or `F` or `%`."""
    reroll: tuple[Test, ...] = ()
    once: bool = False
    explodes: bool = False
    keep: int | None = None
    lowest: bool = False
    success: Test | None = None

    @cached_property
    def faces(self) -> Sequence[int]:
        return _SPECIAL_FACES.get(self.die) or range(1, int(self.die) + 1)

    def rerolls(self, face: int) -> bool:
        return any(test(face) for test in self.reroll)

    def __str__(self) -> str:
        faces = listed(map(str, self.reroll), "or")
        notes = [
            _EXPLAINED.get(self.die),
            self.reroll and f"reroll {faces} {'once' if self.once else 'until it is not'}",
            self.explodes and f"each {self.faces[-1]} adds another die",
            self.keep and f"keep the {'lowest' if self.lowest else 'highest'} {self.keep}",
            self.success and f"count each {self.success}",
        ]
        said = "; ".join(note for note in notes if isinstance(note, str))
        return f"{self.count}d{self.die}" + (f" ({said})" if said else "")


@dataclass(frozen=True)
class Joined:
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        left = _bracketed(self.left, self.sign == "*")
        right = _bracketed(self.right, self.sign != "+")
        return f"{left} {self.sign} {right}"


@dataclass(frozen=True)
class Negative:
    of: "Term"

    def __str__(self) -> str:
        return f"-{_bracketed(self.of, True)}"


Term: TypeAlias = int | Pool | Joined | Negative


def _bracketed(term: Term, binds_tighter: bool) -> str:
    is_a_sum = isinstance(term, Joined) and term.sign != "*"
    return f"({term})" if binds_tighter and is_a_sum else str(term)


def pools_in(term: Term) -> list[Pool]:
    match term:
        case Joined(left, _, right):
            return pools_in(left) + pools_in(right)
        case Negative(of):
            return pools_in(of)
    return [term] if isinstance(term, Pool) else []


@dataclass(frozen=True)
class Expression:
    term: Term
    comment: str = ""

    @property
    def read_as(self) -> str:
        return f"{self.term} # {self.comment}" if self.comment else str(self.term)
