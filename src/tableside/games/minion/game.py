"""Witless Minion as a table: how an evening opens and closes, and what it shows."""

from dataclasses import replace
from typing import Annotated

from tableside.engine import CAMPAIGN, Number, OneOf, Preset, Scene, Seat, Wait, counted, guard
from tableside.games.minion import amends, bots, lab, reasons, view
from tableside.games.minion.dilemma import POINTS_PER_XP, Dilemma
from tableside.games.minion.lair import Lair
from tableside.games.minion.state import POINTS, POT, STACK, WOUNDS, XP, Flashback, Minion
from tableside.props.campaign import GM, gm_move
from tableside.props.campaign.recap import Column
from tableside.props.campaign.reversal import Reversal

CHIPS_EACH = 2  # M8
AWARDS = {1: "1 XP: an interlude", 2: "2 XP: a good night’s work", 3: "3 XP: a climax"}  # M16


class WitlessMinion(
    Dilemma,
    Lair,
    traits=replace(CAMPAIGN, before_backup=Dilemma.drop_the_check),
    presets={"book": Preset("By the book", {"die": 10})},
):
    id = "minion"
    title = "Witless Minion"
    blurb = (
        "You work for a supervillain, and it is going badly. The table keeps the drama points, "
        "flashbacks, XP and betrayals. Your GM brings the rest of the rules."
    )
    credit = (
        "Witless Minion, by Lowell Francis (ageofravens.blogspot.com), "
        "an entry in RPG Geek’s 24-hour RPG contest"
    )
    min_players = 2
    max_players = 8
    bots = bots.BOTS
    study = lab.STUDY
    recap_columns = {
        "Points won": Column((POINTS,), "won"),
        "Spent": Column((POINTS,), "spend", -1),
        "Wounds taken": Column((WOUNDS,), "hit"),
        "XP earned": Column((XP,), "earned"),
    }
    endings = {"recap": "company"}
    recap_counts = {
        "roll": ("roll", "rolls"),
        "cheer": ("cheer", "cheers"),
        "limit": ("Limit invoked", "Limits invoked"),
        "flashback": ("flashback", "flashbacks"),
        "dilemma": ("Dilemma", "Dilemmas"),
    }

    @property
    def opening_stack(self) -> int:
        chosen = self.state.next_stack
        return CHIPS_EACH * len(self.present) if chosen is None else chosen

    def open_evening(self) -> None:
        state = self.state
        for minion in self.characters.values():
            self.post_to(minion, POINTS, 0, "Every evening starts with none")  # M3
        self.post_to(state, STACK, self.opening_stack, "Put out for the evening")  # M8
        self.post_to(
            state, POT, len(self.present) * self.rules.dilemma, "One for each player"
        )  # M12
        state.next_stack = None
        pot = f", and {state[POT]} in the pot" * self.rules.dilemma
        self.say(f"The GM puts {counted(state[STACK], 'chip')} on the stack{pot}.", minor=True)

    def arrive(self, character: Minion) -> None:
        character.blooded |= character.made_during != self.state.evening  # M1, M24

    def welcome(self, character: Minion) -> None:
        if self.state.underway:
            character.made_during = self.state.evening
            text = f"{character.name} came after the chips were put out. Change them if you like."
            self.say(text, audience=(GM,), minor=True)

    @guard("Answer the waiting requests first.")
    def has_answered_all(self, seat: Seat) -> bool:
        return not self.state.requests

    @guard("That has to wait until the GM starts the evening.")
    def has_an_evening_to_end(self, seat: Seat) -> bool:
        return self.state.underway or self.state.undecided

    @gm_move(
        "End the evening",
        has_an_evening_to_end,
        Dilemma.is_calm,
        has_answered_all,
        group="End the evening",
        likely=False,
        hint="Everyone who came earns the XP, debts are paid, and unused points are lost.",
    )
    def end_evening(
        self,
        seat: Seat,
        xp: Annotated[int, OneOf("What was it worth?", list(AWARDS), AWARDS.__getitem__)],
    ) -> None:
        """M6 gives the order."""
        state = self.state
        state.underway = True  # Its lines are the evening's, even when it is ended again.
        self.call_the_roll()
        for minion in self.attendees:  # M24
            self.post(minion, XP, xp, reasons.AWARD, "earned")  # M16
            minion.blooded = True
        for minion in self.characters.values():
            traded = minion[POINTS] // POINTS_PER_XP * (self.rules.dilemma and minion.trades)  # M15
            self.post(minion, POINTS, -traded * POINTS_PER_XP, reasons.TRADED)
            self.post(minion, XP, traded, "From unused points", "earned")
            self.pay_debts(minion)
            self.post(
                minion, POINTS, -minion[POINTS], "Lost at the end of the evening", "lost"
            )  # M3
            minion.throw, minion.last_hit = None, 0
        for pile in (STACK, POT):
            self.post_to(state, pile, 0, "Put away")
        state.first_turn = state.reveal = None
        self.close_evening()

    # The GM's corrections

    def a_pile(self, seat: Seat) -> OneOf:
        piles = [STACK, POT] if self.rules.dilemma and self.state.underway else [STACK]
        return OneOf("Which?", piles, str.title)

    @gm_move("Set the chips", kind="table")
    def set_chips(
        self,
        seat: Seat,
        pile: Annotated[str, a_pile],
        chips: Annotated[int, Number("Chips", 0, 99)],
    ) -> None:
        if self.state.underway:
            self.post_to(self.state, pile, chips, "Set by the GM")
        else:
            self.state.next_stack = chips
        coming = "" if self.state.underway else "next "
        self.say(f"The GM sets the {coming}{pile} to {counted(chips, 'chip')}.", minor=True)

    def foresee(self, reversal: Reversal) -> None:
        amends.foresee(self, reversal)

    def restore(self, reversal: Reversal) -> None:
        amends.restore(self, reversal)

    def leave(self, seat: Seat) -> bool:
        self.state.flashbacks.pop(seat, None)
        return super().leave(seat)

    def _memories(self) -> dict[str, tuple[Seat, Flashback]]:
        return {
            f"{self.players[seat]}: {memory}": (seat, memory)
            for seat, memories in self.state.flashbacks.items()
            for memory in memories
        }

    def a_memory(self, seat: Seat) -> OneOf:
        gone = "That flashback is not on record."
        return OneOf("Which?", list(self._memories()), otherwise=gone)

    @gm_move("Strike a flashback from the record", kind="table", confirm="Let it be used again?")
    def strike_flashback(self, seat: Seat, flashback: Annotated[str, a_memory]) -> None:
        player, memory = self._memories()[flashback]
        self.state.flashbacks[player].remove(memory)
        self.say(f"The GM strikes a flashback from the record. {flashback}", mark="correction")

    def waits(self) -> list[Wait]:
        requests = len(self.state.requests)
        return [
            Wait(
                [flip.seat for flip in self.state.flips if not flip.chosen],
                "to choose a coin",
                "flip",
            ),
            Wait([GM] * bool(requests), f"to answer {counted(requests, 'request')}", "approve"),
            *super().waits(),
        ]

    def scene(self, viewer: Seat | None) -> Scene:
        return view.scene(self, viewer)
