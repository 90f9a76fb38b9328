"""Who runs the game (C2): a person as Landlord, who holds no cards, or else the built-in one.

The built-in one takes over from a person who steps out or leaves. The host can correct any score.
"""

from typing import Annotated

from tableside.engine import OneOf, Seat, move, move_with
from tableside.games.brofessionals.state import AnyFlat
from tableside.props.chair import Chair

Player = Annotated[Seat, lambda game, seat: game.one_of("Who?", game.playing)]
OtherPlayer = Annotated[Seat, lambda game, seat: game.one_of("Who?", game.playing, but=seat)]
JOB = "You run the game and hold no cards. Otherwise the built-in Landlord runs it."
LANDLORD = Chair("Landlord", JOB)
is_player, is_landlord, landlords_move = LANDLORD.is_player, LANDLORD.is_gm, LANDLORD.gm_move
aside = move_with(is_player, public=True, people_only=True, likely=False)
"""Something that a person does for another, whoever is at work."""
Score = Annotated[str, lambda game, seat: OneOf("Which score?", game.scores, str.title)]
Change = Annotated[int, OneOf("By how much?", (-3, -2, -1, 1, 2, 3), "{:+}".format)]
CORRECTING = "Everyone is told. A hidden score stays hidden, from you too."


@move("Correct a score", kind="table", host=True, hint=CORRECTING)
def correct(game: AnyFlat, seat: Seat, player: Player, score: Score, by: Change) -> None:
    game.score(player, **{score: by})
    whose = f"{game.players[player]}’s {score.title()}"
    game.say(f"{game.players[seat]}, as host, corrects {whose} by {by:+}.", mark="correction")
