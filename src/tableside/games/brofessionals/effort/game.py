"""Draft 0.9, put together: its set-up, and what it shows."""

from collections.abc import Sequence

from tableside.engine import (
    Counters,
    Event,
    Preset,
    Scene,
    Seat,
    Tally,
    Wait,
    Widget,
    counted,
    known,
)
from tableside.games.brofessionals import view, words
from tableside.games.brofessionals.effort.bots import BOTS
from tableside.games.brofessionals.effort.lab import STUDY
from tableside.games.brofessionals.effort.landlord import Landlord
from tableside.games.brofessionals.effort.state import Bro
from tableside.games.brofessionals.effort.words import final_scores, landlords_choice, verdict
from tableside.games.brofessionals.flat import DESIGNERS


class Brofessionals(Landlord, presets={"draft": Preset("As drafted")}):
    id = "brofessionals"
    title = "Brofessionals"
    blurb = (
        "The rent is due, and none of you intends to work for it. Make sums from a hidden hand, "
        "pass the buck, and let a flatmate take the blame. Whoever does least wins."
    )
    credit = f"Brofessionals draft 0.9, by {DESIGNERS}"
    bots = BOTS
    study = STUDY
    in_short = [
        (
            "To win",
            (
                "End with the least Drudgery. "
                "Holding the Joker doubles it, and your Secret Goal halves it."
            ),
        ),
        (
            "Your Work",
            (
                "Make the target from your cards (1 Drudgery), or shirk (1 Blame). "
                "Hands are small, so spend them wisely."
            ),
        ),
        ("Effort", "Spend it in anyone’s Work, to help, to hinder, or to pass the buck."),
        ("The Wrath", "Whoever has the most Blame loses Effort and gains Drudgery."),
        ("Sets", "A run in one suit or three 7s is lucky. Making 13, or three 6s, is not."),
        ("Money", "It is good for nothing."),
    ]

    def fill_in(self, bro: Bro) -> None:
        super().fill_in(bro)
        # In the lobby, the goals that never come up would tell a player what the others have.
        others = [] if self.status == "lobby" else [b.goal for b in self.state.bros.values()]
        bro.goal = bro.goal or self.roll_on("goals", others)

    def begin(self) -> None:
        super().begin()
        for bro in self.state.bros.values():
            bro.shown_to = "everyone" if self.rules.open_scores else "nobody"  # B2
        self.narrate(words.opening)

    def winners(self) -> list[Seat]:
        return self.fates()[0]

    def waits(self) -> list[Wait]:
        state = self.state
        if self.status != "playing":
            return []
        if self.untold:
            return [Wait(self.untold, "to set the scene")]
        if state.work:
            if riders := self.riders():
                return [Wait(riders, "to spend Effort or let it ride")]
            return [Wait([state.work.worker], "to do the Work, or get out of it")]
        if state.hearing:
            return [
                Wait(state.hearing.undecided, "to claim a goal, or not"),
                Wait(state.hearing.voters, "to vote"),
            ]
        assert state.landlord is not None
        return [Wait([state.landlord], landlords_choice(self))]

    def scene(self, viewer: Seat | None) -> Scene:
        state = self.state
        if self.status == "lobby":
            return view.lobby(self, viewer)
        if self.status == "over":
            shown = [final_scores(self), *words.hands(self), *view.characters(self, viewer)]
            return Scene("The reckoning", shown, verdict(self))
        front = view.targets(self)
        if viewer is not None and viewer in state.bros:
            me = state.bros[viewer]
            note = (
                f"You have {me.effort} Effort." if state.works else f"Your Secret Goal: {me.goal}"
            )
            front += view.hand(self, viewer, at_work=self.is_working(viewer), note=note)
        return Scene(
            self._title(viewer), [self._scoreboard(), *view.reference(self, viewer)], front=front
        )

    def _title(self, viewer: Seat | None) -> str:
        state = self.state
        if state.work:
            return (
                "Your Work"
                if state.work.worker == viewer
                else f"{self.players[state.work.worker]}’s Work"
            )
        return (
            "Secret Goals"
            if state.hearing
            else "Back at the flat"
            if state.works
            else "The rent is due"
        )

    def _scoreboard(self) -> Counters:
        state, riders, rows = self.state, self.riders(), []
        for seat, bro in state.bros.items():
            mark, doing = "", ""
            if self.is_working(seat):
                mark, doing = "active", "working"
            elif seat in riders:
                mark, doing = "awaited", "deciding"
            elif state.work and state.work.spending and bro.effort:
                doing = "lets it ride"
            note = " · ".join(filter(None, [counted(len(bro.hand), "card"), doing]))
            numbers = [bro.effort, bro.money, known(bro.drudgery), known(bro.blame)]
            rows.append(Tally(self.players[seat], seat, numbers, note, mark))
        title = (
            f"Round {state.rounds} of {self.rules.rounds}"
            if state.built_in and state.rounds
            else "The flat"
        )
        return Counters(title, ["Effort", "Money", "Drudgery", "Blame"], rows)

    def keepsake(self, events: Sequence[Event]) -> tuple[str, list[Widget]]:
        return words.summed_up(events), []
