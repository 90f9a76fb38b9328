"""What the steps of reading hand on: the parts of a file, and a table before it is mended."""

from dataclasses import dataclass, field

from tableside.engine import listed
from tableside.props.sheets import Rows

Span = tuple[int, int]
Rolls = tuple[Span, ...]
"""The numbers of one row: `1, 4-5` is two spans."""

_NAMED = 8
"""How many faults of one kind a warning names."""


@dataclass(kw_only=True)
class _Part:
    above: list[str] = field(default_factory=list)
    """Its headings."""
    warnings: list[str] = field(default_factory=list)
    sheet: str = ""
    """Its name, in a workbook that has several."""


@dataclass
class Lines(_Part):
    """A part of a file that has no columns."""

    lines: list[str]
    from_a_sheet: bool = False
    is_indented: bool = False
    """Whether every line but the first was."""


@dataclass
class Grid(_Part):
    """A part of a file that has columns."""

    rows: Rows
    has_header: bool = False
    """Whether the format itself says that the first row is one."""


@dataclass
class FoundRow:
    rolls: Rolls
    text: str


@dataclass
class Instruction:
    """What a heading says about how to roll."""

    die: str
    """As near as our notation comes. It may be empty."""
    not_followed: str = ""
    """Its words that `die` leaves out, such as `+ level`."""


@dataclass
class Found:
    title: str = ""
    die: str = ""
    entries: list[FoundRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    instructions: list[Instruction] = field(default_factory=list)

    def warn(self, words: str, things: list[str]) -> None:
        """Names the things in place of the {}, unless there are none."""
        if things:
            self.warnings.append(words.replace("{}", some(things)))

    @property
    def is_numbered(self) -> bool:
        return bool(self.entries and self.entries[0].rolls)


def some(things: list[str]) -> str:
    more = [f"{len(things) - _NAMED:,} more"] if len(things) > _NAMED else []
    return listed(things[:_NAMED] + more)


def joined(pieces: list[str]) -> str:
    return " — ".join(filter(None, pieces))
