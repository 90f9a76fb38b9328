"""What a Witless Minion campaign remembers, and its house rules."""

from typing import Annotated, Literal

from msgspec import Struct

from tableside.engine import HouseRule, Roll, Seat, Secret, owner
from tableside.props.campaign import Character, Company, gm_only

POINTS = "drama points"
XP = "XP"
OWED = "XP owed"
WOUNDS = "wounds"
STACK = "stack"
POT = "pot"
_STAT = " (stat)"

Use = Literal["healing", "flashback", "clue", "ability"]
Side = Literal["heads", "tails"]


def stat_account(stat: str) -> str:
    return stat + _STAT


def is_stat(account: str) -> bool:
    return account.endswith(_STAT)


class Throw(Struct):
    """Someone's latest roll."""

    number: int
    kind: str
    dice: list[Roll]
    result: int
    paid: Literal["extra dice", "a reroll"] | None = None
    """What the one point that a roll can take has bought."""
    failed: bool | None = None
    earned_a_chip: bool = False
    line: int | None = None
    """In the ledger, of the last point that it took or earned."""
    before: "Throw | None" = None
    """What it was before that line, and is again if the line is reversed."""


class Minion(Character, kw_only=True):
    archetype: str = ""
    flashback_style: str = ""
    limits: list[str] = []
    abilities: list[str] = []
    tricks: list[str] = []
    scars: list[str] = []
    goal: str = ""
    life: str = ""
    blooded: bool = False
    """They have been played, so the sheet changes only by the rules or by the GM."""
    made_during: int | None = None
    """The evening that was under way, if one was."""
    in_arrears: bool = False
    """What they owe was carried over from an earlier evening."""
    trades: bool = True
    throw: Throw | None = None
    last_hit: int = 0
    bought: dict[Use, int] = {}
    """The turn in which each was last bought."""

    @property
    def stats(self) -> dict[str, int]:
        return {a.removesuffix(_STAT): n for a, n in self.numbers.items() if is_stat(a) and n}


class Flashback(Struct):
    method: str
    end: str
    gadget: str
    evening: int
    character: int | None = None
    """Whose gadget it is. None was stored before that was kept."""

    def __str__(self) -> str:
        return f"{self.method} — {self.end}"


class Request(Struct, kw_only=True, tag=True):
    """Something that waits for the GM's leave."""

    number: int = 0
    seat: Seat
    turn: int = 0
    telling: str = ""


class ForClue(Request, kw_only=True):
    pass


class ForFlashback(Request, kw_only=True):
    flashback: Flashback


class ForChip(Request, kw_only=True):
    limit: str
    throw: int | None
    """The roll that failed. None is failing on purpose."""


class ForScar(Request, kw_only=True):
    scar: str
    wounds: int


AnyRequest = ForClue | ForFlashback | ForChip | ForScar


def owner_or_gm(holder: object, viewer: Seat | None, game: object) -> bool:
    return owner(holder, viewer, game) or gm_only(holder, viewer, game)


class HandedBack(Struct):
    """A player's latest request of each kind, if it came to nothing, for them to rework."""

    seat: Seat
    requests: Annotated[list[AnyRequest], Secret(owner_or_gm)] = []


class Flip(Struct):
    seat: Seat
    chosen: bool = False
    side: Annotated[Side | None, Secret(owner)] = None


class Reveal(Struct):
    sides: dict[Seat, Side]
    pot: int


class Adversary(Struct):
    name: str
    rank: int | None = None
    stats: dict[str, int] = {}
    wounds: int = 0
    powers: list[str] = []
    resembles: str = ""


class State(Company[Minion], kw_only=True):
    requests: list[AnyRequest] = []
    requests_made: int = 0
    handed_back: dict[Seat, HandedBack] = {}
    """Emptied and never removed, since a move that removes a secret cannot be taken back."""
    throws: int = 0
    flashbacks: dict[Seat, list[Flashback]] = {}
    """A player's, whichever character had them."""
    reversed_flashbacks: dict[int, Flashback] = {}
    """By their ledger line, in case the GM restores them."""
    next_stack: int | None = None
    turn: int = 0
    """Counts through the whole campaign."""
    first_turn: int | None = None
    """Of the turns that the GM is running now."""

    checks: int = 0
    flips: list[Flip] = []
    """The open check, if there is one."""
    reveal: Reveal | None = None

    tone: dict[str, str] = {}
    frame: str = ""
    boss: str = ""
    mood: str = ""
    co_workers: list[str] = []
    scenario: str = ""
    seed: Annotated[str, Secret(gm_only)] = ""
    adversaries: list[Adversary] = []
    hidden_adversaries: Annotated[list[Adversary], Secret(gm_only)] = []


class Rules(Struct, frozen=True):
    dilemma: Annotated[
        bool,
        HouseRule(
            "The Prisoner’s Dilemma",
            {False: "Not played", True: "Played: a pot of chips, to share or to steal"},
            mid_game=True,
            leads=True,
        ),
    ] = False
    scars: Annotated[
        bool,
        HouseRule(
            "Scars",
            {False: "Wounds are wounds", True: "A scar or injury can soak up a big hit"},
            mid_game=True,
            leads=True,
        ),
    ] = False
    flashbacks: Annotated[
        Literal["unlimited", "once-per-session"],
        HouseRule(
            "Flashbacks",
            {"unlimited": "As many as you can pay for", "once-per-session": "One each an evening"},
            mid_game=True,
        ),
    ] = "unlimited"
    die: Annotated[
        int, HouseRule("The die", {n: f"d{n}" for n in range(2, 101)}, mid_game=True)
    ] = 6
    reading: Annotated[
        Literal["sum", "highest", "successes"],
        HouseRule(
            "Reading a pool",
            {
                "sum": "Add the dice up",
                "highest": "Take the highest",
                "successes": "Count successes",
            },
            mid_game=True,
        ),
    ] = "sum"
    success_on: Annotated[
        int,
        HouseRule(
            "A success, if you count them",
            {n: f"{n} or more" for n in range(2, 101)},
            mid_game=True,
        ),
    ] = 4
