"""What the page is made of. Each is drawn from its own fields alone.

So equal fragments are equal HTML, whoever they are for.
"""

from msgspec import Struct

from tableside.engine import (
    Badge,
    Cards,
    Cue,
    Dials,
    Event,
    Place,
    Portrait,
    Seat,
    StoryCard,
    Tally,
    Widget,
)
from tableside.web.page.forms import Form
from tableside.web.page.presses import Press, Route
from tableside.web.page.spot import Spot


class Fragment(Struct, frozen=True, tag=True, array_like=True):
    pass


class Opening(Fragment, frozen=True):
    """That fragment, as far as its template's `inside`."""

    of: Fragment


class Closing(Fragment, frozen=True):
    of: Fragment


def around(frame: Fragment, *inside: Fragment) -> list[Fragment]:
    return [Opening(frame), *inside, Closing(frame)]


# The table around the game


class TopBar(Fragment, frozen=True):
    spot: Spot


class Here(Fragment, frozen=True):
    spot: Spot


class Join(Fragment, frozen=True):
    spot: Spot


class Welcome(Fragment, frozen=True):
    spot: Spot
    is_prompted: bool
    typed_name: str


class House(Fragment, frozen=True):
    spot: Spot
    game_tools: list[Form]


class Menu(Fragment, frozen=True):
    spot: Spot
    awaited: list[Seat]
    game_tools: list[Form]
    stand_ins: list[Form]


class Rewind(Fragment, frozen=True):
    form: Form | None
    """None keeps its place until the menu is opened."""


class Alerts(Fragment, frozen=True):
    spot: Spot
    next_up: list[Seat]
    """The seats on this phone that are awaited."""
    misses_the_host: bool
    a_bot_would_help: bool


class WayOn(Fragment, frozen=True):
    """For the host, while the game waits for someone who is away."""

    spot: Spot
    seat: Seat
    stand_in: Form | None


# The game


class Headline(Fragment, frozen=True):
    title: str
    lines: list[tuple[str, bool]]
    """Each with whether it is about this viewer."""
    lobby: Spot | None
    """Of a lobby that waits for nobody in particular."""
    kicker: str = ""
    mood: str = ""
    quote: str = ""


class Floor(Fragment, frozen=True):
    """Whom the others are listening to."""

    name: str
    seat: Seat
    voice: str
    question: str
    moment: int | None
    """For a viewer who can pass it over."""


class Tips(Fragment, frozen=True):
    tips: dict[str, str]


class Looming(Fragment, frozen=True):
    portrait: Portrait


class BadgeFace(Fragment, frozen=True):
    """With no taps, so it is the same for all. A tray may follow, and then the rest."""

    badge: Badge
    is_away: bool
    opens: bool


class Tray(Fragment, frozen=True):
    title: str


class InTray(Fragment, frozen=True):
    press: Press


class BadgeRest(Fragment, frozen=True):
    fact: str
    quick: list[Press]


class Ticker(Fragment, frozen=True):
    pass


class Happening(Fragment, frozen=True):
    event: Event
    is_minor: bool


class Timer(Fragment, frozen=True):
    then: str
    seconds: int
    left: float
    """It is more than `seconds` while a moment plays."""


class Spotlight(Fragment, frozen=True):
    widget: Widget


class Placed(Fragment, frozen=True):
    """A widget, with as much of the viewer as it shows."""

    widget: Widget
    forms: dict[str, Form] = {}
    barred: list[Press] = []
    paused: bool = False
    ledger: str = ""


class Dealt(Fragment, frozen=True):
    cards: Cards
    presses: dict[str, list[Press]]
    answers: dict[str, tuple[str, str]]
    """By a card's code, the open form and the field that it can be sent as."""


class FaceUp(Fragment, frozen=True):
    card: StoryCard
    presses: list[Press]


class Dialled(Fragment, frozen=True):
    dials: Dials
    presses: list[list[Press]]


class Rails(Fragment, frozen=True):
    """The frame of a ranking."""

    title: str


class Occupied(Fragment, frozen=True):
    place: Place
    player: str
    is_mine: bool
    throw: Press | None


class Scoreboard(Fragment, frozen=True):
    """The frame of some counters. A move seldom changes more than one of their rows."""

    title: str
    columns: list[str]


class Score(Fragment, frozen=True):
    row: Tally
    columns: list[str]


class Prompt(Fragment, frozen=True):
    moment: int
    seq: int
    cue: Cue
    tell: Form | None = None
    """On offer while the table waits for it."""
    told: str = ""
    """What the story has already, which a new telling would replace."""
    earlier: str = ""
    """The heading of its chapter, if that is not the present one."""
    is_open: bool = False
    paused: bool = False
    skip: Form | None = None
    can_pass: bool = False


class Offered(Fragment, frozen=True):
    form: Form
    is_unfolded: bool
    paused: bool


class Drawers(Fragment, frozen=True):
    pass


class Drawer(Fragment, frozen=True):
    group: str


class Tucked(Fragment, frozen=True):
    form: Form
    has_heading: bool
    paused: bool


class Button(Fragment, frozen=True):
    form: Form
    look: str
    label: str = ""


class Routes(Fragment, frozen=True):
    routes: list[Route]


class Thumbed(Fragment, frozen=True):
    """One button, in the dock or among the forms."""

    press: Press
    look: str


class Dock(Fragment, frozen=True):
    spot: Spot
    telling: int | None
    """The moment that the table waits for this viewer to tell."""
    pass_to: Seat | None
    likeliest: Form | None
    has_front: bool
    must_act_above: bool
    first_form: tuple[str, str] | None
    """Its move and its label."""
    is_waiting: bool
    has_taps: bool
    """The scene's own follow, in place of the likeliest move."""
    wants_a_line: bool
    """The game will use what is written, so saying it aloud is second best."""


class Send(Fragment, frozen=True):
    """By post, the dock's big button."""

    moment: int


# The story, and talk


class FeedChapter(Fragment, frozen=True):
    heading: Event | None


class FeedPassage(Fragment, frozen=True):
    moment: Event
    happenings: list[Event]
    tellings: list[Event]
    editor: Seat | None = None
    """Who has a box in it for their telling."""


class Colophon(Fragment, frozen=True):
    code: str
    story_noun: str


class Talk(Fragment, frozen=True):
    spot: Spot
    is_empty: bool


class Said(Fragment, frozen=True):
    event: Event
    code: str
