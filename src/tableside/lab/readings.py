"""What is read off each game: the game's own metrics, and those that every game has."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from reprlib import repr as short_repr
from typing import Any, NamedTuple, NoReturn

from tableside.bots.aims import has_winners
from tableside.bots.habits import label_of
from tableside.engine import Game, Metric, Seat, Study
from tableside.engine.game import AnyGame
from tableside.engine.study import Reading
from tableside.engine.text import quoted
from tableside.lab.blame import BadStudy

USED, MOMENT, SEAT, BOT, SCORE = "used.", "moment.", "wins.seat.", "wins.bot.", "score.bot."
SEAT_SCORE = "score.seat."
LARGEST = 1e50
"""Well short of where sums of squares overflow."""


class MetricColumn(NamedTuple):
    label: str
    share: bool = False


def counted_moves(kind: type[AnyGame]) -> list[str]:
    # A director makes the moves that take a person at a table. Nobody tells anything here.
    plays = [move for move in kind.moves.values() if move.kind == "game" and move.label]
    return [
        move.name
        for move in (plays if kind.study.director else kind.bot_moves)
        if move.name not in (*Game.moves, *kind.study.ignores) and "playing" in move.when
    ]


def length_of(game: AnyGame, used: Mapping[str, int]) -> int:
    return sum(times for name, times in used.items() if times and not game.moves[name].passes)


def score_of(game: AnyGame, seat: Seat) -> float:
    assert game.study.score
    value = game.study.score[1](game, seat)
    if (number := _number(value)) is None:
        raise BadStudy(f"The study’s `score` gave {short_repr(value)}. It must give a number.")
    return number


class _Uncounted(Exception):
    pass


class _NoCounts(dict[str, int]):
    def _refuse(self, *_: object) -> NoReturn:
        raise _Uncounted

    get = items = keys = values = __getitem__ = __contains__ = __iter__ = __len__ = _refuse


@contextmanager
def uncounted(game: AnyGame) -> Iterator[None]:
    """For a game whose `counts` were not kept. Whatever reads them is left out, and not made 0."""
    counts, game.counts = game.counts, _NoCounts()
    with suppress(_Uncounted):
        yield
    game.counts = counts


def _check(name: str, metric: object) -> None:
    if not (isinstance(name, str) and isinstance(metric, Metric) and callable(metric.read)):
        raise BadStudy(f'Write the metric {name!r} as in "rounds": Metric("Rounds", a_function).')
    try:
        metric.says.format("")
    except (LookupError, ValueError, AttributeError):
        raise BadStudy(f"What the metric {quoted(name)} `says` can have only one {{}}.") from None


def _number(value: Any) -> float | None:
    if isinstance(value, int | float):
        return value if -LARGEST < value < LARGEST else None
    if not isinstance(value, str | bytes):
        with suppress(TypeError, ValueError, OverflowError):
            return _number(float(value))
    return None


def _reading(name: str, value: object) -> Reading:
    if value is None:
        return None
    if isinstance(value, tuple) and len(value) == 2:
        x, y = map(_number, value)
        if x is not None and y is not None and y >= 0:
            return x, y
    elif (number := _number(value)) is not None:
        return number
    raise BadStudy(
        f"The metric {quoted(name)} gave {short_repr(value)}. It must give a number below "
        f"{LARGEST:g}, or (so_many, out_of), or None."
    )


class Reader:
    def __init__(
        self, kind: type[AnyGame], bots: Sequence[str], study: Study | None = None
    ) -> None:
        """`bots` has a name for each seat, in any order. `study` stands in for the game's own."""
        study = self._study = study or kind.study
        self._metrics = study.metrics.items()
        for name, metric in self._metrics:
            _check(name, metric)
        if not isinstance(study.moments, Mapping):
            raise BadStudy('Write `moments` as in {"name": "What it is, in words"}.')
        if (score := study.score) and not (len(score) == 2 and callable(score[1])):
            raise BadStudy('Write `score` as in ("Chips", lambda game, seat: a_number).')
        self._bots, self._has_winners = Counter(bots), has_winners(kind) and not study.together
        self._moves, seats = counted_moves(kind), range(1, len(bots) + 1)

        has_passes = any(move.passes for move in kind.bot_moves)
        self.columns = {"moves": MetricColumn("Moves, besides passes" if has_passes else "Moves")}
        if self._has_winners:
            self.columns["ties"] = MetricColumn("No single winner", True)
            self.columns |= {f"{SEAT}{n}": MetricColumn(f"Seat {n} wins", True) for n in seats}
            self.columns |= {
                BOT + bot: MetricColumn(f"One {bot} bot wins", True) for bot in self._bots
            }
        # A released game may have taken these names for metrics of its own.
        self._scored = [n for n in seats if score and f"{SEAT_SCORE}{n}" not in study.metrics]
        if score:
            self.columns |= {SCORE + b: MetricColumn(f"{score[0]}, for one {b} bot") for b in bots}
            self.columns |= {
                f"{SEAT_SCORE}{n}": MetricColumn(f"{score[0]}, for seat {n}") for n in self._scored
            }
        self._at_the_end = len(self._metrics) + len(self.columns)
        self.columns |= {USED + m: MetricColumn(label_of(kind, m)) for m in self._moves}
        self.columns |= {
            MOMENT + name: MetricColumn(words) for name, words in study.moments.items()
        }
        if taken := self.columns.keys() & study.metrics.keys():
            raise BadStudy(f"The lab has its own metric called {quoted(min(taken))}. Rename yours.")
        self.columns = {
            name: MetricColumn(m.label, m.share) for name, m in self._metrics
        } | self.columns

    def row(
        self, game: AnyGame, used: Mapping[str, int], seating: Mapping[Seat, str]
    ) -> list[Reading]:
        """In the order of the columns. A game that did not finish has only what came up in it."""
        row: list[Reading] = [None] * self._at_the_end
        if game.status == "over":
            row = [_reading(name, metric.read(game)) for name, metric in self._metrics]
            row.append(length_of(game, used))
            if self._has_winners:
                row += self._wins(game, seating)
            if self._study.score:
                row += self._scores(game, seating)
        row += [used[move] for move in self._moves]
        row += [game.counts.get(moment, 0) for moment in self._study.moments]
        return row

    def _scores(self, game: AnyGame, seating: Mapping[Seat, str]) -> list[Reading]:
        scores = [(bot, score_of(game, seat)) for seat, bot in seating.items()]
        by_bot = [(sum(it for b, it in scores if b == bot), n) for bot, n in self._bots.items()]
        return [*by_bot, *(scores[n - 1][1] for n in self._scored)]

    def _wins(self, game: AnyGame, seating: Mapping[Seat, str]) -> list[Reading]:
        """A shared win is split."""
        winners = game.winners()
        each = 1 / len(winners) if winners else 0
        row: list[Reading] = [len(winners) != 1]
        row += [each if seat in winners else 0 for seat in seating]
        won = [seating.get(seat) for seat in winners]
        row += [(each * won.count(bot), seats) for bot, seats in self._bots.items()]
        return row
