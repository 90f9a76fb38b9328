"""What a sheet says, once it has been read. It is only data."""

import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import Literal, NamedTuple

from tableside.props.dice import Expression

FORMATS = {
    "shuffled": "Shuffled decks",
    "slot-machine": "Slot machine",
    "phases": "Phases",
    "secrets": "Secret roles",
}
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
DeckKind = Literal["instructions", "shuffled", "wheels", "phases", "in order", "last"]
LARGEST_COUNT = 1_000_000
"""A counter stops there, either way."""


def signed(amount: object) -> str:
    """`+2`, `−1d4`."""
    text = str(amount).replace(" ", "").replace("-", "−")
    return text if text.startswith("−") else f"+{text}"


class CounterChange(NamedTuple):
    counter: str
    amount: int | Expression

    def __str__(self) -> str:
        amount = self.amount
        return f"{self.counter} {signed(amount if isinstance(amount, int) else amount.term)}"


Effect = tuple[CounterChange, ...]


def in_words(effect: Effect) -> str:
    return ", ".join(map(str, effect))


class Option(NamedTuple):
    """One of a card's choices."""

    label: str
    effect: Effect


@dataclass(frozen=True, eq=False)
class Slip:
    """A card, or on a wheel, one part of a card."""

    cell: str
    """Where it stands in the sheet, as in `C7`."""
    heading: str
    text: str
    back: str = ""
    effect: Effect = ()
    options: tuple[Option, ...] = ()
    secrets: Mapping[str, str] = field(default_factory=dict)
    """By role."""

    @property
    def row(self) -> str:
        return self.cell.lstrip(ascii_uppercase)

    @cached_property
    def by_code(self) -> dict[str, Option]:
        """Its choices, as a client calls them: `C7a`, `C7b`."""
        return {self.cell + "abcdefgh"[n]: option for n, option in enumerate(self.options)}


@dataclass(frozen=True)
class SheetDeck:
    """One stretch of the game. Wheels and phases have a pile each, and the rest have one."""

    kind: DeckKind
    title: str
    piles: list[list[Slip]]
    draws: int

    def due(self, drawn: int) -> range:
        """The piles that the next card comes from."""
        if self.kind == "phases":
            return range(drawn % len(self.piles), drawn % len(self.piles) + 1)
        return range(len(self.piles))

    @property
    def is_shuffled(self) -> bool:
        return self.kind in ("shuffled", "wheels", "phases")

    @property
    def refills(self) -> bool:
        return self.kind in ("wheels", "phases")


class Clause(NamedTuple):
    counter: str
    sign: str
    other: int | str
    """A number, or another counter."""

    def holds(self, counters: Mapping[str, int]) -> bool:
        other = counters[self.other] if isinstance(self.other, str) else self.other
        return bool(COMPARISONS[self.sign](counters[self.counter], other))

    def __str__(self) -> str:
        words = {
            "<=": "is {} or less",
            ">=": "is {} or more",
            "!=": "is not {}",
            "<": "is below {}",
            ">": "is above {}",
            "=": "is {}",
        }
        return f"{self.counter} {words[self.sign].format(self.other)}"


@dataclass(frozen=True)
class EndRow:
    clauses: tuple[Clause, ...]
    text: str
    is_bad: bool | None
    """None where the sheet does not say."""
    at_the_end: bool = False
    """It is tried when the cards run out, and not after each change."""

    def holds(self, counters: Mapping[str, int]) -> bool:
        return all(clause.holds(counters) for clause in self.clauses)

    @property
    def condition(self) -> str:
        clauses = " and ".join(map(str, self.clauses))
        if self.at_the_end:
            return f"After the last card, {clauses}" if clauses else "After the last card"
        return clauses

    @property
    def cause(self) -> str:
        """What players are told. That the cards have run out, they can see."""
        return "" if self.at_the_end else self.condition


@dataclass
class Playbook:
    format: str
    title: str
    byline: str = ""
    blurb: str = ""
    licence: str = ""
    last_label: str = ""
    at_hand: str = ""
    list_title: str = "The list"
    items: list[str] | None = None
    """None where the game has no list."""
    counters: dict[str, int] = field(default_factory=dict)
    """What each starts at."""
    nudged: list[str] = field(default_factory=list)
    """The counters that anyone can change by hand."""
    ends: list[EndRow] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    decks: list[SheetDeck] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What was read, but may not be what was meant."""

    def every_slip(self) -> Iterator[Slip]:
        return (slip for deck in self.decks for pile in deck.piles for slip in pile)

    @cached_property
    def slips(self) -> dict[str, Slip]:
        return {slip.cell: slip for slip in self.every_slip()}

    @cached_property
    def length(self) -> int:
        """In cards, instructions aside, if no `end` row cuts it short."""
        return sum(deck.draws for deck in self.decks if deck.kind != "instructions")

    @property
    def has_choices(self) -> bool:
        return any(slip.options for slip in self.every_slip())

    @property
    def has_dice(self) -> bool:
        return any(
            not isinstance(change.amount, int)
            for slip in self.every_slip()
            for effect in (slip.effect, *(option.effect for option in slip.options))
            for change in effect
        )

    @cached_property
    def judges_endings(self) -> bool:
        return any(end.is_bad is not None for end in self.ends)

    def ending_for(self, counters: Mapping[str, int], *, at_the_end: bool = False) -> int:
        """The first that holds, counted from 1, or 0."""
        for number, end in enumerate(self.ends, 1):
            if end.at_the_end == at_the_end and end.holds(counters):
                return number
        return 0

    def is_bad(self, ending: int) -> bool:
        """Counted from 1, with 0 for running out of cards.

        One that is not marked is good, unless only good ones are marked.
        """
        marked = self.ends[ending - 1].is_bad if ending else None
        if marked is None:
            return self.judges_endings and not any(end.is_bad for end in self.ends)
        return marked
