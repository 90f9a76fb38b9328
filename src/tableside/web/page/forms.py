"""An offer as a form: plain data, already in words, so that two can be compared."""

from typing import Any, ClassVar

from msgspec import Struct

from tableside.engine import Board, CardFace, Cards, Seat
from tableside.engine.moves import Kind


class Control(Struct, frozen=True, tag=True, array_like=True):
    kind: ClassVar[str]
    label: str


class Writing(Control, frozen=True):
    kind = "text"
    paragraphs: bool
    example: str
    current: str
    erasable: bool
    ideas: list[str]


class Box(Control, frozen=True):
    """For a field of an author's own kind."""

    kind = "box"
    least: int
    current: Any


class Counting(Control, frozen=True):
    kind = "number"
    least: int
    most: int
    current: int | None
    usual: int | None

    @property
    def likely(self) -> range:
        return range(self.least, min(self.most, self.usual or self.most) + 1)

    @property
    def has_a_box(self) -> bool:
        """Beside its buttons, for the numbers above the usual."""
        return self.most > (self.usual or self.most)


class RealDie(Control, frozen=True):
    kind = "face"
    sides: int


class Choosing(Control, frozen=True):
    kind = "one_of"
    choices: list[Any]
    words: list[str]
    current: Any
    sticks: bool

    @property
    def worded(self) -> list[tuple[Any, str]]:
        return list(zip(self.choices, self.words, strict=True))


class Picked(Control, frozen=True):
    """The cards that are picked on the table."""

    kind = "some_of"
    least: int
    most: int


class Spread(Control, frozen=True):
    """Things to pick from, laid out in the form itself."""

    kind = "spread"
    faces: list[CardFace]
    allowed: list[str]
    """The codes that can be picked. The rest of a hand is there to be seen."""
    as_cards: bool
    hand: Cards | None
    some: Picked | None
    """With this, several can be picked."""
    current: str | None = None
    can_be_blank: bool = False


class Squares(Control, frozen=True):
    """A move's one choice is a square, so the board's squares are its buttons."""

    kind = "squares"
    board: Board
    allowed: list[int]
    """Counted from 0, row by row."""


class Cases(Control, frozen=True):
    """A control for each earlier choice."""

    kind = "narrowed"
    by: str
    cases: dict[str, Control | None]


class Several(Control, frozen=True):
    kind = "group"
    fields: dict[str, Control]
    required: list[str]


class Form(Struct, frozen=True, array_like=True):
    move: str
    prompt: str
    kind: Kind
    label: str
    fields: dict[str, Control]
    required: list[str]
    hint: str
    group: str
    likely: bool
    confirm: str
    for_seat: Seat | None

    @property
    def takes_cards(self) -> bool:
        return any(isinstance(it, Picked) for it in self.fields.values())

    @property
    def taken_up(self) -> list[Cards | Board]:
        """The widgets that it draws, as things to tap."""
        hands = [it.hand for it in self.fields.values() if isinstance(it, Spread) and it.hand]
        return [*hands, *(it.board for it in self.fields.values() if isinstance(it, Squares))]
