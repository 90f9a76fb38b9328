"""What the lab's calls give. docs/lab.md lists the attributes that programs can rely on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from tableside.engine import house_rules, listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.lab import estimates, findings
from tableside.lab.estimates import TOO_FEW_GAMES, Estimate, Unvaried
from tableside.lab.fairness import SEAT_GAP, Gap, gap_in
from tableside.lab.figures import NEVER_VARIED, change, in_full, interval
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout
from tableside.lab.questions import FigureGroup
from tableside.lab.readings import MOMENT, SCORE, SEAT, SEAT_SCORE, USED, MetricColumn
from tableside.lab.report import Reported
from tableside.lab.tally import Totals
from tableside.lab.varying import value_of
from tableside.story import as_markdown


def _plain(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {name: estimate._asdict() for name, estimate in estimates.items()}


@dataclass(frozen=True, repr=False)
class Odds(Reported):
    setup: Setup
    groups: list[FigureGroup]
    unread: Sequence[str] = ()
    """The settings that were given, and change no figure."""

    @cached_property
    def exact(self) -> dict[str, Fraction]:
        return {
            f"{group.name}.{last}".rstrip("."): figure.value
            for group in self.groups
            for last, figure in group.figures.items()
        }

    @property
    def tables(self) -> list[list[FigureGroup]]:
        """Groups that are named alike and have the same columns, as the rows of one table."""
        found: dict[object, list[FigureGroup]] = {}
        for group in self.groups:
            family = group.legend or (group.name.partition(".")[0], group.name.count("."))
            found.setdefault((family, *group.figures), []).append(group)
        return list(found.values())

    @property
    def findings(self) -> list[str]:
        return findings.of_odds(self)

    @property
    def command(self) -> str:
        return self.setup.command("odds")

    def as_json(self) -> dict[str, Any]:
        exact = {name: in_full(value) for name, value in self.exact.items()}
        return {"exact": exact, "unread": list(self.unread)}


@dataclass(frozen=True, repr=False)
class Simulation(Reported):
    plan: Plan
    asked_for: int
    columns: Mapping[str, MetricColumn]
    tally: Totals

    @property
    def games(self) -> int:
        """Fewer than were asked for, if the run was interrupted."""
        return self.tally.games

    @property
    def unfinished(self) -> int:
        return self.tally.unfinished

    @property
    def seed(self) -> int:
        return self.plan.seed

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """Each that applied to any game."""
        return {n: self.estimate(n) for n, series in self.tally.series.items() if series.sums.y}

    def estimate(self, name: str, confidence: float = 0.95) -> Estimate:
        series = self.tally.series[name]
        assert series.least
        assert series.most
        if self.columns[name].share:
            of: Callable[..., Estimate] = estimates.of_a_share
        elif name in self.own or name.startswith((SCORE, SEAT_SCORE)):
            of = estimates.of_a_mean
        else:
            of = estimates.of_a_count
        return of(series.sums, series.least[0], series.most[0], confidence)

    @cached_property
    def own(self) -> Mapping[str, object]:
        return self.plan.setup.kind.study.metrics

    @cached_property
    def gap(self) -> Gap | None:
        """Between the best seat and the worst: in wins, or if there are none, in the score."""
        return gap_in(self, SEAT) or gap_in(self, SEAT_SCORE)

    @property
    def seat_gap(self) -> Estimate | None:
        return self.gap.size if self.gap else None

    def range_of(self, name: str) -> str:
        """Its interval, in words."""
        games, estimate = self.tally.series[name].sums.games, self.metrics[name]
        if isinstance(estimate, Unvaried) and games >= TOO_FEW_GAMES:
            return NEVER_VARIED
        rests_on_few = games < min(TOO_FEW_GAMES, self.games) and estimate.low is not None
        words = interval(estimate, self.columns[name].share)
        return f"{words}, from {games} games" if rests_on_few else words

    @property
    def never(self) -> list[str]:
        """The moves and rules that never came up, by their names in `metrics`."""
        return [n for n, it in self.metrics.items() if n.startswith((USED, MOMENT)) and not it.mean]

    @property
    def findings(self) -> list[str]:
        return findings.of_a_simulation(self)

    @property
    def command(self) -> str:
        return self.plan.setup.command("simulate", *self.plan.flags(self.games))

    def number_of(self, which: int | str) -> int:
        """A game of the run: its number, `longest`, `shortest`, `unfinished`, or `most:METRIC`."""
        text = {"longest": "most:moves", "shortest": "least:moves"}.get(str(which), str(which))
        end, _, name = text.partition(":")
        found = None
        if text.isdecimal() and len(text) < 10:
            found = int(text) if 1 <= int(text) <= self.games else None
        elif text == "unfinished":
            if not (found := self.tally.first_unfinished):
                raise Malformed("Every game of this run finished.")
        elif end in ("most", "least") and name in self.metrics:
            found = getattr(self.tally.series[name], end)[1]
        if not found:
            own = listed((it for it in self.metrics if not it.startswith((USED, MOMENT))), "or")
            raise Malformed(
                f"This run has no game {quoted(which)}. Choose 1 to {self.games}, longest, "
                f"shortest, or most: or least: and {f'one of {own}' if own else 'a metric'}."
            )
        return int(found)

    def story(self, which: int | str = "longest") -> str:
        """One game of the run, played again and told in Markdown."""
        return as_markdown(Playout(self.plan).story(self.number_of(which)))

    def as_json(self) -> dict[str, Any]:
        setup = self.plan.setup
        return {
            "game": setup.kind.id,
            "games": self.games,
            "unfinished": self.unfinished,
            "moves": self.tally.moves,
            "seed": self.seed,
            "bots": list(self.plan.bots),
            "players": self.plan.players,
            "options": house_rules.options(setup.rules) | house_rules.options(setup.settings),
            "step_limit": self.plan.step_limit,
            "interrupted": self.games < self.asked_for,
            "metrics": _plain(self.metrics),
            SEAT_GAP: self.seat_gap._asdict() if self.seat_gap else None,
            "never": self.never,
            "findings": self.findings,
        }


@dataclass(frozen=True, repr=False)
class Comparison(Reported):
    vary: str
    """The house rule, or several with commas between."""
    runs: Mapping[str, Simulation]
    """By the house rule's value, or for several, as in `jokers=0,rounds=2`."""

    @property
    def varied(self) -> list[str]:
        return self.vary.split(",")

    @property
    def first(self) -> Simulation:
        return next(iter(self.runs.values()))

    @cached_property
    def differences(self) -> dict[str, dict[str, Estimate]]:
        """For each later value, its metrics less those of the first.

        One metric's intervals all hold together 95 times in 100, however many values there are.
        """
        return self.differences_at(estimates.each_of(len(self.runs) - 1))

    def differences_at(self, confidence: float) -> dict[str, dict[str, Estimate]]:
        first = self.first.tally.series
        return {
            value: {
                name: series.less(first[name], confidence)
                for name, series in run.tally.series.items()
                if series.sums.y and name in first and first[name].sums.y
            }
            for value, run in list(self.runs.items())[1:]
        }

    @property
    def columns(self) -> Mapping[str, MetricColumn]:
        """Those of its largest table."""
        return max((run.columns for run in self.runs.values()), key=len)

    @cached_property
    def seat_gaps(self) -> dict[str, Estimate]:
        """For each later value, how much further the best seat is ahead than under the first."""
        first, later = self.first.gap, list(self.runs.items())[1:]
        return {value: run.gap.less(first) for value, run in later if first and run.gap}

    def drops_games(self, value: str, name: str) -> bool:
        """Whether this difference leaves out unfinished games, which alone could explain it."""
        is_unfinished = self.first.unfinished or self.runs[value].unfinished
        return bool(is_unfinished) and not name.startswith((USED, MOMENT))

    def change_in(self, value: str, name: str) -> str:
        """A difference, in words."""
        words = change(self.differences[value][name], self.first.columns[name].share)
        return f"{words}, of finished games only" if self.drops_games(value, name) else words

    def named(self, value: str) -> str:
        return f"{self.vary} at {value}" if len(self.varied) == 1 else value

    @property
    def unfinished_by_value(self) -> str:
        """As in `12 with rounds at 2`. Empty if every game finished."""
        counts = {self.named(value): run.unfinished for value, run in self.runs.items()}
        return "; ".join(f"{count:,} with {value}" for value, count in counts.items() if count)

    @property
    def findings(self) -> list[str]:
        return findings.of_a_comparison(self)

    @property
    def command(self) -> str:
        plan = self.first.plan
        others = {name: it for name, it in plan.setup.options.items() if name not in self.varied}
        flags: list[object] = []
        for name in self.varied:
            values = dict.fromkeys(str(value_of(run.plan, name)) for run in self.runs.values())
            flags += ["--vary", f"{name}={','.join(values)}"]
        largest = max((run.plan for run in self.runs.values()), key=lambda it: it.players)
        sizes_vary = any(run.plan.players != plan.players for run in self.runs.values())
        flags += largest.flags(self.first.games, any_size=sizes_vary)
        return replace(plan.setup, options=others).command("compare", *flags)

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.first.plan.setup.kind.id,
            "vary": self.vary,
            "varied": self.varied,
            "games": self.first.games,
            "seed": self.first.seed,
            "runs": {value: run.as_json() for value, run in self.runs.items()},
            "differences": {value: _plain(each) for value, each in self.differences.items()},
            "seat_gaps": _plain(self.seat_gaps),
            "findings": self.findings,
        }
