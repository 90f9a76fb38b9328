"""The queue of what players have asked of the GM. Nothing is paid or won until the GM agrees."""

from copy import deepcopy
from typing import Annotated, TypeVar

from tableside.engine import Cue, OneOf, Seat, Text, counted, move
from tableside.games.minion import reasons
from tableside.games.minion.rolls import Rolls
from tableside.games.minion.state import (
    POINTS,
    STACK,
    WOUNDS,
    AnyRequest,
    ForChip,
    ForClue,
    ForFlashback,
    ForScar,
    HandedBack,
    Minion,
    Use,
)
from tableside.props.campaign import GM, gm_move
from tableside.props.campaign.ledger import because, sentence

Kind = TypeVar("Kind", bound=AnyRequest)

WORDS = Text("What you say", 500)
_BUYS: dict[type, Use] = {ForClue: "clue", ForFlashback: "flashback"}


def wish(request: AnyRequest) -> str:
    match request:
        case ForClue():
            return "a clue"
        case ForFlashback():
            return "a flashback"
        case ForScar():
            return "a scar"
    return (
        "a chip, for failing on purpose" if request.throw is None else "a chip, for a failed roll"
    )


class Requests(Rolls):
    @property
    def turn(self) -> int:
        """0 while the GM is not running turns."""
        return 0 if self.state.first_turn is None else self.state.turn

    def has_asked(self, seat: Seat, kind: type) -> bool:
        return any(r.seat == seat and isinstance(r, kind) for r in self.state.requests)

    def handed_back(self, seat: Seat, kind: type[Kind]) -> Kind | None:
        kept = self.state.handed_back.get(seat)
        return next((r for r in kept.requests if isinstance(r, kind)), None) if kept else None

    def ask(self, request: AnyRequest) -> None:
        if earlier := self.handed_back(request.seat, type(request)):
            self.state.handed_back[request.seat].requests.remove(earlier)
        self.state.requests_made += 1
        request.number, request.turn = self.state.requests_made, self.turn
        self.state.requests.append(request)
        self.say(f"{self.characters[request.seat].name} asks for {wish(request)}.", minor=True)

    def a_request(self, seat: Seat) -> OneOf:
        words = {
            request.number: f"{self.characters[request.seat].name}: {wish(request)}"
            for request in self.state.requests
            if seat in (GM, request.seat)
        }
        gone = "That request has already been answered or withdrawn."
        return OneOf("Which request?", list(words), words.__getitem__, otherwise=gone)

    def _take(self, number: int) -> AnyRequest:
        request = next(request for request in self.state.requests if request.number == number)
        self.state.requests.remove(request)
        return request

    def _drop(self, request: AnyRequest, how: str, words: str = "") -> None:
        """It costs nothing, not even the turn's one purchase (M9), and its words are kept."""
        kept = self.state.handed_back.setdefault(request.seat, HandedBack(request.seat))
        kept.requests.append(request)
        if minion := self.characters.get(request.seat):
            use = _BUYS.get(type(request))
            if use and minion.bought.get(use) == request.turn:
                del minion.bought[use]
            self.say(
                f"{minion.name}’s request for {wish(request)} {how}{because(words)}", minor=True
            )

    @gm_move("Approve", decision=lambda game, seat: "queue")
    def approve(
        self, seat: Seat, request: Annotated[int, a_request], words: Annotated[str, WORDS] = ""
    ) -> None:
        asked = self._take(request)
        minion = self.characters[asked.seat]
        match asked:
            case ForClue():
                self.spend_a_point(minion.seat, reasons.CLUE)
                about = f" about “{asked.telling}”" * bool(asked.telling)
                self.say(
                    f"{minion.name} spends a point on a clue{about}{because(words)}", mark="clue"
                )
            case ForFlashback():
                self._flash_back(minion, asked, words)
            case ForChip():
                self._give_a_chip(minion, asked, words)
            case ForScar():  # M19
                spared = min(asked.wounds, minion[WOUNDS])
                minion.scars.append(asked.scar)
                minion.last_hit = 0
                self.post(minion, WOUNDS, -spared, reasons.SCAR + asked.scar)
                text = f"{minion.name} takes a scar in place of {counted(spared, 'wound')}"
                self._tell(minion, text + because(asked.scar), words, "", "scar")

    def _flash_back(self, minion: Minion, asked: ForFlashback, words: str) -> None:
        memory = asked.flashback
        self.state.flashbacks.setdefault(minion.seat, []).append(memory)
        self.spend_a_point(minion.seat, reasons.FLASHBACK + memory.method)
        text = f"{minion.name} has a flashback: {sentence(str(memory))}"
        text += f" It brings in: {sentence(memory.gadget)}" if memory.gadget else ""
        self._tell(minion, text, words, asked.telling, "flashback")

    def _give_a_chip(self, minion: Minion, asked: ForChip, words: str) -> None:
        """M8."""
        chips, reason = min(1, self.state[STACK]), f"Limit: {asked.limit}"
        self.post(self.state, STACK, -chips, f"Taken by {minion.name}")
        self.post(minion, POINTS, chips, reason, "won")
        if asked.throw is None:
            minion.throw = None
        elif minion.throw and minion.throw.number == asked.throw:
            if chips:
                minion.throw.before, minion.throw.line = deepcopy(minion.throw), self.state.lines
            minion.throw.failed, minion.throw.earned_a_chip = True, bool(chips)
        how = "fails on purpose" if asked.throw is None else "fails, and it gets worse"
        gain = "They take a chip." if chips else "The stack is empty, so there is no chip."
        text = f"{minion.name} {how}, thanks to a Limit{because(asked.limit)} {gain}"
        self._tell(minion, text, words, asked.telling, "limit")

    def _tell(self, minion: Minion, text: str, words: str, telling: str, mark: str) -> None:
        cue = Cue(minion.seat, minion.name, "How did it happen?")
        text += f" The GM adds: {sentence(words)}" if words else ""
        self.say(text, mark=mark, cues=[cue] * bool(telling))
        if telling and self.chronicle:
            self.chronicle.add_telling(self.chronicle.last_id, cue, telling)

    @gm_move("Refuse", decision=lambda game, seat: "queue")
    def refuse(
        self, seat: Seat, request: Annotated[int, a_request], words: Annotated[str, WORDS] = ""
    ) -> None:
        self._drop(self._take(request), "is refused", words)

    @move(
        "Never mind",
        Rolls.has_a_character,
        decision=lambda game, seat: "queue",
        public=True,
        people_only=True,
    )
    def never_mind(self, seat: Seat, request: Annotated[int, a_request]) -> None:
        self._drop(self._take(request), "is withdrawn")

    def lapse(self, request: AnyRequest) -> None:
        self._drop(self._take(request.number), "lapses")

    def leave(self, seat: Seat) -> bool:
        # Whoever has the seat next must not be handed these words.
        self.state.requests = [request for request in self.state.requests if request.seat != seat]
        if kept := self.state.handed_back.get(seat):
            kept.requests.clear()
        return super().leave(seat)

    def settle(self) -> None:
        # Its player may have gone, or a correction may have taken the point that was to pay for it.
        for request in self.state.requests[::-1]:
            unpaid = (
                type(request) in _BUYS
                and self.is_in_play(request.seat)
                and self.spare_points(request.seat) < 0
            )
            if unpaid or not self.is_in_play(request.seat):
                self.lapse(request)
        super().settle()
