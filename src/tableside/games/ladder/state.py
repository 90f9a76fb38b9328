"""What The Ladder remembers, and its house rules."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Struct, field

from tableside.engine import HouseRule, Roll, Seat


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
    def sides(self) -> int:
        return _SIDES[self]

    @property
    def depth(self) -> int:
        return _DEPTH[self]


_SIDES = dict(zip(Rung, (20, 12, 10, 8, 6, 4), strict=True))  # L1
_DEPTH = {rung: depth for depth, rung in enumerate(Rung)}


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
        ),
    ] = "written"
    real_dice: Annotated[
        bool,
        HouseRule(
            "Dice",
            {False: "The table rolls for us", True: "We roll real dice and type them in"},
            mid_game=True,
        ),
    ] = False
