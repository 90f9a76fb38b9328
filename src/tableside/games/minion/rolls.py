"""Rolls (M2), and the one point that can go into each (M4, M5)."""

from copy import copy
from functools import cache
from typing import Annotated, Any

from tableside.engine import Dice, Number, OneOf, Roll, Seat, Text, counted, guard, move
from tableside.games.minion.sheets import Sheets
from tableside.games.minion.state import (
    POINTS,
    WOUNDS,
    ForChip,
    ForClue,
    ForFlashback,
    Rules,
    Throw,
)
from tableside.props import dice as notation
from tableside.props.campaign import GM, gm_move
from tableside.props.campaign.ledger import because

EXTRA_DICE = 2
KIND = OneOf("What kind?", ("action", "attack", "defense", "damage"), str.title)
WHO_SEES = OneOf(
    "Who sees it?", ("all", "gm"), {"all": "Everyone", "gm": "Only me"}.__getitem__, sticks=True
)
POOL = Number("How many dice?", 1, 40, usual=6)
FACES = Text("Rolled real dice? Type what they show", 200)
VERDICTS = {"failed": "It failed", "succeeded": "It worked"}


@cache
def _pool(rules: Rules, size: int) -> notation.Expression:
    reading = {"sum": "", "highest": "kh1", "successes": f">={min(rules.success_on, rules.die)}"}
    return notation.read(f"{size}d{rules.die}{reading[rules.reading]}")


class Rolls(Sheets):
    def spare_points(self, seat: Seat) -> int:
        """Those that are not promised to a request."""
        promised = (
            r.seat == seat and isinstance(r, ForClue | ForFlashback) for r in self.state.requests
        )
        return self.characters[seat][POINTS] - sum(promised)

    @guard("You have no drama point to spare.")
    def has_a_point(self, seat: Seat) -> bool:
        return self.spare_points(seat) > 0

    def spend_a_point(self, seat: Seat, on: str) -> None:
        minion = self.characters[seat]
        minion.blooded = True  # M24
        self.post(minion, POINTS, -1, on, "spend")

    def _throw(self, size: int, faces: str) -> tuple[list[Roll], int]:
        pool = _pool(self.rules, size)
        rolled = notation.typed_in(pool, faces) if faces else notation.roll(pool, self.chance)
        return rolled.shown(), rolled.total

    def result(self, number: int) -> str:
        counts = self.rules.reading == "successes"
        return counted(number, "success", "successes") if counts else str(number)

    def _show(self, text: str, rolls: list[Roll], result: int, **details: Any) -> None:
        real = ", with real dice" * rolls[0].real
        self.say(f"{text}: {self.result(result)}{real}.", widget=Dice(rolls), minor=True, **details)

    # A player's rolls

    def more_dice(self, seat: Seat) -> OneOf | None:
        words = {"no": "No", "yes": "Two more dice"}
        label = "Spend a drama point?"
        return OneOf(label, list(words), words.__getitem__) if self.has_a_point(seat) else None

    def _faces_fit(
        self, seat: Seat, dice: int, faces: str = "", extra: str = "no", **_: object
    ) -> None:
        if faces:
            self._throw(dice + EXTRA_DICE * (extra == "yes"), faces)

    def _any_roll(self, seat: Seat) -> list[dict[str, Any]]:
        extras = [{}, {"extra": "yes"}] if self.has_a_point(seat) else [{}]
        return [{"kind": kind, "dice": 3, **extra} for kind in KIND.choices for extra in extras]

    @move("Roll", Sheets.is_in_play, check=_faces_fit, candidates=_any_roll, public=True)
    def roll(
        self,
        seat: Seat,
        *,
        kind: Annotated[str, KIND] = "action",
        extra: Annotated[str, more_dice] = "no",
        faces: Annotated[str, FACES] = "",
        dice: Annotated[int, POOL],
    ) -> None:
        minion, bought = self.characters[seat], extra == "yes"
        if bought:
            self.spend_a_point(seat, "Two more dice")
        rolls, result = self._throw(dice + EXTRA_DICE * bought, faces)
        self.state.throws += 1
        minion.blooded = True  # M24
        minion.throw = Throw(self.state.throws, kind, rolls, result)
        if bought:
            minion.throw.paid, minion.throw.line = "extra dice", self.state.lines
        spending = " spends a point on two more dice, and" * bought
        self._show(f"{minion.name}{spending} rolls {kind}", rolls, result, mark="roll")

    def latest_throw(self, seat: Seat) -> int | None:
        throw = self.characters[seat].throw if seat in self.characters else None
        return throw.number if throw else None

    @guard("You have no roll that can be rerolled: one takes a single point, or earns a chip.")
    def can_reroll(self, seat: Seat) -> bool:
        throw = self.characters[seat].throw
        if throw is None or throw.paid or throw.earned_a_chip:  # M5, M8
            return False
        return not any(
            isinstance(r, ForChip) and r.throw == throw.number for r in self.state.requests
        )

    def real_faces(self, seat: Seat) -> Text | None:
        throw = self.characters[seat].throw
        return FACES if throw and throw.dice[0].real else None

    def _refaces_fit(self, seat: Seat, faces: str = "") -> None:
        throw = self.characters[seat].throw
        assert throw
        self._faces_fit(seat, len(throw.dice), faces)

    @move(
        "Reroll, for a point",
        Sheets.is_in_play,
        has_a_point,
        can_reroll,
        decision=latest_throw,
        check=_refaces_fit,
        candidates=lambda game, seat: [{}],
        likely=False,
        public=True,
    )
    def reroll(self, seat: Seat, faces: Annotated[str, real_faces] = "") -> None:
        minion = self.characters[seat]
        throw = minion.throw
        assert throw
        self.spend_a_point(seat, "A reroll")
        throw.before, throw.line = copy(throw), self.state.lines
        throw.dice, throw.result = self._throw(len(throw.dice), faces)
        throw.paid, throw.failed = "a reroll", None
        self._show(
            f"{minion.name} spends a point and rerolls", throw.dice, throw.result, mark="roll"
        )

    # The GM's side

    def an_open_throw(self, seat: Seat) -> OneOf:
        names = {m.throw.number: m.name for m in self.present if m.throw and m.throw.failed is None}
        return OneOf("Whose roll?", list(names), names.__getitem__, otherwise="That roll is past.")

    @gm_move(
        "Say how a roll went",
        Sheets.is_evening,
        group="Rolls",
        decision=lambda game, seat: "verdict",
    )
    def judge(
        self,
        seat: Seat,
        roll: Annotated[int, an_open_throw],
        verdict: Annotated[str, OneOf("How did it go?", list(VERDICTS), VERDICTS.__getitem__)],
    ) -> None:
        for minion in self.present:
            if minion.throw and minion.throw.number == roll:
                minion.throw.failed = verdict == "failed"
                self.say(f"{minion.name}’s {minion.throw.kind} roll {verdict}.", minor=True)

    @gm_move("Deal wounds", Sheets.is_evening, group="Wounds")
    def wound(
        self,
        seat: Seat,
        *,
        who: Annotated[Seat, Sheets.someone_present],
        how: Annotated[str, Text("From what? (optional)", 200)] = "",
        wounds: Annotated[int, Number("How many?", 1, 99, usual=6)],
    ) -> None:
        minion = self.characters[who]
        minion.last_hit = wounds
        self.post(minion, WOUNDS, wounds, how or "A hit", "hit")
        self.say(f"{minion.name} takes {counted(wounds, 'wound')}{because(how)}", mark="wound")

    @gm_move("Roll for an adversary", Sheets.is_evening, group="Rolls", public=False)
    def roll_adversary(
        self,
        seat: Seat,
        *,
        name: Annotated[str, Text("For whom? (optional)", 60, example="A guard")] = "",
        kind: Annotated[str, KIND] = "action",
        to: Annotated[str, WHO_SEES] = "all",
        dice: Annotated[int, POOL],
    ) -> None:
        secretly, audience = (" in secret", (GM,)) if to == "gm" else ("", None)
        text = f"{name or 'The GM'} rolls {kind}{secretly}"
        self._show(text, *self._throw(dice, ""), audience=audience, mark="adversary")
