"""Sums of whole numbers joined by + - * /: how they are worked out, written and read."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast
from unicodedata import normalize

from tableside.engine import Refusal
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

if TYPE_CHECKING:
    from lark import Lark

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
_WORD = re.compile(r"[0-9]+|[^\W\d]+|\S")
_GRAMMAR = r"""
    ?sum: product | sum ADD product -> step
    ?product: atom | product TIMES atom -> step
    ?atom: NUMBER -> number | ACE -> ace | "(" sum ")"
    NUMBER: /[0-9]+/
    ACE: /[aA](?![^\W\d])/
    ADD: "+" | "-"
    TIMES: "*" | "/"
    %ignore /\s+/
"""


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
    sides = [_side(side) for side in normalize("NFKC", typed).translate(_TYPED).split("=")]
    match sides:
        case [sum]:
            return sum, None
        case [int(total), sum] | [sum, int(total)]:
            return sum, total
    raise Malformed("Write one sum, with or without its total: 3 + 4, or 7 = 3 + 4.")


def _side(text: str) -> Sum:
    # Imported here, since every command loads this module and few read a sum.
    from lark import UnexpectedCharacters, UnexpectedToken

    # An x is a times sign, unless it is part of a word such as "six".
    text = re.sub(r"(?<![b-z])x(?![b-z])", "*", text, flags=re.IGNORECASE)
    try:
        return cast(Sum, _parser().parse(text))
    except UnexpectedCharacters as error:
        raise _stuck(text, error.pos_in_stream or 0, error.allowed) from None
    except UnexpectedToken as error:
        at = len(text) if error.token.type == "$END" else error.pos_in_stream or 0
        raise _stuck(text, at, error.expected) from None


def _stuck(text: str, at: int, expected: Collection[str]) -> Malformed:
    if "NUMBER" in expected:
        needed = "a number"
    elif text.count("(", 0, at) > text.count(")", 0, at):
        needed = "a closing bracket"
    else:
        needed = "+, −, × or ÷"
    word = _WORD.match(text, at)
    found = f"has {quoted(word[0])}" if word else "ends"
    return Malformed(f"That sum {found} where it needs {needed}.")


@cache
def _parser() -> "Lark":
    from lark import Lark, Transformer

    class Steps(Transformer[Any, Sum]):
        def number(self, parts: list[str]) -> Sum:
            return int(parts[0])

        def ace(self, parts: list[str]) -> Sum:
            return 1

        def step(self, parts: list[Any]) -> Sum:
            left, sign, right = parts
            return Step(left, str(sign), right)

    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=Steps())
