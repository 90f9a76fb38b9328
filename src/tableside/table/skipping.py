"""Going on without a silent player, for one turn."""

from collections.abc import Callable

from tableside.engine import Chance, OneOf, Seat
from tableside.engine.bots import Choice, can_move, decide, stand_in_for, way_without_the_gm
from tableside.engine.game import AnyGame
from tableside.engine.traits import table_owner
from tableside.table.turns import could_move

MOST_MOVES = 30
"""In one skip. A turn that takes more is left for the next."""
_ABSENT = "mark_absent"

Way = Callable[[AnyGame], None]


def way_past(game: AnyGame, seat: Seat, skipper: Seat) -> Way | None:
    """The mildest that there is. Whether there is one depends on no secret."""
    countdown = game.countdown()
    if countdown and countdown.move and seat in countdown.seats:
        return lambda game: game.make(seat, countdown.move, {})
    is_master = seat == game.master
    if move := stand_in_for(game, seat, "game") or (is_master and way_without_the_gm(game)):
        return lambda game: game.make(seat, move.name, {})
    if (gm := table_owner(game)) is not None:
        # No bot spends a character's points, and who is absent is for the GM to say.
        absent = _marking_absent(game, gm, seat) if skipper == gm else None
        return (lambda game: game.make(gm, absent.move, absent.args)) if absent else None
    return None if is_master else lambda game: _let_a_bot_choose(game, seat)


def _marking_absent(game: AnyGame, gm: Seat, seat: Seat) -> Choice | None:
    offer = game.offer(game.moves[_ABSENT], gm) if _ABSENT in game.moves else None
    for name, field in offer.form.fields.items() if offer else ():
        if isinstance(field, OneOf) and seat in field.choices:
            return Choice(_ABSENT, {name: seat})
    return None


def _let_a_bot_choose(game: AnyGame, seat: Seat) -> None:
    if can_move(game, seat):
        choice = decide(game, seat, next(iter(game.bots.values())), Chance())
        game.make(seat, choice.move, choice.args)


def skip(game: AnyGame, seat: Seat, skipper: Seat) -> None:
    """A turn of several moves is skipped whole, or else each would cost the table another wait."""
    for _ in range(MOST_MOVES):
        if not (way := way_past(game, seat, skipper)):
            return
        way(game)
        if game.status != "playing" or (game.awaited or could_move(game)) != [seat]:
            return
