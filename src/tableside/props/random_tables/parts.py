"""Works out which form a file is in, and cuts it into the parts that may be tables."""

import re
from collections import Counter
from collections.abc import Iterable

from tableside.engine.refusal import Malformed
from tableside.props import sheets
from tableside.props.random_tables import foundry, layouts, lines, markdown, markup, numbering
from tableside.props.random_tables.found import Grid, Lines
from tableside.props.random_tables.respelling import BULLET
from tableside.props.random_tables.rolls import from_a_date
from tableside.props.random_tables.table import (
    LONGEST_ROW,
    MOST_ROWS,
    refuse_too_long,
    refuse_too_many,
)
from tableside.props.random_tables.weights import is_a_number

Part = Grid | Lines | foundry.RollTable

MOST_PARTS = 500
MOST_LINES = 5 * MOST_ROWS
_SPARE_ROWS = 1000
"""For headings, in refusing a huge file before it has been read."""
_LONGEST_LINE = 5 * LONGEST_ROW
"""A line may hold several rows."""
# What copying from a chat or a terminal adds: a code fence round it all, and colours.
_FENCED = re.compile(r"\s*```\w*\n((?:(?!```).*\n)*+)```\s*")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ALIGNING = re.compile(r"(?<=[^\s.]) {2,}+(?=\S)")
_RULED = re.compile(r"^ *+[+|][ :]*+[-=][-=:+| ]*+(?:\n|\Z)", re.MULTILINE)
_SURELY_A_ROW = re.compile(r"^(?:\||[-*+] |\d+[.)]?[ \t])(?![-:| ]*$)", re.MULTILINE)


def parts_of(data: bytes, ending: str) -> list[Part]:
    if sheets.is_workbook(data):
        book = sheets.from_workbook(data, MOST_ROWS + _SPARE_ROWS)
        return _split(_grid(sheet, [], named=len(book) > 1) for sheet in book)
    text = _COLOUR.sub("", sheets.decoded(data))
    text = fenced[1] if (fenced := _FENCED.fullmatch(text)) else text
    if foundry.SIGNS.match(text) or ending == "json":
        tables = foundry.tables_in(text)
        _refuse_too_many_parts(len(tables))
        return [*tables]

    if ending in ("csv", "tsv"):
        _refuse_too_large(text)
        return _split([_by_separator(text, [], is_a_sheet=True) or Lines([])])
    text = markup.laid_out(text)
    _refuse_too_large(text)
    if ending in ("md", "markdown") or markdown.SIGNS.search(text):
        return _split(
            _in_columns(p) if isinstance(p, Lines) else p for p in markdown.parts_of(text)
        )
    return _split([_in_columns(Lines([markup.plain(line) for line in text.split("\n")]))])


def _refuse_too_large(text: str) -> None:
    refuse_too_many(len(_SURELY_A_ROW.findall(text)) - _SPARE_ROWS)
    if text.count("\n") > MOST_LINES:
        raise Malformed(f"A table can have at most {MOST_ROWS:,} rows, on {MOST_LINES:,} lines.")
    _refuse_too_many_parts((text.count("\n# ") + text.count("\n## ")) // 4)
    refuse_too_long(text.split("\n"), _LONGEST_LINE)


def _refuse_too_many_parts(count: int) -> None:
    if count > MOST_PARTS:
        raise Malformed(f"A file can hold at most {MOST_PARTS} tables and passages.")


def _split(parts: Iterable[Grid | Lines]) -> list[Part]:
    found: list[Part] = []
    for part in parts:
        for each in layouts.split(part) if isinstance(part, Grid) else [part]:
            for piece in lines.split(each) if isinstance(each, Lines) else [each]:
                piece.warnings, piece.sheet = part.warnings, part.sheet
                found.append(piece)
        _refuse_too_many_parts(len(found))
    return found


def _grid(sheet: sheets.Worksheet, above: list[str], *, named: bool = False) -> Grid:
    refuse_too_long([cell for row in sheet.rows for cell in row], _LONGEST_LINE)
    rows = [[markup.plain(cell).strip() for cell in row] for row in sheet.rows]
    return Grid(rows, above=above, warnings=sheet.warnings, sheet=sheet.name if named else "")


def _in_columns(part: Lines) -> Grid | Lines:
    return _by_separator("\n".join(part.lines), part.above, is_a_sheet=False) or part


def _by_separator(text: str, above: list[str], *, is_a_sheet: bool) -> Grid | None:
    """Unless the file's name says that it has columns, only where its lines bear that out."""
    text = _RULED.sub("", text)
    sample = [line.strip(" ") for line in text.split("\n", 200)[:200] if line.strip()]
    if not is_a_sheet and _is_aligned(sample):
        text, sample = _ALIGNING.sub("\t", text), [_ALIGNING.sub("\t", line) for line in sample]
    separator = sheets.separator_of(text)
    if separator in (",", ";") and _has_numbered_lines(sample, separator):
        separator = None
    if is_a_sheet or (separator and _has_columns(sample, separator)):
        return _grid(sheets.from_text(text, separator, MOST_ROWS + _SPARE_ROWS), above)
    return None


def _is_aligned(sample: list[str]) -> bool:
    """Whether three or more columns are set out with spaces."""
    gaps = {len(_ALIGNING.findall(line)) for line in sample[len(sample) > 2 :]}
    return len(sample) > 1 and len(gaps) == 1 and min(gaps) > 1


def _has_numbered_lines(sample: list[str], separator: str) -> bool:
    """Then, as in `1, 2 Rain` and `3. Fog, thick`, a comma is no separator."""
    # The first cell of `01. Apr;Rain` is a range that has been made a date of.
    undated = [line for line in sample if not from_a_date(line.split(separator)[0])]
    found = numbering.row_starts(numbering.numbered(undated)).values()
    starts = [start for start in found if start.mark != separator and start.text.strip(separator)]
    return 2 * len(starts) > len(sample) or sum(bool(start.mark) for start in starts) > 1


def _has_columns(sample: list[str], separator: str) -> bool:
    rows = [[cell.strip('" ') for cell in line.strip("|").split(separator)] for line in sample]
    first = next((n for n, row in enumerate(rows) if row[1:]), 0)
    rows = rows[first:]
    if separator in "\t|":
        # After a number and a tab, a row may wrap. After a bullet and a tab, it is a list.
        width, count = Counter(map(len, rows)).most_common(1)[0]
        is_even = all(row[1:] for row in rows) or (width > 2 and 2 * count > len(rows))
        return is_even and len(rows) > 1 and not BULLET.match(f"{rows[-1][0]} ")
    if any(re.match(r"\d+,0\d\d\b", line) for line in sample) and separator == ",":
        return False  # As in 1,000 gold.
    rows = [row for row in rows if any(row)]
    numbered = [len(row) > 1 and any(map(is_a_number, (*row[:2], row[-1]))) for row in rows]
    if True not in numbered[: layouts.HEADING_ROWS] or len(rows) < 2:
        return False
    below = numbered[numbered.index(True) :] if sum(numbered) > 1 else numbered
    return sum(below) > 0.6 * len(below)
