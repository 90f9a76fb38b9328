"""Arranges one viewer's view for the table page."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from msgspec import Struct

from tableside.engine import (
    Cards,
    Coins,
    Counters,
    Cue,
    Dossier,
    Event,
    Game,
    OneOf,
    Seat,
    SomeOf,
    Wait,
    house_rules,
    listed,
)
from tableside.engine.moves import Offer
from tableside.story import Chapter, chapters
from tableside.table import View
from tableside.web.browser import Device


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
        mine = "Your turn · " if self.is_my_turn else ""
        return f"{mine}{view.scene.title} · {view.game.title}"

    def is_away(self, seat: Seat) -> bool:
        return seat not in (self.view.seat, *self.view.here, *self.view.bots, *self.held)

    @property
    def is_my_turn(self) -> bool:
        return not self.view.paused and any(map(self.is_awaited, [self.view.seat, *self.held]))

    def waiting(self, wait: Wait) -> str:
        view = self.view
        others = [
            view.players[seat] + " (away)" * self.is_away(seat)
            for seat in wait.seats
            if seat != view.seat
        ]
        return f"Waiting for {listed(['you'] * (self.view.seat in wait.seats) + others)} {wait.to}."

    def offer(self, move: str) -> Offer | None:
        return self._offers.get(move)

    @cached_property
    def _offers(self) -> dict[str, Offer]:
        return {offer.move: offer for offer in reversed(self.view.moves + self.view.tools)}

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
        if self.view.game.waits is Game.waits:
            # The game never says whom it waits for, so any move may be the one.
            return True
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
        memo = self.view.feed.memo
        if "chapters" not in memo:
            found = chapters(self.view.story)
            # The latest events may begin in the middle of a chapter.
            memo["chapters"] = found[1:] if len(found) > 1 and not found[0].heading else found
        return cast(list[Chapter], memo["chapters"])

    @cached_property
    def is_cued(self) -> bool:
        """Whether any of the latest moments is this viewer's to tell."""
        memo = self.view.feed.memo
        if "cued" not in memo:
            memo["cued"] = {cue.seat for event in self.view.story for cue in event.cues}
        return self.view.seat in memo["cued"]

    @cached_property
    def prompts(self) -> list[Prompt]:
        view, found = self.view, {}
        # The latest chapter that has a cue for this viewer, unless that was long ago.
        recent = self.chapters[-1 if view.game.campaign else -2 :]
        cued = [
            c
            for c in recent
            if self.is_cued and any(p.moment.cue_for(view.seat) for p in c.passages)
        ]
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
        return [event for each in shown for p in each.passages[-9:] for event in p.happenings][-8:]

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


def _takes_cards(offer: Offer) -> bool:
    return any(isinstance(field, SomeOf) for field in offer.form.fields.values())
