"""Events are a table's history: what happened, already in words, and who may know of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, Literal

from msgspec import Struct

from tableside.engine.chance import Chance
from tableside.engine.fields import Text
from tableside.engine.seats import Seat, Viewer
from tableside.engine.widgets import Moment, Widget

TELLING = Text("Your telling", 4000, paragraphs=True)
PASSED = "That prompt was passed over. Tell this your own way, or let it go."
LETTERS_A_SECOND = 15
"""A slow reader's, from across a room."""
SHOWN_WHOLE, OPENING = 800, 600
"""In letters. Of a longer telling the screens show the opening, and the story has the rest."""


class Cue(Struct, frozen=True, omit_defaults=True):
    """Asks a player to tell a moment, in the `voice` of their character."""

    seat: Seat
    voice: str
    text: str
    example: str = ""
    """What a bot would say."""
    ideas: tuple[str, ...] = ()
    """With these, it asks for one short line, and a tap offers each in turn."""


class OpenCue(Struct, frozen=True):
    """A cue that the table is waiting on. One answer to a `shared` cue serves for everyone."""

    moment: int
    cue: Cue
    shared: bool = False


class Line(Struct, frozen=True, omit_defaults=True):
    """One change to one number, as the ledger has it."""

    number: int
    when: str
    character: int | None
    """None for what is the table's own, such as a pot."""
    who: str
    account: str
    change: int
    balance: int
    reason: str
    mark: str = ""
    reverses: int | None = None
    act: int | None = None
    """The first line of its act. Lines stored without one go by the `seq` of their events."""


class Event(Struct, frozen=True, omit_defaults=True):
    id: int
    seq: int
    """The table's `seq` after the move that made it."""
    kind: Literal["chapter", "happening", "telling", "talk", "roll", "notice"]
    """The first three make up the story. A notice is the table speaking."""
    text: str
    mark: str = ""
    """The game's word for this sort of moment, for themes and scripts."""
    minor: bool = False
    """Worth knowing at the table, but left out of the keepsake."""
    seat: Seat | None = None
    by: str = ""
    about: int | None = None
    """The moment that a telling tells."""
    cues: tuple[Cue, ...] = ()
    widget: Widget | None = None
    facts: dict[str, Any] = {}
    lines: tuple[Line, ...] = ()
    audience: tuple[Seat, ...] | None = None
    """Who may know of it. None is everyone."""
    show: Moment | None = None
    applause: tuple[Seat, ...] = ()
    """Who applauded a telling."""

    @property
    def seconds(self) -> int:
        """For how long every screen shows it."""
        if self.kind == "telling":
            return 2 + len(self.opening or self.text) // LETTERS_A_SECOND
        return self.show.seconds if self.show else 0

    @property
    def opening(self) -> str:
        """Of a telling that is too long to hold every screen for."""
        return self.text[:OPENING] if len(self.text) > SHOWN_WHOLE else ""

    @property
    def in_story(self) -> bool:
        return self.kind in ("chapter", "happening", "telling")

    def reaches(self, viewer: Viewer) -> bool:
        return self.audience is None or viewer in self.audience

    def cue_for(self, viewer: Viewer) -> Cue | None:
        return next((cue for cue in self.cues if cue.seat == viewer), None)


class Chronicle:
    """Numbers and collects the events of one move."""

    def __init__(self, seq: int = 0, last_id: int = 0, seed: int | None = None) -> None:
        self.chance = Chance(seed)
        """For narration's choices, so that telling a game never changes how it goes."""
        self.waits = True
        """Whether the game waits for its cues to be told."""
        self.seq = seq
        self.last_id = last_id
        self.events: list[Event] = []
        self.lines: list[Line] = []
        """Ledger lines, until the next happening that everyone may know of takes them."""
        self._holds_lines = False
        self.act: int | None = None
        """The first line that this move has posted."""
        self.struck_from: int | None = None
        """The move from which on the story is struck out."""
        self.earlier: Callable[[], Iterable[Event]] = tuple
        """The story before this move, newest first."""
        self.recall: Callable[[int, Seat], Iterable[Event]] | None = None
        """As `earlier`, for one who wants only that seat's telling of that moment."""

    def back(self) -> Iterator[Event]:
        """The story so far, newest first."""
        yield from reversed(self.events)
        yield from self.earlier()

    @contextmanager
    def holding_lines(self) -> Iterator[None]:
        """Meanwhile, no happening takes them."""
        self._holds_lines = True
        try:
            yield
        finally:
            self._holds_lines = False

    def add(self, kind: Any, text: str, **details: Any) -> Event:
        if (audience := details.get("audience")) is not None:
            if not isinstance(audience, tuple | list) or not all(type(s) is int for s in audience):
                raise TypeError("An audience is some seats, as in audience=(seat,).")
            details["audience"] = tuple(audience)
        if (widget := details.get("widget")) is not None and not isinstance(widget, Widget):
            raise TypeError("A widget is one of the engine's, as in widget=Dice(rolled.shown()).")
        show = details.get("show")
        if show and not (isinstance(show, Moment) and isinstance(show.widget, Widget | None)):
            raise TypeError('What is shown is a Moment, as in show=Moment("Checkmate").')
        if not isinstance(text, str):
            raise TypeError("What is said must be text.")
        if kind == "happening" and details.get("audience") is None and not self._holds_lines:
            details["lines"], self.lines = tuple(self.lines), []
        self.last_id += 1
        self.events.append(Event(self.last_id, self.seq, kind, text, **details))
        return self.events[-1]

    def add_telling(self, moment: int, cue: Cue, text: str) -> Event:
        return self.add("telling", text, seat=cue.seat, by=cue.voice, about=moment)

    def telling_of(self, moment: int, seat: Seat) -> str:
        earlier = self.recall(moment, seat) if self.recall else self.earlier()
        events = chain(reversed(self.events), earlier)
        return next((it.text for it in events if (it.about, it.seat) == (moment, seat)), "")
