"""Makes a table of the entries: mends what has one sensible reading, and warns of the rest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.props.random_tables import weights
from tableside.props.random_tables.die import settled, stated_in, totals_of
from tableside.props.random_tables.found import Found, FoundRow, Rolls, Span
from tableside.props.random_tables.markup import STRUCK_OUT
from tableside.props.random_tables.rolls import AND_DOWN, AND_UP
from tableside.props.random_tables.table import (
    LONGEST_TITLE,
    RandomTable,
    Row,
    refuse_too_long,
    refuse_too_many,
)

_NUMBERS = r"\d+(?: ?[-–/] ?\d+)?"
_UNIT = r"(?:lbs?|oz|k?g|k?m|ft|[cgps]p|feet|miles?|hours?|days?)\b"
# A bare number is left alone: "10 gold" and "Room 3" are everyday entries.
_LIKE_ODDS = re.compile(
    rf"(?:^\d+(?:[./]| in )|(?<!— )\b\d+[-–]| 0[.,])\d+\b(?! ?{_UNIT})"
    rf"|^\d+ ?[*=|%]|^\d+:\D|^\d+, ?\d\b"
    rf"|^[(\[{{<]{_NUMBERS}[)\]}}>]|[(\[{{<][x×]?{_NUMBERS}[x×]?[)\]}}>]$"
    rf"|\d ?%[)\]]?(?:$| —)|(?:[*^=]|\b(?:weight|chance|odds|w)[ :=]) ?{_NUMBERS}[)\]]?$"
    rf"|(?::| [-–]) ?{_NUMBERS}$|\b\d+ in \d+\)?$|^[①-⑳❶-❿]|^\d\ufe0f?\u20e3",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[\[<]/\w+[\]>]|@\w{1,30}\[|\[\[|\|\||^\{\|")
_DITTO = ('"', "〃", "^", "^^")
_SAMPLE = 200


def mended(found: Found, name: str) -> RandomTable:
    refuse_too_many(len(found.entries))
    refuse_too_long([entry.text for entry in found.entries for _ in entry.rolls or [()]])
    struck = [e.text.replace(STRUCK_OUT, "") for e in found.entries if STRUCK_OUT in e.text]
    found.warn("Struck out, but can still come up: {}.", list(map(quoted, struck)))
    marked_up = [quoted(entry.text) for entry in found.entries if _MARKUP.search(entry.text)]
    found.warn("Markup that was not understood was left in {}.", marked_up)
    if len(found.entries) > 1 and all(entry.rolls == ((1, 1),) for entry in found.entries):
        found.entries = [FoundRow((), entry.text) for entry in found.entries]  # As Markdown allows.
    stated = stated_in(found)
    rows = _rows(found, totals_of(stated))
    if not rows:
        raise Malformed("There is no table there. Give one entry a line, or numbered rows.")

    die = settled(found, stated, rows)
    rows = [_closed(row, totals_of(die)) for row in rows]
    _warn_of_faults(found, rows, die)
    title = tidy(found.title[:1000]) or tidy(name[:1000]) or "Untitled"
    return RandomTable(title[:LONGEST_TITLE], die, rows, list(dict.fromkeys(found.warnings)))


def _rows(found: Found, totals: Sequence[int]) -> list[Row]:
    entries = [FoundRow(entry.rolls, tidy(entry.text)) for entry in found.entries]
    empty = [str(entry.rolls[0][0]) for entry in entries if entry.rolls and not entry.text]
    found.warn("Rows with no text were left out: {}.", empty)
    entries = [entry for entry in entries if entry.text]
    counting = totals if len(totals) == len(entries) else range(1, len(entries) + 1)

    rows: list[Row] = []
    backwards = []
    for entry, own in zip(entries, counting, strict=True):
        for low, high in _spans(entry.rolls or ((own, own),)):
            # A d10's 10 is printed as 0.
            if high == 0 <= low and rows and rows[-1].high > 0 and rows[-1].high in (low - 1, 9):
                low, high = low or 10, 10
            elif high < low:
                backwards.append(f"{low}–{high} is read as {high}–{low}")
                low, high = high, low
            is_ditto = entry.text in _DITTO and rows and rows[-1].text[0].isalnum()
            rows.append(Row(low, high, rows[-1].text if is_ditto else entry.text))
        refuse_too_many(len(rows))
    found.warn("{}.", backwards)
    # So is a d100's 100 as 00, and that may come first.
    if rows[1:] and rows[0].low == 100 and (rows[1].low, max(r.high for r in rows[1:])) == (1, 99):
        rows = [*rows[1:], rows[0]]
    return rows


def _spans(rolls: Rolls) -> list[Span]:
    """`4, 5` is 4 to 5."""
    spans = [rolls[0]]
    for low, high in rolls[1:]:
        spans[-1:] = [(spans[-1][0], high)] if low == spans[-1][1] + 1 else [spans[-1], (low, high)]
    return spans


def _closed(row: Row, totals: Sequence[int]) -> Row:
    """`10+` ends where the die does."""
    low = min(row.high, totals[0]) if row.low == AND_DOWN else row.low
    high = max(row.low, totals[-1]) if row.high == AND_UP else row.high
    return Row(low, high, row.text)


def _warn_of_faults(found: Found, rows: list[Row], die: str) -> None:
    totals = totals_of(die)
    covered, overlaps, unreachable, overruns = bytearray(len(totals)), [], [], []
    for row in rows:
        start, stop = bisect_left(totals, row.low), bisect_right(totals, row.high)
        if covered.find(0, start, stop) < 0:
            unreachable.append(f"{row.numbers} {quoted(row.text)}")
        elif covered.find(1, start, stop) >= 0:
            overlaps.append(row.numbers)
        elif row.low < totals[0] or row.high > totals[-1]:
            overruns.append(row.numbers)
        covered[start:stop] = b"\1" * (stop - start)
    if not any(covered):
        raise Malformed(f"{die} can never land on any of those rows.")

    runs = (
        list(run) for is_in, run in groupby(range(len(totals)), covered.__getitem__) if not is_in
    )
    gaps = [Row(totals[run[0]], totals[run[-1]], "").numbers for run in runs]
    found.warn("There is a gap at {}. A roll that lands there is rolled again.", gaps)
    found.warn("There is an overlap at {}. The earlier row is used.", overlaps)
    found.warn(f"On {die}, these rows can never come up: {{}}.", unreachable)
    found.warn(f"On {die}, only part of {{}} can come up.", overruns)


def warn_of_unread_odds(found: Found) -> None:
    """Where every row is as likely, and most of them seem to say otherwise."""
    texts, marked = [entry.text for entry in found.entries[:_SAMPLE]], []
    if found.is_numbered:
        is_even = all(
            len(each.rolls) == 1 and len(set(each.rolls[0])) == 1 for each in found.entries
        )
        marked = texts if is_even and weights.percents_in(texts) else []
    elif len(texts) == 1 and re.search(r"[,;] |\w\W+\w+\W+\w", texts[0][:200]):
        found.warnings.append("It was all read as one row. Give each entry a line of its own.")
    else:
        marked = [text for text in texts if _LIKE_ODDS.search(text[:200])]
    if len(marked) > max(1, len(texts) / 2):
        found.warnings.append(
            f"Most rows hold what looks like a roll or a chance, as {quoted(marked[0])} does. "
            "It was read as text, and does not change the odds."
        )
