"""A table's latest events, or those of them that a viewer may know of."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from operator import attrgetter

from tableside.engine import Event
from tableside.engine.seats import Viewer

LATEST_EVENTS = 60
"""How many events of the story a view holds, and how many of talk besides."""

_id = attrgetter("id")


@dataclass(eq=False, slots=True, weakref_slot=True)
class Feed:
    """It never changes. Viewers who may know the same share one, until something is added."""

    story: list[Event]
    talk: list[Event]
    events: list[Event]
    """Of both, with none missing between the first and the last."""
    private: list[Event]
    is_cut: bool
    """Whether the story may have begun before these."""

    @staticmethod
    def of(story: list[Event], talk: list[Event]) -> "Feed":
        events = sorted(story + talk, key=_id)
        private = [it for it in events if it.audience is not None]
        return Feed(story, talk, events[-LATEST_EVENTS:], private, len(story) == LATEST_EVENTS)

    def then(self, news: list[Event], *, without: Collection[int] = ()) -> "Feed":
        """`without` has the ids of any that leave the story."""
        story, talk, is_public = self.story, self.talk, not self.private
        if without:
            story = [it for it in story if it.id not in without]
        elif not news:
            return self
        for event in news:
            is_public &= event.audience is None
            if event.in_story:
                story = [*story[1 - LATEST_EVENTS :], event]
            else:
                talk = [*talk[1 - LATEST_EVENTS :], event]
        if without or not is_public:
            return Feed.of(story, talk)
        events = (self.events + news)[-LATEST_EVENTS:]
        return Feed(story, talk, events, [], len(story) == LATEST_EVENTS)

    def barred_to(self, viewer: Viewer) -> tuple[int, ...]:
        return tuple([it.id for it in self.private if not it.reaches(viewer)])

    def less(self, ids: Collection[int]) -> "Feed":
        story, talk = ([it for it in each if it.id not in ids] for each in (self.story, self.talk))
        return replace(Feed.of(story, talk), is_cut=self.is_cut)


def added(old: list[Event], new: list[Event]) -> list[Event] | None:
    """What has been added at the end. None if more has changed than the oldest dropping out."""
    kept, last = len(new), old[-1].id if old else 0
    while kept and new[kept - 1].id > last:
        kept -= 1
    return new[kept:] if kept <= len(old) and new[:kept] == old[len(old) - kept :] else None
