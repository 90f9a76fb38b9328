"""The latest of the story, in fragments. A move adds to those that there were."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from tableside.engine import Cards, Counters, Event, Seat
from tableside.story import chapters
from tableside.table.feed import Feed, added
from tableside.web.page.fragments import (
    FeedChapter,
    FeedPassage,
    Fragment,
    Happening,
    Ticker,
    around,
)

CHAPTERS_SHOWN = 4
HEADLINES = 3
HEADLINES_BESIDE_SHEETS = 8


@dataclass(eq=False)
class Scroll:
    """Viewers who have the same feed have the same one."""

    story: list[Event]
    is_cut: bool
    """Whether the story's oldest move is left out, since it may have lost its beginning."""
    chapters: list[list[FeedPassage]]
    """The latest events may begin in the middle of one."""
    cued: set[Seat]
    """Nobody else can tell any of its moments."""

    def __post_init__(self) -> None:
        self.fragments = in_chapters(self.chapters)
        self._headlines: dict[tuple[int, bool], list[Fragment]] = {}

    def headlines(self, most: int, *, beside_cards: bool) -> list[Fragment]:
        """What has just happened. Beside cards it is a running commentary, across chapters."""
        if (found := self._headlines.get((most, beside_cards))) is None:
            shown = self.chapters[-2:] if beside_cards else self.chapters[-1:]
            passages = [passage for each in shown for passage in each[-most - 1 :]]
            events = [event for it in passages for event in it.happenings][-most:]
            found = [Happening(event, beside_cards and event.minor) for event in events]
            if beside_cards:
                found = around(Ticker(), *reversed(found))
            self._headlines[most, beside_cards] = found
        return found

    def spotlight(self, *, with_scores: bool) -> Cards | Counters | None:
        """Cards that the latest move of the story turned over, or a campaign's recap."""
        for event in reversed(self.story):
            if event.seq != self.story[-1].seq or event.show:
                break
            widget = event.widget
            if isinstance(widget, Cards) or (with_scores and isinstance(widget, Counters)):
                return widget
        return None


def heading_of(chapter: list[FeedPassage]) -> Event | None:
    return chapter[0].moment if chapter[0].moment.kind == "chapter" else None


def in_chapters(each: list[list[FeedPassage]]) -> list[Fragment]:
    """The latest chapter first."""
    fragments: list[Fragment] = []
    for chapter in reversed(each):
        fragments += around(FeedChapter(heading_of(chapter)), *chapter)
    return fragments


_scrolls = WeakKeyDictionary[Feed, Scroll]()


def scroll_of(feed: Feed, last: Scroll | None = None) -> Scroll:
    """`last` spares the work, if the story has only grown since."""
    if (scroll := _scrolls.get(feed)) is None:
        scroll = _scrolls[feed] = _unrolled(feed, last)
    return scroll


def _unrolled(feed: Feed, last: Scroll | None) -> Scroll:
    story = feed.story
    is_cut = feed.is_cut and bool(story) and story[0].seq != story[-1].seq
    # An undo can take the oldest events out of a story that is not cut.
    has_grown = last and last.is_cut == is_cut and (is_cut or last.story[:1] == story[:1])
    news = added(last.story, story) if last and has_grown else None
    if last and news == [] and len(story) == len(last.story):
        return last
    if last and news and not any(it.kind == "telling" for it in news):
        found, cued, passages = list(map(list, last.chapters)), last.cued, _passages(news)
    else:
        found, cued, passages = [], set(), _passages(story)
    for passage in passages:
        if passage.moment.kind == "chapter" or not found:
            found.append([])
        found[-1].append(passage)
        if passage.moment.cues:
            cued = cued | {cue.seat for cue in passage.moment.cues}
    while is_cut and found and found[0][0].moment.seq <= story[0].seq:
        found = [found[0][1:], *found[1:]] if len(found[0]) > 1 else found[1:]
    if len(found) > 1 and not heading_of(found[0]):
        del found[0]
    return Scroll(story, is_cut, found[-CHAPTERS_SHOWN:], cued)


def _passages(events: list[Event]) -> list[FeedPassage]:
    found = (it for chapter in chapters(events) for it in chapter.passages)
    return [FeedPassage(it.moment, it.happenings, it.tellings) for it in found]
