"""The exact odds of a roll, through icepool. The cost is reckoned first, so a refusal is quick."""

from dataclasses import dataclass
from fractions import Fraction

import icepool

from tableside.engine.refusal import Malformed
from tableside.props.dice.terms import SIGNS, Dice, Joined, Negative, Pool, Term, pools_in

EXTRA_ROLLS = 9
"""An exploding die has no last total, so it is cut off after this many."""
MOST_TOTALS = 10_000
MOST_STEPS = 3_000_000


@dataclass(frozen=True)
class Odds:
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


def odds_of(dice: Dice) -> Odds:
    totals, _, steps = _cost(dice.term)
    if totals > MOST_TOTALS:
        raise Malformed(
            f"Odds are worked out for at most {MOST_TOTALS:,} totals, and that has more."
        )
    if steps > MOST_STEPS:
        raise Malformed(
            f"Those odds would take more than {MOST_STEPS:,} steps, which is the limit. "
            "Try fewer dice, or smaller ones."
        )
    die = _die(dice.term)
    chances = {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}
    explodes = any(pool.explodes for pool in pools_in(dice.term))
    note = (
        f"Each exploding die is cut off after {EXTRA_ROLLS} extra rolls: the last does not explode."
    )
    return Odds(chances, note if explodes else "")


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
                return span + 1, span, faces * (span + 1) * term.count**2 // 2
            return (
                span + 1,
                span,
                20 * faces * _rolls(term) ** 2 + span * span // 2 * (term.count > 1),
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
        dice = die.pool(pool.count)
        kept = dice.lowest(pool.keep) if pool.lowest else dice.highest(pool.keep)
        return kept.sum(worth) if pool.success else kept.sum()

    each: icepool.Die[int] = die.map(worth)
    for _ in range(EXTRA_ROLLS * pool.explodes):
        outcomes = [worth(face) + (each if face == pool.faces[-1] else 0) for face in die]
        each = icepool.Die(outcomes, times=die.quantities())
    return pool.count @ each
