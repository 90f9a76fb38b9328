"""Turns exist only while the GM runs them, as in a fight. They limit what points buy (M5)."""

from tableside.engine import Currency, Price, Seat, guard
from tableside.games.minion.state import Crew
from tableside.games.minion.wishes import Use
from tableside.props.campaign import gm_move, is_evening


def once_a_turn(use: Use) -> Price:
    """A price: the move takes this turn's one purchase of its kind. Outside turns it is free."""

    def is_left(game: Crew, seat: Seat) -> bool:
        return game.characters[seat].bought.get(use) != game.state.this_turn

    def use_up(game: Crew, seat: Seat, amount: int) -> None:
        game.characters[seat].bought[use] = game.state.this_turn

    short = f"You have already had your {use} this turn."
    purchases = Currency(use, held=is_left, pay=use_up, short=short, label="")
    return purchases(lambda game: 1 if game.state.this_turn else 0)


def heading(game: Crew) -> str:
    first = game.state.first_turn
    return f"Turn {game.state.turn - first + 1}." if first else ""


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
    game.say(heading(game), minor=True, mark="turn")


@gm_move("Stop running turns", runs_turns, group="Turns")
def end_turns(game: Crew, seat: Seat) -> None:
    """Outside turns there is no such limit (M5)."""
    game.state.first_turn = None
    game.say("Turns are over.", minor=True)
