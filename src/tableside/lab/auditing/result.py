"""What `audit` gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import fmean
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from tableside.engine import house_rules, listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.lab.auditing.balance import is_tied
from tableside.lab.auditing.bench import AuditTrial, Bench
from tableside.lab.auditing.finding import HEADINGS, Finding
from tableside.lab.figures import shown
from tableside.lab.plan import Plan
from tableside.lab.report import Reported
from tableside.story import as_markdown


@dataclass(frozen=True, repr=False)
class Audit(Reported):
    plan: Plan
    details: list[Finding]
    """Worst first."""
    trials: list[AuditTrial]
    table: list[list[str]]
    """A head, and a row for each number of players."""
    good: str
    """The bot that stood for good play."""
    weak: str
    caveats: list[str]
    is_whole: bool
    flags: Sequence[object]

    @staticmethod
    def of(bench: Bench, details: list[Finding], flags: Sequence[object]) -> "Audit":
        trials = [trial for trial in bench.trials.values() if trial.played]
        caveats = list(_caveats(bench, details))
        return Audit(
            bench.plan,
            details,
            trials,
            _table(bench),
            bench.good,
            bench.weak,
            caveats,
            bench.is_done,
            flags,
        )

    @property
    def findings(self) -> list[str]:
        return [f"{HEADINGS[it.verdict]}: {it.text}" for it in self.details]

    @property
    def alarms(self) -> list[Finding]:
        return [it for it in self.details if it.is_an_alarm]

    @property
    def games(self) -> int:
        return sum(len(trial.played) for trial in self.trials)

    @property
    def seed(self) -> int:
        return self.plan.seed

    @property
    def command(self) -> str:
        return self.plan.setup.command("audit", *self.flags)

    @property
    def sections(self) -> Iterator[tuple[str, str, list[tuple[int, Finding]]]]:
        """Each verdict that has findings, its heading, and those with their numbers."""
        for verdict, heading in HEADINGS.items():
            if some := [(n, it) for n, it in enumerate(self.details, 1) if it.verdict == verdict]:
                yield verdict, heading, some

    @property
    def method(self) -> str:
        bots = f"The good bot is {self.good}, and the weak one {self.weak}. " if self.weak else ""
        return (
            f"{self.games:,} games were played. {bots}Ranges are 95% intervals. This describes "
            "these bots, not people."
        )

    def told(self, finding: Finding) -> Markup:
        """The game that shows it, to go within the report."""
        # The story's own headings go beneath the report's.
        story = re.sub("^#", "###", as_markdown(finding.example.story()), flags=re.MULTILINE)
        return Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(story))

    def story(self, which: int | str = 1) -> str:
        """The game that shows a finding, by its number from 1, told in Markdown."""
        numbered = {str(n): it for n, it in enumerate(self.details, 1)}
        if str(which) not in numbered:
            raise Malformed(
                f"This audit has no finding {quoted(which)}. Choose 1 to {len(numbered)}."
            )
        return as_markdown(numbered[str(which)].example.story())

    def rows(self) -> Iterator[list[object]]:
        yield ["players", "bots", "game", "finished", "moves", "wins", "scores"]
        for trial in self.trials:
            for it in trial.played:
                lists = (" ".join(f"{x:g}" for x in each) for each in (it.wins, it.scores))
                yield [
                    len(it.bots),
                    " ".join(it.bots),
                    it.number,
                    int(it.is_over),
                    it.length,
                    *lists,
                ]

    def as_json(self) -> dict[str, Any]:
        setup = self.plan.setup
        return {
            "game": setup.kind.id,
            "games": self.games,
            "seed": self.seed,
            "players": self.plan.players,
            "bot": self.good,
            "options": house_rules.options(setup.rules) | house_rules.options(setup.settings),
            "interrupted": not self.is_whole,
            "alarms": len(self.alarms),
            "findings": self.findings,
            "details": [it.as_json() for it in self.details],
            "caveats": self.caveats,
        }


def _table(bench: Bench) -> list[list[str]]:
    heads = ["Players", "Bots", "Games", "Moves", "Won", "Tied", "Wins by seat", "Scores by seat"]
    rows = [heads]
    for players, trial in sorted(bench.tables.items()):
        if (games := trial.finished) and (games[0].wins or games[0].scores):
            together = bench.can_be_won and bench.aim.together
            has_rivals = games[0].wins and not together
            rows.append(
                [
                    str(players),
                    trial.plan.bots[0],
                    f"{len(games):,}",
                    shown(fmean(game.length for game in games)),
                    shown(fmean(any(game.wins) for game in games), True) if together else "",
                    shown(fmean(map(is_tied, games)), True) if has_rivals else "",
                    _by_seat([game.wins for game in games], share=True) if has_rivals else "",
                    _by_seat([game.scores for game in games], share=False),
                ]
            )
    filled = [any(column[1:]) for column in zip(*rows, strict=True)]
    return [list(compress(row, filled)) for row in rows]


def _by_seat(games: Sequence[Sequence[float]], *, share: bool) -> str:
    return " · ".join(shown(fmean(seat), share) for seat in zip(*games, strict=True))


def _caveats(bench: Bench, details: list[Finding]) -> Iterator[str]:
    if not bench.is_done:
        yield "The audit was stopped before it had asked everything."
    if not bench.can_be_won:
        yield (
            f"{bench.kind.title} is not a game that one sitting wins or scores, so nothing is "
            f"asked of skill or fairness. The {bench.good} bot played it."
        )
    if stand_ins := {it.plan.bots[0] for it in bench.tables.values()} - {bench.good}:
        names = listed(sorted(map(bench.called, stand_ins)))
        yield f"Where a whole table of good bots would take too long, {names} ones stood in."
    if bench.is_done and bench.is_a_contest and all(it.kind != "decided" for it in details):
        yield "Its games are too short, or too seldom open, to ask how early they are decided."
    if bench.is_done and any(it.verdict == "unsure" for it in details):
        more = "more --games" if bench.games else "a higher --effort"
        yield f"To settle what is unsure, run the command below with {more}."
