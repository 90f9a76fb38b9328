"""What a table asks of a game besides its moves. Each is tried on a copy, as a table does it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from tableside.engine import Chance, Event, Refusal, Seat, referee
from tableside.engine.events import Chronicle
from tableside.engine.game import AnyGame, Game
from tableside.engine.traits import table_owner, traits_of
from tableside.story import Story

HOST = 0


def occasions(
    game: AnyGame, history: Sequence[Event], seats: Sequence[Seat]
) -> Iterator[tuple[str, Callable[[], object]]]:
    """When it would happen, and a call that makes it happen, to these seats."""

    def has(hook: str) -> bool:
        return getattr(type(game), hook) is not getattr(Game, hook)

    def copy() -> AnyGame:
        other = game.copy(chance=Chance(len(history)))
        other.chronicle = Chronicle(last_id=history[-1].id if history else 0, seed=0)
        other.chronicle.earlier = partial(reversed, history)
        return other

    if game.status == "playing" and game.countdown():
        yield "time runs out", partial(_time_up, copy())
    if has("leave"):
        last = max(game.players)
        if game.status == "lobby" and last not in (HOST, game.master):
            yield "a bot is sent away from the lobby", partial(_send_away, copy(), last)
        for seat in seats if game.status == "playing" else ():
            if seat not in (HOST, table_owner(game)):
                yield f"{game.players[seat]} is removed", partial(_remove, copy(), seat)
    if has("keepsake"):
        for seat in seats:
            events = [event for event in history if event.in_story and event.reaches(seat)]
            yield "the story is read", partial(Story.of, game.seen_by(seat), events)
    if before_backup := traits_of(game).before_backup:
        yield "a backup is made", partial(before_backup, copy())
    if has("follow_on") and game.status == "over":
        yield "they play again", partial(type(game)({}, game.rules).follow_on, copy())


def _time_up(game: AnyGame) -> None:
    referee.time_up(game, game.countdown())
    _show(game)


def _send_away(game: AnyGame, seat: Seat) -> None:
    with suppress(Refusal):
        game.leave(seat)


def _remove(game: AnyGame, seat: Seat) -> None:
    # A game may refuse to let someone go.
    with suppress(Refusal):
        if referee.leave(game, seat):
            game.players = {other: name for other, name in game.players.items() if other != seat}
            game.settle()
            if game.status == "playing" and seat in game.awaited:
                raise RuntimeError("`leave` says True, but the game still waits for that seat.")
        _show(game)


def _show(game: AnyGame) -> None:
    stored = game.copy()
    for viewer in (None, *stored.players):
        referee.sight(stored, viewer, hosting=viewer == HOST)
    stored.countdown()
