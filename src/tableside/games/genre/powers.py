"""Powers are the book's. The table keeps their names, and what each last cost (G2)."""

from typing import Annotated

from tableside.engine import OneOf, Seat, Text, guard, move
from tableside.games.genre import moments, points
from tableside.games.genre.state import Squad
from tableside.props.campaign import Reversal, has_a_character, player_move, sentence


def a_power(game: Squad, seat: Seat) -> OneOf:
    return OneOf("Which Power?", game.characters[seat].powers)


@player_move("Use a Power", points.has_points)
def use_power(
    game: Squad,
    seat: Seat,
    *,
    power: Annotated[str, a_power],
    first: points.First = "temporary",
    cost: points.Spent,
) -> None:
    """A spend (G2) that announces a Power. Its cost is the book's, so the player gives it."""
    pilot = game.characters[seat]
    points.pay(game, pilot, cost, power, first)
    pilot.costs = {it: pilot.costs[it] for it in pilot.costs if it in pilot.powers} | {power: cost}
    text = f"{pilot.name} uses {power}, for {points.in_words(cost)}."
    game.say(text, mark="fired", show=moments.fired(pilot, power, points.in_words(cost)))


@guard("You have no new Power to name.")
def has_a_new_power(game: Squad, seat: Seat) -> bool:
    return game.characters[seat].unnamed > 0


@move("Add it to my sheet", has_a_character, has_a_new_power, public=True)
def name_power(
    game: Squad, seat: Seat, power: Annotated[str, Text("Its name, from your book", 80)] = ""
) -> None:
    """A Power that is gained goes on the sheet (G2). With no name, it is there already."""
    pilot = game.characters[seat]
    pilot.unnamed -= 1
    if power:
        pilot.powers = list(dict.fromkeys([*pilot.powers, power]))
        text = f"{pilot.name}’s new Power is {sentence(power)}"
        game.say(text, mark="named", show=moments.named(pilot, power))


def restore(game: Squad, reversal: Reversal) -> None:
    """A Power that the GM takes back needs no name. One that has a name keeps it for next time."""
    for pilot in reversal.characters:
        gains = (it for it in reversal.entries if (it.whose, it.mark) == (pilot.number, "power"))
        pilot.unnamed += (change := sum(it.change for it in gains))
        if max(change, pilot.unnamed) < 0 and pilot.powers:
            game.tell_the_gm(f"If that Power is on {pilot.name}’s sheet, rub it out.")
