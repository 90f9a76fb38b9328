"""The exact odds of a roll, through icepool. The cost is reckoned first, so a refusal is quick."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, log10
from typing import NamedTuple

import icepool

from tableside.engine.refusal import Malformed
from tableside.engine.text import percent
from tableside.props.dice.terms import SIGNS, Expression, Joined, Negative, Pool, Term, pools_in

EXTRA_ROLLS = 9
"""An exploding die has no last total, so it is cut off after this many."""
MOST_TOTALS = 10_000
MOST_STEPS = 3_000_000
MOST_DIGITS = 4000
"""Python will not write out a much longer number."""


@dataclass(frozen=True)
class Distribution:
    chances: dict[int, Fraction]
    cut_off: str
    """Where exploding dice were cut off, if there were any."""

    @property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.chances.items()), Fraction())

    def rows(self) -> list[tuple[int, Fraction, Fraction]]:
        """Each total, its chance, and the chance of at least that."""
        rows, left = [], Fraction(1)
        for total, chance in self.chances.items():
            rows.append((total, chance, left))
            left -= chance
        return rows


class OddsBar(NamedTuple):
    total: int
    length: float
    """From 0 to 1."""
    chance: str
    fraction: str
    """Empty where it is too long to read."""
    at_least: str


class OddsChart(NamedTuple):
    average: str
    bars: list[OddsBar]
    cut_off: str


def chart_of(dice: Expression) -> OddsChart:
    odds = odds_of(dice)
    tallest = max(odds.chances.values())
    bars = [
        OddsBar(
            total,
            float(chance / tallest),
            percent(chance),
            str(chance) if chance.denominator < 10**9 else "",
            percent(at_least),
        )
        for total, chance, at_least in odds.rows()
    ]
    return OddsChart(f"{float(odds.mean):,.2f}", bars, odds.cut_off)


def odds_of(dice: Expression) -> Distribution:
    _refuse_too_large(dice.term)
    die = _die(dice.term)
    chances = {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}
    explodes = any(pool.explodes for pool in pools_in(dice.term))
    note = (
        f"Each exploding die is cut off after {EXTRA_ROLLS} extra rolls: the last does not explode."
    )
    return Distribution(chances, note if explodes else "")


def _refuse_too_large(term: Term) -> None:
    totals, _, steps = _cost(term)
    digits = sum(
        pool.count * _rolls(pool) * (1 + pool.once) * log10(len(pool.faces))
        for pool in pools_in(term)
    )
    for needed, most, what in (
        (totals, MOST_TOTALS, "totals"),
        (steps, MOST_STEPS, "steps"),
        (digits, MOST_DIGITS, "digits in a fraction"),
    ):
        if needed > most:
            raise Malformed(
                f"That roll is too large for exact odds: the limit is {most:,} {what}. "
                "Try fewer dice, or smaller ones."
            )


def _cost(term: Term) -> tuple[int, int, int]:
    """Upper bounds on how many totals there are, how far apart they lie, and the steps to take."""
    match term:
        case Joined(left, sign, right):
            (these, span, steps), (those, other_span, more) = _cost(left), _cost(right)
            span = _largest(term) * 2 if sign == "*" else span + other_span
            return min(these * those, span + 1), span, steps + more + these * those
        case Negative(of):
            return _cost(of)
        case Pool():
            faces = len(term.faces)
            each = (1 if term.success else term.faces[-1] - term.faces[0] + term.explodes) * _rolls(
                term
            )
            span = each * (term.keep or term.count)
            if term.keep:
                # As `_kept` does it: the sums of the dice dealt so far, by the dice still wanted.
                deals = sum((have * each + 1) * (term.keep - have) for have in range(term.keep))
                return span + 1, span, faces * (deals + 20)
            return (
                span + 1,
                span,
                20 * faces * _rolls(term) ** 2 + (span * span // 2 if term.count > 1 else 0),
            )
    return 1, 0, 0


def _rolls(pool: Pool) -> int:
    return 1 + EXTRA_ROLLS * pool.explodes


def _largest(term: Term) -> int:
    match term:
        case Joined(left, sign, right):
            return int(SIGNS["*" if sign == "*" else "+"](_largest(left), _largest(right)))
        case Negative(of):
            return _largest(of)
        case Pool():
            return term.count * term.faces[-1] * _rolls(term)
    return term


def _die(term: Term) -> icepool.Die[int]:
    match term:
        case Joined(left, sign, right):
            joined: icepool.Die[int] = SIGNS[sign](_die(left), _die(right))
            return joined
        case Negative(of):
            return -_die(of)
        case Pool():
            return _pool(term)
    return icepool.Die([term])


def _pool(pool: Pool) -> icepool.Die[int]:
    die: icepool.Die[int] = icepool.Die(list(pool.faces))
    if pool.reroll:
        die = die.reroll(
            [f for f in pool.faces if pool.rerolls(f)], depth=1 if pool.once else "inf"
        )

    def worth(face: int) -> int:
        return int(pool.success(face)) if pool.success else face

    if pool.keep:
        return _kept(die, pool, pool.keep, worth)

    each: icepool.Die[int] = die.map(worth)
    for _ in range(EXTRA_ROLLS * pool.explodes):
        outcomes = [worth(face) + (each if face == pool.faces[-1] else 0) for face in die]
        each = icepool.Die(outcomes, times=die.quantities())
    return pool.count @ each


def _kept(
    die: icepool.Die[int], pool: Pool, keep: int, worth: Callable[[int], int]
) -> icepool.Die[int]:
    """Deals the faces out to the dice, best first, until enough dice have one.

    icepool's pools recurse once for each face, which a d1000 is too much for.
    """
    totals: Counter[int] = Counter()
    # For each number of dice that have a face so far, the ways to each sum.
    dealt = [Counter({0: 1}), *(Counter[int]() for _ in range(keep - 1))]
    worse = die.denominator()
    for face, weight in sorted(die.items(), reverse=not pool.lowest):
        worse, value = worse - weight, worth(face)
        for have in reversed(range(keep)):
            free, short = pool.count - have, keep - have
            exactly = [comb(free, more) * weight**more for more in range(short)]
            too_few = sum(ways * worse ** (free - more) for more, ways in enumerate(exactly))
            enough = (weight + worse) ** free - too_few
            for total, ways in dealt[have].items():
                totals[total + short * value] += ways * enough
                for more in range(1, short):
                    dealt[have + more][total + more * value] += ways * exactly[more]
    return icepool.Die(totals)
