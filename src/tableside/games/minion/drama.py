"""Drama points: how they are won, and what they buy (M4 to M11)."""

from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher
from operator import attrgetter
from typing import Annotated, Any

from tableside.engine import Number, OneOf, Refusal, Seat, Text, counted, guard, move
from tableside.games.minion import flashbacks, reasons
from tableside.games.minion.requests import Kind, Requests
from tableside.games.minion.sheets import ABILITY, ABILITY_COST
from tableside.games.minion.state import (
    OWED,
    POINTS,
    STACK,
    WOUNDS,
    Flashback,
    ForChip,
    ForClue,
    ForFlashback,
    ForScar,
    Use,
)
from tableside.props.campaign import gm_move
from tableside.props.campaign.ledger import because

HEALED = 3
SPEND, LIMIT = "Spend a point", "Invoke a Limit"
HOW = Text("Tell it here, or aloud", 1000, paragraphs=True)
METHOD = Text("The method: what did you do?", 120, example="Bribed the janitor")
END = Text("The end: what for?", 120, example="to leave a window open")
GADGET = Text("A gadget or technique that it brings in (optional)", 80)
ABOUT = Text("About what? (optional)", 200)
SCAR = Text("The scar or injury", 80, example="A singed eyebrow")
PASSING = " (passing)"


def kept(field: Text, kind: type[Kind], words: str) -> Callable[[Requests, Seat], Text]:
    """The field, filled in from this attribute of a request that was handed back."""

    def filled(game: Requests, seat: Seat) -> Text:
        request = game.handed_back(seat, kind)
        return replace(field, current=attrgetter(words)(request)) if request else field

    return filled


HOW_IT_FAILED = kept(HOW, ForChip, "telling")


class Drama(Requests):
    # Turns (M5)

    def _unbought(self, seat: Seat, use: Use) -> bool:
        return not self.turn or self.characters[seat].bought.get(use) != self.turn

    @guard("Turns are not being run.")
    def runs_turns(self, seat: Seat) -> bool:
        return self.turn > 0

    @gm_move(
        lambda game, seat: "Next turn" if game.turn else "Start running turns",
        Requests.is_evening,
        group="Turns",
        hint="In a turn, each player can buy healing, a flashback, a clue and an ability once.",
    )
    def next_turn(self, seat: Seat) -> None:
        state = self.state
        state.turn += 1
        state.first_turn = state.first_turn or state.turn
        self.say(f"Turn {state.turn - state.first_turn + 1}.", minor=True, mark="turn")

    @gm_move("Stop running turns", runs_turns, group="Turns")
    def end_turns(self, seat: Seat) -> None:
        self.state.first_turn = None
        self.say("Turns are over.", minor=True)

    # Winning points

    @gm_move(
        "Give a drama point", Requests.is_evening, hint="For a moment that makes the table cheer."
    )
    def cheer(
        self,
        seat: Seat,
        *,
        moment: Annotated[str, Text("The moment (optional)", 200)] = "",
        who: Annotated[Seat, Requests.someone_present],
    ) -> None:
        """M7."""
        minion = self.characters[who]
        self.post(minion, POINTS, 1, moment or "The table cheered", "won")
        self.say(f"The table cheers, and {minion.name} gets a point{because(moment)}", mark="cheer")

    @guard("The stack is empty, or the GM has yet to answer your last Limit.")
    def may_take_a_chip(self, seat: Seat) -> bool:
        return self.state[STACK] > 0 and not self.has_asked(seat, ForChip)

    @guard("That takes an action roll that has failed, and has not yet earned a chip.")
    def has_a_failure(self, seat: Seat) -> bool:
        throw = self.characters[seat].throw
        return bool(
            throw
            and throw.kind == "action"
            and throw.failed is not False
            and not throw.earned_a_chip
        )

    def a_limit(self, seat: Seat) -> OneOf:
        request = self.handed_back(seat, ForChip)
        return OneOf(
            "Which Limit?", self.characters[seat].limits, current=request and request.limit
        )

    @move(
        "Blame it for a failed roll",
        Requests.is_in_play,
        may_take_a_chip,
        has_a_failure,
        group=LIMIT,
        public=True,
        hint="You take a chip, and the GM makes things worse.",
    )
    def blame_limit(
        self,
        seat: Seat,
        *,
        telling: Annotated[str, HOW_IT_FAILED] = "",
        limit: Annotated[str, a_limit],
    ) -> None:
        """M8."""
        self.ask(ForChip(seat=seat, telling=telling, limit=limit, throw=self.latest_throw(seat)))

    @move(
        "Fail on purpose",
        Requests.is_in_play,
        may_take_a_chip,
        group=LIMIT,
        public=True,
        hint="Instead of rolling, at something that matters. You take a chip.",
    )
    def fail_on_purpose(
        self,
        seat: Seat,
        *,
        telling: Annotated[str, HOW_IT_FAILED] = "",
        limit: Annotated[str, a_limit],
    ) -> None:
        """M8."""
        self.ask(ForChip(seat=seat, telling=telling, limit=limit, throw=None))

    # Spending them (M4)

    _PAYS = (Requests.is_in_play, Requests.has_a_point)

    @guard("You have no wound to heal, or have already been healed this turn.")
    def may_heal(self, seat: Seat) -> bool:
        return self.characters[seat][WOUNDS] > 0 and self._unbought(seat, "healing")

    @move("Heal three wounds", *_PAYS, may_heal, group=SPEND, public=True)
    def heal(self, seat: Seat) -> None:
        minion = self.characters[seat]
        healed = min(HEALED, minion[WOUNDS])
        minion.bought["healing"] = self.turn
        self.spend_a_point(seat, reasons.HEALING)
        self.post(minion, WOUNDS, -healed, "Healed by a drama point")
        self.say(
            f"{minion.name} spends a point and shrugs off {counted(healed, 'wound')}.",
            mark="healing",
        )

    @guard("You have had your flashback for now.")
    def may_flash_back(self, seat: Seat) -> bool:
        tonight = any(f.evening == self.state.evening for f in self.state.flashbacks.get(seat, ()))
        if self.rules.flashbacks == "once-per-session" and tonight:  # M9
            return False
        return self._unbought(seat, "flashback") and not self.has_asked(seat, ForFlashback)

    def _is_fresh(self, seat: Seat, method: str, end: str, gadget: str = "", **_: str) -> None:
        for earlier in self.state.flashbacks.get(seat, ()):
            if flashbacks.key(earlier.method, earlier.end) == flashbacks.key(method, end):  # M10
                raise Refusal(
                    f"You used that flashback on evening {earlier.evening}. "
                    "Find another method, or put this one to another end."
                )
        for spent in self.spent_gadgets(seat):
            if flashbacks.gist(spent) == flashbacks.gist(gadget):  # M11
                raise Refusal(
                    f"“{spent}” came from an earlier flashback. To use it again, buy it as a Trick."
                )

    def _a_fresh_one(self, seat: Seat) -> list[dict[str, Any]]:
        n = self.state.requests_made
        return [{"method": "A bribe", "end": f"to open door {n}", "gadget": f"Key {n}"}]

    @move(
        "Ask for a flashback",
        *_PAYS,
        may_flash_back,
        check=_is_fresh,
        candidates=_a_fresh_one,
        group=SPEND,
        public=True,
        hint="It takes your action. If the GM refuses, it costs nothing.",
    )
    def flashback(
        self,
        seat: Seat,
        method: Annotated[str, kept(METHOD, ForFlashback, "flashback.method")],
        end: Annotated[str, kept(END, ForFlashback, "flashback.end")],
        gadget: Annotated[str, kept(GADGET, ForFlashback, "flashback.gadget")] = "",
        telling: Annotated[str, kept(HOW, ForFlashback, "telling")] = "",
    ) -> None:
        """M9."""
        minion = self.characters[seat]
        minion.bought["flashback"] = self.turn
        gadget = gadget if flashbacks.is_a_gadget(gadget) else ""
        memory = Flashback(method, end, gadget, self.state.evening, minion.number)
        self.ask(ForFlashback(seat=seat, telling=telling, flashback=memory))

    def closest_to(self, request: ForFlashback) -> list[Flashback]:
        """M10: the player's earlier flashbacks that are most like this one."""
        asked = flashbacks.key(request.flashback.method, request.flashback.end)

        def likeness(earlier: Flashback) -> float:
            pairs = zip(flashbacks.key(earlier.method, earlier.end), asked, strict=True)
            return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs)

        return sorted(self.state.flashbacks.get(request.seat, ()), key=likeness, reverse=True)[:3]

    @guard("You have had your clue for now.")
    def may_ask_a_clue(self, seat: Seat) -> bool:
        return self._unbought(seat, "clue") and not self.has_asked(seat, ForClue)

    @move("Ask for a clue", *_PAYS, may_ask_a_clue, group=SPEND, public=True)
    def clue(self, seat: Seat, about: Annotated[str, kept(ABOUT, ForClue, "telling")] = "") -> None:
        self.characters[seat].bought["clue"] = self.turn
        self.ask(ForClue(seat=seat, telling=about))

    @guard("You have already bought an ability this turn.")
    def may_learn(self, seat: Seat) -> bool:
        return self._unbought(seat, "ability")

    @move(
        "Gain an ability on the spot",
        *_PAYS,
        Requests.is_solvent,
        may_learn,
        check=Requests.is_new,
        candidates=Requests.a_new_ability,
        group=SPEND,
        public=True,
        hint="It still costs 1 XP, when the evening ends.",
    )
    def sudden_ability(self, seat: Seat, ability: Annotated[str, ABILITY]) -> None:
        """M6."""
        minion = self.characters[seat]
        minion.bought["ability"] = self.turn
        minion.abilities.append(ability)
        self.spend_a_point(seat, reasons.ON_THE_SPOT + ability)
        self.post(minion, OWED, ABILITY_COST, reasons.ABILITY + ability)
        self.say(
            f"{minion.name} spends a point, and turns out to have an ability{because(ability)}",
            mark="xp",
        )

    # Scars (M19)

    @guard("Scars are not being played, or you have no hit to soak up.")
    def may_scar(self, seat: Seat) -> bool:
        return self.rules.scars and not self.has_asked(seat, ForScar)

    def a_scar(self, seat: Seat) -> Text:
        request = self.handed_back(seat, ForScar)
        return replace(SCAR, current=request.scar.removesuffix(PASSING)) if request else SCAR

    def how_long(self, seat: Seat) -> OneOf:
        request = self.handed_back(seat, ForScar)
        was = "passing" if request and request.scar.endswith(PASSING) else None
        return OneOf("It is", ("lasting", "passing"), str.title, current=was)

    def wounds_of_the_hit(self, seat: Seat) -> Number:
        minion = self.characters[seat]
        most = min(minion.last_hit, minion[WOUNDS])
        return Number(f"Wounds that it spares you, up to {most}", 1, most, current=most)

    @move(
        "Ask to take a scar",
        Requests.is_in_play,
        may_scar,
        group="Take a scar instead",
        public=True,
    )
    def scar(
        self,
        seat: Seat,
        *,
        scar: Annotated[str, a_scar],
        lasts: Annotated[str, how_long] = "lasting",
        wounds: Annotated[int, wounds_of_the_hit],
    ) -> None:
        self.ask(ForScar(seat=seat, scar=scar + PASSING * (lasts == "passing"), wounds=wounds))
