"""Works out which form a file is in, and reads it."""

import codecs
import re
from contextlib import suppress

from tableside.engine.refusal import Malformed
from tableside.props.random_tables import foundry, grids, lines
from tableside.props.random_tables.mending import mended
from tableside.props.random_tables.table import Found, RandomTable

LARGEST_FILE = 5 * 2**20
# What copying from a chat or a terminal adds: code fences and colours.
_WRAPPING = re.compile(r"^```\w*$|\x1b\[[0-9;]*m", re.MULTILINE)
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read(data: bytes, name: str = "") -> RandomTable:
    """`name` is the file's, and is the title of a table that has no other."""
    if len(data) > LARGEST_FILE:
        raise Malformed("A table can be at most 5 MB.")
    stem, dot, ending = name.rpartition(".")
    return mended(_found(data, ending.lower() if dot else ""), stem if dot else name)


def _found(data: bytes, ending: str) -> Found:
    if data.startswith(b"PK\x03\x04"):
        return grids.from_workbook(data)
    text = _WRAPPING.sub("", _decoded(data))
    if foundry.is_meant(text) or ending == "json":
        return foundry.read(text)
    rows = grids.markdown_rows(text) or grids.separated_rows(text, certain=ending in ("csv", "tsv"))
    return grids.from_rows(rows) if rows else lines.read(text)


def _decoded(data: bytes) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Malformed(f"That is {what}. Paste the table's text, or save it as CSV or xlsx.")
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
