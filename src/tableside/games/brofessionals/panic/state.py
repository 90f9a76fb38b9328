"""What the Panic edition remembers, and its house rules."""

from typing import Annotated, Literal

from msgspec import Struct

from tableside.engine import HouseRule, Seat, Secret, owner
from tableside.games.brofessionals import state as shared
from tableside.props.cards import Card


class Bro(shared.Bro):
    responsibility: int = 0  # P1
    satisfaction: int = 0
    attempted: bool = False
    """In this round."""
    works_alone: bool = False
    promised_to: list[Seat] = []
    """Whom they will help, when called."""
    bid: Annotated[Card | None, Secret(owner)] = None
    """It stays in the hand until it wins, so that the size of the hand gives nothing away."""


class Work(shared.Work):
    members: list[Seat]
    """In turn order, from the leader."""
    stage: Literal["teaming", "turning", "working"] = "teaming"
    asked: list[Seat] = []
    offers: list[Seat] = []
    to_show: list[Seat] = []
    shown: list[Card] = []
    turn: int = 0
    passed: list[Seat] = []
    rival: tuple[Card, Card] | None = None
    """A target, and the card that a King has turned up over it."""
    had_unlucky_set: bool = False

    @property
    def leader(self) -> Seat:
        return self.members[0]

    @property
    def is_team(self) -> bool:
        return len(self.members) > 1

    @property
    def on_turn(self) -> Seat:
        return self.to_show[0] if self.to_show else self.members[self.turn]

    def cards(self) -> list[Card]:
        return super().cards() + self.shown + list(self.rival[1:] if self.rival else ())


class Wrath(Struct):
    victims: list[Seat] = []
    """The first is facing it."""
    tied: list[Seat] = []
    bidders: list[Seat] = []
    """Those of the tied who have yet to bid."""
    biddings: int = 0
    target: Card | None = None
    revealed: list[Card] = []


class State(shared.Flat[Bro, Work]):
    panic: int = 0  # P2
    wrath: Wrath | None = None


class Rules(shared.CardRules, frozen=True):
    panic_limit: Annotated[
        int, HouseRule("The game ends at", {n: f"Panic {n}" for n in range(1, 11)})
    ] = 3
    draw: Annotated[
        Literal["when-stuck", "free"],
        HouseRule(
            "Drawing alone",
            {"when-stuck": "Only when you cannot match", "free": "Whenever you like"},
        ),
    ] = "when-stuck"
    queen_gives: Annotated[
        Literal["deck", "hand"],
        HouseRule(
            "A Queen’s gift",
            {"deck": "Two cards from the deck", "hand": "Two cards from your hand"},
        ),
    ] = "deck"
    satisfaction: Annotated[
        Literal["separate", "both"],
        HouseRule(
            "Satisfaction",
            {
                "separate": "One for the most Money, and one for the least Responsibility",
                "both": "One, only for leading in both",
            },
        ),
    ] = "separate"
    early_end: Annotated[
        bool,
        HouseRule(
            "An early end",
            {
                False: "No unlucky set ends the game before everyone has worked",
                True: "An unlucky set can end the game at any time",
            },
        ),
    ] = False
