"""A minion's sheet, which its player fills in freely until it is `blooded` by play (M1).

That is from its first evening. One made in mid-evening stays open until its player rolls or spends
a point, or the evening ends (M24).
"""

from dataclasses import replace
from typing import Annotated

from tableside.engine import Group, Seat, Text
from tableside.games.minion.state import Crew, Minion
from tableside.props import stats
from tableside.props.campaign import GM, WhoseSheet, joining_move, list_field, sheet_move

ENTRIES = {
    "name": Crew.name_field,
    "archetype": Text("Archetype", 60, example="Technician, Arm Candy, Specialist…", erasable=True),
    "flashback_style": Text("The flavour of their flashbacks", 200, erasable=True),
    "limits": list_field("Limits (weaknesses)", "Cannot resist a red button"),
    "stats": stats.FIELD,
    "abilities": list_field("Abilities"),
    "tricks": list_field("Tricks"),
    "scars": list_field("Scars and injuries"),
    "goal": Text("Personal goal", 300, erasable=True),
    "life": Text("Life outside work", 300, erasable=True),
}
IDEAS = {
    "name": ("Sprocket", "Velvet", "Lunk", "Moth", "Gary", "Pliers", "Dottie", "Number Nine"),
    "archetype": ("Technician", "Arm Candy", "Specialist", "Driver", "Muscle", "Temp", "Lookout"),
    "limits": (
        "Cannot resist a red button",
        "Vain",
        "Afraid of geese",
        "Takes everything literally",
        "A terrible liar",
        "Secretly a fan of the heroes",
        "Must explain the plan",
    ),
    "stats": (
        "Brawn 1, Wits 3, Nerve 2",
        "Brawn 3, Wits 1, Nerve 2",
        "Brawn 1, Wits 2, Nerve 3",
        "Brawn 2, Wits 2, Nerve 2",
    ),
}
"""Ours, for someone with no book to hand. Only the first three archetypes are the designer's."""
BLANK = {entry: replace(ENTRIES[entry], ideas=ideas) for entry, ideas in IDEAS.items()}
EARNED = ("stats", "abilities", "tricks", "scars")


def welcome(game: Crew, character: Minion) -> None:
    """They are new to the campaign."""
    if game.state.underway:
        character.made_during = game.state.evening
        text = f"{character.name} came after the chips were put out. Change them if you like."
        game.tell_the_gm(text, mark="")


def arrive(game: Crew, character: Minion) -> None:
    """They have come to an evening."""
    character.blooded |= character.made_during != game.state.evening


@joining_move(
    "Make your minion",
    hint="Only the name is needed now. The suggestions are ours, and not the book’s.",
)
def make_character(
    game: Crew,
    seat: Seat,
    name: Annotated[str, BLANK["name"]],
    archetype: Annotated[str, BLANK["archetype"]] = "",
    limits: Annotated[str, BLANK["limits"]] = "",
    stats: Annotated[str, BLANK["stats"]] = "",
) -> None:
    """A minion has an archetype, Limits, and stats that the group names, each at least 1 (M1)."""
    game.enrol(Minion, seat, name, archetype=archetype, limits=limits, stats=stats)


def open_entries(game: Crew, seat: Seat) -> Group:
    free = seat == GM or not game.characters[seat].blooded
    return Group("The sheet", {e: field for e, field in ENTRIES.items() if free or e not in EARNED})


Entries = Annotated[dict[str, str], open_entries]


@sheet_move("Save the sheet")
def edit_sheet(game: Crew, seat: Seat, who: WhoseSheet, sheet: Entries) -> None:
    """Once it has been played, what is `EARNED` changes only by the rules or by the GM (M1)."""
    game.rewrite(seat, who, **sheet)
