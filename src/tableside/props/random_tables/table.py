"""A random table as it is kept and rolled on, and its limits."""

import re

from msgspec import Struct

from tableside.engine import Chance, Refusal
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.props import dice

MOST_ROWS = 20_000
LONGEST_ROW = 10_000
LONGEST_TITLE = 100
MOST_CHARACTERS = 5 * 2**20
_TRIES = 1000


class Row(Struct, frozen=True):
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}–{self.high}"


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
        thrown = dice.read(die_to_throw(self.die, min(row.low for row in self.rows)))
        for _ in range(_TRIES):
            number = dice.roll(thrown, chance).total
            if (text := self.at(number)) is not None:
                # A table that was kept before there was a limit may have a row of any length.
                return number, text if len(text) <= LONGEST_ROW else f"{text[:LONGEST_ROW]}…"
        raise Refusal(f"{self.die} hardly ever lands on a row of {self.title}.")


def die_to_throw(die: str, lowest: int) -> str:
    """A d666 is three d6. Over rows that start below 111 it is a d667, whose 667 is in a gap."""
    sixes = re.match(r"d(6{3,4})\b", die)
    is_plain = sixes and lowest < int("1" * len(sixes[1]))
    return f"d{int(sixes[1]) + 1}{die[sixes.end() :]}" if sixes and is_plain else die


def refuse_too_many(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Malformed(f"A table can have at most {MOST_ROWS:,} rows.")


def refuse_too_long(texts: list[str], longest: int = LONGEST_ROW) -> None:
    if too_long := next((text for text in texts if len(text) > longest), None):
        raise Malformed(
            f"A row can have at most {LONGEST_ROW:,} characters, "
            f"and {quoted(too_long)} has {len(too_long):,}."
        )
    if sum(map(len, texts)) > MOST_CHARACTERS:
        raise Malformed("A table's rows can come to at most 5 MB.")
