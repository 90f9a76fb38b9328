"""The Panic edition, put together, and whom it waits for."""

from dataclasses import replace

from tableside.engine import Countdown, Preset, Wait
from tableside.games.brofessionals import working
from tableside.games.brofessionals.flat import DESIGNERS, TRAITS, Flatshare
from tableside.games.brofessionals.panic import bids, face_cards, scene, scoring, teams, work, wrath
from tableside.games.brofessionals.panic.bots import BOTS
from tableside.games.brofessionals.panic.lab import STUDY
from tableside.games.brofessionals.panic.state import Flat, PanicBro

TABLES_USED = ("vices", "backgrounds", "schemes", "powers")
COMPANY = ("sensible", "joiner", "sensible")
PRESETS = {
    "game-night": Preset("Game night", {"join_seconds": 8, "passing": "automatic"}),
    "draft": Preset("As drafted"),
}


class Panic(
    Flat,
    parts=[work, face_cards, teams, bids, wrath, working],
    presets=PRESETS,
    traits=replace(TRAITS, company=COMPANY),
):
    id = "brofessionals-panic"
    title = "Brofessionals: Panic"
    blurb = (
        "The first draft, and a different game. Team up to make money, dodge responsibility, and "
        "face the Landlord one card at a time as the panic rises."
    )
    credit = f"The first draft of Brofessionals, by {DESIGNERS}"
    bots = BOTS
    study = STUDY
    random_tables = {name: Flatshare.random_tables[name] for name in TABLES_USED}
    in_short = "how-to-play-panic"
    bro_type = PanicBro
    scores = ("money", "responsibility", "satisfaction")
    jokers_are_wild = True  # P15

    is_working = work.is_working
    within_reach = work.within_reach
    spend = work.spend
    stakes = work.stakes
    matched = work.matched
    winners = scoring.winners
    scene = scene.scene

    def waits(self) -> list[Wait]:
        state = self.state
        if self.status != "playing":
            return []
        if self.untold:
            to = "to answer the Landlord" if state.wrath else "to set the scene"
            if not state.works and set(self.untold) <= set(state.bros):
                to = "to pitch a scheme"
            return [Wait(self.untold, to)]
        if state.work_at("working") and self.work.to_show:
            return [Wait(self.work.to_show[:1], "to show a card")]
        if state.wrath or (state.work and self.work.stage != "turning"):
            return super().waits()
        assert state.landlord is not None
        to = "to call a Work" if state.uncalled else "to call the Wrath"
        return [Wait([state.landlord], "to turn up the targets" if state.work else to)]

    def countdown(self) -> Countdown | None:
        """By a house rule, whoever has not offered to help within a short window is out of it."""
        now = self.state.work_at("teaming")
        if not (self.rules.join_seconds and now and now.asked):
            return None
        return Countdown(
            self.rules.join_seconds, self.state.works, "The team closes", now.asked, "decline"
        )
