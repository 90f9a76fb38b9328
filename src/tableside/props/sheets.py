"""A CSV, TSV or xlsx file as rows of cells, however it was saved."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any

from tableside.engine.refusal import Malformed

Rows = list[list[str]]

LARGEST_UNZIPPED = 50 * 2**20
MOST_COLUMNS = 250
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SAMPLE = 200
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?\n')
_UNWORKED_FORMULA = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_FORMULA_OF_TEXT = re.compile(rb't="str"[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)</c>')
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@dataclass
class Worksheet:
    """A blank row is an empty list, so that rows keep their numbers."""

    name: str
    rows: Rows
    warnings: list[str] = field(default_factory=list)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def decoded(data: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Malformed(f"That is {what}. Paste the table's text, or save it as CSV or xlsx.")
    # Libraries that guess from the letters misread short tables, or refuse unmarked UTF-16.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[:200].count(0) > len(data[:200]) // 4:
        encodings = ["utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Malformed("That is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def separator_of(text: str) -> str | None:
    """None where there is only one column."""
    if stated := _STATED_SEPARATOR.match(text):
        return stated[1]
    scores = {separator: _score(text[:50_000], separator) for separator in "\t;,|"}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] else None


def _score(text: str, separator: str) -> tuple[float, ...]:
    """Commas and semicolons also turn up in sentences and in numbers, so the signs are weighed."""
    rows = [row for row in islice(_reader(io.StringIO(text), separator), _SAMPLE) if any(row)]
    split = [row for row in rows if len(row) > 1]
    if not split:
        return (0,)
    in_prose = separator in ",;" and 2 * text.count(f"{separator} ") > text.count(separator)
    # A title or two may stand above the columns.
    titles = rows.index(split[0]) if len(split) > 1 and not in_prose else 0
    share = len(split) / (len(rows) - min(titles, 10))
    numbered = sum(not re.search(r"[^\W\d]", row[0]) for row in split) / len(split)
    evenness = max(Counter(map(len, split)).values()) / len(split)
    return share > 0.5, round(share + numbered, 1), not in_prose, evenness, len(split)


def from_text(text: str, separator: str | None, most_rows: int) -> Worksheet:
    """It stops at one filled row more than `most_rows`, so that a huge file is refused quickly."""
    stated = _STATED_SEPARATOR.match(text)
    lines = io.StringIO(text[stated.end() :] if stated else text).readlines()
    try:
        return Worksheet("", _bounded(_records(lines, separator or "\0"), most_rows))
    except csv.Error:
        most = csv.field_size_limit()
        raise Malformed(
            f"A cell has more than {most:,} characters. Is a quotation mark left open?"
        ) from None


def _reader(lines: Iterable[str], separator: str, **how: Any) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **how)


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader, start, width = _reader(lines, separator), 0, 0
    for row in reader:
        written, first, start = lines[start : reader.line_num], start + 1, reader.line_num
        if '"' in written[0] and not _is_well_quoted(written, separator):
            if len(written) > 1:
                raise Malformed(
                    f"Line {first} opens a quotation mark that would swallow the rows after it. "
                    "Close it, or take it out."
                )
            # Typed by hand, so its quotation marks are part of its words.
            row = next(_reader(written, separator, quoting=csv.QUOTE_NONE))
        elif 1 < width < len(row) and '"' not in written[0]:
            # Also typed by hand, if the commas too many are those of a sentence.
            snug = re.split(rf"{re.escape(separator)}(?! )", written[0])
            row = snug if len(snug) == width else row
        width = width if width > 1 else len(row)
        yield row


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    snug = (re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line) for line in lines)
    try:
        return bool(list(_reader(snug, separator, strict=True)))
    except csv.Error:
        return False


def _bounded(rows: Iterable[list[str]], most_rows: int) -> Rows:
    kept: Rows = []
    filled = 0
    for row in rows:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Malformed(f"A sheet can have at most {MOST_COLUMNS} columns.")
        kept.append(cells)
        filled += bool(cells)
        if filled > most_rows:
            break
    return kept


def from_workbook(data: bytes, most_rows: int) -> list[Worksheet]:
    """Its sheets that can be seen, each cut short as by `from_text`."""
    import openpyxl

    try:
        notes = _inspected(data)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [
                Worksheet(each.title, _unmerged(_bounded(_cells(each), most_rows), each), notes)
                for each in shown
            ]
    except (Malformed, MemoryError):
        raise
    except Exception as error:  # openpyxl raises all sorts for a damaged file.
        raise Malformed(
            "That cannot be read as an xlsx workbook. Save it as xlsx or CSV."
        ) from error


def _inspected(data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if sum(part.file_size for part in parts.infolist()) > LARGEST_UNZIPPED:
            raise Malformed("That workbook unpacks to more than 50 MB, which is the limit.")
        for name in parts.namelist():
            xml = parts.read(name) if name.startswith("xl/worksheets/") else b""
            if _UNWORKED_FORMULA.search(_FORMULA_OF_TEXT.sub(b"", xml)):
                return [
                    "Some formulas were saved without their values, and read as empty. "
                    "Open the workbook in a spreadsheet program, and save it again."
                ]
    return []


def _cells(sheet: Any) -> Iterator[list[str]]:
    # Some programs declare a size that is too small, and openpyxl would stop there.
    sheet.reset_dimensions()
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _shown(cell.value, cell.number_format) for cell in row]


def _unmerged(rows: Rows, sheet: Any) -> Rows:
    """Words in a cell that is merged over several numbered rows belong to each of them."""
    from openpyxl.utils import column_index_from_string

    # In read-only mode, which alone bounds memory, openpyxl does not tell of merged cells.
    with sheet._get_source() as source:
        merged = _MERGED_DOWN.findall(source.read())
    for letters, top, bottom in merged:
        at = column_index_from_string(letters.decode()) - 1
        first, *below = rows[int(top) - 1 : int(bottom)] or [[]]
        if at < len(first) and re.search(r"[^\W\d]", first[at]):
            for row in below:
                if any(cell[:1].isdigit() for cell in row):
                    row += [""] * (at + 1 - len(row))
                    row[at] = first[at]
    return rows


def _shown(value: object, number_format: str) -> str:
    """Near enough as a spreadsheet shows it."""
    if isinstance(value, date):
        shows = re.sub(r'\[.*?\]|".*?"', "", number_format.lower())
        if "d" not in shows:
            return f"{MONTHS[value.month - 1]}-{value:%y}"
        return f"{value:%Y-%m-%d}" if "y" in shows else f"{value.day}-{MONTHS[value.month - 1]}"
    if isinstance(value, float | int) and not isinstance(value, bool):
        return f"{value * 100:.12g}%" if "%" in number_format else f"{value:.15g}"
    return str(value)
