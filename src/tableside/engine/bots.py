"""Bots are functions that choose a move. They are given only what their seat may see."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tableside.engine.chance import Chance
from tableside.engine.refusal import Refusal
from tableside.engine.seats import Seat
from tableside.engine.traits import traits_of

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame
    from tableside.engine.moves import Move


class DeadEnd(Refusal):
    """A bot is asked for a move, and there is none that it can make."""


class Choice(Struct):
    move: str
    args: dict[str, Any] = {}


Bot = Callable[[Any, Seat, Chance], Choice]
"""Takes the seat's copy of the game. It is asked only when the game is waiting for that seat."""


def described(bot: Bot, habit: str) -> Bot:
    """A report tells how a bot plays from its docstring."""
    bot.__doc__ = habit
    return bot


def decide(game: "AnyGame", seat: Seat, bot: Bot, chance: Chance) -> Choice:
    if game.cues and (asked := game.open_cue(seat)):
        return (
            Choice("tell", {"text": asked.cue.example}) if asked.cue.example else Choice("skip", {})
        )
    return bot(game.seen_by(seat) if game.has_secrets else game, seat, chance)


def can_move(game: "AnyGame", seat: Seat) -> bool:
    """Whether a bot in that seat would have a move."""
    return any(
        move.is_open(game, seat) and move.can_be_answered(game, seat) for move in game.bot_moves
    )


def next_to_move(game: "AnyGame", awaited: list[Seat], chance: Chance) -> Seat:
    """Any who are awaited, or when nobody in particular is, any who can move."""
    if awaited:
        return chance.choose(awaited)
    seats = list(game.players) if traits_of(game).gm_owns_table else game.playing
    while True:
        seat = chance.choose(seats)
        if len(seats) == 1 or can_move(game, seat):
            return seat
        seats = [other for other in seats if other != seat]


def stand_in_for(game: "AnyGame", seat: Seat, kind: str) -> "Move | None":
    """A move that can be made for that seat with nothing to choose."""
    public = game.seen_by(None)
    moves = (move for move in game.stand_in_moves if move.kind == kind and not move.parameters)
    return next((move for move in moves if public.offer(move, seat)), None)


def way_without_the_gm(game: "AnyGame") -> "Move | None":
    """No bot is a game master, but the game may have a way to go on without theirs."""
    return None if game.master is None else stand_in_for(game, game.master, "table")


def at_random(game: "AnyGame", seat: Seat, chance: Chance) -> Choice:
    """Any move of play that is open, each as likely as the next."""
    moves = game.bot_moves
    while moves:
        move = chance.choose(moves) if len(moves) > 1 else moves[0]
        if move.is_open(game, seat):
            args = {} if move.is_plain else move.sample(game, seat, chance)
            if args is not None:
                return Choice(move.name, args)
        moves = moves.copy()
        moves.remove(move)
    raise DeadEnd(_why_stuck(game, seat))


def _why_stuck(game: "AnyGame", seat: Seat) -> str:
    stuck = f"The game is not over, but {game.players.get(seat)} has no move that a bot can make."
    if seat == game.master:
        return f"{stuck} For the lab, give the GM's moves from a `Study(director=...)`."
    for move in game.bot_moves:
        if move.check and not move.candidates and game.offer(move, seat):
            return f"{stuck} Nothing that it tried passed the check of {move.name}."
    return stuck
