"""Means and their 95% intervals, from sums that any number of workers can add to.

Every reading is taken as x out of y: a plain number is out of 1, and one that does not apply is
0 out of 0. Games are independent, but what happens within one is not, so the game is the unit.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isclose, log, pi, sqrt, tan
from operator import add, mul
from statistics import NormalDist
from typing import NamedTuple, cast

from tableside.engine.study import Reading

Pairs = tuple[Sequence[float], Sequence[float]]
TOO_FEW_GAMES = 20
"""Below this, intervals cannot be trusted, so no verdict is drawn from them."""
HANDFUL = 3.5


class Estimate(NamedTuple):
    """`low` and `high` are its 95% interval, and are None after a single game."""

    mean: float
    low: float | None
    high: float | None

    @property
    def is_clear_of_zero(self) -> bool:
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)


class Unvaried(Estimate):
    """The same in every game. That need not last, so its interval allows for a change of one."""


def as_pairs(readings: Sequence[Reading]) -> Pairs:
    if not {type(None), tuple} & set(map(type, readings)):
        return cast(Sequence[float], readings), [1] * len(readings)
    pairs = [(0, 0) if r is None else r if isinstance(r, tuple) else (r, 1) for r in readings]
    return [x for x, _ in pairs], [y for _, y in pairs]


class Products(NamedTuple):
    """Sums over games of one reading's x or y times another's."""

    xx: float = 0
    xy: float = 0
    yx: float = 0
    yy: float = 0

    @staticmethod
    def of(one: Pairs, other: Pairs) -> "Products":
        return Products(*(sum(map(mul, a, b)) for a in one for b in other))

    def plus(self, more: "Products") -> "Products":
        return Products(*map(add, self, more))


class Sums(NamedTuple):
    games: int = 0
    """To which the reading applied."""
    x: float = 0
    y: float = 0
    squares: Products = Products()

    @staticmethod
    def of(pairs: Pairs) -> "Sums":
        xs, ys = pairs
        return Sums(len(ys) - ys.count(0), sum(xs), sum(ys), Products.of(pairs, pairs))

    def plus(self, more: "Sums") -> "Sums":
        return Sums(
            self.games + more.games,
            self.x + more.x,
            self.y + more.y,
            self.squares.plus(more.squares),
        )

    @property
    def mean(self) -> float:
        return self.x / self.y

    @property
    def variance(self) -> float:
        """Of the mean."""
        return max(0.0, _covariance(self, self, self.squares))


def _covariance(a: Sums, b: Sums, products: Products) -> float:
    """Of two means, by the delta method."""
    # In fractions, or a large mean would swamp a small spread.
    xx, xy, yx, yy = map(Fraction, products)
    games = min(a.games, b.games)
    one, other = (Fraction(sums.x) / Fraction(sums.y) for sums in (a, b))
    residuals = float(xx - other * xy - one * yx + one * other * yy)
    return residuals / (a.y * b.y) * games / max(1, games - 1)


def _student(freedom: int, confidence: float) -> float:
    """The quantile of t, by its series in 1/freedom. That is within 1% from three degrees up."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    if freedom == 1:
        return tan(pi * confidence / 2)
    if freedom == 2:
        return confidence * sqrt(2 / (1 - confidence**2))
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**n for n, term in enumerate(terms, 1))


def _around(mean: float, variance: float, games: int, confidence: float) -> Estimate:
    if games < 2:
        return Estimate(mean, None, None)
    reach = _student(games - 1, confidence) * sqrt(variance)
    return Estimate(mean, mean - reach, mean + reach)


def _unvaried(mean: float, games: int, confidence: float, step: float = 1) -> Estimate:
    """The rule of three on either side, or for a few games, Student's had one of them differed."""
    if games < 2:
        return Estimate(mean, None, None)
    reach = step * max(-log(1 - confidence), _student(games - 1, confidence)) / games
    return Unvaried(mean, mean - reach, mean + reach)


def _of_a_count(count: float, z: float) -> tuple[float, float]:
    """How many times as large as a count its true mean may be, by Wilson and Hilferty's gamma."""

    def quantile(shape: float, z: float) -> float:
        return shape * max(0.0, 1 - 1 / (9 * shape) + z / (3 * sqrt(shape))) ** 3

    # Halfway between Jeffreys' limits, which are a little narrow, and Garwood's, which are wide.
    return quantile(count + 1 / 4, -z) / count, quantile(count + 3 / 4, z) / count


def _nearer(mean: float, least: float, most: float) -> float:
    return least if mean - least <= most - mean else most


def of_a_mean(sums: Sums, least: float, most: float, confidence: float = 0.95) -> Estimate:
    """A gamma interval, on as many events as would vary as much as these games did.

    What is rare lies close to the least or the most that was seen, and may well lie further off.
    With many events, this comes to Student's interval.
    """
    mean = sums.mean
    if isclose(least, most, rel_tol=1e-12) and isclose(mean, least, rel_tol=1e-12):
        return _unvaried(mean, sums.games, confidence)
    end = _nearer(mean, least, most)
    if sums.games < TOO_FEW_GAMES or least == most or mean == end or not sums.variance:
        _, low, high = _around(mean, sums.variance, sums.games, confidence)
        return Estimate(mean, max(0.0, low) if low and least >= 0 else low, high)
    times = _of_a_count((mean - end) ** 2 / sums.variance, _student(sums.games - 1, confidence))
    return Estimate(mean, *sorted(end + (mean - end) * each for each in times))


def of_a_count(sums: Sums, least: float, most: float, confidence: float = 0.95) -> Estimate:
    """A mean of something that cannot be negative."""
    found = of_a_mean(sums, least, most, confidence)
    return found._replace(low=max(0.0, found.low)) if found.low and least >= 0 else found


def of_a_share(sums: Sums, least: float = 0, most: float = 1, confidence: float = 0.95) -> Estimate:
    """Wilson's interval, on as many coin tosses as would vary as much as these games did."""
    p, z = sums.mean, NormalDist().inv_cdf((1 + confidence) / 2)
    n = p * (1 - p) / sums.variance if sums.variance > 1e-15 and 0 < p < 1 else sums.games
    middle = (p + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * sqrt(max(0.0, p * (1 - p)) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    low, high = middle - reach, middle + reach
    # Wilson's is too sure of an event that was seen only once or twice, which may have been small.
    if_never = z * z / (sums.games + z * z)
    if 0 < p * n < HANDFUL:
        low, high = min(low, p * _of_a_count(p * n, z)[0]), max(high, if_never)
    if 0 < (1 - p) * n < HANDFUL:
        high = max(high, 1 - (1 - p) * _of_a_count((1 - p) * n, z)[0])
        low = min(low, 1 - if_never)
    # It leans only toward 0 or 1, and what is rare may be a step from some other share.
    if sums.games >= TOO_FEW_GAMES and 0 < _nearer(p, least, most) < 1:
        _, *ends = of_a_mean(sums, least, most, confidence)
        low, *_, high = sorted([low, high, *filter(None, ends)])
    return Estimate(p, max(0.0, min(p, low)), min(1.0, max(p, high)))


def of_a_difference(
    first: Sums, other: Sums, products: Products, confidence: float = 0.95, spread: float = 1
) -> Estimate:
    """The other less the first. They met the same seeds, which narrows it as far as they agree.

    `spread` is how far apart the least and the most of their readings were.
    """
    variance = max(0.0, first.variance + other.variance - 2 * _covariance(first, other, products))
    mean, games = other.mean - first.mean, min(first.games, other.games)
    is_a_count = isinstance(first.x, int) and isinstance(other.x, int)
    # Sums of floats leave a little over, where there should be nothing.
    rounding = 0 if is_a_count else 1e-13 * max(first.mean**2, other.mean**2) / games
    if variance <= 1e-12 * (first.variance + other.variance) + rounding:
        mean = mean if mean**2 > rounding * 1e-12 else 0.0
        return _unvaried(mean, games, confidence, min(1, abs(mean)) or 1)
    # One more event on each side, after Agresti and Caffo. It tells only where they are few.
    step = 1 if is_a_count else min(1, spread)
    variance += sum((step / max(sums.y, sums.games)) ** 2 for sums in (first, other))
    return _around(mean, variance, games, confidence)


def each_of(comparisons: int) -> float:
    """Šidák's confidence for each of several intervals, so that all hold 95 times in 100."""
    return float(0.95 ** (1 / max(1, comparisons)))
