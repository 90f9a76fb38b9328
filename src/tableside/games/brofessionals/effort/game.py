"""Draft 0.9, put together: its set-up, whom it waits for, and what it shows."""

from tableside.engine import Countdown, Preset, Scene, Seat, Wait
from tableside.games.brofessionals import view, working
from tableside.games.brofessionals.effort import built_in, face_cards, landlord, war, work, wrath
from tableside.games.brofessionals.effort.bots import BOTS
from tableside.games.brofessionals.effort.lab import STUDY
from tableside.games.brofessionals.effort.state import EffortBro, Flat
from tableside.games.brofessionals.flat import DESIGNERS

PARTS = [landlord, wrath, built_in, war, work, face_cards, working]


class Brofessionals(Flat, parts=PARTS, presets={"draft": Preset("As drafted")}):
    id = "brofessionals"
    title = "Brofessionals"
    blurb = (
        "The rent is due, and none of you intends to work for it. Make sums from a hidden hand, "
        "pass the buck, and let a flatmate take the blame. Whoever does least wins."
    )
    credit = f"Brofessionals draft 0.9, by {DESIGNERS}"
    bots = BOTS
    study = STUDY
    in_short = "how-to-play-effort"
    bro_type = EffortBro
    scores = ("effort", "drudgery", "blame", "money")

    is_working = work.is_working
    may_lay = war.all_have_ridden
    passed_over = work.passed_over
    stakes = work.stakes
    matched = work.matched
    time_up = war.time_up

    def begin(self) -> None:
        """B1, B2: everyone has the same Effort, and scores start hidden."""
        super().begin()
        for bro in self.state.bros.values():
            bro.effort = self.rules.starting_effort
            bro.shown_to = "everyone" if self.rules.open_scores else "nobody"

    def winners(self) -> list[Seat]:
        return wrath.fates(self)[0]

    def waits(self) -> list[Wait]:
        state = self.state
        if self.status != "playing":
            return []
        if self.untold:
            return [Wait(self.untold, "to set the scene")]
        if state.work:
            to = "to do the Work, or get out of it"
            return [war.riding.wait(self) or Wait([state.work.worker], to)]
        if state.hearing:
            return super().waits()
        assert state.landlord is not None
        to = "to call a Work or end the game" if state.may_end else "to call a Work"
        if state.may_end and (idle := self.names(state.yet_to_work)):
            to = f"to call a Work on {idle}, since all must work before the end"
        return [Wait([state.landlord], to)]

    def countdown(self) -> Countdown | None:
        """B13: the table lets it ride for those who stay silent."""
        if not (self.rules.ride_seconds and (waiting := war.riders(self))):
            return None
        key = war.riding.key(self, self.work.worker)
        return Countdown(self.rules.ride_seconds, key, "Silence lets it ride", waiting, "let_ride")

    def scene(self, viewer: Seat | None) -> Scene:
        state = self.state
        if self.status == "lobby":
            return view.lobby(self, viewer)
        if self.status == "over":
            return view.the_end(self, viewer, wrath.final_scores(self), wrath.verdict(self))
        title, front = "Secret Goals" if state.hearing else "", view.targets(self)
        if state.work:
            title = f"{view.whose(self, state.work.worker, viewer)} Work"
        if viewer is not None and (me := state.bros.get(viewer)):
            goal = f"Your Secret Goal: {me.goal}"
            note = f"You have {me.effort} Effort." if state.works else goal
            front += view.hand(self, viewer, at_work=self.is_working(viewer), note=note)
        has_rounds = state.built_in and state.rounds
        heading = f"Round {state.rounds} of {self.rules.rounds}" if has_rounds else "The flat"
        scores = view.scoreboard(self, heading, ["Effort", "Money", "Drudgery", "Blame"], doing)
        return view.in_play(self, viewer, title, scores, front)


def doing(game: Flat, seat: Seat) -> tuple[str, str]:
    if game.is_working(seat):
        return "working", "active"
    if seat in war.riders(game):
        return "deciding", "awaited"
    could_spend = war.spending_is_open(game, seat) and game.state.bros[seat].effort
    return "lets it ride" if could_spend else "", ""
