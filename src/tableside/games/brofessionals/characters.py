"""C1: a background, three Vices, and the Landlord's Authority Power, each typed in or rolled.

A Vice is a kind of uselessness that sometimes helps. The Power only colours the Wrath.
"""

from typing import Annotated, Any

from tableside.engine import OneOf, Seat, Text, move
from tableside.games.brofessionals.chair import is_landlord, is_player
from tableside.games.brofessionals.state import TABLES, AnyFlat

BACKGROUND = Text("Background", 100, example="a former child chess prodigy")


def whose(game: AnyFlat, seat: Seat) -> OneOf | None:
    if is_player(game, seat):
        return None
    written = {bro.seat: " (written already)" for bro in game.state.bros.values() if bro.is_written}
    return OneOf("Who?", {who: game.players[who] + written.get(who, "") for who in game.playing})


def a_goal(game: AnyFlat, seat: Seat) -> Text | None:
    return Text("Secret Goal", 200) if hasattr(game.bro_type, "goal") else None


@move(
    lambda game, seat: f"Write {'your own' if is_player(game, seat) else 'a player’s'} character",
    when=["lobby"],
    hint="Whatever is left blank is rolled when the game begins.",
)
def describe(
    game: AnyFlat,
    seat: Seat,
    player: Annotated[Seat | None, whose],
    background: Annotated[str, BACKGROUND] = "",
    first_vice: Annotated[str, Text("First Vice", 60, example="Can nap anywhere")] = "",
    second_vice: Annotated[str, Text("Second Vice", 60)] = "",
    third_vice: Annotated[str, Text("Third Vice", 60)] = "",
    goal: Annotated[str, a_goal] = "",
) -> None:
    bro = moved_in(game, seat if player is None else player)
    typed = (first_vice, second_vice, third_vice)
    bro.background = background or bro.background
    bro.vices = [new or old for new, old in zip(typed, bro.vices, strict=True)]
    if goal:
        bro.goal = goal
    bro.is_written |= any((background, *typed, goal))


def erases_words(game: AnyFlat, seat: Seat) -> str:
    bro = game.state.bros.get(seat)
    return "Roll in place of the character that was written?" if bro and bro.is_written else ""


@move("Roll me a character", is_player, when=["lobby"], likely=False, confirm=erases_words)
def roll_character(game: AnyFlat, seat: Seat) -> None:
    game.state.bros.pop(seat, None)
    fill_in(game, moved_in(game, seat))


Power = Annotated[str, Text("Your Wrath takes the form of…", 100, example="a laminated rota")]


@move("Write your Authority Power", is_landlord, when=["lobby"])
def name_authority(game: AnyFlat, seat: Seat, power: Power) -> None:
    game.state.authority = power


def moved_in(game: AnyFlat, seat: Seat) -> Any:
    return game.state.bros.setdefault(seat, game.bro_type(seat))


def fill_in(game: AnyFlat, bro: Any) -> None:
    """C12: whatever has not been written is rolled, and no two players get the same."""
    bros = game.state.bros.values()
    if not bro.background:
        bro.background = TABLES.roll(game, "backgrounds", [b.background for b in bros])
    for n, vice in enumerate(bro.vices):
        bro.vices[n] = vice or TABLES.roll(game, "vices", {v for b in bros for v in b.vices})
    if hasattr(bro, "goal") and not bro.goal:
        # In the lobby, the goals that never come up would tell a player what the others have.
        bro.goal = TABLES.roll(game, "goals", [b.goal for b in bros if game.status != "lobby"])
