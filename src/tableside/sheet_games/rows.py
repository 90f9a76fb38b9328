"""A sheet's rows under their column titles, and what is found wrong in them, by its place."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from tableside.engine.refusal import Malformed
from tableside.engine.text import bare, counted, quoted
from tableside.sheet_games import markup
from tableside.sheet_games.cells import KINDS, WHOLE, is_a_kind, letter

MOST_TOLD = 20
A, B, C, D = range(4)
_RULED = re.compile(r"[-: ]*|```\w*")
"""A row that is empty, or is only what Markdown puts round a table."""
_FOR_THE_DESIGNER = ("note", "notes", "comment", "comments", "remark", "remarks", "todo")


def nearest(word: str, known: Iterable[str]) -> str:
    """` Did you mean “Hope”?`, or nothing."""
    by_case = {it.lower(): it for it in known}
    close = get_close_matches(word[:60].lower(), by_case, 1, 0.7)
    return f" Did you mean {quoted(by_case[close[0]])}?" if close else ""


@dataclass(frozen=True)
class SheetRow:
    number: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def kind(self) -> str:
        return self[A].lower()

    @property
    def deck(self) -> int | None:
        return int(re.split("[.,]", self[A])[0]) if re.fullmatch(WHOLE, self[A]) else None


class SheetRows:
    """Columns are counted from the first that has anything in it."""

    def __init__(self, cells: list[list[str]]) -> None:
        self.left_out: list[str] = []
        self.doubts: list[str] = []
        self._mistakes: dict[tuple[int, int], str] = {}
        filled = [(n, row) for n, row in enumerate(cells, 1) if not _RULED.fullmatch("".join(row))]
        if not filled:
            raise Malformed("That sheet is empty.")
        self._indent = min(next(n for n, it in enumerate(row) if it) for _, row in filled)
        rows = [SheetRow(n, row[self._indent :]) for n, row in filled]
        first = next((n for n, row in enumerate(rows) if is_a_kind(row[A])), None)
        if first is None:
            raise Malformed(
                f"No row is a card. Column {self.letter(A)} must give each card’s deck, as a whole "
                "number, with its heading and its text in the next two. A template shows how."
            )
        # A title or two may stand above the columns' own.
        self.titles = max(
            rows[:first],
            key=lambda row: (bool(row[A]), min(3, sum(map(bool, row.cells)))),
            default=SheetRow(0, []),
        )
        for row in rows:
            if row.number < self.titles.number and row[A]:
                self.leave_out(row, f"{quoted(row[A])} is above the columns’ titles.")
        self.rows = [row for row in rows if row.number > self.titles.number and row[A]]
        self.notes = [row for row in rows if row.number > self.titles.number and not row[A]]
        for row in self.rows:
            if not is_a_kind(row[A]):
                self.fault(row, A, _not_a_kind(row[A]))

    def of_kind(self, kind: str) -> list[SheetRow]:
        return [row for row in self.rows if row.kind == kind]

    def column_titled(self, *titles: str) -> int | None:
        found = (n for n, it in enumerate(self.titles.cells) if n >= D and bare(it) in titles)
        return next(found, None)

    def doubt_a_column(self, column: int, read_as: str) -> None:
        """If it looks like the designer's own notes, which players would be shown."""
        if bare(title := self.titles[column]) in _FOR_THE_DESIGNER:
            self.doubt(self.titles, column, f"{quoted(title)} is read as {read_as}.")

    def letter(self, column: int) -> str:
        return letter(column + self._indent)

    def cell(self, row: SheetRow, column: int) -> str:
        return f"{self.letter(column)}{row.number}"

    def place(self, row: SheetRow, column: int) -> str:
        return f"Row {row.number}, column {self.letter(column)}"

    def text(self, row: SheetRow, column: int) -> str:
        """As Markdown."""
        text, has_pictures = markup.as_markdown(row[column])
        if has_pictures:
            self.left_out.append(f"{self.place(row, column)}: a picture. Cards have only words.")
        return text

    def line(self, row: SheetRow, column: int, longest: int = 200) -> str:
        """As plain words on one line."""
        words = markup.as_a_line(row[column])
        if len(words) > longest:
            self.fault(row, column, f"this can have at most {longest} characters. Shorten it.")
        return words

    def leave_out(self, row: SheetRow, what: str) -> None:
        self.left_out.append(f"Row {row.number}: {what}")

    def doubt(self, row: SheetRow, column: int, what: str) -> None:
        self.doubts.append(f"{self.place(row, column)}: {what}")

    def fault(self, row: SheetRow, column: int, what: str) -> None:
        self._mistakes.setdefault((row.number, column), f"{self.place(row, column)}: {what}")
        if len(self._mistakes) > 5 * MOST_TOLD:
            self.refuse_if_faulty()

    @contextmanager
    def reading(self, row: SheetRow, column: int) -> Iterator[str]:
        """Gives the cell. What is refused meanwhile is put down to it, and reading goes on."""
        try:
            yield row[column]
        except Malformed as mistake:
            self.fault(row, column, str(mistake))

    def refuse_if_faulty(self) -> None:
        if told := [it for _, it in sorted(self._mistakes.items())]:
            more = len(told) - MOST_TOLD
            rest = [f"And at least {counted(more, 'more mistake')}."] if more > 0 else []
            raise Malformed("\n".join([*told[:MOST_TOLD], *rest]))


def _not_a_kind(cell: str) -> str:
    return (
        f"{quoted(cell)} is no kind of row.{nearest(cell, KINDS)} Write a deck’s number (0, 1, 2 "
        "and so on), option, extension, counter or end. For a note, leave this cell empty."
    )
