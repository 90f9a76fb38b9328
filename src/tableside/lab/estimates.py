"""Means and their 95% intervals, from sums that any number of workers can add to.

Every reading is taken as x out of y: a plain number is out of 1, and one that does not apply is
0 out of 0. Games are independent, but what happens within one is not, so the game is the unit.
"""

from collections.abc import Sequence
from math import log, pi, sqrt, tan
from operator import add, mul
from statistics import NormalDist
from typing import NamedTuple, cast

from tableside.engine.study import Reading

Pairs = tuple[Sequence[float], Sequence[float]]


class Estimate(NamedTuple):
    """`low` and `high` are its 95% interval, and are None after a single game."""

    mean: float
    low: float | None
    high: float | None

    @property
    def is_clear_of_zero(self) -> bool:
        return self.low is not None and self.high is not None and (self.low > 0 or self.high < 0)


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
    xx, xy, yx, yy = products
    games = min(a.games, b.games)
    residuals = xx - b.mean * xy - a.mean * yx + a.mean * b.mean * yy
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


def of_a_mean(sums: Sums, never_negative: bool, confidence: float = 0.95) -> Estimate:
    """Student's interval. For what was never seen, the rule of three."""
    if never_negative and not sums.x:
        return Estimate(0.0, 0.0, -log(1 - confidence) / sums.y)
    found = _around(sums.mean, sums.variance, sums.games, confidence)
    return found._replace(low=max(0.0, found.low)) if never_negative and found.low else found


def of_a_share(sums: Sums, confidence: float = 0.95) -> Estimate:
    """Wilson's interval, on as many coin tosses as would vary as much as these games did."""
    p, z = sums.mean, NormalDist().inv_cdf((1 + confidence) / 2)
    n = p * (1 - p) / sums.variance if sums.variance > 1e-15 and 0 < p < 1 else sums.games
    middle = (p + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * sqrt(max(0.0, p * (1 - p)) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return Estimate(p, max(0.0, min(p, middle - reach)), min(1.0, max(p, middle + reach)))


def of_a_difference(first: Sums, other: Sums, products: Products) -> Estimate:
    """The other less the first. They met the same seeds, which narrows it as far as they agree."""
    variance = first.variance + other.variance - 2 * _covariance(first, other, products)
    games = min(first.games, other.games)
    return _around(other.mean - first.mean, max(0.0, variance), games, 0.95)
