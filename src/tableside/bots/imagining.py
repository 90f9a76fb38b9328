"""Plays a game on in a bot's head."""

from collections.abc import Callable, Iterator

from tableside.engine import Bot, Chance, Choice, Seat, at_random
from tableside.engine.bots import next_to_move
from tableside.engine.game import AnyGame
from tableside.engine.traits import traits_of

Directions = Iterator[tuple[Seat, Choice]]


def imagined_bot(game: AnyGame) -> Bot:
    return game.study.imagined_bot or at_random


def whose_move(game: AnyGame, chance: Chance) -> Seat | None:
    """Nobody's, once it is over. A campaign is imagined only while it waits for its players."""
    if game.status == "over":
        return None
    seats = game.awaited
    if traits_of(game).open_ended and not (seats := [s for s in seats if s != game.master]):
        return None
    return seats[0] if len(seats) == 1 else next_to_move(game, seats, chance)


def play_on(
    game: AnyGame,
    seat: Seat | None,
    chance: Chance,
    most: int,
    watch: Callable[[Seat], object] | None = None,
    bot: Bot | None = None,
) -> int:
    """From that seat's move. Gives how many were made. `watch` is told whose each is, before it."""
    bot = bot or imagined_bot(game)
    for made in range(most):
        if seat is None:
            return made
        if watch:
            watch(seat)
        # It needs no redacted copy, since what it could peek at is only imagined.
        choice = bot(game, seat, chance)
        game.make(seat, choice.move, choice.args)
        seat = whose_move(game, chance)
    return most
