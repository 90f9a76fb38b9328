"""How points are earned, held and spent. Ids such as G6 are anchors on the rules page."""

from typing import Annotated

from tableside.engine import Number, OneOf, Seat, Text, counted, guard, listed, move
from tableside.games.genre.schemes import Rules, Terms, terms
from tableside.games.genre.state import (
    BONUS,
    LASTING,
    OVER_THE_CAP,
    POWERS,
    PROGRESS,
    RESTARTED,
    STARTING,
    TEMPORARY,
    Pilot,
    State,
)
from tableside.props.campaign import GM, Campaign, gm_move
from tableside.props.campaign.ledger import because

MOST_POINTS = 99
REASONS = {"roleplaying": "Roleplaying", "helping": "Helping the game along", "pizza": "The pizza"}
POINTS = Number("Points", 1, MOST_POINTS, current=1)
NOTE = Text("For what? (optional)", 200)


class Points(Campaign[State, Rules, Pilot]):
    accounts = (LASTING, TEMPORARY, PROGRESS, POWERS, BONUS)

    @property
    def terms(self) -> Terms:
        return terms(self.rules)

    @property
    def next_power_at(self) -> int | None:
        thresholds = {"xp": self.rules.xp_per_power, "spending": self.rules.spent_per_power}
        return thresholds.get(self.terms.power_from)

    def held_bonus(self, pilot: Pilot) -> int | None:
        """G4. None where points held raise nothing, or the book's figure has not been entered."""
        each = self.rules.points_per_bonus
        return pilot.points // each if self.terms.held_bonus and each != "unset" else None

    def welcome(self, character: Pilot) -> None:
        if points := self.rules.starting_points:
            self.post(character, LASTING, points, STARTING)
            self.say(f"{character.name} starts with {counted(points, 'point')}.", minor=True)

    def remind(self, text: str) -> None:
        self.say(f"Reminder: {text}", audience=(GM,), minor=True, mark="reminder")

    # Earning

    def give(self, pilot: Pilot, points: int, reason: str) -> None:
        cap = self.terms.cap
        lasting = points if cap is None else min(points, cap - pilot[LASTING])  # G6
        self.post(pilot, LASTING, lasting, reason, "award")
        self.post(pilot, TEMPORARY, points - lasting, f"{reason} (over the cap)", "award")
        self.count("over the cap", points - lasting)
        pilot.awarded += points
        pilot.lately += points * self.state.fought_this_arc

    @guard("Under this scheme there are no individual awards.")
    def rewards_individuals(self, seat: Seat) -> bool:
        return self.terms.awards != "operation"  # G5

    def a_reason(self, seat: Seat) -> OneOf:
        reasons = list(REASONS) if self.terms.awards == "individual" else ["roleplaying"]
        return OneOf("For", reasons, REASONS.__getitem__)

    def how_many(self, seat: Seat) -> Number | None:
        return POINTS if self.terms.awards == "individual" else None

    def _already_praised(self, seat: Seat) -> str:
        names = listed(pilot.name for pilot in self.present if pilot.praised)
        scarce = names and self.terms.awards == "victory"
        return f"Already rewarded since the last Operation: {names}." if scarce else ""

    @gm_move("Award points", Campaign.is_evening, rewards_individuals, hint=_already_praised)
    def award(
        self,
        seat: Seat,
        *,
        reason: Annotated[str, a_reason] = "roleplaying",
        points: Annotated[int, how_many] = 1,
        note: Annotated[str, NOTE] = "",
        who: Annotated[Seat | str, Campaign.one_or_all],
    ) -> None:
        """G4, G6 and G7."""
        pilots = self.chosen(who)
        again = [pilot.name for pilot in pilots if pilot.praised]
        for pilot in pilots:
            self.give(pilot, points, REASONS[reason] + f": {note}" * bool(note))
            pilot.praised = True
        self.say(
            f"{_subject(pilots)} gets {counted(points, 'point')} "
            f"for {REASONS[reason].lower()}{because(note)}",
            mark="award",
        )
        if again and self.terms.awards == "victory":
            self.remind(f"since the last Operation, {listed(again)} had been rewarded already.")

    @gm_move(
        "Grant temporary points",
        Campaign.is_evening,
        group="Temporary points",
        hint="They last until the end of the next Operation to start.",
    )
    def grant(
        self,
        seat: Seat,
        *,
        points: Annotated[int, POINTS] = 1,
        note: Annotated[str, NOTE] = "",
        who: Annotated[Seat | str, Campaign.one_or_all],
    ) -> None:
        """G2."""
        pilots = self.chosen(who)
        for pilot in pilots:
            self.post(pilot, TEMPORARY, points, note or "Granted by the GM", "grant")
        granted = counted(points, "temporary point")
        self.say(f"{_subject(pilots)} is granted {granted}{because(note)}", mark="grant")

    # Spending

    @guard("You have no points to spend.")
    def has_points(self, seat: Seat) -> bool:
        return self.characters[seat].points > 0

    def which_first(self, seat: Seat) -> OneOf | None:
        pilot = self.characters[seat]
        words = {"temporary": "Temporary ones", "lasting": "Lasting ones"}
        both = pilot[LASTING] and pilot[TEMPORARY]
        return OneOf("Spend first", list(words), words.__getitem__) if both else None

    def what_they_hold(self, seat: Seat) -> Number:
        return Number("How many?", 1, self.characters[seat].points, usual=6)  # G2

    @move("Spend points", Campaign.is_in_play, has_points, public=True)
    def spend(
        self,
        seat: Seat,
        *,
        on: Annotated[str, Text("On what? (optional)", 200)] = "",
        first: Annotated[str, which_first] = "temporary",
        points: Annotated[int, what_they_hold],
    ) -> None:
        """G6."""
        pilot = self.characters[seat]
        if first == "temporary":
            temporary = min(points, pilot[TEMPORARY])
        else:
            temporary = max(0, points - pilot[LASTING])
        pilot.expiring = max(0, pilot.expiring - temporary)
        reason = f"Spent: {on}" if on else "Spent"
        self.post(pilot, TEMPORARY, -temporary, reason, "spend")
        self.post(pilot, LASTING, temporary - points, reason, "spend")
        if self.terms.power_from == "spending":
            self.post(pilot, PROGRESS, points - temporary, "Lasting points spent")
        self.say(f"{pilot.name} spends {counted(points, 'point')}{because(on)}", mark="spend")

    # What follows by itself

    def settle(self) -> None:
        cap, power_from, threshold = self.terms.cap, self.terms.power_from, self.next_power_at
        if self.status == "playing" and self.state.power_from not in (None, power_from):  # G9
            for pilot in self.characters.values():
                self.post_to(pilot, PROGRESS, 0, RESTARTED)
            self.say(f"{RESTARTED}, so progress starts again.", minor=True, mark="restart")
        for pilot in self.characters.values():
            if cap is not None and pilot[LASTING] > cap:  # G9
                self.post(pilot, TEMPORARY, pilot[LASTING] - cap, OVER_THE_CAP)
                self.post_to(pilot, LASTING, cap, OVER_THE_CAP)
            pilot.expiring = min(pilot.expiring, pilot[TEMPORARY])
            if threshold and pilot[PROGRESS] >= threshold:
                self._empower(pilot, threshold)
        self.state.power_from = power_from
        super().settle()

    def _empower(self, pilot: Pilot, threshold: int) -> None:
        """G5 and G6."""
        powers = pilot[PROGRESS] // threshold
        earned = f"{powers * threshold} {'XP' if self.terms.power_from == 'xp' else 'points spent'}"
        self.post(pilot, PROGRESS, -powers * threshold, "Became a Power")
        self.post(pilot, POWERS, powers, earned, "power")
        self.post(pilot, BONUS, powers, earned)
        self.say(
            f"{pilot.name} gains {counted(powers, 'Power')}, "
            f"and a permanent +{powers} to Defenses and Initiative.",
            mark="power",
        )


def _subject(pilots: list[Pilot]) -> str:
    return pilots[0].name if len(pilots) == 1 else "Everyone"
