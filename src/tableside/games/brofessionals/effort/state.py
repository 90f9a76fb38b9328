"""What draft 0.9 remembers, who may see it, and its house rules."""

from functools import partial
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Struct, field

from tableside.engine import Asked, HouseRule, Seat, Secret, counted
from tableside.games.brofessionals.flat import Flatshare
from tableside.games.brofessionals.state import Bro, CardRules, Household, Work
from tableside.props.cards import JOKER

ShownTo = Literal["nobody", "owner", "others", "everyone"]


def _sees_all(viewer: Seat | None, game: Any) -> bool:
    # In the lobby, anyone could sit in the Landlord's chair for a moment.
    is_landlord = viewer is not None and viewer == game.state.landlord
    return game.status == "over" or (is_landlord and game.status != "lobby")


def _sees_scores(bro: "EffortBro", viewer: Seat | None, game: Any) -> bool:
    """B2: as the Landlord says. Spectators are not among the others: the owner could be one."""
    if bro.shown_to == "everyone" or _sees_all(viewer, game):
        return True
    return viewer is not None and bro.shown_to == ("owner" if viewer == bro.seat else "others")


def _sees_goal(bro: "EffortBro", viewer: Seat | None, game: Any) -> bool:
    return viewer == bro.seat or bro.goal_is_out or _sees_all(viewer, game)  # B1


def _sees_if_judged(bro: "EffortBro", viewer: Seat | None, game: Any) -> bool:
    # A hearing passes over the goals that have been judged, which shows which they are.
    return game.state.hearing is not None or _sees_goal(bro, viewer, game)


class EffortBro(Bro):
    effort: int = 3
    drudgery: Annotated[int, Secret(_sees_scores)] = 0
    blame: Annotated[int, Secret(_sees_scores)] = 0
    shown_to: ShownTo = "nobody"
    goal: Annotated[str, Secret(_sees_goal)] = ""
    achieved: Annotated[bool, Secret(_sees_goal)] = False
    judged: Annotated[bool, Secret(_sees_if_judged)] = False
    """Their goal has been ruled on, one way or the other."""
    goal_is_out: bool = False
    lets_all_ride: bool = False
    has_laughed: bool = False
    calls: int = 0
    """The Works called on them since the last Wrath."""
    shirks: int = 0
    """Since the last Wrath. Everyone saw them, and may count."""
    is_amused: bool = False
    """B24: a bot in this seat gives its laugh in this round."""

    def final_drudgery(self) -> int:
        """B20: doubled for holding a Joker, and then halved for an achieved goal."""
        doubled = self.drudgery * (2 if JOKER in self.hand else 1)
        return doubled // 2 if self.achieved else doubled


class EffortWork(Work):
    worker: Seat
    spending: bool = True
    """Effort can be spent: this worker has laid no match."""
    changes: int = 0
    rode: list[Seat] = []
    """Who has let it ride since the last change."""
    vice: str = ""
    vice_struck: bool = False


class Hearing(Struct):
    undecided: list[Seat]
    claims: list[Seat] = []
    voters: list[Seat] = []
    """Who has yet to vote on the first claim."""
    votes: list[bool] = []


class EffortState(Household[EffortBro, EffortWork]):
    to_call: list[Seat] = []
    rounds: int = 0
    """Begun since the last Wrath."""
    wraths: int = 0
    after_wrath: bool = False
    end_is_owed: bool = False
    """A Wrath fell before everyone had worked, and the Works since have only made up for that."""
    hearing: Hearing | None = None
    playing_on: Asked[bool] = field(default_factory=Asked)
    extra_wraths: int = 0
    """Those that the group has chosen to play on for."""
    chose_to_end: bool = False

    @property
    def yet_to_work(self) -> list[Seat]:
        return [seat for seat, bro in self.bros.items() if not bro.has_worked]

    @property
    def may_end(self) -> bool:
        """B18: a Wrath has fallen, and nobody has chosen to play on."""
        return self.after_wrath or self.end_is_owed


ROUNDS = HouseRule("Rounds before the built-in Landlord’s Wrath", range(1, 11), unit="round")
WRATHS = HouseRule("Wraths before the built-in Landlord ends the game", range(1, 6), unit="Wrath")
SECONDS = {n: counted(n, "second") for n in (1, 2, 3, 5, 10, 15, 20, 30, 60)}
SECONDS[0] = "No limit (best for passing a phone round)"
SCORES = {False: "Drudgery and Blame start hidden", True: "Everyone sees every score"}
SHIRKING = {
    "any-time": "You may shirk even if you could match",
    "when-stuck": "Only when you cannot match",
}
DRUDGERY = {
    "three": "Always 3",
    "effort-lost": "As much as the Effort that it took",
    "blame": "As much as the victim’s Blame",
}
BLAME = {False: "Blame stays", True: "The victim’s Blame is wiped"}
ORDERS = {"seats": "In seat order", "shuffled": "Drawn afresh each round"}
PLAY_ON = {"off": "The game ends", "ask": "We vote on playing on to one more"}
LUCK = {False: "Bots give no laughs, and abstain", True: "Bots laugh and vote by luck"}
TIES = {False: "They share their fate", True: "More Effort left wins, and then more cards"}
MERCY = {False: "It may face two targets", True: "The built-in Landlord turns up only one target"}
_effort = partial(HouseRule, values=range(1, 10), unit="{} Effort", folded=True)


class EffortRules(CardRules, frozen=True):
    rounds: Annotated[int, ROUNDS] = 3
    wraths: Annotated[int, WRATHS] = 1
    ride_seconds: Annotated[int, HouseRule("Time to spend Effort", SECONDS, mid_game=True)] = 10
    open_scores: Annotated[bool, HouseRule("Scores", SCORES)] = False
    shirk: Annotated[str, HouseRule("Shirking", SHIRKING)] = "any-time"
    wrath_drudgery: Annotated[str, HouseRule("Drudgery from the Wrath", DRUDGERY)] = "three"
    blame_resets: Annotated[bool, HouseRule("Blame after the Wrath", BLAME)] = False
    starting_effort: Annotated[int, _effort("Each starts with", values=range(10))] = 3
    card_price: Annotated[int, _effort("Drawing a card costs")] = 1
    target_price: Annotated[int, _effort("Moving a target costs")] = 1
    drain_price: Annotated[int, _effort("Draining someone costs")] = 2
    buck_price: Annotated[int, _effort("Passing the buck costs")] = 3
    order: Annotated[str, HouseRule("The built-in Landlord’s calls", ORDERS)] = "seats"
    play_on: Annotated[str, HouseRule("After the last Wrath", PLAY_ON)] = "off"
    luck: Annotated[bool, HouseRule("Bots’ judgement", LUCK)] = False
    tie_break: Annotated[bool, HouseRule("Level on Drudgery", TIES)] = False
    mercy: Annotated[bool, HouseRule("A short hand", MERCY, folded=True)] = False
    handout: Annotated[int, _effort("The built-in Landlord gives each worker", values=range(4))] = 0


Flat: TypeAlias = Flatshare[EffortState, EffortRules, EffortWork]
