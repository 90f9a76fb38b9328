"""The one door through which chance enters a game."""

import os
import random
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from opcode import opmap
from typing import TypeVar

from tableside.engine.refusal import Refusal

T = TypeVar("T")
_IN_A_CONSTANT = bytes((opmap["LOAD_CONST"], opmap["CONTAINS_OP"]))

instead: ContextVar["Chance | None"] = ContextVar("instead", default=None)
"""While exact odds are worked out, this draws for every Chance, whoever made it."""


class DiceCompared(UserWarning):
    """Only a warning, since a game may mean to ask whether two dice are the same one."""


class Die:
    """A die that has been rolled.

    Exact odds branch only on what a rule asks of a die. So a rule that needs no more than `shows`
    should leave `face` to narration.
    """

    __slots__ = ("face", "real", "sides")

    def __init__(self, sides: int, face: int, real: bool = False) -> None:
        self.sides, self.face, self.real = sides, face, real

    def shows(self, face: int) -> bool:
        return self.face == face

    def __eq__(self, other: object) -> bool:
        """A die equals only itself, as `dice.remove(die)` and `die in kept` need."""
        caller = sys._getframe(1)
        is_written_out = caller.f_code.co_code[caller.f_lasti] == opmap["COMPARE_OP"]
        with_a_twin = is_written_out and isinstance(other, Die) and self is not other
        if with_a_twin or isinstance(other, int | float):
            _warn()
        return self is other if isinstance(other, Die) else NotImplemented

    def __hash__(self) -> int:
        # `die in {5, 6}` never gets as far as comparing.
        caller = sys._getframe(1)
        if caller.f_code.co_code[caller.f_lasti - 2 : caller.f_lasti + 1 : 2] == _IN_A_CONSTANT:
            _warn()
        return object.__hash__(self)


def _warn() -> None:
    advice = "== and `in` do not look at a die's face. Compare `die.face`, or use `is` for the die."
    warnings.warn(advice, DiceCompared, stacklevel=3)


_unused: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def _secure() -> float:
    """As `SystemRandom`, but many at a time: a server's threads change places at each asking."""
    while True:
        try:
            return (_unused.pop() >> 11) / 2**53
        except IndexError:
            _unused.extend(memoryview(os.urandom(2048)).cast("Q"))


class Chance:
    """Secure by default, and repeatable when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        # Only random() is promised to repeat for a seed in every version of Python.
        self._random = _secure if seed is None else random.Random(seed).random
        self.draws: list[tuple[int, int]] = []
        """Each draw so far, as (outcome, out of how many)."""

    def roll(self, sides: int, typed: int | None = None) -> Die:
        """Roll a die, unless someone has rolled a real one and typed its face."""
        if typed is not None:
            return Die(sides, typed, real=True)
        if other := self._taken_over():
            return other.roll(sides)
        return Die(sides, self._draw(sides))

    def choose(self, among: Sequence[T]) -> T:
        if other := self._taken_over():
            return other.choose(among)
        return among[self._draw(len(among)) - 1]

    def happens(self, percent: float) -> bool:
        if other := self._taken_over():
            return other.happens(percent)
        draw = self.choose(range(100))
        # Only a draw that falls on the fraction of a percent needs another to settle it.
        return self.happens((percent - draw) * 100) if draw < percent < draw + 1 else draw < percent

    def unrefused(self, attempt: Callable[[], T], tries: int) -> T | None:
        """What an attempt at random gives, the first time that it raises no Refusal."""
        if other := self._taken_over():
            return other.unrefused(attempt, tries)
        for _ in range(tries):
            with suppress(Refusal):
                return attempt()
        return None

    def _taken_over(self) -> "Chance | None":
        other = instead.get()
        # One that has its own outcomes, as a script does, is no fair draw.
        return other if other and type(self)._outcome is Chance._outcome else None

    def _draw(self, out_of: int) -> int:
        outcome = self._outcome(out_of)
        self.draws.append((outcome, out_of))
        return outcome

    def _outcome(self, out_of: int) -> int:
        return int(self._random() * out_of) + 1


class Seeded(Chance):
    """Gives just what `Chance(seed)` does, more quickly, by keeping no record."""

    def roll(self, sides: int, typed: int | None = None) -> Die:
        if typed is not None or instead.get():
            return super().roll(sides, typed)
        return Die(sides, int(self._random() * sides) + 1)

    def choose(self, among: Sequence[T]) -> T:
        if instead.get():
            return super().choose(among)
        return among[int(self._random() * len(among))]

    def happens(self, percent: float) -> bool:
        if instead.get() or percent % 1:
            return super().happens(percent)
        return int(self._random() * 100) < percent


class Scripted(Chance):
    """Gives the outcomes that a test lists, in order, counting from 1."""

    def __init__(self, outcomes: Iterable[int]) -> None:
        super().__init__()
        self._outcomes = iter(outcomes)

    def _outcome(self, out_of: int) -> int:
        outcome = next(self._outcomes, None)
        if outcome is None or not 1 <= outcome <= out_of:
            raise ValueError(f"The script has {outcome} where 1 to {out_of} is needed.")
        return outcome
