"""Draft 0.9, put together: its set-up, and whom it waits for."""

from dataclasses import replace

from tableside.engine import Countdown, Preset, Seat, Wait
from tableside.games.brofessionals import working
from tableside.games.brofessionals.effort import (
    built_in,
    face_cards,
    hearing,
    landlord,
    scene,
    war,
    work,
    wrath,
)
from tableside.games.brofessionals.effort.bots import BOTS
from tableside.games.brofessionals.effort.lab import STUDY
from tableside.games.brofessionals.effort.state import EffortBro, Flat
from tableside.games.brofessionals.flat import DESIGNERS, TRAITS

PARTS = [landlord, wrath, built_in, hearing, war, work, face_cards, working]
GAME_NIGHT = {
    "rounds": 1,
    "wraths": 3,
    "blame_resets": True,
    "order": "shuffled",
    "play_on": "ask",
    "luck": True,
    "tie_break": True,
    "mercy": True,
    "handout": 2,
    "ride_seconds": 20,
}
COMPANY = ("sensible", "meddler", "sensible")
PRESETS = {"game-night": Preset("Game night", GAME_NIGHT), "draft": Preset("As drafted")}


class Brofessionals(Flat, parts=PARTS, presets=PRESETS, traits=replace(TRAITS, company=COMPANY)):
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
    scene = scene.scene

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
            return [
                Wait(
                    self.untold,
                    "to pitch a scheme"
                    if set(self.untold) <= set(state.bros)
                    else "to set the scene",
                )
            ]
        if state.work:
            to = "to do the Work, or get out of it"
            return [war.riding.wait(self) or Wait([state.work.worker], to)]
        if state.hearing or state.playing_on.waiting:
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
        return Countdown(self.rules.ride_seconds, key, "Meddling closes", waiting, "let_ride")
