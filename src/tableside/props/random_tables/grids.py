"""Tables with columns: Markdown, CSV, TSV and xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from datetime import date
from itertools import islice, pairwise

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.props.random_tables import lines
from tableside.props.random_tables.marks import die_and_title, numbers_in
from tableside.props.random_tables.table import MOST_ROWS, Found, refuse_too_many

Rows = list[list[str]]

LARGEST_UNZIPPED = 50 * 2**20
MOST_COLUMNS = 50
_ROWS_READ = 2 * MOST_ROWS + 100
"""Room for a blank row after each."""
_HEADING_ROWS = 10
_FIRST_SHEET = "xl/worksheets/sheet1.xml"
_FILLED_ROW = re.compile(rb"</(?:v|is)></c>(?:<c [^<]*/>)*</row>")
_HEADERS = re.compile(
    r"results?|entry|entries|text|description|items?|names?|outcomes?|effects?|events?",
    re.IGNORECASE,
)
_WEIGHTS = re.compile(r"weights?|chance|odds|probability|frequency|percent|%", re.IGNORECASE)
_RULE = re.compile(r"\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?|\|\s*:?-+:?\s*")


def markdown_rows(text: str) -> Rows | None:
    written = [line.strip() for line in text.split("\n", _ROWS_READ) if line.strip()]
    rule = next(
        (n for n, line in enumerate(written[:20]) if len(line) < 500 and _RULE.fullmatch(line)),
        None,
    )
    if not rule:
        return None
    rows = [[line] for line in written[: rule - 1]]
    for line in (written[rule - 1], *written[rule + 1 :]):
        cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
        rows.append(
            [re.sub(r"\*\*|__|`|\\(?=\W)", "", cell).replace("<br>", " ") for cell in cells]
        )
    # The row above the rule is a header whatever it says, so it is marked as one.
    rows[rule - 1] = [cell.strip() + ":" for cell in rows[rule - 1] if cell.strip()]
    return rows


def separated_rows(text: str, *, certain: bool) -> Rows | None:
    """Unless the file's name makes it certain, only where numbers have a column to themselves."""
    stated = re.match(r'"?sep=(.)"?\n', text)
    text = text[stated.end() :] if stated else text
    best, best_score = None, (0.0, 0.0)
    for separator in stated[1] if stated else "\t;,|":
        sample = [row for row in _split(text[:20_000], separator, 200) if any(row)]
        widths = Counter(len(row) for row in sample)
        width, count = widths.most_common(1)[0] if sample else (1, 0)
        score = (_numbered_share(sample), count / max(1, len(sample)) * (width > 1))
        if score > best_score:
            best, best_score = separator, score
    numbered_share, even_share = best_score
    has_columns = numbered_share > 0.6 or (certain and even_share > 0.5)
    # With a tab after each number, rows may wrap, and a quotation mark is just that.
    is_prose = best == "\t" and not certain and even_share < 1
    if best and has_columns and not is_prose:
        return _split(text, best, _ROWS_READ)
    return _split(text, "\0", _ROWS_READ) if certain else None


def _numbered_share(rows: Rows) -> float:
    """How many rows have a cell of numbers, not counting a few headings above them."""
    numbered = [
        len(row) > 1 and any(numbers_in(cell.strip(" %")) for cell in row[:2]) for row in rows
    ]
    if True not in numbered[:6]:
        return 0
    first = numbered.index(True)
    return sum(numbered) / (len(numbered) - first if sum(numbered) > 1 else len(numbered))


def _split(text: str, separator: str, most: int) -> Rows:
    try:
        rows = list(
            islice(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), most)
        )
    except csv.Error as error:
        raise Malformed(f"That cannot be read as a spreadsheet: {error}.") from None
    refuse_too_many(len(rows) // 2)
    return rows


def from_workbook(data: bytes) -> Found:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            if sum(part.file_size for part in parts.infolist()) > LARGEST_UNZIPPED:
                raise Malformed("That workbook unpacks to more than 50 MB, which is the limit.")
            # Counting is many times quicker than reading.
            if _FIRST_SHEET in parts.namelist():
                refuse_too_many(len(_FILLED_ROW.findall(parts.read(_FIRST_SHEET))) - _HEADING_ROWS)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                cells = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                filled = islice((row for row in cells if row.count(None) < len(row)), _ROWS_READ)
                if rows := [[_cell(value) for value in row] for row in filled]:
                    break
    except Malformed:
        raise
    except Exception as error:  # openpyxl raises all sorts for a damaged file.
        raise Malformed(
            "That cannot be read as an xlsx workbook. Save it as xlsx or CSV."
        ) from error
    found = from_rows(rows)
    if len(book.worksheets) > 1:
        found.warnings.append(f"Only the sheet {quoted(sheet.title)} was read.")
    return found


def _cell(value: object) -> str:
    if isinstance(value, date):
        # A spreadsheet turns 1-3 into a date. Either way round, the smaller number came first.
        return "{}-{}".format(*sorted((value.day, value.month)))
    return "" if value is None else str(value).removesuffix(".0")


def from_rows(rows: Rows) -> Found:
    rows = [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]
    refuse_too_many(len(rows) - _HEADING_ROWS)
    width = min(MOST_COLUMNS * 4, max(map(len, rows), default=0))
    used = [n for n in range(width) if any(n < len(row) and row[n] for row in rows)]
    rows = [[row[n] if n < len(row) else "" for n in used] for row in rows]
    if len(used) < 2:
        return _one_column([row[0] for row in rows])

    if weighted := _weighted(rows):
        return weighted
    if rows[0][1:] == [row[0] for row in rows[1:]] == list("123456"):
        cells = [((int(row[0] + str(n)),) * 2, row[n]) for row in rows[1:] for n in range(1, 7)]
        return Found(die="d66", entries=[((low, high), text) for (low, high), text in cells])
    columns = [
        n
        for n in range(len(used))
        if 2 * sum(bool(numbers_in(row[n])) for row in rows) >= len(rows)
    ]
    if not columns or len(columns) == len(used) > 2:
        return _unnumbered(rows)

    at, found = columns[0], Found()
    first = next(n for n, row in enumerate(rows) if numbers_in(row[at]))
    _take_headings(found, rows[:first])
    headings = set(map(tuple, rows[:first]))
    body = [row for row in rows[first:] if tuple(row) not in headings]
    has_high = at + 1 in columns and len(used) > 2 and _are_highs(body, at)
    for row in body:
        numbers = numbers_in(row[at])
        if numbers and has_high and (high := numbers_in(row[at + 1])):
            numbers = numbers[0], high[1]
        text = _joined(row[:at] + row[at + 1 + has_high :])
        if numbers:
            found.add(numbers, text)
        elif row[at]:
            found.warnings.append(f"{quoted(_joined(row))} has no number, and was left out.")
        else:
            found.entries[-1] = found.entries[-1][0], f"{found.entries[-1][1]} {text}"
    return found


def _weighted(rows: Rows) -> Found | None:
    """Where a column says how likely each row is, rather than which numbers it has."""
    header, body = rows[0], rows[1:]
    for at, name in enumerate(header):
        cells = [re.fullmatch(r"([0-9]{1,5})\s?%?", row[at]) for row in body]
        if _WEIGHTS.fullmatch(name.rstrip(":")) and body and all(cells):
            found, last = Found(), 0
            for row, weight in zip(body, (int(cell[1]) for cell in cells if cell), strict=True):
                text = _joined(row[:at] + row[at + 1 :])
                if weight:
                    found.add((last + 1, last + weight), text)
                else:
                    found.warnings.append(f"{quoted(text)} has no weight, and can never come up.")
                last += weight
            return found
    return None


def _are_highs(rows: Rows, at: int) -> bool:
    """Whether the next column ends each range, rather than holding, say, a price."""
    pairs = [(numbers_in(row[at]), numbers_in(row[at + 1])) for row in rows]
    spans = [(low[0], high[1]) for low, high in pairs if low and high]
    joins = sum(a[1] + 1 == b[0] for a, b in pairwise(spans))
    return all(low <= high for low, high in spans) and 2 * joins >= len(spans) - 1


def _joined(cells: list[str]) -> str:
    return " — ".join(filter(None, cells))


def _is_header(cell: str) -> bool:
    return bool(_HEADERS.fullmatch(cell)) or cell.endswith(":")


def _take_headings(found: Found, rows: Rows) -> None:
    headings = []
    for row in rows:
        cells = [cell.rstrip(":") for cell in row if cell]
        die = next((heading[0] for cell in cells if (heading := die_and_title(cell))), "")
        if len(cells) == 1:
            headings.append(cells[0])
        elif die:
            headings.append(f"{die} {'' if _HEADERS.fullmatch(cells[-1]) else cells[-1]}".strip())
    lines.take_headings(found, headings)


def _unnumbered(rows: Rows) -> Found:
    """Each row's cells make one entry. Only a header tells what stands above the entries."""
    headers = [n for n, row in enumerate(rows[:6]) if all(row) and any(map(_is_header, row))]
    found, first = Found(), headers[0] + 1 if headers else 0
    _take_headings(found, rows[:first])
    for row in rows[first:]:
        found.add(None, _joined(row))
    return found


def _one_column(cells: list[str]) -> Found:
    cells = [" ".join(cell.split()) for cell in cells]
    if cells and _HEADERS.fullmatch(cells[0].rstrip(":")):
        del cells[0]
    return lines.read("\n".join(cells))
