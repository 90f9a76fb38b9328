"""What a game shows. Games fill these in; pages and downloads each know how to draw them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tableside.engine.cards import Card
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
    start: Annotated[int, Meta(ge=0, le=100_000)]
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
    title: str = ""
    """With one, it is drawn as a card of the author's own, and its rank is its number."""
    text: str = ""

    @classmethod
    def of(cls, card: Card | str | int, caption: str = "", mark: str = "") -> "CardFace":
        if isinstance(card, int):
            return cls(str(card), str(card), "", str(card), caption, mark)
        if isinstance(card, str):
            return cls(card, "", "", card, caption, mark, card)
        rank = "" if card.number is None else str(card.number)
        spoken = f"{card.title}{f', {rank}' if rank else ''}. {card.text}".strip()
        return cls(card.code, rank, "", spoken, caption, mark, card.title, card.text)

    @property
    def name(self) -> str:
        """`7♥`, or `Spy (2)`."""
        if self.title and self.rank:
            return f"{self.title} ({self.rank})"
        return self.title or self.rank + self.pip or self.spoken


class Cards(Struct, tag="cards", omit_defaults=True):
    """A row of cards. A move that takes `SomeOf` is given those that the player has picked."""

    title: str
    cards: list[CardFace]
    note: str = ""
    pickable: bool = False
    in_hand: bool = False
    """While a move chooses among these cards, a page draws them in that move instead."""

    def __post_init__(self) -> None:
        self.cards = [it if isinstance(it, CardFace) else CardFace.of(it) for it in self.cards]


class Tally(Struct, omit_defaults=True):
    """One player's line of a scoreboard. None is a number that the viewer may not see."""

    name: str
    seat: Seat | None
    numbers: list[int | None]
    note: str = ""
    mark: str = ""


class Counters(Struct, tag="counters"):
    title: str
    columns: list[str]
    rows: list[Tally]

    def cells(self, row: Tally) -> list[str]:
        """As text. A row with no numbers, such as a GM's, has blanks."""
        numbers = ["?" if number is None else str(number) for number in row.numbers]
        return [row.name, *(numbers or [""] * len(self.columns)), row.note]


class Tap(Struct, omit_defaults=True):
    """A move, put beside the thing that it is about. It shows only while the move is on offer."""

    label: str
    move: str
    args: dict[str, Any] = {}
    asks: tuple[str, ...] = ()
    """The parameters that the player fills in. One that is also in `args` starts with that."""


class Figure(Struct, omit_defaults=True):
    """A number on show. With an `account`, it leads to its lines in the ledger."""

    label: str
    value: int
    account: str = ""
    look: Literal["number", "chips", "bonus", "bar"] = "number"
    out_of: int = 0
    """Where a bar is full."""
    note: str = ""


class Dossier(Struct, tag="dossier", omit_defaults=True):
    """All about one person or thing: numbers, facts, and what can be done about them."""

    title: str
    note: str = ""
    figures: list[Figure] = []
    facts: list[tuple[str, str]] = []
    rolls: list[Roll] = []
    taps: list[Tap] = []
    character: int | None = None
    """Whose ledger lines the figures lead to."""
    folded: bool = False
    """The facts and taps are folded away."""
    mark: str = ""
    key: str = ""
    """Tells it from another with the same title."""


class Coin(Struct, omit_defaults=True):
    name: str
    side: Literal["heads", "tails", "covered", "spinning"]
    """It spins until its player has chosen, and is then covered."""
    caption: str = ""


class Coins(Struct, tag="coins", omit_defaults=True):
    title: str
    coins: list[Coin]
    note: str = ""
    taps: list[Tap] = []


class Board(Struct, tag="board"):
    """Squares, row by row, each with what stands on it."""

    title: str
    rows: list[list[str]]


Widget = Dice | Ranking | Lifelines | Sheet | Cards | Counters | Dossier | Coins | Board


class Wait(Struct):
    """Whom the table is waiting for, and to do what: "to tell the year"."""

    seats: list[Seat]
    to: str
    move: str = ""
    """The move that is wanted of them, where they have others."""


class Scene(Struct):
    """The game as one seat sees it."""

    title: str
    widgets: list[Widget] = []
    note: str = ""
    """Shown when nobody in particular is awaited."""
    front: list[Widget] | None = None
    """What the players handle, which stays next to their moves. None if there is no such thing."""
