"""A table at one moment. Once made it never changes, so any thread may read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec

from tableside.engine import Event
from tableside.engine.game import AnyGame
from tableside.store import Store
from tableside.table.record import Record

LATEST_EVENTS = 60
"""How many events of the story a view holds, and how many of talk besides."""
REWIND_CHOICES = 30

_event = msgspec.json.Decoder(Event)


def decoded_events(bodies: Iterable[str]) -> list[Event]:
    return [_event.decode(body) for body in bodies]


def story_backwards(store: Store, code: str) -> Iterator[Event]:
    """Newest first, and read only as far as it is wanted."""
    before = None
    while page := decoded_events(store.events(code, story=True, before=before, most=200)):
        yield from reversed(page)
        before = page[0].id


def slot_of(event: Event) -> str | None:
    """A player has one telling of a moment. A new one takes the place of the old."""
    return slot(event.about, event.seat) if event.kind == "telling" else None


def slot(moment: int | None, seat: int | None) -> str:
    return f"{moment}/{seat}"


@dataclass(frozen=True)
class Snapshot:
    code: str
    seq: int
    record: Record
    game: AnyGame
    story: list[Event]
    talk: list[Event]
    saves: dict[int, str]
    """The moves that the host can rewind to before, newest first."""

    @staticmethod
    def read(store: Store, code: str) -> "Snapshot | None":
        stored = store.load(code)
        if stored is None:
            return None
        seq, record = stored[0], Record.decoded(stored[1])
        story = decoded_events(store.events(code, story=True, most=LATEST_EVENTS))
        talk = decoded_events(store.events(code, story=False, most=LATEST_EVENTS))
        saves = store.saves(code, REWIND_CHOICES)
        return Snapshot(code, seq, record, record.open_game(), story, talk, saves)
