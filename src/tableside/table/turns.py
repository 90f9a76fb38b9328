"""Whose turn it is, even in a game that does not say."""

from collections.abc import Callable

from tableside.engine import Seat, Wait
from tableside.engine.bots import can_move
from tableside.engine.game import AnyGame
from tableside.engine.secrets import Leak
from tableside.engine.traits import traits_of


def could_move(game: AnyGame, can: Callable[[AnyGame, Seat], bool] = can_move) -> list[Seat]:
    """Those of whom one must move, when nobody in particular is awaited."""
    if traits_of(game).open_ended:
        return []
    return [seat for seat in game.playing if can(game, seat)]


def whose_turn(game: AnyGame, waits: list[Wait]) -> list[Wait]:
    """As far as a spectator can tell. A wait has no `to` if the game declared none."""
    if waits or game.status != "playing":
        return waits
    if not game.has_secrets:
        able = could_move(game)
    else:
        # A guard that asks whether a secret `is None` raises nothing, and rules everyone out.
        able = could_move(game.seen_by(None), _might_move) or could_move(game, lambda *_: True)
    return [Wait(able, "")] if able else []


def _might_move(public: AnyGame, seat: Seat) -> bool:
    try:
        return can_move(public, seat)
    except (Leak, AttributeError, TypeError):
        # Only their own secrets could say.
        return True
