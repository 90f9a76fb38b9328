"""Plays a batch of games and boils them down, so that memory does not grow with a run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from tableside import loading
from tableside.engine.study import Reading
from tableside.engine.text import quoted
from tableside.lab.blame import BadStudy, breakdown
from tableside.lab.estimates import Estimate, Pairs, Products, Sums, as_pairs, of_a_difference
from tableside.lab.plan import Plan
from tableside.lab.playout import Playout
from tableside.lab.readings import MetricColumn, Reader

Extreme = tuple[float, int]
"""A value, and the number of the first game to have it."""
MOST_VALUES = 2000


@dataclass(frozen=True)
class Series:
    """One column, over some games."""

    sums: Sums
    against_first: Products
    """Its products with the same column of the first plan, in a comparison."""
    least: Extreme | None
    most: Extreme | None
    values: Counter[int] | None
    """How many games had each, if they are whole numbers."""

    @staticmethod
    def of(
        readings: Sequence[Reading], pairs: Pairs, first: Pairs | None, numbers: range
    ) -> "Series":
        found = [(x / y, number) for x, y, number in zip(*pairs, numbers, strict=True) if y]
        values = Counter[Any](readings)
        del values[None]
        return Series(
            Sums.of(pairs),
            Products.of(first, pairs) if first else Products(),
            min(found, default=None),
            max(found, key=_value, default=None),
            values if all(isinstance(value, int) for value in values) else None,
        )

    def plus(self, later: "Series") -> "Series":
        values = None if self.values is None or later.values is None else self.values + later.values
        return Series(
            self.sums.plus(later.sums),
            self.against_first.plus(later.against_first),
            min(filter(None, (self.least, later.least)), default=None),
            max(filter(None, (self.most, later.most)), key=_value, default=None),
            values if len(values or ()) <= MOST_VALUES else None,
        )

    def less(self, first: "Series", confidence: float) -> Estimate:
        ends = [end[0] for end in (first.least, first.most, self.least, self.most) if end]
        spread = max(ends) - min(ends)
        return of_a_difference(first.sums, self.sums, self.against_first, confidence, spread)


_value = itemgetter(0)


@dataclass(frozen=True)
class Totals:
    games: int = 0
    moves: int = 0
    unfinished: int = 0
    first_unfinished: int | None = None
    series: dict[str, Series] = field(default_factory=dict)

    def plus(self, later: "Totals") -> "Totals":
        return Totals(
            self.games + later.games,
            self.moves + later.moves,
            self.unfinished + later.unfinished,
            self.first_unfinished or later.first_unfinished,
            {n: self.series[n].plus(s) if self.series else s for n, s in later.series.items()},
        )

    def check_shares(self, columns: Mapping[str, MetricColumn]) -> None:
        for name, series in self.series.items():
            if columns[name].share and series.sums.y and not 0 <= round(series.sums.mean, 9) <= 1:
                raise BadStudy(
                    f"The metric {quoted(name)} has share=True, so it must lie between 0 and 1, "
                    f"but it comes to {series.sums.mean:.3g}."
                )


Row = list[object]


def play_batch(
    plans: Sequence[Plan], numbers: range, header: Sequence[str] | None = None
) -> tuple[list[Totals], list[list[Row]]]:
    """A tally for each plan and, given their columns, a row for each game. It is a worker's job."""
    tallies: list[Totals] = []
    rows: list[list[Row]] = []
    first: dict[str, Pairs] = {}
    for plan in plans:
        playout = Playout(plan)
        reader, readings, unfinished, moves = Reader(playout.kind, plan.bots), [], [], 0
        try:
            with loading.watched():
                for number in numbers:
                    game, used = playout.play(number)
                    readings.append(reader.row(game, used, playout.seating(number)))
                    moves += sum(used.values())
                    if game.status != "over":
                        unfinished.append(number)
        except loading.FAULTS as error:
            which = f"Game {numbers.start + len(readings)} of seed {plan.seed}"
            raise breakdown(which, error, playout.kind) from error

        columns = dict(zip(reader.columns, zip(*readings, strict=True), strict=True))
        pairs = {name: as_pairs(column) for name, column in columns.items()}
        series = {n: Series.of(columns[n], pairs[n], first.get(n), numbers) for n in columns}
        first = first or pairs
        tallies.append(
            Totals(len(numbers), moves, len(unfinished), next(iter(unfinished), None), series)
        )
        rows.append(
            [
                [
                    number,
                    int(number not in unfinished),
                    " ".join(playout.seating(number).values()),
                    *(_cell(columns[name][n]) if name in columns else None for name in header),
                ]
                for n, number in enumerate(numbers)
                if header
            ]
        )
    return tallies, rows


def _cell(reading: Reading) -> float | None:
    if isinstance(reading, tuple):
        return reading[0] / reading[1] if reading[1] else None
    return int(reading) if isinstance(reading, bool) else reading
