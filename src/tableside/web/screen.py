"""Arranges one viewer's view for the table page, and works out what to send when it changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tableside.engine import Cue, Event, Offer, Wait, listed
from tableside.story import Chapter, chapters
from tableside.table import View
from tableside.web.look import templates

REGIONS = ("bar", "now", "welcome", "you", "board", "house", "feed", "dock", "talk", "menu")


@dataclass(frozen=True)
class Prompt:
    """A moment that this viewer could tell. `tell` is on offer while the table waits for it."""

    moment: int
    cue: Cue
    tell: Offer | None


@dataclass(frozen=True)
class Screen:
    view: View
    link: str | None
    """The invitation, if friends can reach this server."""

    @property
    def hosting(self) -> bool:
        return self.view.seat == self.view.host

    @property
    def title(self) -> str:
        view = self.view
        mine = "Your turn · " if view.seat in view.awaited and not view.paused else ""
        return f"{mine}{view.scene.title} · {view.game.title}"

    def waiting(self, wait: Wait) -> str:
        others = [self.view.players[seat] for seat in wait.seats if seat != self.view.seat]
        return f"Waiting for {listed(['you'] * (self.view.seat in wait.seats) + others)} {wait.to}."

    def offer(self, move: str) -> Offer | None:
        return next((o for o in self.view.moves + self.view.tools if o.move == move), None)

    @cached_property
    def _plays(self) -> list[Offer]:
        return [offer for offer in self.view.moves if offer.kind == "game" and offer.move != "tell"]

    @cached_property
    def likeliest(self) -> Offer | None:
        """The move that goes under the thumb: the first that asks for nothing."""
        taps = [offer for offer in self._plays if not offer.form.fields]
        return next(iter(taps), None) or self.offer("start")

    @property
    def forms(self) -> list[Offer]:
        return [
            offer for offer in self._plays if offer is not self.likeliest and offer.move != "skip"
        ]

    @property
    def comforts(self) -> list[Offer]:
        """The game's own tools."""
        return [o for o in self.view.moves if o.kind == "table" and o.for_seat is None]

    def stand_ins(self, seat: int) -> list[Offer]:
        return [offer for offer in self.view.moves if offer.for_seat == seat]

    @cached_property
    def chapters(self) -> list[Chapter]:
        found = chapters(self.view.story)
        # The latest events may begin in the middle of a chapter.
        return found[1:] if len(found) > 1 and not found[0].heading else found

    @cached_property
    def prompts(self) -> list[Prompt]:
        view, found = self.view, {}
        for passage in self.chapters[-1].passages if self.chapters else ():
            cue = passage.moment.cue_for(view.seat)
            if cue and not passage.telling_by(view.seat):
                found[passage.moment.id] = Prompt(passage.moment.id, cue, None)
        if view.cue:
            found[view.cue.moment] = Prompt(view.cue.moment, view.cue.cue, self.offer("tell"))
        return [found[moment] for moment in sorted(found)]

    @property
    def headlines(self) -> list[Event]:
        """The latest of what has happened in this chapter."""
        passages = self.chapters[-1].passages if self.chapters else []
        return [event for passage in passages for event in passage.happenings][-6:]

    def regions(self, typed_name: str = "") -> dict[str, str]:
        context = {"screen": self, "view": self.view, "root": "../", "typed_name": typed_name}
        return {
            name: templates.get_template(f"table/{name}.html").render(context) for name in REGIONS
        }


class Updates:
    """Remembers what one page has been sent, so that only the changed regions follow."""

    def __init__(self, link: str | None, last_event: int) -> None:
        self._link = link
        self._last_event = last_event
        self._sent: dict[str, int] = {}

    def __call__(self, view: View) -> dict[str, Any]:
        screen = Screen(view, self._link)
        regions = {
            n: html for n, html in screen.regions().items() if self._sent.get(n) != hash(html)
        }
        self._sent |= {name: hash(html) for name, html in regions.items()}
        news = [event for event in view.events if event.id > self._last_event]
        self._last_event = max([self._last_event, *(event.id for event in news)])
        return {
            "title": screen.title,
            "regions": regions,
            "undone": any(event.kind == "notice" and event.mark == "undo" for event in news),
            "last_event": self._last_event,
            "news": [
                {
                    "kind": e.kind,
                    "by": e.by,
                    "text": e.text,
                    "mine": bool(e.by) and e.seat == view.seat,
                }
                for e in news
            ],
        }
