"""C1: a background, three Vices, and the Landlord's Authority Power, each typed in or rolled."""

from collections.abc import Collection
from typing import Annotated, Any

from tableside.engine import OneOf, Seat, Text, move
from tableside.games.brofessionals import tables
from tableside.games.brofessionals.chair import is_landlord, is_player
from tableside.games.brofessionals.state import AnyFlat

BACKGROUND = Text("Background", 100, example="a former child chess prodigy")


def whose(game: AnyFlat, seat: Seat) -> OneOf | None:
    if is_player(game, seat):
        return None
    written = {bro.seat: " (written already)" for bro in game.state.bros.values() if bro.is_written}
    field = game.one_of("Who?", game.playing)
    field.wording = lambda who: game.players[who] + written.get(who, "")
    return field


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
    """Roll whatever has not been written."""
    bros = game.state.bros.values()
    bro.background = bro.background or roll_on(game, "backgrounds", [b.background for b in bros])
    for n, vice in enumerate(bro.vices):
        bro.vices[n] = vice or roll_on(game, "vices", {v for b in bros for v in b.vices})
    if hasattr(bro, "goal") and not bro.goal:
        # In the lobby, the goals that never come up would tell a player what the others have.
        bro.goal = roll_on(game, "goals", [b.goal for b in bros if game.status != "lobby"])


def roll_on(game: AnyFlat, table: str, taken: Collection[str]) -> str:
    """C12: an entry of a random table that is not taken, if one can be had."""
    if table not in game.own_tables:
        return game.chance.choose([entry for entry in tables.ours(table) if entry not in taken])
    for _ in range(21):
        if (entry := tables.cut(game.own_tables[table](game.chance))) not in taken:
            break
    return entry
