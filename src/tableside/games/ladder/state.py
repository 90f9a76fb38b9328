"""What The Ladder remembers, and its house rules."""

import re
from enum import StrEnum
from functools import cache
from typing import Annotated, Literal

from msgspec import Struct, field

from tableside.engine import HouseRule, Roll, Seat
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted


class Rung(StrEnum):
    """From the top down."""

    ULTRAWEALTHY = "ultrawealthy"
    WEALTHY = "wealthy"
    RICH = "rich"
    MIDDLE_CLASS = "middle-class"
    WORKER = "worker"
    POOR = "poor"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()

    @property
    def standing(self) -> str:
        """What someone on it is: "Rich", "a Worker"."""
        return "a Worker" if self is Rung.WORKER else self.label

    @property
    def depth(self) -> int:
        return _DEPTH[self]


DESIGNERS_DICE = "20-12-10-8-6-4"  # L1
_DEPTH = {rung: depth for depth, rung in enumerate(Rung)}


def _read_dice(typed: str) -> str:
    sizes = re.split(r"[\s,;/–-]+", typed.lower().replace("d", " ").strip())
    if len(sizes) != len(Rung) or not all(re.fullmatch(r"[2-9]|[1-9][0-9]|100", n) for n in sizes):
        raise Malformed(
            f"The ladder’s dice cannot be {quoted(typed)}. "
            f"Give six sizes from 2 to 100, from the top down, like {DESIGNERS_DICE}."
        )
    return "-".join(sizes)


@cache
def dice_of(rules: "Rules") -> dict[Rung, int]:
    return dict(zip(Rung, map(int, rules.dice.split("-")), strict=True))


class Life(Struct):
    """One character. Without a player, they are an NPC."""

    number: int
    player: Seat | None = None
    name: str = ""
    # Narration only: how the last year went.
    roll: Roll | None = None
    stood_on: Rung | None = None


class State(Struct):
    ladder: dict[Rung, Life] = field(
        default_factory=lambda: {rung: Life(rung.depth) for rung in Rung}
    )
    year: int = 0
    starvations: int = 0
    dealt: bool = False
    """The rungs were dealt at random, so nobody picks another."""
    unborn: list[Seat] = []
    """Players whom the next year waits for, until they have a character."""
    own_dice: dict[Seat, int | None] = {}
    """Players who roll a real die, with what it shows for the coming year."""
    ending: Literal["collapse", "deaths"] | None = None
    """Which part of the end is being told."""


class Rules(Struct, frozen=True):
    telling: Annotated[
        Literal["written", "aloud"],
        HouseRule(
            "Telling",
            {
                "written": "Written: each year waits until everyone has typed it or told it aloud",
                "aloud": "Aloud: we just talk, and a year is a single tap",
            },
            mid_game=True,
            leads=True,
        ),
    ] = "written"
    real_dice: Annotated[
        bool,
        HouseRule(
            "Dice",
            {False: "The table rolls for us", True: "We roll real dice and type them in"},
            mid_game=True,
            leads=True,
        ),
    ] = False
    dice: Annotated[
        str,
        HouseRule(
            "The ladder’s dice, from the top",
            {
                DESIGNERS_DICE: "The designer’s: d20, d12, d10, d8, d6, d4",
                "20-12-12-10-10-8": "Gentler: d20, d12, d12, d10, d10, d8",
                "20-20-20-20-20-20": "Level: a d20 for everyone",
            },
            also=_read_dice,
        ),
    ] = DESIGNERS_DICE
