"""A sheet's game as it stands. A card is known by the cell that it is written in."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Seat, Secret, owner


class Role(Struct):
    seat: Seat
    name: str
    secret: Annotated[str, Secret(owner)] = ""
    """What the card in play tells this role."""


class InPlay(Struct):
    """The card that is face up."""

    cells: list[str]
    """One, or one from each wheel."""
    heading: str
    text: str
    drawer: Seat
    is_choosing: bool = False
    chosen: str = ""
    changes: list[tuple[str, int]] = []
    """What it has done to the counters, which passing it over takes back."""
    back: str = ""
    """Once it has been turned over."""


class Tabletop(Struct):
    turn: Seat = 0
    """Who draws next."""
    deck: int = 0
    piles: list[list[str]] = []
    """What is left of that deck."""
    drawn: int = 0
    """From that deck."""
    cards: int = 0
    """Drawn in all, besides instructions and those that were passed over."""
    card: InPlay | None = None
    passed: list[str] = []
    counters: dict[str, int] = {}
    items: list[str] = []
    roles: list[Role] = []
    ending: int = 0
    """The `end` row that has held, counted from 1."""
