"""What The Ladder remembers, and its house rules."""

import re
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import Struct, field

from tableside.engine import HouseRule, Malformed, Roll, Seat, quoted

if TYPE_CHECKING:
    from tableside.games.ladder.game import Ladder

World: TypeAlias = "Ladder"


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
        return RUNGS.index(self)


RUNGS = list(Rung)
DESIGNERS_DICE = "20-12-10-8-6-4"  # L1


def _read_dice(typed: str) -> str:
    sizes = re.split(r"[\s,;/–-]+", typed.lower().replace("d", " ").strip())
    if len(sizes) != len(Rung) or not all(re.fullmatch(r"[2-9]|[1-9][0-9]|100", n) for n in sizes):
        raise Malformed(
            f"The ladder’s dice cannot be {quoted(typed)}. "
            f"Give six sizes from 2 to 100, from the top down, like {DESIGNERS_DICE}."
        )
    return "-".join(sizes)


class Life(Struct):
    """One character. Without a player, they are an NPC."""

    number: int
    player: Seat | None = None
    name: str = ""
    roll: Roll | None = None
    """Their last die. Only a view has it, from the narrator's notes."""
    stood_on: Rung | None = None
    """Where they began the last year. None for a newcomer."""


class Lives(Struct):
    ladder: dict[Rung, Life] = field(default_factory=lambda: {r: Life(r.depth) for r in RUNGS})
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
    thrown: dict[Rung, int] = {}
    """The dice that have landed for the coming year, where each player throws their own."""


TELLING = {
    "written": "Written: each year waits until everyone has typed it or told it aloud",
    "in-turn": "Aloud, in turn: the floor passes from one player to the next",
    "aloud": "Aloud: we just talk, and nothing waits for it",
}
THROWS = {
    "together": "One tap rolls all six",
    "each": "Each taps their own, and the d20 lands last",
}
ROLLING = {False: "The table rolls for us", True: "We roll real dice and type them in"}
DICE = {
    DESIGNERS_DICE: "The designer’s: d20, d12, d10, d8, d6, d4",
    "20-12-12-10-10-8": "Gentler: d20, d12, d12, d10, d10, d8",
    "20-20-20-20-20-20": "Level: a d20 for everyone",
}
SIZES = HouseRule("The ladder’s dice, from the top", DICE, also=_read_dice)


class LadderRules(Struct, frozen=True, dict=True):
    telling: Annotated[str, HouseRule("Telling", TELLING, mid_game=True, leads=True)] = "written"
    real_dice: Annotated[bool, HouseRule("Dice", ROLLING, mid_game=True, leads=True)] = False
    dice: Annotated[str, SIZES] = DESIGNERS_DICE
    throws: Annotated[str, HouseRule("A year’s dice", THROWS, mid_game=True, leads=True)] = (
        "together"
    )

    @cached_property
    def sides(self) -> dict[Rung, int]:
        return dict(zip(Rung, map(int, self.dice.split("-")), strict=True))
