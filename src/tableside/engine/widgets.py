"""What a game shows. Games fill these in; pages and downloads each know how to draw them."""

from msgspec import Struct

from tableside.engine.seats import Seat


class Roll(Struct, frozen=True, omit_defaults=True):
    """A die as it is shown. With no face, it has yet to be rolled."""

    sides: int
    face: int | None = None
    real: bool = False
    label: str = ""
    mark: str = ""


class Dice(Struct, tag="dice"):
    rolls: list[Roll]


class Place(Struct, omit_defaults=True):
    """A row of a ranking. `key` follows the occupant, so that a swap can be animated."""

    title: str
    key: str
    name: str
    seat: Seat | None = None
    roll: Roll | None = None
    note: str = ""
    mark: str = ""


class Ranking(Struct, tag="ranking"):
    title: str
    places: list[Place]


class Lifeline(Struct):
    """One line of a chart: the level that it stood on at each step from `start`."""

    name: str
    """Empty for a background line."""
    start: int
    levels: list[int]
    summary: str = ""
    cut_short: bool = False


class Lifelines(Struct, tag="lifelines"):
    """Who stood on which level (the first is the top), step by step."""

    title: str
    levels: list[str]
    step: str
    """What a step is called, such as "Year"."""
    lines: list[Lifeline]
    ending: str = ""
    """What ended every line at the last step, if anything did."""


class Sheet(Struct, tag="sheet", omit_defaults=True):
    title: str
    facts: list[tuple[str, str]]
    folded: bool = False


class CardFace(Struct, frozen=True, omit_defaults=True):
    code: str
    """What a move calls it."""
    rank: str
    pip: str
    spoken: str
    caption: str = ""
    mark: str = ""


class Cards(Struct, tag="cards", omit_defaults=True):
    """A row of cards. A move that takes `SomeOf` is given those that the player has picked."""

    title: str
    cards: list[CardFace]
    note: str = ""
    pickable: bool = False


class Tally(Struct, omit_defaults=True):
    """One player's line of a scoreboard. None is a number that the viewer may not see."""

    name: str
    seat: Seat
    numbers: list[int | None]
    note: str = ""
    mark: str = ""


class Counters(Struct, tag="counters"):
    title: str
    columns: list[str]
    rows: list[Tally]


Widget = Dice | Ranking | Lifelines | Sheet | Cards | Counters


class Wait(Struct):
    """Whom the table is waiting for, and to do what: "to tell the year"."""

    seats: list[Seat]
    to: str


class Scene(Struct):
    """The game as one seat sees it."""

    title: str
    widgets: list[Widget] = []
    note: str = ""
    """Shown when nobody in particular is awaited."""
    front: list[Widget] | None = None
    """What the players handle, which stays next to their moves. None if there is no such thing."""
