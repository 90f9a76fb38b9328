"""What is read off each game: the game's own metrics, and those that every game has."""

from collections.abc import Mapping
from contextlib import suppress
from reprlib import repr as short_repr
from typing import Any, NamedTuple

from tableside.engine import Game, Metric
from tableside.engine.game import AnyGame
from tableside.engine.study import Reading
from tableside.engine.text import quoted
from tableside.lab.blame import BadStudy
from tableside.lab.playout import Playout

USED, MOMENT, SEAT, BOT, SCORE = "used.", "moment.", "wins.seat.", "wins.bot.", "score.bot."
LARGEST = 1e50
"""Well short of where sums of squares overflow."""


class MetricColumn(NamedTuple):
    label: str
    share: bool = False


def has_winners(kind: type[AnyGame]) -> bool:
    return kind.winners is not Game.winners


def _label(name: str, label: object) -> str:
    return label if isinstance(label, str) else name.replace("_", " ").capitalize()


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
    def __init__(self, playout: Playout) -> None:
        self.playout, kind, plan = playout, playout.kind, playout.plan
        self._metrics = kind.study.metrics.items()
        for name, metric in self._metrics:
            _check(name, metric)
        if not isinstance(kind.study.moments, Mapping):
            raise BadStudy('Write `moments` as in {"name": "What it is, in words"}.')
        self._bots = list(dict.fromkeys(plan.bots)) if has_winners(kind) else []
        # A director makes the moves that take a person at a table. Nobody tells anything here.
        plays = [move for move in kind.moves.values() if move.kind == "game" and move.label]
        moves = plays if kind.study.director else kind.bot_moves
        self._moves = [
            m.name
            for m in moves
            if m.name not in (*Game.moves, *kind.study.ignores) and "playing" in m.when
        ]

        self.columns = {"moves": MetricColumn("Moves")}
        if self._bots:
            self.columns["ties"] = MetricColumn("No single winner", True)
            seats = range(1, plan.players + 1)
            self.columns |= {f"{SEAT}{n}": MetricColumn(f"Seat {n} wins", True) for n in seats}
            self.columns |= {
                BOT + bot: MetricColumn(f"One {bot} bot wins", True) for bot in self._bots
            }
        if score := kind.study.score:
            self.columns |= {
                SCORE + b: MetricColumn(f"{score[0]}, for one {b} bot") for b in plan.bots
            }
        self._at_the_end = len(self._metrics) + len(self.columns)
        self.columns |= {
            USED + m: MetricColumn(_label(m, kind.moves[m].label)) for m in self._moves
        }
        self.columns |= {
            MOMENT + name: MetricColumn(words) for name, words in kind.study.moments.items()
        }
        if taken := self.columns.keys() & kind.study.metrics.keys():
            raise BadStudy(f"The lab has its own metric called {quoted(min(taken))}. Rename yours.")
        self.columns = {
            name: MetricColumn(m.label, m.share) for name, m in self._metrics
        } | self.columns

    def row(self, number: int, game: AnyGame, used: Mapping[str, int]) -> list[Reading]:
        """In the order of the columns. A game that did not finish has only what came up in it."""
        row: list[Reading] = [None] * self._at_the_end
        if game.status == "over":
            row = [_reading(name, metric.read(game)) for name, metric in self._metrics]
            row.append(sum(used.values()))
            if self._bots:
                row += self._wins(number, game)
            if score := game.study.score:
                seating, bots = self.playout.seating(number), self.playout.plan.bots
                for bot in dict.fromkeys(bots):
                    total = sum(score[1](game, seat) for seat in seating if seating[seat] == bot)
                    row.append(_reading(SCORE + bot, (total, bots.count(bot))))
        row += [used[move] for move in self._moves]
        row += [game.counts.get(moment, 0) for moment in game.study.moments]
        return row

    def _wins(self, number: int, game: AnyGame) -> list[Reading]:
        """A shared win is split."""
        winners, seating = game.winners(), self.playout.seating(number)
        each = 1 / len(winners) if winners else 0
        row: list[Reading] = [len(winners) != 1]
        row += [each if seat in winners else 0 for seat in seating]
        won = [seating.get(seat) for seat in winners]
        row += [(each * won.count(bot), self.playout.plan.bots.count(bot)) for bot in self._bots]
        return row
