"""Points held raise Defenses and Initiative by a figure of the book's, which we lack (G4)."""

from typing import Annotated

from msgspec import structs

from tableside.engine import Number, Seat, counted, guard
from tableside.games.genre.schemes import MOST_PER_BONUS, terms
from tableside.games.genre.state import Squad
from tableside.props.campaign import gm_move

Each = Annotated[int, Number("Points held for each +1", 1, MOST_PER_BONUS, usual=6)]


@guard("The table has no question about the book’s figure.")
def is_wanted(game: Squad, seat: Seat) -> bool:
    """The GM is asked once. After that it is among the house rules."""
    is_lacking = terms(game.rules).held_bonus and game.rules.points_per_bonus == "unset"
    return is_lacking and not game.state.asked_for_the_figure


answer = gm_move.also(is_wanted, kind="table")


@answer("Enter the book’s figure")
def enter_figure(game: Squad, seat: Seat, points: Each) -> None:
    """It sets the house rule `points_per_bonus` (G4)."""
    game.rules = structs.replace(game.rules, points_per_bonus=points)
    game.state.asked_for_the_figure = True
    game.say(f"Every {counted(points, 'point')} held gives +1 to Defenses and Initiative.")


@answer("Leave the book’s figure out")
def skip_figure(game: Squad, seat: Seat) -> None:
    """No such bonus shows until the figure is entered (G4)."""
    game.state.asked_for_the_figure = True
