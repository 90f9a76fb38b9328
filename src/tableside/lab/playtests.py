"""The lab's figures for the tables that people played, beside the bots' for tables like them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from math import ceil
from typing import Any

from tableside import loading
from tableside.engine import Study, counted, house_rules, listed
from tableside.engine.game import AnyGame
from tableside.engine.study import Reading
from tableside.engine.traits import traits_of
from tableside.lab import snags
from tableside.lab.blame import blaming
from tableside.lab.estimates import as_pairs, each_of
from tableside.lab.figures import shown
from tableside.lab.plan import Plan
from tableside.lab.playout import Playout, true_to_a_table
from tableside.lab.readings import BOT, MOMENT, SCORE, USED, MetricColumn, Reader, uncounted
from tableside.lab.report import Reported
from tableside.lab.results import Simulation
from tableside.lab.tally import Series, Totals
from tableside.sheet_games import cells_of
from tableside.story.history import History

PERSON = "a person"
"""Stands where a bot's name would."""
MINUTES = "minutes"
FEWEST_TABLES = 8
"""Before people are said to differ from bots."""
GIVEN_UP, GIVEN_UP_BY_POST = timedelta(days=1), timedelta(days=14)
Row = dict[str, tuple[MetricColumn, Reading]]


@dataclass(frozen=True, repr=False)
class Playtests(Reported):
    plan: Plan
    people: Simulation
    bots: Simulation
    finished: list[History]
    given_up: list[History]
    left_out: Counter[str]
    command: str

    @staticmethod
    def of(plan: Plan, histories: Iterable[History], games: int, command: str) -> "Playtests":
        sorted_out: dict[str, list[History]] = {"finished": [], "given up": []}
        for it in histories:
            sorted_out.setdefault(_what_it_is(it, plan.setup.kind), []).append(it)
        finished, given_up = sorted_out.pop("finished"), sorted_out.pop("given up")
        people = _pooled(plan, list(map(_as_played, finished)))
        each = ceil(games / max(1, len(finished)))
        rows = [row for n, it in enumerate(finished) for row in _by_bots(plan, it, n * each, each)]
        left_out = Counter({why: len(tables) for why, tables in sorted_out.items()})
        return Playtests(plan, people, _pooled(plan, rows), finished, given_up, left_out, command)

    @cached_property
    def snags(self) -> snags.Snags:
        return snags.Snags(self.plan.setup.kind, [*self.finished, *self.given_up], self.given_up)

    @property
    def findings(self) -> list[str]:
        people, kind = self.people, self.plan.setup.kind
        with_bots = sum(bool(it.bots) for it in self.finished)
        found = [f"People have finished {counted(people.games, 'table')} of {kind.title}"]
        found[0] += f", {with_bots} with bots in some seats." if with_bots else "."
        if MINUTES in people.metrics and MINUTES not in people.own:
            found.append(
                f"A game takes {self._figure(MINUTES)} minutes, without pauses and breaks."
            )
        found += [*self._differences(), *self.snags.findings()]
        unused = [
            it for it in people.never if it in self.bots.metrics and it not in self.bots.never
        ]
        if unused:
            labels = "; ".join(people.columns[name].label for name in unused)
            found.append(f"Came up with bots, and never with people: {labels}.")
        if uncounted := sum(not it.is_counted for it in self.finished):
            found.append(
                f"{counted(uncounted, 'table was', 'tables were')} imported, or saved by an older "
                "version, and so gave only some of the figures."
            )
        if self.left_out:
            found.append(f"Left out: {listed(f'{n} {why}' for why, n in self.left_out.items())}.")
        return found

    def _figure(self, name: str) -> str:
        mean = shown(self.people.metrics[name].mean, self.people.columns[name].share)
        return f"{mean} ({self.people.range_of(name)})" if self.people.games > 1 else mean

    def _differences(self) -> Iterator[str]:
        people, bots = self.people, self.bots
        if 0 < people.games < FEWEST_TABLES:
            yield f"It takes {FEWEST_TABLES} tables to say how people differ from bots."
        shared = [
            name
            for name in people.metrics
            if name in bots.metrics and not name.startswith((BOT, SCORE))
        ]
        for name in (it for it in shared if people.tally.series[it].sums.games >= FEWEST_TABLES):
            (_, low, high), theirs = people.estimate(name, each_of(len(shared))), bots.metrics[name]
            if (low or 0) > (theirs.high or 0) or (high or 0) < (theirs.low or 0):
                label, share = people.columns[name]
                times = ", times in a game" if name.startswith((USED, MOMENT)) else ""
                beside = f"and {shown(theirs.mean, share)} with bots"
                yield f"{label}{times}: {self._figure(name)} with people, {beside}."

    @property
    def table(self) -> list[list[str]]:
        """A head, and a row for each figure."""
        rows = [["In a game", "People", "Likely range", "Bots"]]
        for name, it in self.people.metrics.items():
            (label, share), theirs = self.people.columns[name], self.bots.metrics.get(name)
            # One bot among people is not the same figure as one among its own kind.
            beside = (
                shown(theirs.mean, share) if theirs and not name.startswith((BOT, SCORE)) else ""
            )
            if it.mean or (theirs and theirs.mean):
                rows.append([label, shown(it.mean, share), self.people.range_of(name), beside])
        return rows

    @property
    def method(self) -> str:
        return (
            f"Beside them, {self.plan.bots[0]} bots played {self.bots.games:,} games with the same "
            "house rules and numbers of players. Ranges are 95% intervals. No telling was read."
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.plan.setup.kind.id,
            "games": self.people.games,
            "tables": [it.code for it in self.finished],
            "metrics": {name: it._asdict() for name, it in self.people.metrics.items()},
            "never": self.people.never,
            "beside": {
                "bot": self.plan.bots[0],
                "games": self.bots.games,
                "seed": self.plan.seed,
                "metrics": {name: it._asdict() for name, it in self.bots.metrics.items()},
            },
            **self.snags.as_json(),
            "left_out": dict(self.left_out),
            "findings": self.findings,
        }


def _what_it_is(table: History, kind: type[AnyGame]) -> str:
    if table.is_test:
        return "for testing"
    if not table.game:
        return "on hold"
    if cells_of(type(table.game)) != cells_of(kind):
        return "of another version"
    if table.game.status == "lobby":
        return "not begun"
    if not table.has_a_person:
        return "played by bots"
    if table.game.status == "over":
        return "finished"
    is_idle = datetime.now(UTC) - table.updated > (
        GIVEN_UP_BY_POST if table.is_by_post else GIVEN_UP
    )
    return "given up" if is_idle and not traits_of(table.game).open_ended else "still in play"


def _readable(game: AnyGame, is_counted: bool) -> Study:
    """Without what this table cannot give. A metric was written for bots, and people do more."""

    def can(read: Any, *args: object) -> bool:
        with suppress(*loading.FAULTS), nullcontext() if is_counted else uncounted(game):
            read(game, *args)
            return True
        return False

    study = game.study
    metrics = {name: it for name, it in study.metrics.items() if can(it.read)}
    has_scores = study.score and all(can(study.score[1], seat) for seat in game.playing)
    moments = study.moments if is_counted else {}
    return replace(
        study, metrics=metrics, score=study.score if has_scores else None, moments=moments
    )


def _as_played(table: History) -> Row:
    game = table.game
    assert game
    seating = {seat: table.bots.get(seat, PERSON) for seat in game.playing}
    made = Counter(it.move for it in table.steps or () if it.stands)
    used = {name: 0 if name in AnyGame.moves else made[name] for name in game.moves}
    with blaming(type(game), f"Table {table.code}"):
        reader = Reader(type(game), list(seating.values()), _readable(game, table.is_counted))
        row = _row(reader, reader.row(game, used, seating))
    for prefix, name in ((BOT, "wins.person"), (SCORE, "score.person")):
        if prefix + PERSON in row:
            (label, share), reading = row.pop(prefix + PERSON)
            row[name] = MetricColumn(label.replace(f"{PERSON} bot", "person"), share), reading
    if table.steps is None:
        return {
            name: it for name, it in row.items() if name != "moves" and not name.startswith(USED)
        }
    return {MINUTES: (MetricColumn("Minutes"), snags.minutes_of(table)), **row}


def _by_bots(plan: Plan, table: History, after: int, games: int) -> Iterator[Row]:
    assert table.game
    kind, setup = type(table.game), plan.setup
    players = min(max(len(table.game.playing), kind.min_players), kind.max_players)
    alike = replace(setup, options=house_rules.options(table.game.rules))
    playout = Playout(true_to_a_table(Plan.of(alike, players, plan.bots[:1], plan.seed), 1))
    reader = Reader(kind, playout.plan.bots)
    for number in range(after + 1, after + games + 1):
        with blaming(kind, f"Game {number} of seed {plan.seed}"):
            readings = reader.row(*playout.play(number), playout.seating(number))
        yield _row(reader, readings)


def _row(reader: Reader, readings: Sequence[Reading]) -> Row:
    return {name: (it, x) for (name, it), x in zip(reader.columns.items(), readings, strict=True)}


def _pooled(plan: Plan, rows: Sequence[Row]) -> Simulation:
    """Tables differ in their seats, so a figure is of those that have it."""
    widest_first = sorted(rows, key=len, reverse=True)
    columns: Mapping[str, MetricColumn] = {
        n: it[0] for row in widest_first for n, it in row.items()
    }
    series, numbers = {}, range(1, len(rows) + 1)
    for name in columns:
        readings = [row[name][1] if name in row else None for row in rows]
        series[name] = Series.of(readings, as_pairs(readings), None, numbers)
    return Simulation(plan, len(rows), columns, Totals(len(rows), series=series))
