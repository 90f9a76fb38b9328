"""The Landlord runs the game (C2), and the host can correct any score.

One person may take the Landlord's chair in the lobby. They hold no cards and see no hand. If nobody
does, or they step out or leave, the built-in Landlord runs it. `Chair` has the moves for all that.
"""

from typing import Annotated

from tableside.engine import OneOf, Seat, move, move_with
from tableside.games.brofessionals.state import AnyFlat
from tableside.props.chair import Chair

JOB = "You run the game and hold no cards. Otherwise the built-in Landlord runs it."
LANDLORD = Chair("Landlord", JOB)

# For the other parts: who may make a move, and whom it can name. The Landlord is no player.
is_player, is_landlord, landlords_move = LANDLORD.is_player, LANDLORD.is_gm, LANDLORD.gm_move
aside = move_with(is_player, public=True, people_only=True, likely=False)
"""A player's move that waits for no turn, and that no bot makes, such as giving a laugh."""
Player = Annotated[Seat, lambda game, seat: game.one_of("Who?", game.playing)]
OtherPlayer = Annotated[Seat, lambda game, seat: game.one_of("Who?", game.playing, but=seat)]

Score = Annotated[str, lambda game, seat: OneOf("Which score?", game.scores, str.title)]
Change = Annotated[int, OneOf("By how much?", (-3, -2, -1, 1, 2, 3), "{:+}".format)]
CORRECTING = "Everyone is told. A hidden score stays hidden, from you too."


@move("Correct a score", kind="table", host=True, hint=CORRECTING)
def correct(game: AnyFlat, seat: Seat, player: Player, score: Score, by: Change) -> None:
    """The host, who need not be the Landlord, moves a score by up to 3. None goes below 0."""
    game.score(player, **{score: by})
    whose = f"{game.players[player]}’s {score.title()}"
    game.say(f"{game.players[seat]}, as host, corrects {whose} by {by:+}.", mark="correction")
