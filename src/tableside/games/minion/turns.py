"""Turns exist only while the GM runs them, as in a fight. They limit what points buy (M5)."""

from tableside.engine import Asked, Currency, Price, Seat, asking, guard, move
from tableside.games.minion.state import Crew
from tableside.games.minion.wishes import Use
from tableside.props.campaign import Present, gm_move, is_evening, is_in_play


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


def who_is_up(game: Crew) -> str:
    to_go = game.state.to_go
    return f"{game.characters[to_go[0]].name} is up." if to_go else "The GM is up."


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
    state.to_go = [minion.seat for minion in game.present]
    game.say(heading(game), minor=True, mark="turn")


@asking("to act", "You are not up.", move="done")
def is_up(game: Crew) -> Asked[None] | None:
    return Asked(game.state.to_go[:1]) if game.state.to_go else None


@move("I’m done", is_up, stand_in="Go on without {name}")
def done(game: Crew, seat: Seat) -> None:
    """Within a turn, the players are up one after another (M5)."""
    del game.state.to_go[0]
    game.say(who_is_up(game), minor=True)


@gm_move(
    "Next",
    is_up.under_way("Everyone has been up."),
    group="Turns",
    decision=lambda game, seat: (game.state.turn, game.state.to_go[:1]),
)
def pass_on(game: Crew, seat: Seat) -> None:
    """The GM runs the turn (M5), and need not wait for a player to say so."""
    done(game, seat)


@gm_move("Put someone up", runs_turns, group="Turns")
def put_up(game: Crew, seat: Seat, who: Present) -> None:
    """We have no rule for the order, so it is the GM's (M5)."""
    game.state.to_go = [who, *(it for it in game.state.to_go if it != who)]
    game.say(who_is_up(game), minor=True)


def settle(game: Crew) -> None:
    if (state := game.state).to_go:
        state.to_go = [it for it in state.to_go if state.this_turn and is_in_play(game, it)]


@gm_move("Stop running turns", runs_turns, group="Turns")
def end_turns(game: Crew, seat: Seat) -> None:
    """Outside turns there is no such limit (M5)."""
    game.state.first_turn = None
    game.say("Turns are over.", minor=True)
