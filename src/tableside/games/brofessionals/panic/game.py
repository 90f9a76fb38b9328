"""The Panic edition, put together: whom it waits for, and what it shows."""

from tableside.engine import Cards, Scene, Seat, Wait, Widget
from tableside.games.brofessionals import view, working
from tableside.games.brofessionals.flat import DESIGNERS, Flatshare
from tableside.games.brofessionals.panic import bids, face_cards, scoring, teams, work, wrath
from tableside.games.brofessionals.panic.bots import BOTS
from tableside.games.brofessionals.panic.lab import STUDY
from tableside.games.brofessionals.panic.state import Flat, PanicBro
from tableside.props.cards import face_up, in_order, is_face

TABLES_USED = ("vices", "backgrounds", "schemes", "powers")
ORDEAL = (
    "If the cards revealed make the target, each sheds 1 Responsibility. "
    "If a face card comes first, each costs 1 Money."
)


class Panic(Flat, parts=[work, face_cards, teams, bids, wrath, working]):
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

    def waits(self) -> list[Wait]:
        state = self.state
        if self.status != "playing":
            return []
        if self.untold:
            to = "to answer the Landlord" if state.wrath else "to set the scene"
            return [Wait(self.untold, to)]
        if state.work_at("working") and self.work.to_show:
            return [Wait(self.work.to_show[:1], "to show a card")]
        if state.wrath or (state.work and self.work.stage != "turning"):
            return super().waits()
        assert state.landlord is not None
        to = "to call a Work" if state.uncalled else "to call the Wrath"
        return [Wait([state.landlord], "to turn up the targets" if state.work else to)]

    def scene(self, viewer: Seat | None) -> Scene:
        state, title = self.state, ""
        if self.status == "lobby":
            return view.lobby(self, viewer)
        if self.status == "over":
            return view.the_end(self, viewer, scoring.final_scores(self), scoring.verdict(self))
        if state.wrath:
            title = "Secret bids" if state.wrath.tied else "The Wrath"
        elif now := state.work:
            title = f"{view.whose(self, now.leader, viewer)} {'team' if now.is_team else 'Work'}"
        panic = f"Panic {state.panic} of {self.rules.panic_limit}"
        scores = view.scoreboard(self, panic, [score.title() for score in self.scores], doing)
        return view.in_play(self, viewer, title, scores, front(self, viewer))


def front(game: Flat, viewer: Seat | None) -> list[Widget]:
    now, facing = game.state.work, game.state.wrath
    if facing and facing.target:
        # The victim cannot use their hand.
        hand = [] if viewer == facing.victims[0] else view.hand(game, viewer, at_work=False)
        return [wrath.on_the_table(facing, ORDEAL), *hand]
    at_work = viewer is not None and work.is_a_member(game, viewer)
    shown = [] if facing else view.targets(game)
    if now and now.rival:
        shown.append(Cards("Or this", [face_up(now.rival[1])]))
    if now and now.shown and not facing:
        faces = [face_up(c, mark="matched" if is_face(c) else "") for c in in_order(now.shown)]
        shown.append(Cards("Shown", faces, pickable=at_work))
    return shown + view.hand(game, viewer, at_work=at_work)


def doing(game: Flat, seat: Seat) -> tuple[str, str]:
    now, facing, mark = game.state.work, game.state.wrath, "awaited" if seat in game.awaited else ""
    if facing and seat in facing.tied:
        return "bidding" if seat in facing.bidders else "bid is in", mark
    if facing:
        return ("facing the Wrath", "active") if wrath.faces_the_wrath(game, seat) else ("", mark)
    if now and seat in now.members:
        is_next = seat == (now.to_show or now.members[now.turn :])[0]
        return ("working", "active") if is_next else ("in the team", mark)
    return "has worked" if game.state.bros[seat].attempted else "", mark
