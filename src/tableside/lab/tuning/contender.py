"""One setting that is being tried, and how it has done so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

from tableside.lab.estimates import Estimate
from tableside.lab.fairness import SEAT_GAP
from tableside.lab.results import Simulation
from tableside.lab.tuning.goals import Goal
from tableside.lab.varying import Setting

MOST_UNFINISHED = 0.01
"""Of its games. With more, its figures are of only those that happened to end."""
HOPELESS = 1e6


@dataclass(frozen=True)
class Contender:
    setting: Setting
    run: Simulation
    goals: Sequence[Goal]
    changes: int
    """How many of its values are not the present ones."""

    def figure(self, goal: Goal) -> Estimate | None:
        if goal.metric == SEAT_GAP and goal.metric not in self.run.columns:
            return self.run.seat_gap
        has_it = (series := self.run.tally.series.get(goal.metric)) and series.sums.y
        return self.run.estimate(goal.metric) if has_it else None

    @cached_property
    def figures(self) -> list[tuple[Goal, Estimate]]:
        return [(goal, it) for goal in self.goals if (it := self.figure(goal))]

    @property
    def is_sound(self) -> bool:
        has_all = len(self.figures) == len(self.goals)
        return has_all and self.run.unfinished <= MOST_UNFINISHED * self.run.games

    @property
    def meets(self) -> bool:
        return self.is_sound and all(goal.holds(it.mean) for goal, it in self.figures)

    @property
    def is_ruled_out(self) -> bool:
        return not self.is_sound or any(goal.rules_out(it) for goal, it in self.figures)

    @property
    def miss(self) -> float:
        return sum(goal.miss(it.mean) for goal, it in self.figures) if self.is_sound else HOPELESS

    @property
    def chance(self) -> float:
        return prod(goal.chance(it) for goal, it in self.figures)

    @property
    def promise(self) -> tuple[float, ...]:
        """The lower the better. Among the sure ones: the nearest, and then the least changed."""
        off_centre = sum(goal.off_centre(it.mean) for goal, it in self.figures)
        return -round(self.chance, 1), self.miss, round(off_centre, 2), self.changes
