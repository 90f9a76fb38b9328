"""What a Witless Minion campaign remembers."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct, structs

from tableside.engine import Number, Roll, Seat, Secret, Text, owner
from tableside.games.minion.house_rules import MinionRules
from tableside.props import stats
from tableside.props.adversaries import Adversary
from tableside.props.campaign import Campaign, Character, gm_only, list_field
from tableside.props.requests import Request, StateWithRequests

POINTS = "drama points"
XP = "XP"
OWED = "XP owed"
WOUNDS = "wounds"
STACK = "stack"
POT = "pot"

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


class Flashback(Struct):
    method: str
    end: str
    gadget: str
    evening: int
    character: int | None = None
    """Whose gadget it is. None was stored before that was kept."""

    def __str__(self) -> str:
        return f"{self.method} — {self.end}"


class Wish(Request, kw_only=True):
    """One that `buys` sets aside a point and a purchase (M5). A refusal costs neither (M9)."""

    buys: ClassVar[Use | None] = None
    turn: int = 0

    def made(self, game: "Crew") -> None:
        self.turn = game.state.this_turn
        if self.buys:
            game.characters[self.seat].bought[self.buys] = self.turn

    def dropped(self, game: "Crew") -> None:
        if self.buys and game.characters[self.seat].bought.get(self.buys) == self.turn:
            del game.characters[self.seat].bought[self.buys]

    def stands(self, game: "Crew") -> bool:
        """A correction may have taken the point."""
        return not self.buys or game.state.spare_points(self.seat) >= 0


class ForClue(Wish, kw_only=True):
    wish, buys = "a clue", "clue"


class ForFlashback(Wish, kw_only=True):
    wish, buys = "a flashback", "flashback"
    flashback: Flashback


class ForChip(Wish, kw_only=True):
    limit: str
    throw: int | None
    """The roll that failed. None is failing on purpose."""

    @property
    def wish(self) -> str:  # type: ignore[override]
        return f"a chip, for {'failing on purpose' if self.throw is None else 'a failed roll'}"


class ForScar(Wish, kw_only=True):
    wish = "a scar"
    scar: str
    wounds: int


AnyRequest = ForClue | ForFlashback | ForChip | ForScar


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


class Rogue(Adversary):
    """The GM sketches an adversary: rank, stats, wounds, powers, and whom they resemble (M20)."""

    entries = {
        "name": Adversary.entries["name"],
        "rank": Number("Rank", 1, 20),
        "stats": stats.FIELD,
        "wounds": Adversary.entries["wounds"],
        "powers": list_field("Three to five powers"),
        "resembles": Text("Which well-known hero or villain are they like?", 100, erasable=True),
    }
    rank: int | None = None
    stats: dict[str, int] = {}
    powers: list[str] = []
    resembles: str = ""


class MinionState(StateWithRequests[Minion, AnyRequest], kw_only=True):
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
    adversaries: list[Rogue] = []
    hidden_adversaries: Annotated[list[Rogue], Secret(gm_only)] = []

    @property
    def this_turn(self) -> int:
        """0 while the GM is not running turns."""
        return 0 if self.first_turn is None else self.turn

    def latest_throw(self, seat: Seat) -> int | None:
        minion = self.characters.get(seat)
        return minion.throw.number if minion and minion.throw else None

    def spare_points(self, seat: Seat) -> int:
        """Those that are not promised to a request."""
        promised = [it for it in self.requests if it.seat == seat and it.buys]
        return self.characters[seat][POINTS] - len(promised)


Crew = Campaign[MinionState, MinionRules, Minion]
"""The game, as its parts know it."""
