"""Finds the score of a game that declares none: a number for each seat, of which winners have most.

A win alone cannot tell a good choice from a poor one where both would win, or both lose.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from tableside.bots.outlook import Outlook, at
from tableside.engine import Seat
from tableside.engine.game import AnyGame
from tableside.engine.secrets import Path

Score = Callable[[AnyGame, Seat], float]
AGREES = 0.9
"""In this share of the games that someone won, the winners must lead in it, or trail."""
FEWEST_VALUES = 4
"""With fewer it is a flag, or a seat's number, and says no more than the win does."""


def score_in(
    endings: Sequence[tuple[AnyGame, Collection[Seat]]], seats: Sequence[Seat]
) -> Score | None:
    """`endings` are finished games, with their winners."""
    decided = [(game, won) for game, won in endings if 0 < len(won) < len(seats)]
    scores = list(_candidates(decided[0][0], seats[0])) if decided else []
    agreements = [_agreement(score, decided, seats) for score in scores]
    best = max(agreements, default=0)
    return scores[agreements.index(best)] if best >= AGREES else None


def _candidates(game: AnyGame, seat: Seat) -> Iterator[Score]:
    for path in Outlook(game.state).numbers:
        for n, key in enumerate(path):
            if key == seat:
                yield partial(_read, path[:n], path[n + 1 :])


def _read(before: Path, after: Path, game: AnyGame, seat: Seat) -> float:
    number: Any = at(game.state, (*before, seat, *after))
    return float(number)


def _agreement(
    score: Score, decided: Sequence[tuple[AnyGame, Collection[Seat]]], seats: Sequence[Seat]
) -> float:
    try:
        scores = [{seat: score(game, seat) for seat in seats} for game, _ in decided]
    except (LookupError, AttributeError, TypeError, ValueError):
        return 0
    if len({it for each in scores for it in each.values()}) < FEWEST_VALUES:
        return 0
    led = (
        sum(
            min(sign * each[s] for s in won) > max(sign * each[s] for s in seats if s not in won)
            for each, (_, won) in zip(scores, decided, strict=True)
        )
        for sign in (1, -1)
    )
    return max(led) / len(decided)
