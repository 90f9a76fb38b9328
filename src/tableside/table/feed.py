"""The latest events that a viewer may know of."""

from dataclasses import dataclass
from operator import attrgetter

from tableside.engine import Event
from tableside.table.snapshot import LATEST_EVENTS

_id = attrgetter("id")


@dataclass(frozen=True, eq=False)
class Feed:
    """Viewers who may know the same share one, for as long as nothing is added to it."""

    story: list[Event]
    talk: list[Event]
    events: list[Event]
    """Of both, with none missing between the first and the last."""
    is_cut: bool
    """Whether the story may have begun before these."""

    @staticmethod
    def of(story: list[Event], talk: list[Event], *, is_cut: bool) -> "Feed":
        events = sorted(story + talk, key=_id)[-LATEST_EVENTS:]
        return Feed(story, talk, events, is_cut)


def added(old: list[Event], new: list[Event]) -> list[Event] | None:
    """What has been added at the end. None if more has changed than the oldest dropping out."""
    kept, last = len(new), old[-1].id if old else 0
    while kept and new[kept - 1].id > last:
        kept -= 1
    return new[kept:] if kept <= len(old) and new[:kept] == old[len(old) - kept :] else None
