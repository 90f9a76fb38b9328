"""Settles a table's die, mends what has one sensible reading, and warns of the rest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

from tableside.engine import listed
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.props import dice
from tableside.props.dice.notation import MOST_SIDES
from tableside.props.dice.odds import odds_of
from tableside.props.dice.terms import Pool
from tableside.props.random_tables.marks import AND_DOWN, AND_UP, NUMBERS, span
from tableside.props.random_tables.table import Entry, Found, RandomTable, Row

_D66 = Pool(1, "66").faces
_BESIDE = re.compile(rf"\s+(?:— )?{NUMBERS}[.)]?\s+(?:— )?")
_NAMED = 8
"""How many faults of one kind a warning names."""


def mended(found: Found, name: str) -> RandomTable:
    found.entries = _in_one_column(found.entries)
    if len(found.entries) > 1 and all(numbers == (1, 1) for numbers, _ in found.entries):
        found.entries = [(None, text) for _, text in found.entries]  # As Markdown allows.
    warnings = found.warnings[:_NAMED]
    die, totals = _stated_die(found.die, warnings)
    rows = _rows(found, totals, warnings)
    if not rows:
        raise Malformed("There is no table there. Give one entry a line, or numbered rows.")

    numbered = found.entries[0][0] is not None
    fitting = _die_for(rows) if numbered else _plain_die(1, len(rows))
    if die and _needs_mending(totals, rows, numbered=numbered):
        warnings.append(
            f"The die is given as {die}, but the rows run from {rows[0].low} to "
            f"{max(row.high for row in rows)}, so it is read as {fitting}."
        )
        die = ""
    if not die:
        die, totals = fitting, _totals(fitting)
        if any(row.low == AND_DOWN or row.high == AND_UP for row in rows):
            warnings.append(
                f"A row is open-ended, so {die} is a guess. Name the die above the rows."
            )
    rows = [
        Row(
            min(row.high, totals[0]) if row.low == AND_DOWN else row.low,
            max(row.low, totals[-1]) if row.high == AND_UP else row.high,
            row.text,
        )
        for row in rows
    ]
    warnings += _faults(rows, die, totals)
    return RandomTable(
        tidy(found.title)[:100] or tidy(name)[:100] or "Untitled", die, rows, warnings
    )


def _in_one_column(entries: list[Entry]) -> list[Entry]:
    """Where two halves of a table were printed side by side, the second goes under the first."""
    left: list[Entry] = []
    right: list[Entry] = []
    last = entries[-1][0][1] if entries and entries[-1][0] else None
    for numbers, text in entries:
        beside = (m for m in _BESIDE.finditer(text[:500]) if last and span(m)[0] == last + 1)
        if not (found := next(beside, None)):
            return entries
        left.append((numbers, text[: found.start()]))
        right.append((span(found), text[found.end() :]))
        last = span(found)[1]
    return left + right if len(entries) > 1 else entries


def _stated_die(stated: str, warnings: list[str]) -> tuple[str, Sequence[int]]:
    die = re.sub(r"^1(?=d)", "", stated.lower().replace(" ", "").replace("w", "d")).replace(
        "d%", "d100"
    )
    try:
        return (die, _totals(die)) if die else ("", ())
    except Malformed:
        warnings.append(f"The die {quoted(stated)} cannot be used, so it is taken from the rows.")
        return "", ()


def _totals(die: str) -> Sequence[int]:
    if found := re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?", die):
        dice.read(die)
        count, more = int(found[1] or 1), int(found[3] or 0)
        if found[2] != "66":
            return range(count + more, count * int(found[2]) + more + 1)
    return list(odds_of(dice.read(die)).chances)


def _rows(found: Found, totals: Sequence[int], warnings: list[str]) -> list[Row]:
    entries = [(numbers, tidy(text)) for numbers, text in found.entries]
    if empty := [str(numbers[0]) for numbers, text in entries if numbers and not text]:
        warnings.append(f"Rows with no text were left out: {_some(empty)}.")
    entries = [(numbers, text) for numbers, text in entries if text]
    counting = totals if len(totals) == len(entries) else range(1, len(entries) + 1)

    rows: list[Row] = []
    for (numbers, text), own in zip(entries, counting, strict=True):
        low, high = numbers or (own, own)
        if high == 0 and rows and rows[-1].high in (low - 1, 9):  # A d10's 10 is printed as 0.
            low, high = low or 10, 10
        elif high < low:
            warnings.append(f"{low}–{high} is read as {high}–{low}.")
            low, high = high, low
        rows.append(Row(low, high, text))
    if (
        rows
        and rows[0].low == 100
        and any(row.low == 1 for row in rows)
        and max(r.high for r in rows[1:]) == 99
    ):
        rows = [*rows[1:], rows[0]]
    return rows


def _needs_mending(totals: Sequence[int], rows: list[Row], *, numbered: bool) -> bool:
    if not numbered:
        return len(totals) != len(rows)
    # Foundry's tables are very often one short of their die.
    top = max(row.high for row in rows)
    return isinstance(totals, range) and totals[0] == 1 == rows[0].low and top == totals[-1] - 1


def _die_for(rows: list[Row]) -> str:
    ends = [end for row in rows for end in (row.low, row.high) if end not in (AND_DOWN, AND_UP)]
    low, high = min(ends), max(ends)
    if (low, high) == (11, 66) and all(end in _D66 for end in ends):
        return "d66"
    if low > 1 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20) and low <= 4:
        return f"{low}d{high // low}"
    return _plain_die(low, high)


def _plain_die(low: int, high: int) -> str:
    sides = high - low + 1
    if sides > MOST_SIDES:
        raise Malformed(
            f"The rows run from {low:,} to {high:,}, and a die has {MOST_SIDES:,} sides at most."
        )
    # A d66 is two d6. For 66 even chances, the 67th is rolled again.
    return f"d{sides + (sides == 66)}" + (f"{low - 1:+}" if low != 1 else "")


def _faults(rows: list[Row], die: str, totals: Sequence[int]) -> list[str]:
    covered, overlaps, unreachable = bytearray(len(totals)), [], []
    for row in rows:
        start, stop = bisect_left(totals, row.low), bisect_right(totals, row.high)
        if covered.find(0, start, stop) < 0:
            unreachable.append(f"{row.numbers} {quoted(row.text)}")
        elif covered.find(1, start, stop) >= 0:
            overlaps.append(row.numbers)
        covered[start:stop] = b"\1" * (stop - start)
    if not any(covered):
        raise Malformed(f"{die} can never land on any of those rows.")

    gaps = []
    for is_covered, run in groupby(range(len(totals)), covered.__getitem__):
        if not is_covered:
            places = list(run)
            gaps.append(Row(totals[places[0]], totals[places[-1]], "").numbers)
    said = {
        "There is a gap at {}. A roll that lands there is rolled again.": gaps,
        "There is an overlap at {}. The earlier row is used.": overlaps,
        f"On {die}, these rows can never come up: {{}}.": unreachable,
    }
    return [words.format(_some(faults)) for words, faults in said.items() if faults]


def _some(faults: list[str]) -> str:
    more = [f"{len(faults) - _NAMED:,} more"] if len(faults) > _NAMED else []
    return listed(faults[:_NAMED] + more)
