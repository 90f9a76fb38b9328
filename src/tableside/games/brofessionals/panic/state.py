"""What the Panic edition remembers, and its house rules."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from tableside.engine import HouseRule, Seat, Secret, owner
from tableside.games.brofessionals.flat import Flatshare
from tableside.games.brofessionals.state import Bro, CardRules, Household, Work
from tableside.props.cards import CardCode


class PanicBro(Bro):
    responsibility: int = 0  # P1
    satisfaction: int = 0
    attempted: bool = False
    """In this round."""
    works_alone: bool = False
    promised_to: list[Seat] = []
    """Whom they will help, when called."""
    bid: Annotated[CardCode | None, Secret(owner)] = None
    """It stays in the hand until it wins, so that the size of the hand gives nothing away."""


class PanicWork(Work):
    members: list[Seat]
    """In turn order, from the leader."""
    stage: Literal["teaming", "turning", "working"] = "teaming"
    asked: list[Seat] = []
    offers: list[Seat] = []
    to_show: list[Seat] = []
    shown: list[CardCode] = []
    turn: int = 0
    passed: list[Seat] = []
    rival: tuple[CardCode, CardCode] | None = None
    """A target, and the card that a King has turned up over it."""
    had_unlucky_set: bool = False

    @property
    def leader(self) -> Seat:
        return self.members[0]

    @property
    def is_team(self) -> bool:
        return len(self.members) > 1

    def next_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.members)

    def cards(self) -> list[CardCode]:
        return super().cards() + self.shown + list(self.rival[1:] if self.rival else ())


class Wrath(Struct):
    victims: list[Seat] = []
    """The first is facing it."""
    tied: list[Seat] = []
    bidders: list[Seat] = []
    """Those of the tied who have yet to bid."""
    biddings: int = 0
    target: CardCode | None = None
    revealed: list[CardCode] = []


class PanicState(Household[PanicBro, PanicWork]):
    panic: int = 0  # P2
    wrath: Wrath | None = None

    @property
    def uncalled(self) -> list[Seat]:
        return [seat for seat, bro in self.bros.items() if not bro.attempted]

    @property
    def facing(self) -> Wrath:
        assert self.wrath
        return self.wrath

    def work_at(self, stage: str) -> PanicWork | None:
        """The Work, if it has come to that stage and no Wrath has broken into it."""
        work = self.work
        return work if work and work.stage == stage and not self.wrath else None


DRAWING = {"when-stuck": "Only when you cannot match", "free": "Whenever you like"}
GIFTS = {"deck": "Two cards from the deck", "hand": "Two cards from your hand"}
AWARDS = {
    "separate": "One for the most Money, and one for the least Responsibility",
    "both": "One, only for leading in both",
}
EARLY_END = {
    False: "No unlucky set ends the game before everyone has worked",
    True: "An unlucky set can end the game at any time",
}
WINDOW = {0: "No limit: everyone answers"} | {n: f"{n} seconds" for n in (3, 5, 8, 12, 20)}
PASSING = {
    "by-hand": "Each passes for themselves",
    "automatic": "The table passes for a helper who has nothing to play",
}


class PanicRules(CardRules, frozen=True):
    panic_limit: Annotated[int, HouseRule("The game ends at", range(1, 11), unit="Panic {}")] = 3
    draw: Annotated[str, HouseRule("Drawing alone", DRAWING)] = "when-stuck"
    queen_gives: Annotated[str, HouseRule("A Queen’s gift", GIFTS)] = "deck"
    satisfaction: Annotated[str, HouseRule("Satisfaction", AWARDS)] = "separate"
    early_end: Annotated[bool, HouseRule("An early end", EARLY_END)] = False
    join_seconds: Annotated[int, HouseRule("Time to offer help", WINDOW, mid_game=True)] = 0
    passing: Annotated[str, HouseRule("Passing in a team", PASSING, mid_game=True)] = "by-hand"


Flat: TypeAlias = Flatshare[PanicState, PanicRules, PanicWork]
