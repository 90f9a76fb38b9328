"""Where people waited, rewound and gave up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

from tableside import loading
from tableside.bots.habits import label_of
from tableside.engine import counted, listed
from tableside.engine.game import AnyGame
from tableside.story.history import History, PastMove

LONGEST_WAIT = 30 * 60
"""In seconds. Anything longer was a break."""
MOST_TOLD = 3


class Waiting(NamedTuple):
    move: str
    times: int
    median_seconds: float
    share: float
    """Of all the time that was played."""


class GivenUp(NamedTuple):
    code: str
    moves: int
    waiting: str
    """As in `to vote`."""


def _timed(table: History) -> list[tuple[PastMove, float]]:
    steps = () if table.is_by_post else table.steps or ()
    return [
        (it, it.seconds) for it in steps if it.seconds is not None and it.seconds <= LONGEST_WAIT
    ]


def minutes_of(table: History) -> float | None:
    return None if table.is_by_post else sum(seconds for _, seconds in _timed(table)) / 60


@dataclass(frozen=True)
class Snags:
    kind: type[AnyGame]
    tables: Sequence[History]
    unfinished: Sequence[History]

    @property
    def waits(self) -> list[Waiting]:
        """For each move that people make, the most time first."""
        every, waits = [it for table in self.tables for it in _timed(table)], defaultdict(list)
        for step, seconds in every:
            if step.is_a_persons:
                waits[step.move].append(seconds)
        total = sum(seconds for _, seconds in every) or 1
        found = (Waiting(move, len(it), median(it), sum(it) / total) for move, it in waits.items())
        return sorted(found, key=lambda it: -it.share)

    @property
    def undone(self) -> Counter[str]:
        return Counter(move for table in self.tables for move in table.undone)

    @property
    def walkouts(self) -> Counter[str]:
        return Counter(move for table in self.tables for move in table.walkouts)

    @property
    def given_up(self) -> list[GivenUp]:
        return [
            GivenUp(it.code, sum(it.game.moves_made.values()), _waiting_at(it.game))
            for it in self.unfinished
            if it.game
        ]

    def findings(self) -> Iterator[str]:
        if longest := [it for it in self.waits[:MOST_TOLD] if it.share]:
            each = (
                f"{self._label(it.move)} ({it.share:.0%} of the time, and usually "
                f"{it.median_seconds:.0f} s)"
                for it in longest
            )
            yield f"The table waited most for {listed(each)}."
        if undone := self.undone:
            times = counted(undone.total(), "time")
            yield f"People rewound or took back {times}, to before {self._most(undone)}."
        if walkouts := self.walkouts:
            left = counted(walkouts.total(), "person left", "people left")
            yield f"{left} in the middle of a game, after {self._most(walkouts)}."
        if given_up := self.given_up:
            waiting = Counter(it.waiting for it in given_up).most_common(MOST_TOLD)
            yield (
                f"{counted(len(given_up), 'table was', 'tables were')} given up, usually after "
                f"{median(it.moves for it in given_up):.0f} moves, while waiting for someone "
                f"{_with_counts(waiting)}."
            )

    def _label(self, move: str) -> str:
        if move in self.kind.moves:
            return f"“{label_of(self.kind, move)}”"
        return "a countdown" if move else "the start"

    def _most(self, moves: Counter[str]) -> str:
        return _with_counts((self._label(move), n) for move, n in moves.most_common(MOST_TOLD))

    def as_json(self) -> dict[str, Any]:
        return {
            "waits": [it._asdict() for it in self.waits],
            "rewinds": dict(self.undone.most_common()),
            "walkouts": dict(self.walkouts.most_common()),
            "given_up": [it._asdict() for it in self.given_up],
        }


def _with_counts(pairs: Iterable[tuple[str, int]]) -> str:
    return listed(f"{words} ({times})" for words, times in pairs)


def _waiting_at(game: AnyGame) -> str:
    with suppress(*loading.FAULTS), loading.watched():
        return next((wait.to for wait in game.waits() if wait.seats and wait.to), "to move")
    return "to move"
