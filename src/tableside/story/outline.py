"""Arranges events into chapters and passages, with each telling beside the moment that it tells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tableside.engine import Event, Widget
from tableside.engine.game import AnyGame
from tableside.engine.seats import Viewer
from tableside.props.campaign import Campaign, recap

BEST_LOVED = 3


@dataclass
class Passage:
    """What one move set off, and what the players made of it. `moment` holds the cues."""

    moment: Event
    happenings: list[Event] = field(default_factory=list)
    tellings: list[Event] = field(default_factory=list)

    def telling_by(self, viewer: Viewer) -> Event | None:
        return next((telling for telling in self.tellings if telling.seat == viewer), None)


@dataclass
class Chapter:
    heading: Event | None
    """None for what comes before the first heading."""
    passages: list[Passage] = field(default_factory=list)


@dataclass(frozen=True)
class Story:
    game: type[AnyGame]
    players: list[str]
    summary: str
    widgets: list[Widget]
    chapters: list[Chapter]

    @property
    def best_loved(self) -> list[Event]:
        passages = (passage for chapter in self.chapters for passage in chapter.passages)
        loved = [telling for it in passages for telling in it.tellings if telling.applause]
        return sorted(loved, key=lambda telling: -len(telling.applause))[:BEST_LOVED]

    @staticmethod
    def of(game: AnyGame, events: Sequence[Event]) -> "Story":
        if isinstance(game, Campaign):
            events = recap.journal(game, events)
        summary, widgets = game.keepsake(events)
        return Story(
            type(game),
            list(game.players.values()),
            summary,
            widgets,
            chapters(e for e in events if not e.minor),
        )


def chapters(events: Iterable[Event]) -> list[Chapter]:
    found = [Chapter(None)]
    passages: dict[int | None, Passage] = {}
    for event in events:
        if event.kind == "telling":
            if event.about in passages:
                passages[event.about].tellings.append(event)
            continue
        if event.kind == "chapter":
            found.append(Chapter(event))
        chapter = found[-1]
        if not chapter.passages or event.cues or event.seq != chapter.passages[-1].moment.seq:
            passages[event.id] = Passage(event)
            chapter.passages.append(passages[event.id])
        if event.kind == "happening":
            chapter.passages[-1].happenings.append(event)

    # In the order of the cues, so that an edit does not move a telling.
    for passage in passages.values():
        order = [cue.seat for cue in passage.moment.cues]
        passage.tellings = [
            told for seat in order for told in passage.tellings if told.seat == seat
        ]
    return [chapter for chapter in found if chapter.passages]
