"""What `tune` gives."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tableside.engine import counted, listed
from tableside.engine.refusal import Refusal
from tableside.lab.estimates import Unvaried
from tableside.lab.fairness import SEAT_GAP
from tableside.lab.figures import NEVER_VARIED, interval, shown
from tableside.lab.plan import Plan
from tableside.lab.report import Reported
from tableside.lab.tuning.contender import Contender
from tableside.lab.tuning.goals import Goal, metrics_of
from tableside.lab.tuning.race import Race
from tableside.lab.varying import Space, is_the_size
from tableside.sheet_games import starts_in

MOST_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Tuning(Reported):
    space: Space
    goals: Sequence[Goal]
    best: Contender
    """With its figures from fresh seeds, unless the run was stopped first."""
    met: bool
    tried: list[Contender]
    """The nearest first."""
    games: int
    asked_for: int
    """For a finalist."""
    is_whole: bool

    @staticmethod
    def of(race: Race) -> "Tuning":
        tried = sorted(race.tried.values(), key=lambda it: (it.miss, -it.run.games, it.promise))
        if not tried:
            raise Refusal("It was stopped before any setting had been tried.")
        best = race.found or min(race.checked or tried, key=lambda it: it.miss)
        tried.sort(key=lambda it: it.setting != best.setting)
        return Tuning(
            race.space, race.goals, best, race.found is not None, tried, race.played, race.games,
            race.is_done,
        )  # fmt: skip

    @property
    def plan(self) -> Plan:
        return self.space.usual

    @property
    def undecided(self) -> int:
        """How many settings were not ruled out."""
        return sum(not it.is_ruled_out for it in self.tried)

    @property
    def options(self) -> dict[str, object]:
        """The best values of what was varied."""
        return self._options_of(self.best)

    def _options_of(self, contender: Contender) -> dict[str, object]:
        return dict(zip(self.space.values, contender.setting, strict=True))

    @property
    def preset(self) -> str:
        """For the game's class. It has the rules that were set, and those that were varied."""
        setup = self.best.run.plan.setup
        if setup.sheet:
            return ""
        rules = {
            n: getattr(setup.rules, n) for n in setup.options if n in setup.rules.__struct_fields__
        }
        pairs = (
            f'"{n}": {json.dumps(it, ensure_ascii=False) if type(it) is str else repr(it)}'
            for n, it in rules.items()
        )
        return f'presets={{"tuned": Preset("Tuned", {{{", ".join(pairs)}}})}}' if rules else ""

    def named(self, contender: Contender) -> str:
        return listed(f"{name}={value}" for name, value in self._options_of(contender).items())

    def words(self, contender: Contender, goal: Goal, *, briefly: bool = False) -> str:
        if not (it := contender.figure(goal)):
            return "no figure"
        column, gap = contender.run.columns.get(goal.metric), contender.run.gap
        share = column.share if column else bool(gap and gap.is_a_share)
        if briefly:
            return shown(it.mean, share)
        likely = NEVER_VARIED if isinstance(it, Unvaried) else interval(it, share)
        return f"{shown(it.mean, share)} ({likely})"

    @property
    def findings(self) -> list[str]:
        return [
            self._verdict(),
            self._in_words(),
            *map(self._on_a_goal, self.goals),
            *self._how_it_went(),
            *self._for_a_sheet(),
        ]

    def _for_a_sheet(self) -> Iterator[str]:
        kind, run = self.plan.setup.kind, self.best.run
        lost = [
            f"“{words}”"
            for name, words in kind.study.endings.items()
            if name in run.metrics and not run.metrics[name].mean
        ]
        if lost:
            yield f"With that, no game came to {listed(lost, 'or')}. A second goal can keep it."
        if self.met and (starts := starts_in(kind, self.options)):
            yield f"In the sheet, start {listed(f'{name} at {it}' for name, it in starts.items())}."

    def _verdict(self) -> str:
        best, size = self.named(self.best), self.space.size
        goals = "every goal" if self.goals[1:] else "the goal"
        if not self.is_whole:
            return f"It was stopped early. The nearest so far is {best}."
        if self.met:
            is_sure = all(self._is_sure(goal) for goal in self.goals)
            return (
                f"{goals.capitalize()} is met{'' if is_sure else ', but only just,'} with {best}."
            )
        if len(self.tried) < size:
            none = f"None of the {len(self.tried):,} settings that were tried, of {size:,}, meets"
        elif self.undecided:
            none = "No setting was shown to meet"
        else:
            none = f"No setting will do: none of the {size:,} meets"
        return f"{none} {goals}. The nearest is {best}."

    def _on_a_goal(self, goal: Goal) -> str:
        it = self.best.figure(goal)
        if not (it and goal.holds(it.mean)):
            is_near = it and goal.is_within_reach(it)
            verdict = "missed, though too narrowly to be sure" if is_near else "missed"
        elif self._is_sure(goal):
            verdict = "met"
        else:
            verdict = "met, though too narrowly to be sure"
        label = metrics_of(self.plan.setup.kind, self.plan.bots)[goal.metric].label
        return f"{label}: {self.words(self.best, goal)}. So {goal.text} is {verdict}."

    def _is_sure(self, goal: Goal) -> bool:
        return bool(
            (it := self.best.figure(goal)) and (goal.is_sure(it) or isinstance(it, Unvaried))
        )

    def _in_words(self) -> str:
        rules = self.best.run.plan.setup.choices
        each = (
            f"{rules[name].label}: {rules[name].wording(value)}"
            if name in rules
            else f"{value} players"
            for name, value in self.options.items()
        )
        return f"That is: {'; '.join(each)}."

    def _how_it_went(self) -> Iterator[str]:
        run = self.best.run
        if run.unfinished:
            limit = run.plan.step_limit
            yield f"{run.unfinished:,} of its games had not ended after {limit:,} moves."
        if run.seed != self.plan.seed:
            yield f"Those figures are from {run.games:,} new games, played after it was chosen."
        rules = self.plan.setup.rules.__struct_fields__
        if self.met and self.preset and (others := [it for it in self.varied if it not in rules]):
            yield f"A preset holds only house rules, so it leaves out {listed(others)}."
        if self.met or not self.is_whole:
            return
        beyond = [g.text for g in self.goals if not any(self._meets(it, g) for it in self.tried)]
        if self.goals[1:] and beyond:
            yield f"Even by itself, nothing meets {listed(beyond, 'or')}."
        elif self.goals[1:]:
            yield "Each goal can be met by itself, so they pull against each other."
        elif not self.undecided:
            yield "Try a wider range, or change another rule as well."
        if self.undecided:
            yield f"{counted(self.undecided, 'setting')} came too close to call. Try more games."

    @staticmethod
    def _meets(contender: Contender, goal: Goal) -> bool:
        return bool((it := contender.figure(goal)) and goal.holds(it.mean))

    @property
    def method(self) -> str:
        ruled_out = len(self.tried) - self.undecided
        return (
            f"{len(self.tried):,} of {self.space.size:,} settings were tried, in {self.games:,} "
            f"games of {listed(dict.fromkeys(self.plan.bots))} bots, and {ruled_out:,} were ruled "
            "out. Ranges are 95% intervals. This describes these bots, not people."
        )

    @property
    def table(self) -> list[list[str]]:
        """A head, and the nearest settings. The first has the figures that the findings give."""
        return [
            [*self.space.values, *(goal.text for goal in self.goals), "Games", "Outcome"],
            *(
                [
                    *map(str, it.setting),
                    *(self.words(it, goal, briefly=True) for goal in self.goals),
                    f"{it.run.games:,}",
                    self._fate(it),
                ]
                for it in (self.best, *self.tried[1:MOST_SHOWN])
            ),
        ]

    def _fate(self, contender: Contender) -> str:
        if contender.setting == self.best.setting:
            return "chosen" if self.met else "nearest"
        return "ruled out" if contender.is_ruled_out else "less promising"

    @property
    def how_to_paste(self) -> str:
        return (
            "Import Preset from tableside.engine, and paste this into the game’s class line, as in "
            f"“class {self.plan.setup.kind.__name__}(Game[State, Rules], presets=…):”."
        )

    @property
    def varied(self) -> list[str]:
        return list(self.space.values)

    @property
    def command(self) -> str:
        flags = [*self.space.flags(), *(word for it in self.goals for word in ("--goal", it.text))]
        any_size = any(is_the_size(self.plan.setup, name) for name in self.varied)
        plan = (
            replace(self.plan, bots=tuple(self.space.bots))
            if any_size and self.space.bots
            else self.plan
        )
        return plan.setup.command("tune", *flags, *plan.flags(self.asked_for, any_size=any_size))

    def story(self, which: int | str = "longest") -> str:
        """One game of the best setting, told in Markdown."""
        return self.best.run.story(which)

    def rows(self) -> Iterator[list[object]]:
        yield [*self.varied, "games", *(goal.metric for goal in self.goals)]
        for it in self.tried:
            figures = (it.figure(goal) for goal in self.goals)
            yield [*map(str, it.setting), it.run.games, *(f.mean if f else None for f in figures)]

    def as_json(self) -> dict[str, Any]:
        best = self.best.run.as_json()
        gap = {SEAT_GAP: best[SEAT_GAP]} if best[SEAT_GAP] else {}
        return {
            "game": self.plan.setup.kind.id,
            "seed": self.plan.seed,
            "games": self.games,
            "settings": self.space.size,
            "goals": [goal.text for goal in self.goals],
            "interrupted": not self.is_whole,
            "best": {
                "options": self.options,
                "metrics": gap | best["metrics"],
                "met": self.met,
                "games": best["games"],
                "seed": best["seed"],
            },
            "tried": [
                {
                    "options": self._options_of(it),
                    "metrics": {goal.metric: figure._asdict() for goal, figure in it.figures},
                    "met": it.meets,
                    "games": it.run.games,
                    "ruled_out": it.is_ruled_out,
                }
                for it in self.tried
            ],
            "preset": self.preset,
            "findings": self.findings,
        }
