"""Wounds (M2). What they do is for the group and its book."""

from typing import Annotated

from tableside.engine import Number, OneOf, Seat, Text, counted
from tableside.games.minion.state import WOUNDS, Crew
from tableside.props.campaign import Present, because, gm_move, is_evening

Cause = Annotated[str, Text("From what? (optional)", 200)]
Wounds = Annotated[int, Number("How many?", 1, 99, usual=6)]


@gm_move("Deal wounds", is_evening, group="Wounds")
def wound(game: Crew, seat: Seat, *, who: Present, how: Cause = "", wounds: Wounds) -> None:
    """The GM deals wounds (M2)."""
    minion = game.characters[who]
    minion.last_hit = wounds
    game.post(minion, WOUNDS, wounds, how or "A hit", "hit")
    game.say(f"{minion.name} takes {counted(wounds, 'wound')}{because(how)}", mark="wound")


def someone_wounded(game: Crew, seat: Seat) -> OneOf:
    seats = [minion.seat for minion in game.characters.values() if minion[WOUNDS]]
    return OneOf("Who?", seats, game.choice_of(seats).wording, otherwise="They have no wound.")


@gm_move("Heal wounds", group="Wounds")
def mend(game: Crew, seat: Seat, who: Annotated[Seat, someone_wounded], wounds: Wounds) -> None:
    """When wounds heal without a drama point is for the GM to say (M2)."""
    minion = game.characters[who]
    healed = min(wounds, minion[WOUNDS])
    game.post(minion, WOUNDS, -healed, "Healed by the GM")
    game.say(f"{minion.name} recovers from {counted(healed, 'wound')}.", mark="healing")
