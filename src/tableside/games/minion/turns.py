"""Turns exist only while the GM runs them, as in a fight. They limit what points buy (M5)."""

from tableside.engine import Seat, guard
from tableside.games.minion.state import Crew
from tableside.games.minion.wishes import Use
from tableside.props.campaign import gm_move, is_evening


def is_unbought(game: Crew, seat: Seat, use: Use) -> bool:
    turn = game.state.this_turn
    return not turn or game.characters[seat].bought.get(use) != turn


@guard("Turns are not being run.")
def runs_turns(game: Crew, seat: Seat) -> bool:
    return game.state.this_turn > 0


@gm_move(
    lambda game, seat: "Next turn" if game.state.this_turn else "Start running turns",
    is_evening,
    group="Turns",
    hint="In a turn, each player can buy healing, a flashback, a clue and an ability once.",
)
def next_turn(game: Crew, seat: Seat) -> None:
    """In each turn a player can buy healing, a flashback, a clue and an ability once (M5)."""
    state = game.state
    state.turn += 1
    state.first_turn = state.first_turn or state.turn
    game.say(f"Turn {state.turn - state.first_turn + 1}.", minor=True, mark="turn")


@gm_move("Stop running turns", runs_turns, group="Turns")
def end_turns(game: Crew, seat: Seat) -> None:
    """Outside turns there is no such limit (M5)."""
    game.state.first_turn = None
    game.say("Turns are over.", minor=True)
