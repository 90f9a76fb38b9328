"""Rolling dice that no rule has asked for, in the open or for the GM alone."""

from typing import TYPE_CHECKING, Annotated, Any

from tableside.engine import Dice, OneOf, Seat, Text
from tableside.props import dice
from tableside.props.dice.notation import LONGEST
from tableside.table.tools.common import tool

if TYPE_CHECKING:
    from tableside.table.tools import Tools

DICE_DRAWN = 30
"""More than this are only listed."""


def who_sees(tools: "Tools", seat: Seat) -> OneOf | None:
    if tools.game.master is None or tools.game.master not in tools.names:
        return None
    privately = (
        "Only me" if seat == tools.game.master else f"Only {tools.names[tools.game.master]} and me"
    )
    words = {"all": "Everyone", "gm": privately}
    return OneOf("Who sees it?", list(words), words.__getitem__, sticks=True)


def show_roll(tools: "Tools", seat: Seat, to: str, text: str, **details: Any) -> None:
    if to == "gm":
        text, details["audience"] = f"{text} (in secret)", (seat, tools.game.master)
    tools.draft.chronicle.add("roll", text, seat=seat, by=tools.names[seat], **details)


@tool("Roll")
def roll_dice(
    tools: "Tools",
    seat: Seat,
    roll: Annotated[str, Text("What to roll", LONGEST, example="2d6 + 1")],
    faces: Annotated[str, Text("Rolled real dice? Type what they show", 1000, example="3 5")] = "",
    to: Annotated[str, who_sees] = "all",
) -> None:
    read = dice.read(roll)
    rolled = dice.typed_in(read, faces) if faces else dice.roll(read, tools.draft.game.chance)
    text = f"{rolled.total} on {read.read_as}"
    if rolled.real:
        text += ", with real dice"
    if len(rolled.dice) > 1:
        text += f": {rolled}"
    show_roll(
        tools,
        seat,
        to,
        text,
        widget=Dice(rolled.shown()) if 0 < len(rolled.dice) <= DICE_DRAWN else None,
        facts={"roll": roll},
    )
