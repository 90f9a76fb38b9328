"""What both editions remember, and the house rules that they share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeAlias, TypeVar

from msgspec import Struct, field

from tableside.engine import Deck, HouseRule, Seat, Secret, owner_until_the_end
from tableside.props.card_sums import Division
from tableside.props.cards import CardCode
from tableside.props.word_tables import WordTables

if TYPE_CHECKING:
    from tableside.games.brofessionals.flat import Flatshare

AnyFlat: TypeAlias = "Flatshare[Any, Any, Any]"
TABLES = WordTables(Path(__file__).parent / "tables")
"""The random tables of C12, the narrator's lines, and each edition's rules in short."""


class Bro(Struct):
    seat: Seat
    background: str = ""
    vices: list[str] = field(default_factory=lambda: ["", "", ""])
    hand: Annotated[list[CardCode], Secret(owner_until_the_end, counted=True)] = []  # C2, C4
    money: int = 0
    has_worked: bool = False
    idea: str = ""  # See words.notebook.
    is_written: bool = False
    """Someone typed part of the character, which a roll would erase."""


class Target(Struct):
    card: CardCode
    value: int
    made_by: str = ""
    """The sum that matched it."""


class Work(Struct, kw_only=True):
    targets: list[Target] = []
    spent: list[CardCode] = []
    escaped: list[Seat] = []
    """Who was at work on it, and got out."""
    scheme: str = ""  # See words.notebook.

    @property
    def unmatched(self) -> list[Target]:
        return [target for target in self.targets if not target.made_by]

    def target(self, card: CardCode) -> Target:
        return next(target for target in self.targets if target.card == card)

    def cards(self) -> list[CardCode]:
        """All that it has on the table."""
        return [target.card for target in self.targets] + self.spent


B = TypeVar("B", bound=Bro)
W = TypeVar("W", bound=Work)


class Household(Struct, Generic[B, W]):
    bros: dict[Seat, B] = {}
    deck: Deck[CardCode] = field(default_factory=Deck)
    work: W | None = None
    works: int = 0
    landlord: Seat | None = None
    built_in: bool = True
    """The built-in Landlord is running things: there is no other, or they have stepped out."""
    authority: str = ""
    lines_used: dict[str, list[int]] = {}  # See words.notebook.


DIVISIONS = {
    "exact": "Only when it leaves no remainder",
    "fractions": "Fractions are fine along the way",
    "round-down": "Remainders are dropped, so 7 ÷ 2 is 3",
    "none": "No division at all",
}
HINTS = {False: "We find our own sums", True: "The table points out a match in your hand"}
JOKERS = {1: "One Joker", 2: "Two Jokers", 0: "No Joker"}
REFILL = {False: "Hands are not refilled", True: "Draw back up after a Work that was ever yours"}


class CardRules(Struct, frozen=True):
    division: Annotated[Division, HouseRule("Division", DIVISIONS)] = "exact"
    hints: Annotated[bool, HouseRule("Hints", HINTS, mid_game=True)] = False
    jokers: Annotated[int, HouseRule("Jokers", JOKERS)] = 1
    refill: Annotated[bool, HouseRule("Hands", REFILL)] = False
    hand_size: Annotated[int, HouseRule("A full hand", range(1, 7), unit="card", folded=True)] = 3
