"""Bots are functions that choose a move. They are given only what their seat may see."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tableside.engine.chance import Chance
from tableside.engine.refusal import Malformed, Refusal
from tableside.engine.seats import Seat
from tableside.engine.text import listed, quoted

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame


class Choice(NamedTuple):
    move: str
    args: dict[str, Any]


Bot = Callable[[Any, Seat, Chance], Choice]
"""Takes the seat's copy of the game. It is asked only when the game is waiting for that seat."""


def decide(game: "AnyGame", seat: Seat, bot: str, chance: Chance) -> Choice:
    if bot not in game.bots:
        raise Malformed(f"There is no bot called {quoted(bot)}. Choose {listed(game.bots, 'or')}.")
    if asked := game.open_cue(seat):
        return (
            Choice("tell", {"text": asked.cue.example}) if asked.cue.example else Choice("skip", {})
        )
    return game.bots[bot](game.seen_by(seat), seat, chance)


def at_random(game: "AnyGame", seat: Seat, chance: Chance) -> Choice:
    """Any move of play that is open, each as likely as the next."""
    moves = [
        move
        for move in game.moves.values()
        if move.kind == "game" and move.label and not (move.host or move.people_only)
    ]
    while moves:
        move = moves.pop(chance.choose(range(len(moves))))
        if move.objection(game, seat):
            continue
        if move.candidates:
            if candidates := move.candidates(game, seat):
                return Choice(move.name, chance.choose(candidates))
        elif (form := move.form(game, seat)).answerable:
            return Choice(move.name, form.sample(chance))
    raise Refusal("There is no move for a bot to make.")
