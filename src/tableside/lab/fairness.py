"""How far the best seat is ahead of the worst."""

from collections.abc import Mapping
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from tableside.lab.estimates import Estimate, each_of
from tableside.lab.figures import interval, shown

if TYPE_CHECKING:
    from tableside.lab.results import Simulation

SEAT_GAP = "seat_gap"


class Gap(NamedTuple):
    size: Estimate
    best: int
    worst: int
    """Each counted from 1."""
    is_a_share: bool

    @staticmethod
    def of(seats: Mapping[int, Estimate], *, is_a_share: bool) -> "Gap | None":
        """Their intervals must all hold together. This one then holds whichever seat is best."""
        lows = [it.low for it in seats.values() if it.low is not None]
        highs = [it.high for it in seats.values() if it.high is not None]
        if len(lows) < 2:
            return None
        best, worst = (end(seats, key=lambda seat: seats[seat].mean) for end in (max, min))
        mean = seats[best].mean - seats[worst].mean
        size = Estimate(mean, max(0.0, max(lows) - min(highs)), max(highs) - min(lows))
        return Gap(size, best, worst, is_a_share)

    @property
    def words(self) -> str:
        """As in `12.0 points (8.1 to 15.9)`."""
        scale = 100 if self.is_a_share else 1
        scaled = Estimate(*(scale * (end or 0) for end in self.size))
        return f"{shown(scaled.mean)}{' points' if self.is_a_share else ''} ({interval(scaled)})"

    def less(self, other: "Gap") -> Estimate:
        mean = self.size.mean - other.size.mean
        reach = hypot(*((it.size.high or 0) - it.size.mean for it in (self, other)))
        return Estimate(mean, mean - reach, mean + reach)


def gap_in(run: "Simulation", prefix: str) -> Gap | None:
    names = [name for name in run.metrics if name.startswith(prefix) and name not in run.own]
    # The more seats there are, the likelier that one stands out by luck, so each must clear more.
    seats = {int(it.removeprefix(prefix)): run.estimate(it, each_of(len(names))) for it in names}
    return Gap.of(seats, is_a_share=bool(names) and run.columns[names[0]].share)
