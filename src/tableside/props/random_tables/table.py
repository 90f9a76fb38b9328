"""A random table, and a table as it was found, before it has been mended."""

from dataclasses import dataclass, field

from msgspec import Struct

from tableside.engine import Chance, Refusal
from tableside.engine.refusal import Malformed
from tableside.props import dice

MOST_ROWS = 20_000
_TRIES = 1000


class Row(Struct, frozen=True):
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class RandomTable(Struct, frozen=True):
    title: str
    die: str
    rows: list[Row]
    warnings: list[str] = []

    def at(self, number: int) -> str | None:
        """The first row that has this number."""
        return next((row.text for row in self.rows if row.low <= number <= row.high), None)

    def roll(self, chance: Chance) -> tuple[int, str]:
        """A number that falls in a gap is rolled again."""
        thrown = dice.read(self.die)
        for _ in range(_TRIES):
            number = dice.roll(thrown, chance).total
            if (text := self.at(number)) is not None:
                return number, text
        raise Refusal(f"{self.die} hardly ever lands on a row of {self.title}.")


Entry = tuple[tuple[int, int] | None, str]
"""Its numbers, if it was written with any, and its text."""


@dataclass
class Found:
    title: str = ""
    die: str = ""
    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, numbers: tuple[int, int] | None, text: str) -> None:
        refuse_too_many(len(self.entries) + 1)
        self.entries.append((numbers, text))


def refuse_too_many(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Malformed(f"A table can have at most {MOST_ROWS:,} rows.")
