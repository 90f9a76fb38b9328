"""The story of a game that does not tell its own."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tableside.engine.asked import Asked
from tableside.engine.fields import Field, Narrowed, OneOf, SomeOf
from tableside.engine.moves import Move
from tableside.engine.pieces import Piece
from tableside.engine.seats import Seat
from tableside.engine.secrets import Leak
from tableside.engine.text import listed

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame


def is_an_answer(game: "AnyGame", move: Move) -> bool:
    """A secret one, to a question that several are asked."""
    is_asked = move.asking is not None and isinstance(move.asking.who(game), Asked)
    return is_asked and game.has_secrets and not move.public


def words_for(game: "AnyGame", seat: Seat, move: Move, args: Mapping[str, Any]) -> str:
    """Where there are secrets, even which move it was may be one."""
    name = game.players[seat]
    if is_an_answer(game, move):
        return f"{name} has answered."
    if game.has_secrets and not move.public:
        return f"{name} makes a move."
    form = move.form(game, seat)
    chosen = ", ".join(_chosen(form.fields.get(key), value, args) for key, value in args.items())
    return f"{name}: {form.label} ({chosen})." if chosen else f"{name}: {form.label}."


def _chosen(field: Field | None, value: Any, args: Mapping[str, Any]) -> str:
    if isinstance(field, Narrowed):
        field = field.after(args)
    if isinstance(field, SomeOf):
        return listed(map(field.wording, value)) or "none"
    return field.wording(value) if isinstance(field, OneOf) else Piece("", value).worded({})


def winners(game: "AnyGame") -> list[Seat]:
    given: object = []
    # If they are worked out from secrets, a scene cannot name them. The story still does.
    with suppress(Leak):
        given = game.winners() if game.status == "over" else []
    # What a mistaken `winners` gives is for `check` to explain.
    return [seat for seat in game.players if isinstance(given, list) and seat in given]


def verdict(game: "AnyGame") -> str:
    names = [game.players[seat] for seat in winners(game)]
    return f"{listed(names)} {'win' if names[1:] else 'wins'}." if names else "The game is over."
