"""Arranges one viewer's view for the table page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from tableside.engine import (
    Cards,
    Coins,
    Countdown,
    Counters,
    Dossier,
    Event,
    Game,
    OneOf,
    Seat,
    SomeOf,
    Wait,
    Widget,
    house_rules,
    listed,
    presets,
)
from tableside.engine.mover import Offer
from tableside.story import Chapter, chapters
from tableside.table import View
from tableside.table.record import Claim
from tableside.web.browser import Device
from tableside.web.controls import fitted, taken_up
from tableside.web.prompts import Prompt, prompts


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

    @property
    def claim(self) -> Claim | None:
        """The device's is as of now, which may be a move later than the view."""
        claim = self.device and self.device.claim
        return claim if claim and claim.number in self.view.claims else None

    @property
    def is_cover(self) -> bool:
        return self.view.seat is None and bool(self.held)

    @property
    def countdown(self) -> Countdown | None:
        """Not on a shared phone whose turn it is, since its seats are spared."""
        countdown = self.view.countdown
        is_spared = countdown and countdown.move and any(map(self.is_awaited, self.held))
        return None if is_spared else countdown

    def named(self, seats: Sequence[Seat]) -> str:
        return listed("you" if seat == self.view.seat else self.view.names[seat] for seat in seats)

    def is_awaited(self, seat: Seat | None) -> bool:
        return seat in self.view.awaited and seat not in self.view.bots

    @property
    def hosting(self) -> bool:
        return self.view.seat == self.view.host

    @property
    def title(self) -> str:
        view = self.view
        mine = "Your turn · " if self.is_my_turn and view.scene.title != "Your turn" else ""
        return f"{mine}{view.scene.title} · {view.game.title}"

    def is_away(self, seat: Seat) -> bool:
        return seat not in (self.view.seat, *self.view.here, *self.view.bots, *self.held)

    @property
    def is_my_turn(self) -> bool:
        return not self.view.paused and any(map(self.is_awaited, [self.view.seat, *self.held]))

    @property
    def misses_the_host(self) -> bool:
        """Not for every phone that falls asleep, but when it holds the table up."""
        view, away = self.view, self.view.host_away
        # A GM who owns the table can take hosting back at any time.
        owns_it = view.owner is not None and view.seat == view.owner
        if not away or owns_it or view.host in (view.seat, *self.held):
            return False
        is_held_up = view.status == "lobby" or any(map(self.is_away, view.awaited))
        return not away.take_over or (is_held_up and not view.paused)

    @property
    def a_bot_would_help(self) -> bool:
        view = self.view
        absent = [seat for seat in view.awaited if self.is_away(seat)]
        return view.status == "playing" and any(seat != view.owner for seat in absent)

    @property
    def stalled(self) -> list[Seat]:
        """Those for whom the others can agree to seat a bot."""
        offer = self.offer("seat_bot")
        field = offer and offer.form.fields["player"]
        choices = field.choices if isinstance(field, OneOf) else ()
        return [seat for seat in choices if seat != self.view.seat]

    def waiting(self, wait: Wait) -> str:
        view = self.view
        others = [
            f"{view.players[seat]} (away)" if self.is_away(seat) else view.players[seat]
            for seat in wait.seats
            if seat != view.seat
        ]
        names = ["you", *others] if view.seat in wait.seats else others
        return f"Waiting for {listed(names)} {wait.to}."

    def offer(self, move: str) -> Offer | None:
        return self._offers.get(move)

    @cached_property
    def _moves(self) -> list[Offer]:
        view = self.view
        return [fitted(offer, view.game.moves.get(offer.move), view.scene) for offer in view.moves]

    @cached_property
    def _offers(self) -> dict[str, Offer]:
        offers = self._moves + self.view.tools
        if self.is_cover and self.device:
            offers = self.device.unnamed_moves()
        return {offer.move: offer for offer in reversed(offers)}

    @cached_property
    def _plays(self) -> list[Offer]:
        return [offer for offer in self._loose if offer.kind == "game" and offer.move != "tell"]

    @cached_property
    def _loose(self) -> list[Offer]:
        """The game's offers, less those that the scene puts beside what they are about."""
        scene = self.view.scene
        widgets = [*scene.widgets, *(scene.front or ())]
        placed = {tap.move for w in widgets if isinstance(w, Dossier | Coins) for tap in w.taps}
        return [offer for offer in self._moves if offer.group or offer.move not in placed]

    def is_unfolded(self, offer: Offer) -> bool:
        """A hand is drawn once, and a game with no scene opens only the first of its long forms."""
        is_long = taken_up(offer) or (self.view.is_plain and len(offer.form.fields) > 1)
        return self._is_wanted(offer) and (offer is self._foremost or not is_long)

    @cached_property
    def _foremost(self) -> Offer | None:
        wanted = [offer for offer in self.forms if self._is_wanted(offer)]
        return next(filter(taken_up, wanted), wanted[0] if wanted else None)

    @property
    def front(self) -> list[Widget]:
        """Less the hand or the board that the open move has taken up."""
        taken = taken_up(self._foremost) if self._foremost else []
        return [widget for widget in self.view.scene.front or () if widget not in taken]

    @cached_property
    def _answers(self) -> list[str]:
        """The moves that answer what this seat is asked, where no wait names one."""
        moves, view = self.view.game.moves, self.view
        if not any(view.seat in wait.seats and not wait.move for wait in view.waits):
            return []
        return [it.move for it in self._plays if it.move in moves and moves[it.move].asking]

    def _is_wanted(self, offer: Offer) -> bool:
        game = self.view.game
        if game.waits is Game.waits and not (game.__askings__ and self.view.waits):
            # The game does not say whom it waits for, so any move may be the one.
            return True
        if self.view.traits.has_sheets and self._answers:
            # A character always has other things to do.
            return offer.move in self._answers
        return any(
            self.view.seat in w.seats and w.move in ("", offer.move) for w in self.view.waits
        )

    @property
    def must_act_above(self) -> bool:
        """The table waits for a move that is among the things in front."""
        cards = self.is_awaited(self.view.seat) and not self.view.traits.has_sheets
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
        if wanted := [it.move for it in self.view.waits if it.move and self.view.seat in it.seats]:
            taps = [offer for offer in taps if offer.move in wanted]
        elif self.view.traits.has_sheets and self._answers:
            taps = [offer for offer in taps if offer.move in self._answers]
        # With no scene to say which matters most, it would sit under another move's open form.
        is_one_of_many = self.view.game.scene is Game.scene and any(
            offer.likely and offer.form.fields and not offer.group for offer in self._plays
        )
        return taps[0] if taps and not is_one_of_many else self.offer("start")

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
    def game_tools(self) -> list[Offer]:
        """The game's own moves of kind "table", which go in the menu."""
        return [o for o in self._loose if o.kind == "table" and o.for_seat is None and not o.group]

    def stand_ins(self, seat: int) -> list[Offer]:
        return [offer for offer in self._moves if offer.for_seat == seat]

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
        return prompts(self.view, self.chapters if self.is_cued else [], self.offer("tell"))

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
        kinds = (Cards, Counters) if self.view.traits.has_ledger else (Cards,)
        return next((e.widget for e in reversed(latest) if isinstance(e.widget, kinds)), None)

    @cached_property
    def presets(self) -> list[tuple[str, dict[str, str], bool]]:
        """The title of each, its house rules, and whether they are the table's."""
        game = self.view.game
        now = {name: str(rule.current) for name, rule in self.view.house_rules.items()}
        rules = {name: presets.in_full(game, name) for name in presets.of(game)}
        return [(it.title, rules[n], rules[n] == now) for n, it in presets.of(game).items()]

    @cached_property
    def leading_rules(self) -> list[str]:
        folded = house_rules.folded(self.view.game.rules_type)
        return [name for name in self.view.house_rules if name not in folded]


def _takes_cards(offer: Offer) -> bool:
    return any(isinstance(field, SomeOf) for field in offer.form.fields.values())
