"""What draft 0.9 remembers, who may see it, and its house rules."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from tableside.engine import HouseRule, Seat, Secret, counted
from tableside.games.brofessionals import state as shared
from tableside.props.cards import JOKER

ShownTo = Literal["nobody", "owner", "others", "everyone"]


def _sees_all(viewer: Seat | None, game: Any) -> bool:
    # In the lobby, anyone could sit in the Landlord's chair for a moment.
    is_landlord = viewer is not None and viewer == game.state.landlord
    return game.status == "over" or (is_landlord and game.status != "lobby")


def _sees_scores(bro: "Bro", viewer: Seat | None, game: Any) -> bool:
    """B2. Spectators do not count among the others, since the owner could be one."""
    if bro.shown_to == "everyone" or _sees_all(viewer, game):
        return True
    return viewer is not None and bro.shown_to == ("owner" if viewer == bro.seat else "others")


def _sees_goal(bro: "Bro", viewer: Seat | None, game: Any) -> bool:
    return viewer == bro.seat or bro.goal_is_out or _sees_all(viewer, game)  # B1


def _sees_if_judged(bro: "Bro", viewer: Seat | None, game: Any) -> bool:
    # A hearing passes over the goals that have been judged, which shows which they are.
    return game.state.hearing is not None or _sees_goal(bro, viewer, game)


class Bro(shared.Bro):
    effort: int = 3  # B1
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

    def final_drudgery(self) -> int:
        """B20."""
        doubled = self.drudgery * (2 if JOKER in self.hand else 1)
        return doubled // 2 if self.achieved else doubled


class Work(shared.Work):
    worker: Seat
    spending: bool = True
    """Effort can be spent: this worker has laid no match."""
    changes: int = 0
    rode: list[Seat] = []
    """Who has let it ride since the last change."""
    vice: str = ""
    vice_struck: bool = False


class Hearing(Struct):
    """B22: the players judge each other's goals before the end."""

    undecided: list[Seat]
    claims: list[Seat] = []
    voters: list[Seat] = []
    """Who has yet to vote on the first claim."""
    votes: list[bool] = []


class State(shared.Flat[Bro, Work]):
    to_call: list[Seat] = []
    rounds: int = 0
    """Begun since the last Wrath."""
    wraths: int = 0
    after_wrath: bool = False
    end_is_owed: bool = False
    """A Wrath fell before everyone had worked, and the Works since have only made up for that."""
    hearing: Hearing | None = None

    @property
    def yet_to_work(self) -> list[Seat]:
        return [seat for seat, bro in self.bros.items() if not bro.has_worked]

    @property
    def may_end(self) -> bool:
        """B18: a Wrath has fallen, and nobody has chosen to play on."""
        return self.after_wrath or self.end_is_owed


class Rules(shared.CardRules, frozen=True):
    rounds: Annotated[
        int,
        HouseRule(
            "Rounds before the built-in Landlord’s Wrath",
            {n: counted(n, "round") for n in range(1, 11)},
        ),
    ] = 3
    wraths: Annotated[
        int,
        HouseRule(
            "Wraths before the built-in Landlord ends the game",
            {n: counted(n, "Wrath") for n in range(1, 6)},
        ),
    ] = 1
    ride_seconds: Annotated[
        int,
        HouseRule(
            "Time to spend Effort",
            {n: counted(n, "second") for n in (1, 2, 3, 5, 10, 15, 20, 30, 60)}
            | {0: "No limit (best for passing a phone round)"},
            mid_game=True,
        ),
    ] = 10
    open_scores: Annotated[
        bool,
        HouseRule(
            "Scores", {False: "Drudgery and Blame start hidden", True: "Everyone sees every score"}
        ),
    ] = False
    shirk: Annotated[
        Literal["any-time", "when-stuck"],
        HouseRule(
            "Shirking",
            {
                "any-time": "You may shirk even if you could match",
                "when-stuck": "Only when you cannot match",
            },
        ),
    ] = "any-time"
    wrath_drudgery: Annotated[
        Literal["three", "effort-lost", "blame"],
        HouseRule(
            "Drudgery from the Wrath",
            {
                "three": "Always 3",
                "effort-lost": "As much as the Effort that it took",
                "blame": "As much as the victim’s Blame",
            },
        ),
    ] = "three"
    blame_resets: Annotated[
        bool,
        HouseRule(
            "Blame after the Wrath", {False: "Blame stays", True: "The victim’s Blame is wiped"}
        ),
    ] = False
