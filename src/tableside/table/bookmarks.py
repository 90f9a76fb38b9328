"""How far each seat has read. It is no part of the table's record, so reading is no move."""

import threading
import time
from collections.abc import Iterable
from functools import partial

from msgspec import Struct, json

from tableside.engine import Event, Seat
from tableside.store import Conflict, Note, Store
from tableside.table.errors import reaching_the_store
from tableside.table.snapshot import Snapshot, decoded_events

KEPT_WAITING = 300.0
"""For how many seconds the marks of a page that stays open may go unsaved."""
MOST_MISSED = 200


class Bookmark(Struct, frozen=True, array_like=True):
    """Each is the id of the last event that has been read."""

    story: int = 0
    talk: int = 0

    def or_later(self, other: "Bookmark | None") -> "Bookmark":
        return Bookmark(max(self.story, other.story), max(self.talk, other.talk)) if other else self


Marks = dict[str, Bookmark]
"""By name, since seats can be renumbered."""


class Missed(Struct, frozen=True):
    events: list[Event] = []
    """Of the story, and the table's notices. Oldest first."""
    talk: list[Event] = []
    is_cut: bool = False
    """There are earlier ones too."""

    @property
    def count(self) -> int:
        return len(self.events) + len(self.talk)


class Bookmarks:
    """Of all a server's tables. They only ever move on, so servers need not take turns."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._unsaved: dict[str, Marks] = {}
        self._due: dict[str, float] = {}

    def move(self, code: str, names: Iterable[str], mark: Bookmark) -> None:
        """It never waits for the disk."""
        with self._lock:
            self._unsaved[code] = _merged(self._unsaved.get(code, {}), dict.fromkeys(names, mark))
            self._due.setdefault(code, time.monotonic() + KEPT_WAITING)

    def save_soon(self, code: str) -> None:
        with self._lock:
            if code in self._due:
                self._due[code] = 0

    def save(self, *, all_of_them: bool = False) -> None:
        """Those that are due, in one commit. Any that fail are due the next time too."""
        moment = time.monotonic()
        with self._lock:
            codes = (code for code, due in self._due.items() if all_of_them or due <= moment)
            saving = {code: self._unsaved[code] for code in codes}
        changes = {code: partial(_rewritten, marks) for code, marks in saving.items()}
        failures = self._store.rewrite_notes(Note.BOOKMARKS, changes)
        with self._lock:
            for (code, marks), failure in zip(saving.items(), failures, strict=True):
                if isinstance(failure, Conflict | None) and self._unsaved.get(code) is marks:
                    del self._unsaved[code], self._due[code]

    def of(self, table: Snapshot, seat: Seat) -> Bookmark:
        unsaved = self._unsaved.get(table.code, {})
        with reaching_the_store():
            marks = _merged(_decoded(self._store.note(table.code, Note.BOOKMARKS)), unsaved)
        # A seat that has never had a page has missed nothing, unless it is played by post.
        start = 0 if table.record.post else table.record.last_event
        return marks.get(table.record.players[seat].name, Bookmark(start, start))

    def missed(
        self, table: Snapshot, seat: Seat, mark: Bookmark | None = None, up_to: int | None = None
    ) -> Missed:
        """What came after the seat's mark, as far as that event, but for its own words."""
        mark, up_to = (
            mark or self.of(table, seat),
            table.record.last_event if up_to is None else up_to,
        )
        if min(mark.story, mark.talk) >= up_to:
            return Missed()
        read = partial(self._store.events, table.code, before=up_to + 1, most=MOST_MISSED + 1)
        with reaching_the_store():
            story = read(story=True, after=mark.story)
            rest = read(story=False, after=min(mark.story, mark.talk))
        events, talk = list[Event](), list[Event]()
        for event in sorted(decoded_events(story + rest), key=lambda it: it.id):
            is_talk = event.kind in ("talk", "roll")
            is_own = event.seat == seat and (is_talk or event.kind == "telling")
            is_new = event.id > (mark.talk if is_talk else mark.story)
            if is_new and event.reaches(seat) and not is_own:
                (talk if is_talk else events).append(event)
        is_cut = max(len(story), len(events)) > MOST_MISSED
        return Missed(events[-MOST_MISSED:], talk, is_cut)


def _merged(marks: Marks, more: Marks) -> Marks:
    return marks | {name: mark.or_later(marks.get(name)) for name, mark in more.items()}


def _decoded(body: str | None) -> Marks:
    return json.decode(body or "{}", type=Marks)


def _rewritten(marks: Marks, seq: int, body: str | None) -> str | None:
    merged = _merged(stored := _decoded(body), marks)
    return None if merged == stored else json.encode(merged).decode()
