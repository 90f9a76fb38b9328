"""Who runs the game (C2): a person as Landlord, who holds no cards, or else the built-in one."""

from typing import Annotated

from tableside.engine import OneOf, Seat, guard, move, move_with
from tableside.games.brofessionals.state import AnyFlat

Player = Annotated[Seat, lambda game, seat: game.one_of("Who?", game.playing)]
OtherPlayer = Annotated[Seat, lambda game, seat: game.one_of("Who?", game.playing, but=seat)]


@guard("That is for the players, not the Landlord.")
def is_player(game: AnyFlat, seat: Seat) -> bool:
    return bool(seat != game.state.landlord)


@guard("Only the Landlord can do that.")
def is_landlord(game: AnyFlat, seat: Seat) -> bool:
    return seat == game.state.landlord and not game.state.built_in


@guard("Someone is already the Landlord.")
def has_no_landlord(game: AnyFlat, seat: Seat) -> bool:
    return game.state.landlord is None


@guard("You have not stepped out as Landlord.")
def has_stepped_out(game: AnyFlat, seat: Seat) -> bool:
    return seat == game.state.landlord and bool(game.state.built_in)


landlords_move = move_with(is_landlord, people_only=True)
in_the_lobby = move_with(kind="table", when=["lobby"])
at_any_time = move_with(kind="table", decision=lambda game, seat: "any")
LANDLORDS_JOB = "You run the game and hold no cards. Otherwise the built-in Landlord runs it."
TAKE_OVER = "Let the built-in Landlord take over"


@in_the_lobby("I’ll be the Landlord", has_no_landlord, hint=LANDLORDS_JOB)
def become_landlord(game: AnyFlat, seat: Seat) -> None:
    game.state.landlord, game.state.built_in = seat, False


@in_the_lobby("I’d rather play", is_landlord, stand_in="Make {name} a player")
def become_player(game: AnyFlat, seat: Seat) -> None:
    game.state.landlord, game.state.built_in = None, True


@at_any_time(TAKE_OVER, is_landlord, stand_in=TAKE_OVER + " from {name}")
def step_out(game: AnyFlat, seat: Seat) -> None:
    game.state.built_in = True
    game.close_cues(seat)
    game.say("The built-in Landlord takes over.", minor=True)


@at_any_time("Take over as Landlord again", has_stepped_out, public=True)
def step_in(game: AnyFlat, seat: Seat) -> None:
    game.state.built_in = False
    game.report(seat, "is the Landlord again.", minor=True)


def leave(game: AnyFlat, seat: Seat) -> bool:
    """The built-in Landlord takes over from one who leaves. False gives the seat to a bot."""
    was_landlord = bool(seat == game.state.landlord)
    if game.status == "lobby":
        game.state.bros.pop(seat, None)
        if was_landlord:
            become_player(game, seat)
    elif game.status == "playing" and is_landlord(game, seat):
        step_out(game, seat)
    return game.status == "lobby" or was_landlord


Score = Annotated[str, lambda game, seat: OneOf("Which score?", game.scores, str.title)]
Change = Annotated[int, OneOf("By how much?", (-3, -2, -1, 1, 2, 3), "{:+}".format)]
CORRECTING = "Everyone is told. A hidden score stays hidden, from you too."


@move("Correct a score", kind="table", host=True, hint=CORRECTING)
def correct(game: AnyFlat, seat: Seat, player: Player, score: Score, by: Change) -> None:
    game.score(player, **{score: by})
    whose = f"{game.players[player]}’s {score.title()}"
    game.say(f"{game.players[seat]}, as host, corrects {whose} by {by:+}.", mark="correction")
