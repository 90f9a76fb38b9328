"""Sums of whole numbers joined by + - * /: how they are worked out, written and read."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias
from unicodedata import normalize

from tableside.engine import Refusal
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

Division = Literal["exact", "fractions", "round-down", "none"]
LONGEST_TYPED = 80


@dataclass(frozen=True, slots=True)
class Step:
    left: "Sum"
    sign: str
    right: "Sum"


Sum: TypeAlias = Step | int

_BINDS = {"+": 1, "-": 1, "*": 2, "/": 2}
_PRINTED = str.maketrans({"-": "−", "*": "×", "/": "÷"})
_TYPED = str.maketrans("−–—×·÷:[]{}", "---**//()()")


def numbers_in(sum: Sum) -> list[int]:
    return [sum] if isinstance(sum, int) else numbers_in(sum.left) + numbers_in(sum.right)


def written(sum: Sum) -> str:
    """With `+ - * /`, and only the brackets that it needs."""
    if isinstance(sum, int):
        return str(sum)
    left, right = written(sum.left), written(sum.right)
    if isinstance(sum.left, Step) and _BINDS[sum.left.sign] < _BINDS[sum.sign]:
        left = f"({left})"
    # Even 2 * (7 / 2) keeps its brackets: where division rounds, it is not 2 * 7 / 2.
    if isinstance(sum.right, Step) and _BINDS[sum.right.sign] <= _BINDS[sum.sign]:
        right = right if sum.sign == "+" else f"({right})"
    return f"{left} {sum.sign} {right}"


def printed(sum: Sum) -> str:
    """As a page shows it."""
    return written(sum).translate(_PRINTED)


def value_of(sum: Sum, division: Division) -> Fraction:
    """Raises a Refusal for a division that the rule does not allow."""
    if isinstance(sum, int):
        return Fraction(sum)
    left, right = value_of(sum.left, division), value_of(sum.right, division)
    if sum.sign != "/":
        return {"+": left + right, "-": left - right, "*": left * right}[sum.sign]
    if division == "none":
        raise Refusal("This table plays without division.")
    if right == 0:
        raise Refusal(f"{printed(sum)} divides by zero.")
    if division == "exact" and left % right:
        raise Refusal(f"{printed(sum)} leaves a remainder, which this table does not allow.")
    return Fraction(int(left / right)) if division == "round-down" else left / right


def read(typed: str) -> tuple[Sum, int | None]:
    """A sum as a player types it, and what they say it comes to, as in `7 = A + 6`."""
    if len(typed) > LONGEST_TYPED:
        raise Malformed(f"A sum can be at most {LONGEST_TYPED} characters long.")
    sides = [
        _Reader(side).whole() for side in normalize("NFKC", typed).translate(_TYPED).split("=")
    ]
    match sides:
        case [sum]:
            return sum, None
        case [int(total), sum] | [sum, int(total)]:
            return sum, total
    raise Malformed("Write one sum, with or without its total: 3 + 4, or 7 = 3 + 4.")


class _Reader:
    def __init__(self, text: str) -> None:
        # An x is a times sign, unless it is part of a word such as "six".
        text = re.sub(r"(?<![b-z])x(?![b-z])", "*", text, flags=re.IGNORECASE)
        self._words = re.findall(r"[0-9]+|[^\W\d]+|\S", text)[::-1]

    def whole(self) -> Sum:
        sum = self._joined_by("+-")
        if self._words:
            raise self._expected("+, −, × or ÷")
        return sum

    def _joined_by(self, signs: str) -> Sum:
        part = self._operand if signs == "*/" else lambda: self._joined_by("*/")
        sum = part()
        while self._words and self._words[-1] in signs:
            sum = Step(sum, self._words.pop(), part())
        return sum

    def _operand(self) -> Sum:
        word = self._words[-1] if self._words else ""
        if word.upper() == "A" or (word.isascii() and word.isdecimal()):
            self._words.pop()
            return int(word) if word.isdecimal() else 1
        if word != "(":
            raise self._expected("a number")
        self._words.pop()
        sum = self._joined_by("+-")
        if self._words[-1:] != [")"]:
            raise self._expected("a closing bracket")
        self._words.pop()
        return sum

    def _expected(self, what: str) -> Malformed:
        found = f"has {quoted(self._words[-1])}" if self._words else "ends"
        return Malformed(f"That sum {found} where it needs {what}.")
