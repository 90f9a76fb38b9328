"""What a designer wants of a figure: `ties<0.25`, `works=12`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf
from statistics import NormalDist

from tableside.engine import listed
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.lab.estimates import Estimate
from tableside.lab.fairness import SEAT_GAP
from tableside.lab.readings import MOMENT, SEAT, SEAT_SCORE, USED, MetricColumn, Reader
from tableside.lab.varying import Space

_NUMBER = r"([0-9]{1,12}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})\s*(%?)"
_GOAL = re.compile(rf"(.+?)\s*([<>]=?|==?)\s*(-?){_NUMBER}(?:\s*(?:±|\+/?-)\s*{_NUMBER})?")
NEAR_ENOUGH, LEAST_LEEWAY = 0.05, 0.01
"""For `=`: of the target, and at the least."""
DOUBT = 1.4
"""A setting is ruled out when even an interval this many times as wide as the usual one misses."""


@dataclass(frozen=True)
class Goal:
    text: str
    metric: str
    target: float
    least: float
    most: float
    is_strict: bool

    @staticmethod
    def read(typed: str, metrics: Collection[str], shares: Collection[str]) -> "Goal":
        text = typed.strip().replace("−", "-")
        if len(text) > 200 or not (found := _GOAL.fullmatch(text)):
            raise Malformed(
                f"A goal is a metric, then <, > or =, then a number, as in “ties<0.25”, "
                f"not {quoted(typed)}. In a shell it needs quotes."
            )
        metric, sign, minus, number, percent, leeway, leeway_percent = found.groups()
        if metric not in metrics:
            raise Malformed(_no_such(metric, metrics))
        if percent and metric not in shares:
            raise Malformed(f"{quoted(metric)} is no share, so give it a number without %.")
        target = float(minus + number) / (100 if percent else 1)
        if metric in shares and not 0 <= target <= 1:
            raise Malformed(f"{quoted(metric)} is a share, from 0 to 1. Write 0.25, or 25%.")
        if leeway and sign[0] != "=":
            raise Malformed(f"Only a goal with = takes ±, and {quoted(text)} has {sign}.")
        reach = max(NEAR_ENOUGH * abs(target), LEAST_LEEWAY)
        if leeway:
            whole = 1 if metric in shares else abs(target)
            reach = float(leeway) * (whole / 100 if leeway_percent else 1)
        ends = {"<": (-inf, target), ">": (target, inf), "=": (target - reach, target + reach)}
        return Goal(text, metric, target, *ends[sign[0]], is_strict=sign in "<>")

    def holds(self, figure: float) -> bool:
        return self.least <= figure <= self.most and not (self.is_strict and figure == self.target)

    def miss(self, figure: float) -> float:
        """How far off it is, as a share of the target."""
        return max(0, self.least - figure, figure - self.most) / (abs(self.target) or 1)

    def off_centre(self, figure: float) -> float:
        is_a_point = self.least > -inf and self.most < inf
        return abs(figure - self.target) / (abs(self.target) or 1) if is_a_point else 0

    def chance(self, it: Estimate) -> float:
        """That the true figure meets it."""
        if it.low is None or it.high is None or it.low == it.high:
            return float(self.holds(it.mean))
        true = NormalDist(it.mean, (it.high - it.low) / 3.92)
        return true.cdf(self.most) - true.cdf(self.least)

    def rules_out(self, it: Estimate) -> bool:
        if it.low is None or it.high is None:
            return False
        low, high = it.mean - DOUBT * (it.mean - it.low), it.mean + DOUBT * (it.high - it.mean)
        return low > self.most or high < self.least

    def is_within_reach(self, it: Estimate) -> bool:
        if it.low is None or it.high is None:
            return False
        return it.low < self.most and it.high > self.least

    def is_sure(self, it: Estimate) -> bool:
        return (
            it.low is not None
            and it.high is not None
            and self.least <= it.low <= it.high <= self.most
        )


def _no_such(metric: str, metrics: Collection[str]) -> str:
    if re.search("[<>]", metric):
        return "A goal has one sign. For a range, give two goals, or one such as “moves=12±2”."
    counts = (USED, MOMENT)
    valid = [it for it in metrics if it.startswith(counts) == metric.startswith(counts)]
    others = "" if metric.startswith(counts) else " There are also used.MOVE and moment.NAME."
    return f"There is no metric called {quoted(metric)}. Choose {listed(valid, 'or')}.{others}"


def metrics_of(kind: type[AnyGame], bots: Sequence[str]) -> dict[str, MetricColumn]:
    """All that a goal can be set for."""
    columns = Reader(kind, bots).columns
    if f"{SEAT}2" in columns or f"{SEAT_SCORE}2" in columns:
        gap = MetricColumn("The best seat’s lead over the worst", f"{SEAT}2" in columns)
        columns.setdefault(SEAT_GAP, gap)
    return columns


def goals_for(space: Space, typed: Sequence[str]) -> list[Goal]:
    if not (typed and space.values):
        raise Malformed("Give at least one house rule to vary, and one goal.")
    columns = metrics_of(space.usual.setup.kind, space.usual.bots)
    shares = [name for name, column in columns.items() if column.share]
    return [Goal.read(text, columns, shares) for text in dict.fromkeys(typed)]
