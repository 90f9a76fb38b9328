"""The Ladder has no choices to be good at, so its one bot only keeps the game moving."""

from typing import TYPE_CHECKING

from tableside.engine import Chance, Choice, Seat

if TYPE_CHECKING:
    from tableside.games.ladder.game import Ladder


def drifter(game: "Ladder", seat: Seat, chance: Chance) -> Choice:
    """Takes any free rung, and rolls."""
    if not game.is_alive(seat):
        return Choice("become", {"rung": game.open_rungs(seat).sample(chance)})
    return Choice("use_table_die" if game.owes_a_die(seat) else "roll", {})
