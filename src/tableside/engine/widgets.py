"""What a game shows. Games fill these in; pages and downloads each know how to draw them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tableside.engine.cards import Card
from tableside.engine.seats import Seat


class Tap(Struct, omit_defaults=True):
    """A move, put beside the thing that it is about. It shows only while the move is on offer."""

    label: str
    move: str
    args: dict[str, Any] = {}
    asks: tuple[str, ...] = ()
    """The parameters that the player fills in. One that is also in `args` starts with that."""
    note: str = ""
    """What comes of it, in a few words: "+1 Blame"."""
    stays: bool = False
    """While the move is not on offer, it is greyed instead, and gives the guard's reason."""
    confirm: str = ""
    """A question to ask first, in place of the move's."""
    mark: str = ""
    """On a desk, its look: "primary", "aside", "waiting", or "chosen", which takes no tap."""
    counts: str = ""
    """On a desk, a quick run of taps is one move, with this argument multiplied by their number."""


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
    stake: str = ""
    """What is at stake on this row, whoever has it."""
    rose: int = 0
    """By how many rows, in a moment. A fall is negative."""
    tap: Tap | None = None
    """The move that touching its die makes."""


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
    seat: Seat | None = None
    """Whose colour it has."""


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
    look: Literal["row", "table", "fan"] = "row"
    """Those on the table are large, and a fan is held at the foot of the screen."""
    taps: dict[str, list[Tap]] = {}
    """By a card's code, the moves that touching it offers."""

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


class Figure(Struct, omit_defaults=True):
    """A number on show. With an `account`, it leads to its lines in the ledger."""

    label: str
    value: int | None
    """None is a number that the viewer may not see."""
    account: str = ""
    look: Literal["number", "chips", "bonus", "bar", "cards"] = "number"
    out_of: int = 0
    """Where a bar is full."""
    note: str = ""
    drawing: str = ""
    """It stands for the label, on a badge that has no room for that."""

    @property
    def shown(self) -> str:
        return "?" if self.value is None else str(self.value)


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


class Named(Struct, omit_defaults=True):
    """One of a lineup. They have their seat's mark, unless they have a drawing."""

    name: str
    seat: Seat | None = None
    note: str = ""
    mark: str = ""
    drawing: str = ""


class Lineup(Struct, tag="lineup", omit_defaults=True):
    """Some names, side by side."""

    title: str
    names: list[Named]
    between: str = ""
    """What joins them, such as "&"."""
    flying: str = ""
    """A drawing that goes from the first to the last."""


class StoryCard(Struct, tag="story-card", omit_defaults=True):
    """One card of words, as large as the screen allows."""

    title: str
    text: str = ""
    """Markdown, which is drawn with no HTML and no pictures."""
    kicker: str = ""
    """A few words over the title."""
    note: str = ""
    """What comes of it: "Oil −1"."""
    options: list[tuple[str, str]] = []
    """Its choices, each with what comes of it, for those who cannot make them."""
    mark: str = ""
    taps: list[Tap] = []


class Dial(Struct, omit_defaults=True):
    """A number, with the moves that change it."""

    figure: Figure
    taps: list[Tap] = []


class Dials(Struct, tag="dials"):
    """The whole table's numbers, side by side."""

    title: str
    dials: list[Dial]


Widget = (
    Dice | Ranking | Lifelines | Sheet | Cards | Counters | Dossier | Coins | Board | Lineup
    | StoryCard | Dials
)  # fmt: skip
Sound = Literal["chime", "knock", "win", "lose", "slam", "whoosh", "toll", "fanfare"]


class Moment(Struct, omit_defaults=True):
    """A few seconds of every whole screen: the title, the widget piece by piece, then the result.

    No screen shows what the move changed until its moments are over.
    """

    title: str
    line: str = ""
    widget: Widget | None = None
    result: str = ""
    seconds: Annotated[int, Meta(ge=2, le=6)] = 3
    sound: Sound = "chime"
    """A chime, win, lose or fanfare comes with the result, and any other with the title."""
    drawing: str = ""
    seat: Seat | None = None
    """Whose mark stands over the title."""
    spares: tuple[Seat, ...] = ()
    """It leaves their screens alone: a GM has work to do, and knows what is coming."""

    def __post_init__(self) -> None:
        if self.seconds not in range(2, 7):
            raise ValueError("A moment lasts from 2 to 6 whole seconds.")


class Badge(Struct, omit_defaults=True):
    """One player, always in view."""

    seat: Seat
    name: str
    figures: list[Figure] = []
    doing: str = ""
    mark: str = ""
    taps: list[Tap] = []
    """The moves that touching it offers."""
    fact: str = ""
    """With this or `quick`, it has a row to itself."""
    quick: list[Tap] = []
    """Moves that are always in view beside it."""


class Portrait(Struct, omit_defaults=True):
    """Who or what looms over the game, and how near it is."""

    drawing: str
    caption: str
    level: int = 0
    out_of: int = 0


class Tile(Struct, omit_defaults=True):
    """One thing on a desk. All of it is in sight, but for the `more` that touching it opens."""

    title: str
    note: str = ""
    line: str = ""
    dials: list[Dial] = []
    news: str = ""
    """What has just happened to it, beside its `rolls` and its `taps`."""
    rolls: list[Roll] = []
    taps: list[Tap] = []
    more: Dossier | None = None
    look: Literal["row", "card", "keys", "screen"] = "row"
    """Its taps are beside its words, under them, or large; or it is what the stage has."""
    seat: Seat | None = None
    mark: str = ""
    """One that is "urgent" is counted on its tab."""
    key: str = ""


class Panel(Struct, omit_defaults=True):
    """A part of a desk. Those of one `tab` are a column of a wide screen."""

    tab: str
    title: str
    tiles: list[Tile | Widget] = []
    taps: list[Tap] = []
    note: str = ""
    """Shown while it has no tiles."""
    queue: bool = False
    """Its tiles come and go, so each keeps its place whatever becomes of the others."""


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
    kicker: str = ""
    """A few words over the title."""
    line: str = ""
    """What is wanted now, in place of "Waiting for…"."""
    taps: list[Tap] = []
    """The moves under the thumb, with the likeliest last."""
    badges: list[Badge] = []
    portrait: Portrait | None = None
    tips: dict[str, str] = {}
    """A line on each idea that matters now, by name. A phone shows the first that is new to it."""
    aside: list[Widget] = []
    """For looking things up. They are a tap away, with the story."""
    mood: str = ""
    """For the game's theme."""
    quote: str = ""
    """A player's own words, under the title. A phone that is short of room leaves them out."""
    desk: list[Panel] = []
    """For one who has many things to hand at once. It fills their screen."""
    undo: Tap | None = None
    """Takes back a desk's latest move, where the table no longer can."""


def taps_in(scene: Scene) -> list[Tap]:
    taps = list(scene.taps)
    for badge in scene.badges:
        taps += (*badge.taps, *badge.quick)
    things: list[Tile | Widget] = [*scene.widgets, *(scene.front or ())]
    for panel in scene.desk:
        taps += panel.taps
        things += panel.tiles
    for it in things:
        if isinstance(it, (Dossier, Coins, StoryCard)):
            taps += it.taps
        elif isinstance(it, Dials):
            taps += [tap for dial in it.dials for tap in dial.taps]
        elif isinstance(it, Cards):
            taps += [tap for each in it.taps.values() for tap in each]
        elif isinstance(it, Ranking):
            taps += [place.tap for place in it.places if place.tap]
        elif isinstance(it, Tile):
            taps += [*it.taps, *(tap for dial in it.dials for tap in dial.taps)]
            taps += it.more.taps if it.more else ()
    return [*taps, scene.undo] if scene.undo else taps
