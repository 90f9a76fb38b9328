"""Rows as a CSV file in which no text can run as a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from tableside.engine import Refusal
from tableside.engine.events import Line
from tableside.engine.text import quoted

# Where the comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])""")
LEDGER_COLUMNS = ("line", "when", "character", "who", "account", "change", "balance", "reason")


def as_text(cell: object) -> object:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows([as_text(cell) for cell in row] for row in rows)
    # Without the mark, Excel reads UTF-8 as its local code page.
    return "\ufeff" + file.getvalue()


@contextmanager
def csv_file(path: str | PathLike[str]) -> Iterator[Callable[[Iterable[Sequence[object]]], None]]:
    """Gives a function that adds rows to the file."""
    try:
        with Path(path).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            yield lambda rows: writer.writerows(map(as_text, row) for row in rows)
    except OSError as error:
        raise Refusal(f"Cannot write {quoted(Path(path).name)}: {error.strerror}.") from None


def ledger_csv(lines: Iterable[Line]) -> str:
    rows = (
        (n.number, n.when, n.character, n.who, n.account, n.change, n.balance, n.reason)
        for n in lines
    )
    return as_csv([LEDGER_COLUMNS, *rows])
