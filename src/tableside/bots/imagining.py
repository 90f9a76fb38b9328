"""Plays a game on in a bot's head."""

from collections.abc import Callable

from tableside.engine import Bot, Chance, Choice, Seat, at_random, referee
from tableside.engine.bots import DeadEnd, next_to_move, way_without_the_gm
from tableside.engine.game import AnyGame
from tableside.engine.traits import traits_of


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
    made_by: list[tuple[Seat, Choice]] | None = None,
) -> int:
    """From that seat's move. Gives how many were made. `watch` is told whose each is, before it."""
    bot, master = bot or imagined_bot(game), game.master
    for made in range(most):
        if seat is None:
            return made
        if watch:
            watch(seat)
        try:
            # It needs no redacted copy, since what it could peek at is only imagined.
            choice = (at_random if seat == master else bot)(game, seat, chance)
        except DeadEnd:
            if not _gets_past(game):
                return made
        else:
            game.make(seat, choice.move, choice.args)
            if made_by is not None:
                made_by.append((seat, choice))
        seat = whose_move(game, chance)
    return most


def _gets_past(game: AnyGame) -> bool:
    """Where no bot has a move, time runs out, or the game goes on without its GM."""
    if countdown := game.countdown():
        referee.time_up(game, countdown)
        return True
    if (master := game.master) is not None and (move := way_without_the_gm(game)):
        game.make(master, move.name, {})
        return True
    return False
