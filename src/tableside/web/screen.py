"""Arranges one viewer's view for the table page, and works out what to send when it changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct

from tableside.engine import (
    Cards,
    Coins,
    Counters,
    Cue,
    Dossier,
    Event,
    Offer,
    OneOf,
    Seat,
    SomeOf,
    Wait,
    house_rules,
    listed,
)
from tableside.story import Chapter, chapters
from tableside.table import View
from tableside.web.browser import Device
from tableside.web.look import templates

REGIONS = (
    "bar",
    "now",
    "welcome",
    "front",
    "you",
    "board",
    "house",
    "feed",
    "dock",
    "talk",
    "menu",
)
SHARED_REGIONS = ("now", "front", "board", "feed", "join")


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
    device: Device | None
    """None for a shared screen."""

    @cached_property
    def held(self) -> list[Seat]:
        """The seats of a phone that is being passed round, those awaited first."""
        seats = list(self.device.seats) if self.device else []
        if len(seats) == 1 and self.view.seat is not None:
            return []
        return sorted(seats, key=lambda seat: (not self.is_awaited(seat), seat))

    def is_awaited(self, seat: Seat | None) -> bool:
        return seat in self.view.awaited and seat not in self.view.bots

    @property
    def hosting(self) -> bool:
        return self.view.seat == self.view.host

    @property
    def title(self) -> str:
        view = self.view
        mine = "Your turn · " if self.is_awaited(view.seat) and not view.paused else ""
        return f"{mine}{view.scene.title} · {view.game.title}"

    def waiting(self, wait: Wait) -> str:
        others = [self.view.players[seat] for seat in wait.seats if seat != self.view.seat]
        return f"Waiting for {listed(['you'] * (self.view.seat in wait.seats) + others)} {wait.to}."

    def offer(self, move: str) -> Offer | None:
        return next((o for o in self.view.moves + self.view.tools if o.move == move), None)

    @cached_property
    def _plays(self) -> list[Offer]:
        return [offer for offer in self._loose if offer.kind == "game" and offer.move != "tell"]

    @cached_property
    def _loose(self) -> list[Offer]:
        """The game's offers, less those that the scene puts beside what they are about."""
        scene = self.view.scene
        widgets = [*scene.widgets, *(scene.front or ())]
        placed = {tap.move for w in widgets if isinstance(w, Dossier | Coins) for tap in w.taps}
        return [offer for offer in self.view.moves if offer.group or offer.move not in placed]

    def is_wanted(self, offer: Offer) -> bool:
        return any(
            self.view.seat in w.seats and w.move in ("", offer.move) for w in self.view.waits
        )

    @property
    def must_act_above(self) -> bool:
        """The table waits for a move that is among the things in front."""
        cards = self.is_awaited(self.view.seat) and not self.view.game.campaign
        wanted = [wait.move for wait in self.view.waits if self.view.seat in wait.seats]
        return cards or any(move not in [offer.move for offer in self._loose] for move in wanted)

    @cached_property
    def likeliest(self) -> Offer | None:
        """The move that goes under the thumb: the first that asks for nothing."""
        taps = [
            offer
            for offer in self._plays
            if offer.likely and not (offer.form.fields or offer.group)
        ]
        return next(iter(taps), None) or self.offer("start")

    @cached_property
    def forms(self) -> list[Offer]:
        """The moves of play that stand on their own, those that take cards first."""
        rest = [
            o for o in self._plays if not o.group and o is not self.likeliest and o.move != "skip"
        ]
        return sorted(
            rest,
            key=lambda offer: (not _takes_cards(offer), not offer.form.fields, not offer.likely),
        )

    @property
    def groups(self) -> dict[str, list[Offer]]:
        found: dict[str, list[Offer]] = {}
        for offer in sorted(self._loose, key=lambda offer: not offer.likely):
            if offer.group and offer.for_seat is None:
                found.setdefault(offer.group, []).append(offer)
        return found

    @property
    def taps(self) -> dict[object, tuple[str, str]]:
        """Cards on the table that are a move's last choice, with that move and its field."""
        return {
            choice: (offer.move, name)
            for offer in self.forms
            for name, field in list(offer.form.fields.items())[-1:]
            if _takes_cards(offer) and isinstance(field, OneOf)
            for choice in field.choices
        }

    @property
    def comforts(self) -> list[Offer]:
        """The game's own tools."""
        return [o for o in self._loose if o.kind == "table" and o.for_seat is None and not o.group]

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
        # The latest chapter that has a cue for this viewer, unless that was long ago.
        recent = self.chapters[-1 if view.game.campaign else -2 :]
        cued = [c for c in recent if any(p.moment.cue_for(view.seat) for p in c.passages)]
        for passage in cued[-1].passages if cued and view.seat not in view.bots else ():
            cue = passage.moment.cue_for(view.seat)
            # Beside cards there is room only for a prompt that is this player's alone.
            crowds = self.has_front and len(passage.moment.cues) > 1 and not view.game.campaign
            if cue and not crowds and not passage.telling_by(view.seat):
                found[passage.moment.id] = Prompt(passage.moment.id, cue, None)
        if view.cue:
            found[view.cue.moment] = Prompt(view.cue.moment, view.cue.cue, self.offer("tell"))
        return [found[moment] for moment in sorted(found)]

    @property
    def has_front(self) -> bool:
        return self.view.scene.front is not None

    @property
    def headlines(self) -> list[Event]:
        """What has just happened. Beside cards it is a running commentary, across chapters."""
        shown = self.chapters[-2:] if self.has_front else self.chapters[-1:]
        return [event for each in shown for p in each.passages for event in p.happenings][-8:]

    @property
    def spotlight(self) -> Cards | Counters | None:
        """Cards that the latest move of the story turned over, or a campaign's recap."""
        latest = [event for event in self.view.story if event.seq == self.view.story[-1].seq]
        kinds = (Cards, Counters) if self.view.game.campaign else (Cards,)
        return next((e.widget for e in reversed(latest) if isinstance(e.widget, kinds)), None)

    @cached_property
    def leading_rules(self) -> list[str]:
        rules: type[Struct] = self.view.game.rules_type
        return [name for name, rule in house_rules.declared(rules).items() if rule.leads]

    def regions(self, typed_name: str = "") -> dict[str, str]:
        root = "../" if self.device else "../../"
        context = {"screen": self, "view": self.view, "root": root, "typed_name": typed_name}
        return {
            name: templates.get_template(f"table/{name}.html").render(context)
            for name in (REGIONS if self.device else SHARED_REGIONS)
        }


def _takes_cards(offer: Offer) -> bool:
    return any(isinstance(field, SomeOf) for field in offer.form.fields.values())


class Updates:
    """Remembers what one page has been sent, so that only the changed regions follow."""

    def __init__(self, link: str | None, device: Device | None, last_event: int) -> None:
        self._link, self._device = link, device
        self._last_event = last_event
        self._sent: dict[str, int] = {}

    def __call__(self, view: View) -> dict[str, Any]:
        screen = Screen(view, self._link, self._device)
        regions = {
            n: html for n, html in screen.regions().items() if self._sent.get(n) != hash(html)
        }
        self._sent |= {name: hash(html) for name, html in regions.items()}
        news = [event for event in view.events if event.id > self._last_event]
        self._last_event = max([self._last_event, *(event.id for event in news)])
        return {
            "title": screen.title,
            "status": view.status,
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
