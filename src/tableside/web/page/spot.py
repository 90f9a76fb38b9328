"""Where a page stands at its table: all that it shows which a move of play does not change."""

from collections.abc import Sequence
from itertools import count

from tableside.engine import Cue, Seat, house_rules, listed, presets
from tableside.engine.events import PASSED
from tableside.table import Room
from tableside.web.browser import Device
from tableside.web.page.controls import as_form
from tableside.web.page.forms import Choosing, Form

_numbers = count()


class Spot:
    """It never changes. A page gets another when its room does."""

    def __init__(self, room: Room, link: str | None, device: Device | None) -> None:
        """`link` is the invitation, if friends can reach this server. A TV has no `device`."""
        self.number = next(_numbers)
        self.room, self.link, self.is_a_phone = room, link, device is not None
        self.root = "../" if device else "../../"
        self.hosting = room.seat == room.host
        self.has_had_a_seat = bool(device and device.tokens)
        seats = sorted(device.seats) if device else []
        self.held = [] if len(seats) == 1 and room.seat is not None else seats
        """The seats of a phone that is being passed round."""
        self.is_cover = room.seat is None and bool(self.held)
        # The device's is as of now, which may be a move later than the room.
        claim = device.claim if device else None
        self.claim = claim if claim and claim.number in room.claims else None
        tools = device.unnamed_moves() if device and self.is_cover else room.tools
        self._tools = {offer.move: offer for offer in tools}
        self._present = {room.seat, *room.here, *room.bots, *self.held}
        if room.post_days:
            self._present.update(room.players)
        self.away = [seat for seat in room.players if seat not in self._present]

    def offer(self, tool: str) -> Form | None:
        return as_form(self._tools[tool]) if tool in self._tools else None

    def can_pass_over(self, cue: Cue) -> bool:
        return "pass-prompt" in self._tools and cue.text not in ("", PASSED)

    def is_away(self, seat: Seat) -> bool:
        return seat not in self._present

    def named(self, seats: Sequence[Seat]) -> str:
        return listed("you" if seat == self.room.seat else self.room.names[seat] for seat in seats)

    @property
    def botless(self) -> list[Seat]:
        """Those for whom this player can seat a bot, or agree to."""
        form = self.offer("seat_bot")
        whom = form and form.fields["player"]
        return whom.choices if isinstance(whom, Choosing) else []

    @property
    def presets(self) -> list[tuple[str, dict[str, str], bool]]:
        """The title of each, its house rules, and whether they are the table's."""
        game = self.room.game
        now = {name: str(rule.current) for name, rule in self.room.house_rules.items()}
        rules = {name: presets.in_full(game, name) for name in presets.of(game)}
        return [(it.title, rules[n], rules[n] == now) for n, it in presets.of(game).items()]

    @property
    def leading_rules(self) -> list[str]:
        folded = house_rules.folded(self.room.game.rules_type)
        return [name for name in self.room.house_rules if name not in folded]
