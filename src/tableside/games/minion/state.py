"""What a Witless Minion campaign remembers."""

from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Struct, structs

from tableside.engine import Roll, Seat, Secret, owner
from tableside.games.minion.house_rules import MinionRules
from tableside.props.campaign import Campaign, CampaignState, Character, gm_only

POINTS = "drama points"
XP = "XP"
OWED = "XP owed"
WOUNDS = "wounds"
STACK = "stack"
POT = "pot"
STAT = " (stat)"
"""A stat's account is its name and then this."""

Use = Literal["healing", "flashback", "clue", "ability"]
Side = Literal["heads", "tails"]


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

    def changed_by(self, line: int) -> None:
        self.before, self.line = structs.replace(self, dice=self.dice[:]), line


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
        return {a.removesuffix(STAT): n for a, n in self.numbers.items() if a.endswith(STAT) and n}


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

    wish: ClassVar[str]
    buys: ClassVar[Use | None] = None
    """Set if it will cost a drama point."""
    number: int = 0
    seat: Seat
    turn: int = 0
    telling: str = ""


class ForClue(Request, kw_only=True):
    wish, buys = "a clue", "clue"


class ForFlashback(Request, kw_only=True):
    wish, buys = "a flashback", "flashback"
    flashback: Flashback


class ForChip(Request, kw_only=True):
    limit: str
    throw: int | None
    """The roll that failed. None is failing on purpose."""

    @property
    def wish(self) -> str:  # type: ignore[override]
        return f"a chip, for {'failing on purpose' if self.throw is None else 'a failed roll'}"


class ForScar(Request, kw_only=True):
    wish = "a scar"
    scar: str
    wounds: int


AnyRequest = ForClue | ForFlashback | ForChip | ForScar
Kind = TypeVar("Kind", bound=AnyRequest)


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

    @property
    def traitors(self) -> list[Seat]:
        return [seat for seat, side in self.sides.items() if side == "tails"]


class Adversary(Struct):
    name: str
    rank: int | None = None
    stats: dict[str, int] = {}
    wounds: int = 0
    powers: list[str] = []
    resembles: str = ""


class MinionState(CampaignState[Minion], kw_only=True):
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

    @property
    def this_turn(self) -> int:
        """0 while the GM is not running turns."""
        return 0 if self.first_turn is None else self.turn

    def has_asked(self, seat: Seat, kind: type) -> bool:
        return any(it.seat == seat and isinstance(it, kind) for it in self.requests)

    def to_rework(self, seat: Seat, kind: type[Kind]) -> Kind | None:
        kept = self.handed_back.get(seat)
        return next((it for it in kept.requests if isinstance(it, kind)), None) if kept else None

    def latest_throw(self, seat: Seat) -> int | None:
        minion = self.characters.get(seat)
        return minion.throw.number if minion and minion.throw else None

    def spare_points(self, seat: Seat) -> int:
        """Those that are not promised to a request."""
        promised = [it for it in self.requests if it.seat == seat and it.buys]
        return self.characters[seat][POINTS] - len(promised)


Crew = Campaign[MinionState, MinionRules, Minion]
"""The game, as its parts know it."""
