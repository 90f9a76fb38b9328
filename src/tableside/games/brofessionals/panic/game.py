"""The Panic edition, put together: its set-up, and what it shows."""

from collections.abc import Sequence

from tableside.engine import Cards, Counters, Event, Scene, Seat, Tally, Wait, Widget, counted
from tableside.games.brofessionals import view, words
from tableside.games.brofessionals.flat import DESIGNERS
from tableside.games.brofessionals.panic.bots import BOTS
from tableside.games.brofessionals.panic.lab import STUDY
from tableside.games.brofessionals.panic.words import final_scores, ordeal_cards, verdict
from tableside.games.brofessionals.panic.work import Worker
from tableside.games.brofessionals.tables import TITLES
from tableside.props.cards import face_up, in_order, is_face

ORDEAL = (
    "If the cards revealed make the target, each sheds 1 Responsibility. "
    "If a face card comes first, each costs 1 Money."
)


class Panic(Worker):
    id = "brofessionals-panic"
    title = "Brofessionals: Panic"
    blurb = (
        "The first draft, and a different game. Team up to make money, dodge responsibility, and "
        "face the Landlord one card at a time as the panic rises."
    )
    credit = f"The first draft of Brofessionals, by {DESIGNERS}"
    bots = BOTS
    study = STUDY
    random_tables = {name: TITLES[name] for name in ("vices", "backgrounds", "schemes", "powers")}
    in_short = [
        ("To win", "End with the most Satisfaction. If the lead is tied, the Landlord wins."),
        (
            "Your Work",
            (
                "Make every target from your cards for Money, alone or in a team. "
                "Drawing and shirking bring Responsibility."
            ),
        ),
        (
            "Each round",
            (
                "Panic rises, and the most Responsibility faces the Wrath. "
                "The most Money earns 1 Satisfaction, as does the least Responsibility. "
                "Then both are wiped."
            ),
        ),
        ("The end", "It comes when Panic reaches its limit."),
        ("Sets", "A run in one suit or three 7s is lucky. Making 13, or three 6s, is not."),
    ]

    def begin(self) -> None:
        super().begin()
        self.narrate(words.opening)

    def waits(self) -> list[Wait]:
        wrath, work = self.state.wrath, self.state.work
        landlord = [] if self.state.landlord is None else [self.state.landlord]
        if self.status != "playing":
            return []
        if self.untold:
            return [Wait(self.untold, "to answer the Landlord" if wrath else "to set the scene")]
        if wrath:
            return [Wait(wrath.bidders, "to bid"), Wait(wrath.victims[:1], "to face the Wrath")]
        if not work:
            return [Wait(landlord, "to call a Work" if self.uncalled() else "to call the Wrath")]
        if work.stage == "teaming":
            answering = [work.leader] if work.offers else []
            return [
                Wait(work.asked, "to offer help, or not"),
                Wait(answering, "to answer an offer"),
            ]
        if work.stage == "turning":
            return [Wait(landlord, "to turn up the targets")]
        to = "to show a card" if work.to_show else "to choose a target" if work.rival else "to work"
        return [Wait([work.on_turn], to)]

    def scene(self, viewer: Seat | None) -> Scene:
        if self.status == "lobby":
            return view.lobby(self, viewer)
        if self.status == "over":
            shown = [final_scores(self), *words.hands(self), *view.characters(self, viewer)]
            return Scene("The reckoning", shown, verdict(self))
        widgets = [self._scoreboard(), *view.reference(self, viewer)]
        return Scene(self._title(viewer), widgets, front=self._front(viewer))

    def _title(self, viewer: Seat | None) -> str:
        wrath, work = self.state.wrath, self.state.work
        if wrath:
            return "Secret bids" if wrath.tied else "The Wrath"
        if not work:
            return "Back at the flat" if self.state.works else "The rent is due"
        whose = "Your" if work.leader == viewer else f"{self.players[work.leader]}’s"
        return f"{whose} {'team' if work.is_team else 'Work'}"

    def _front(self, viewer: Seat | None) -> list[Widget]:
        wrath, work = self.state.wrath, self.state.work
        if wrath and wrath.target:
            return [
                ordeal_cards(self, ORDEAL),
                *([] if viewer == wrath.victims[0] else view.hand(self, viewer, at_work=False)),
            ]
        at_work = viewer is not None and self.is_a_member(viewer)
        front = [] if wrath else view.targets(self)
        if work and work.rival:
            front.append(Cards("Or this", [face_up(work.rival[1])]))
        if work and work.shown and not wrath:
            shown = [face_up(card, mark="matched" * is_face(card)) for card in in_order(work.shown)]
            front.append(Cards("Shown", shown, pickable=at_work))
        return front + view.hand(self, viewer, at_work=at_work)

    def _scoreboard(self) -> Counters:
        rows = []
        for seat, bro in self.state.bros.items():
            doing = self._doing(seat)
            note = " · ".join(filter(None, [counted(len(bro.hand), "card"), doing]))
            mark = (
                "active"
                if doing in ("working", "facing the Wrath")
                else "awaited" * (seat in self.awaited)
            )
            numbers: list[int | None] = [bro.money, bro.responsibility, bro.satisfaction]
            rows.append(Tally(self.players[seat], seat, numbers, note, mark))
        title = f"Panic {self.state.panic} of {self.rules.panic_limit}"
        return Counters(title, ["Money", "Responsibility", "Satisfaction"], rows)

    def _doing(self, seat: Seat) -> str:
        wrath, work = self.state.wrath, self.state.work
        if wrath and seat in wrath.tied:
            return "bidding" if seat in wrath.bidders else "bid is in"
        if wrath:
            return "facing the Wrath" * self.faces_the_wrath(seat)
        if work and seat in work.members:
            return "working" if seat == work.on_turn else "in the team"
        return "has worked" * self.state.bros[seat].attempted

    def keepsake(self, events: Sequence[Event]) -> tuple[str, list[Widget]]:
        return words.summed_up(events), []
