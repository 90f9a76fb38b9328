"""Scars, if the house rules have them (M19)."""

from typing import Annotated

from tableside.engine import Number, OneOf, Seat, Text, counted, guard
from tableside.games.minion import reasons
from tableside.games.minion.state import WOUNDS, Crew
from tableside.games.minion.wishes import ForScar
from tableside.props.campaign import because, player_move
from tableside.props.requests import ask, granting, tell

PASSING = " (passing)"


@guard("Scars are not being played, you have no hit to soak up, or you have already asked.")
def may_scar(game: Crew, seat: Seat) -> bool:
    return game.rules.scars and not game.state.asked(seat, ForScar)


def a_scar(game: Crew, seat: Seat) -> Text:
    request = game.state.to_rework(seat, ForScar)
    was = request.scar.removesuffix(PASSING) if request else ""
    return Text("The scar or injury", 80, example="A singed eyebrow", current=was)


def how_long(game: Crew, seat: Seat) -> OneOf:
    request = game.state.to_rework(seat, ForScar)
    was = "passing" if request and request.scar.endswith(PASSING) else None
    return OneOf("It is", ("lasting", "passing"), str.title, current=was)


def wounds_of_the_hit(game: Crew, seat: Seat) -> Number:
    most = min(game.characters[seat].last_hit, game.characters[seat][WOUNDS])
    return Number(f"Wounds that it spares you, up to {most}", 1, most, current=most)


@player_move("Ask to take a scar", may_scar, group="Take a scar instead")
def scar(
    game: Crew,
    seat: Seat,
    *,
    scar: Annotated[str, a_scar],
    lasts: Annotated[str, how_long] = "lasting",
    wounds: Annotated[int, wounds_of_the_hit],
) -> None:
    """With the GM's leave, a scar or injury takes the place of wounds from the last hit (M19)."""
    named = scar + PASSING if lasts == "passing" else scar
    ask(game, ForScar(seat=seat, scar=named, wounds=wounds))


@granting(ForScar)
def grant_a_scar(game: Crew, asked: ForScar, words: str) -> None:
    minion = game.characters[asked.seat]
    spared = min(asked.wounds, minion[WOUNDS])
    minion.scars.append(asked.scar)
    minion.last_hit = 0
    game.post(minion, WOUNDS, -spared, reasons.SCAR + asked.scar)
    text = f"{minion.name} takes a scar in place of {counted(spared, 'wound')}"
    tell(game, asked, text + because(asked.scar), words, "scar")
