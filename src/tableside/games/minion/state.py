"""What a Witless Minion campaign remembers, and its house rules."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Struct, structs

from tableside.engine import HouseRule, Number, Roll, Seat, Secret, Text, owner
from tableside.games.minion.wishes import AnyRequest, Flashback, Use
from tableside.props.adversaries import Adversary
from tableside.props.campaign import Campaign, Character, gm_only, list_field
from tableside.props.requests import StateWithRequests
from tableside.props.scenes import Backdrop
from tableside.props.stats import FIELD as STATS

POINTS = "drama points"
XP = "XP"
OWED = "XP owed"
WOUNDS = "wounds"
STACK = "stack"
POT = "pot"

Side = Literal["heads", "tails"]
LIKENESS = Text("Which well-known hero or villain are they like?", 100, erasable=True)


def _named(stat: str, kind: str) -> str:
    """`Wits`, `Brawn for damage` or `action`."""
    return f"{stat} for {kind}" if stat and kind != "action" else stat or kind


def in_brackets(purpose: str) -> str:
    return f" ({purpose})" if purpose else ""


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
    stat: str = ""
    purpose: str = ""
    against: int | None = None
    """The GM's number, if they called for the roll."""

    @property
    def of(self) -> str:
        return _named(self.stat, self.kind) + in_brackets(self.purpose)

    @property
    def named(self) -> str:
        return _named(self.stat, self.kind)

    def changed_by(self, line: int) -> None:
        self.before, self.line = structs.replace(self, dice=self.dice[:]), line


class Call(Struct):
    """A roll that the GM has asked for."""

    stat: str
    kind: str
    purpose: str
    against: int | None

    def __str__(self) -> str:
        against = "" if self.against is None else f", against {self.against}"
        return _named(self.stat, self.kind) + against + in_brackets(self.purpose)


class LastPool(Struct):
    dice: int
    kind: str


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
    pools: dict[str, LastPool] = {}
    """By stat."""
    wants_more_dice: bool = False
    """Their player means to spend a point on the next roll."""


class Flip(Struct):
    seat: Seat
    chosen: bool = False
    side: Annotated[Side | None, Secret(owner)] = None


class Reveal(Struct):
    sides: dict[Seat, Side]
    pot: int
    after: tuple[int, str] | None = None
    """How play stood then, as `progress` has it."""

    @property
    def traitors(self) -> list[Seat]:
        return [seat for seat, side in self.sides.items() if side == "tails"]


class Rogue(Adversary):
    """The GM sketches an adversary: rank, stats, wounds, powers, and whom they resemble (M20)."""

    rank: Annotated[int | None, Number("Rank", 1, 20)] = None
    stats: Annotated[dict[str, int], STATS] = {}
    powers: Annotated[list[str], list_field("Three to five powers")] = []
    resembles: Annotated[str, LIKENESS] = ""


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
    to_go: list[Seat] = []
    """Those who have yet to act in this turn. The first is up."""
    calls: dict[Seat, Call] = {}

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
    named_adversaries: list[str] = []
    scenes: Annotated[list[Backdrop], Secret(gm_only)] = []
    on_stage: Backdrop | None = None
    adversary_rolls: Annotated[dict[str, str], Secret(gm_only)] = {}
    """The latest of each, in words."""
    advice_heard: Annotated[list[str], Secret(gm_only)] = []

    @property
    def this_turn(self) -> int:
        """0 while the GM is not running turns."""
        return 0 if self.first_turn is None else self.turn

    @property
    def progress(self) -> tuple[int, str]:
        """It changes with each roll and each scene."""
        return self.throws, self.on_stage.title if self.on_stage else ""

    @property
    def coins_on_show(self) -> Reveal | None:
        """They make way when play moves on."""
        return self.reveal if self.reveal and self.reveal.after in (None, self.progress) else None

    def latest_throw(self, seat: Seat) -> int | None:
        minion = self.characters.get(seat)
        return minion.throw.number if minion and minion.throw else None


HowOften = Literal["unlimited", "once-per-session"]
Reading = Literal["sum", "highest", "successes"]

DILEMMA = {False: "Not played", True: "Played: a pot of chips, to share or to steal"}
SCARS = {False: "Wounds are wounds", True: "A scar or injury can soak up a big hit"}
FLASHBACKS = {"unlimited": "As many as you can pay for", "once-per-session": "One each an evening"}
READINGS = {"sum": "Add the dice up", "highest": "Take the highest", "successes": "Count successes"}
SIDES = range(2, 101)
_rule = partial(HouseRule, mid_game=True)


class MinionRules(Struct, frozen=True):
    dilemma: Annotated[bool, _rule("The Prisoner’s Dilemma", DILEMMA, leads=True)] = False
    scars: Annotated[bool, _rule("Scars", SCARS, leads=True)] = False
    flashbacks: Annotated[HowOften, _rule("Flashbacks", FLASHBACKS)] = "unlimited"
    die: Annotated[int, _rule("The die", SIDES, unit="d{}")] = 6
    reading: Annotated[Reading, _rule("Reading a pool", READINGS)] = "sum"
    success_on: Annotated[int, _rule("A success, if you count them", SIDES, unit="{} or more")] = 4


Crew = Campaign[MinionState, MinionRules, Minion]
"""The game, as its parts know it."""
