"""How tables write their numbers: `4`, `1-3`, `4, 5`, `12+`, `-2 or less`, `96-00`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from tableside.props.random_tables.found import Rolls, Span
from tableside.props.sheets import MONTHS

AND_UP, AND_DOWN = 999_999, -999_999
"""The open ends of rows such as `12+` and `6 or less`, until the die is known."""

_NUMBER = r"[-−–+]?\d{1,6}"
_SPAN = (
    rf"(?P<sign>[<>]=?|[≤≥]|up to|under|over)?\s?(?P<low>{_NUMBER})"
    rf"(?:\s*(?:--|[-‐‑‒–—−~]|to|bis|à|through|thru|\.\.\.?|…)\s*(?P<high>{_NUMBER})"
    r"|(?P<up>\+|\s+(?:or|and)\s+(?:more|higher|above|greater|over|up)\b)"
    r"|(?P<down>[-−–](?=[,:)]|$)|\s+(?:or|and)\s+(?:less|lower|below|fewer|under)\b))?"
)
_AND = r"(?:\s?(?:,\s?(?:or |and )?(?!000)|[&/])\s?| or | and )"
_ONE = re.sub(r"\?P<\w+>", "?:", _SPAN)
ROLLS = rf"(?i:{_ONE}(?:{_AND}{_ONE}){{0,19}})"
_CELL = re.compile(rf"[(\[]?({ROLLS})[.):\]]?")
_SPANS = re.compile(_SPAN, re.IGNORECASE)
_LONGEST = 100
_MAY_BE_ROLLS = re.compile(r"\D{0,11}\d")

_MONTHS = {name: n for n, name in enumerate(MONTHS, 1)}
_MONTHS |= {"Mär": 3, "Mrz": 3, "Mai": 5, "Okt": 10, "Dez": 12}  # German, as 1W20 is.
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<day>\d\d?)[-. /]+{_MONTH}(?:[-. /]+(?P<year>\d\d|\d{{4}}))?",
        rf"{_MONTH}[-. /]+(?P<day>\d\d?)",
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:[ T]00:00:00)?",
        r"(?P<month>\d\d?)[./](?P<day>\d\d?)[./](?P<year>\d{4})",
    )
]


def rolls_in(cell: str) -> Rolls:
    """Empty unless the whole cell is rolls."""
    if cell.isdecimal() and len(cell) < 7:  # By far the commonest, so worth a short cut.
        return ((_number(cell),) * 2,)
    found = _CELL.fullmatch(cell) if len(cell) < _LONGEST else None
    rolls = tuple(map(_span, _SPANS.finditer(found[1]))) if found else ()
    # A list counts upward, which tells it from 1,500 and 3/2. A d10's last face may be 0.
    rises = all(a[1] < b[0] <= a[1] + 99 or (a[1], b[0]) == (9, 0) for a, b in pairwise(rolls))
    return rolls if rises else ()


def _span(found: re.Match[str]) -> Span:
    low, high = (_number(written) for written in (found["low"], found["high"] or found["low"]))
    if found["high"] and not found["low"].strip("0"):
        low = 0
    match (found["sign"] or "").lower():
        case "<" | "under":
            return AND_DOWN, high - 1
        case ">" | "over":
            return low + 1, AND_UP
        case "<=" | "≤" | "up to":
            return AND_DOWN, high
        case ">=" | "≥":
            return low, AND_UP
    return AND_DOWN if found["down"] else low, AND_UP if found["up"] else high


def _number(written: str) -> int:
    """On percentile dice, 00 is 100."""
    return {"00": 100, "000": 1000}.get(written) or int(re.sub("[−–]", "-", written))


def rolls_down(cells: Iterable[str]) -> list[Rolls]:
    """A column's rolls, mending what spreadsheets make of them."""
    column: list[Rolls] = []
    is_first = True
    for cell in cells:
        has_a_number = len(cell) < _LONGEST and _MAY_BE_ROLLS.match(cell)
        column.append(_in_a_cell(cell, is_first) if has_a_number else ())
        is_first &= not column[-1]
    return column


def _in_a_cell(cell: str, is_first: bool) -> Rolls:
    if cell.isdecimal():
        return rolls_in(cell)
    if re.fullmatch(r"\d{1,6}(\.\d+)?([eE]\+?0?\d)?", cell) and float(cell).is_integer():
        return rolls_in(f"{float(cell):.0f}")
    return from_a_date(cell, is_first) or rolls_in(re.sub(r"^'|\s?%$", "", cell))


def from_a_date(cell: str, is_first: bool = True) -> Rolls:
    """1-3 becomes the 3rd of January or the 1st of March, and 1-50 becomes January 1950."""
    found = next(filter(None, (date.fullmatch(cell) for date in _DATES)), None)
    if not found:
        return ()
    name, year = found["month"].title(), found.groupdict().get("year")
    low, high = sorted((_MONTHS.get(name) or int(name), int(found["day"]) or 100))
    # The 1st of March can only be 1-3 in the first row. Further down it is 3 to its year.
    if year and low == 1 and (high == 1 or not is_first) and high < (int(year) % 100 or 100):
        low, high = high, int(year) % 100 or 100
    return ((low, high),)


def in_tens(column: list[Rolls]) -> list[Rolls]:
    """The side of a d100's grid may read 00, 10, 20, which counts as 0, 1, 2."""
    tens = [rolls[0][0] % 100 for rolls in column if rolls]
    return [((n, n),) for n in range(10)] if tens == list(range(0, 100, 10)) else column


def _follows(high: int, low: int) -> bool:
    """On a d66, 21 follows 16, and on a d666, 211 follows 166. On a d10, 0 follows 9."""
    if low == high + 1 or (high, low) == (9, 0):
        return True
    digits = str(high)
    kept = digits[0] + digits[1:].rstrip(digits[-1])
    rolls_over = high > 10 and digits[-1] in "468"
    return rolls_over and str(low) == str(int(kept) + 1).ljust(len(digits), "1") and kept != digits


def carries_on(before: Rolls, after: Rolls) -> bool:
    return any(_follows(high, after[0][0]) for _, high in before)


def is_a_run(column: list[Rolls]) -> bool:
    """Whether these look like a die's faces shared out, in any order, rather than prices."""
    spans = sorted(span for rolls in column for span in rolls)
    steps = sum(_follows(a[1], b[0]) for a, b in pairwise(spans))
    return len(spans) > 1 and (steps == len(spans) - 1 or 3 * steps >= 2 * len(spans) - 2 > 2)


def starts_again(earlier: list[Rolls], first: Rolls, second: Rolls) -> bool:
    """Whether these two rows begin another table, by using numbers that this one has used."""
    if len(earlier) < 2:
        return False
    number, lowest = first[0][0], earlier[0][0][0]
    return (
        number < earlier[-1][0][0]
        and carries_on(first, second)
        and number <= max(earlier[0][-1][1], 3)
        and second[-1][1] >= lowest
        and (number < lowest or any(r[0][0] <= number <= r[-1][1] for r in earlier[:3]))
        and earlier[-1][-1][1] > earlier[0][-1][1]
    )
