"""A sheet's cells, as they are stored: tidied, bounded, and in the places where they were."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import PurePath
from typing import Literal
from unicodedata import normalize

import msgspec
from msgspec import Struct

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.props import sheets

SUFFIXES = (".csv", ".tsv", ".xlsx")
LARGEST_FILE = 5 * 2**20
MOST_ROWS, MOST_LINES, MOST_COLUMNS = 5_000, 50_000, 60
LONGEST_CELL, MOST_TEXT = 10_000, 2_000_000
MOST_MARKS, MARKS = 100_000, "\n[*_`~>"
"""Each costs far more to draw than a letter does."""
KINDS = ("option", "extension", "counter", "end")
WHOLE = r"[0-9]{1,7}(?:[.,]0+)?"
_KIND = rf"(?:{'|'.join(KINDS)}|{WHOLE})"
_STARTS_A_ROW = re.compile(rf'^[\t ,;|]*+"? *+{_KIND} *+"? *+([\t,;|])', re.I | re.MULTILINE)
# What keeps a spreadsheet from taking a cell for a formula, as in our own downloads.
_GUARD = re.compile(r"""(^|[;\t\n])'(?=[\s"]*[-=+@－＝＋＠])""")


class Cells(Struct, frozen=True):
    """A change to how these are read must leave every stored game as it plays today."""

    name: str
    """The title, unless the sheet gives one."""
    format: str
    """Empty leaves it to the sheet."""
    rows: list[list[str]]
    left_out: list[str] = []
    """What the file had besides."""
    version: Literal[1] = 1

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def decoded(text: str) -> "Cells":
        try:
            return msgspec.json.decode(text, type=Cells)
        except msgspec.DecodeError:
            raise Malformed("That sheet is damaged, or is from a newer Tableside.") from None


def is_a_kind(cell: str) -> bool:
    """Whether column A can say this."""
    return bool(re.fullmatch(_KIND, cell, re.IGNORECASE))


def letter(column: int) -> str:
    """Counted from 0."""
    return (letter(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


def cells_in(data: bytes, file_name: str = "", format: str = "") -> Cells:
    if len(data) > LARGEST_FILE:
        raise Malformed(f"A sheet can be at most {LARGEST_FILE // 2**20} MB.")
    if sheets.is_workbook(data):
        sheet, left_out = _of_a_workbook(data)
    else:
        text = sheets.decoded(data)
        if text.count("\n") > MOST_LINES:
            raise Malformed(
                f"A sheet can have at most {MOST_ROWS:,} rows, on {MOST_LINES:,} lines."
            )
        sheet, left_out = sheets.from_text(text, _separator_of(text), MOST_ROWS), []
    refuse_too_large(sheet.rows)
    rows = [[tidy(_GUARD.sub(r"\1", it), paragraphs=True) for it in row] for row in sheet.rows]
    for row in rows:
        # Some keyboards type wide digits and letters.
        row[:1] = [plain if is_a_kind(plain := normalize("NFKC", it)) else it for it in row[:1]]
    while rows and not any(rows[-1]):
        rows.pop()
    name = tidy(re.sub(r"[-_]+", " ", PurePath(file_name).stem))[:80]
    return Cells(
        name[:1].upper() + name[1:], format, list(map(_without_a_password, rows)), left_out
    )


def _separator_of(text: str) -> str | None:
    """It is whatever follows column A. Effects and choices are full of the others."""
    found = Counter(_STARTS_A_ROW.findall(text[:200_000]))
    return found.most_common(1)[0][0] if found else sheets.separator_of(text)


def _of_a_workbook(data: bytes) -> tuple[sheets.Worksheet, list[str]]:
    """The first tab that looks like a game."""
    tabs = [tab for tab in sheets.from_workbook(data, MOST_ROWS) if any(tab.rows)]
    games = (tab for tab in tabs if any(row and is_a_kind(row[0]) for row in tab.rows))
    with suppress(IndexError):
        sheet = next(games, tabs[0])
        others = [
            f"The tab {quoted(tab.name)}. Only {quoted(sheet.name)} is read."
            for tab in tabs[:20]
            if tab is not sheet
        ]
        return sheet, [*sheet.warnings, *others]
    raise Malformed("That workbook is empty.")


def _without_a_password(row: list[str]) -> list[str]:
    return row[:2] if [it.lower() for it in row[:2]] == ["option", "password"] else row


def refuse_too_large(rows: list[list[str]]) -> None:
    if len(rows) > MOST_LINES or sum(map(any, rows)) > MOST_ROWS:
        raise Malformed(f"A sheet can have at most {MOST_ROWS:,} rows.")
    if sum(len(cell) for row in rows for cell in row) > MOST_TEXT:
        raise Malformed(f"A sheet can have at most {MOST_TEXT:,} characters in all.")
    if sum(map("".join(map("".join, rows)).count, MARKS)) > MOST_MARKS:
        raise Malformed(f"A sheet can have at most {MOST_MARKS:,} line breaks and Markdown signs.")
    for number, row in enumerate(rows, 1):
        if len(row) > MOST_COLUMNS:
            raise Malformed(f"Row {number}: a sheet can have at most {MOST_COLUMNS} columns.")
        for column, cell in enumerate(row):
            if len(cell) > LONGEST_CELL:
                raise Malformed(
                    f"Row {number}, column {letter(column)}: that cell has {len(cell):,} "
                    f"characters, and the most is {LONGEST_CELL:,}. Shorten it."
                )
