"""A column that says how likely each row is: `3`, `0.15`, `0,15`, `12.5%`, `1/6`, `1 in 6`."""

import re
from fractions import Fraction
from math import lcm

from tableside.engine.text import quoted
from tableside.props.dice.notation import MOST_SIDES
from tableside.props.random_tables.found import Found, FoundRow
from tableside.props.random_tables.rolls import rolls_down

_AMOUNT = re.compile(
    r"(?P<number>\d{1,12}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?P<power>e[-+]?\d\d?)?\s?(?P<percent>%)?"
    r"|(?P<ways>\d{1,6})\s?(?:/|-?in-?)\s?(?P<of>[1-9]\d{0,5})",
    re.IGNORECASE,
)
_PERCENT = r"(\d{1,3}(?:[.,]\d{1,4})? ?%)"
_SHARE = re.compile(
    rf"^\(?{_PERCENT}\)?(?:\s?[-–—:])?\s+|(?:\s?[-–—:])?\s[(\[]?{_PERCENT}[)\]]?$| \({_PERCENT}\)"
)
MULTIPLE = re.compile(
    r"(?P<before>\d{1,6}) ?[x×] (?P<text>.+)"
    r"|(?P<words>.+?)(?: \^| [x×] ?)(?P<after>\d{1,6}(?:\.\d{1,6})?)"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)


def amount_in(cell: str) -> Fraction | None:
    """50% is 50, so that it can stand beside a bare 30."""
    if cell.isdecimal() and len(cell) < 13:
        return Fraction(int(cell))
    found = _AMOUNT.fullmatch(cell.replace(",", "") if _THOUSANDS.fullmatch(cell) else cell)
    if not found:
        return None
    if found["ways"]:
        return Fraction(int(found["ways"]), int(found["of"]))
    amount = Fraction(found["number"].replace(",", ".") + (found["power"] or ""))
    return amount.limit_denominator(MOST_SIDES) or amount  # A spreadsheet's 0.333333333 is a third.


def is_a_number(cell: str) -> bool:
    """Rolls or a weight."""
    return bool(rolls_down([cell])[0]) or amount_in(cell) is not None


def are_shares(cells: list[str]) -> bool:
    """Whether they make up a whole, and so are chances whatever their column is called."""
    amounts = [amount for cell in cells if (amount := amount_in(cell)) is not None]
    whole = 100 if any("%" in cell for cell in cells) else 1
    return max(amounts, default=whole) < whole and abs(float(sum(amounts)) / whole - 1) < 0.02


def percents_in(texts: list[str]) -> list[tuple[str, str]]:
    """Each weight and text, where every entry gives its share of 100%."""
    found = filter(None, (_SHARE.search(text) for text in texts if "%" in text))
    rows = [(each[1] or each[2] or each[3], _SHARE.sub("", each.string, 1)) for each in found]
    return rows if len(rows) == len(texts) and are_shares([cell for cell, _ in rows]) else []


def multiples_in(texts: list[str]) -> list[tuple[str, str]]:
    """Each weight and text, where most entries are like `3x Goblin`, or any is like `pig ^3`."""
    found = [MULTIPLE.fullmatch(text) for text in texts]
    marked = [each[0] for each in found if each]
    if 2 * len(marked) <= len(texts) and not any(" ^" in text for text in marked):
        return []
    return [
        (each["before"] or each["after"], each["text"] or each["words"]) if each else ("1", text)
        for each, text in zip(found, texts, strict=True)
    ]


def share_out(found: Found, rows: list[tuple[str, str]]) -> None:
    """Gives `found` an entry for each weight and text, with as many numbers as it deserves."""
    if len(rows) > 1 and (_TOTAL.fullmatch(rows[-1][1]) or not rows[-1][1]):
        found.warnings.append(f"The last row, {quoted(rows[-1][0])}, was left out as a total.")
        rows = rows[:-1]
    amounts = _amounts(found, rows)
    never = [quoted(text) for (_, text), n in zip(rows, amounts, strict=True) if not n]
    found.warn("Rows with no weight can never come up: {}.", never)
    last = 0
    for (_, text), count in zip(rows, _whole(found, amounts), strict=True):
        if count:
            found.entries.append(FoundRow(((last + 1, last + count),), text))
            last += count
    found.die, found.instructions = "", []


def _amounts(found: Found, rows: list[tuple[str, str]]) -> list[Fraction]:
    read = [amount_in(cell) for cell, _ in rows]
    if unclear := [cell for cell, _ in rows if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell)]:
        said = f"{float(amount_in(unclear[0]) or 0):g}"
        found.warnings.append(f"The weight {quoted(unclear[0])} was read as {said}.")
    total = sum(filter(None, read), Fraction())
    in_percent = any("%" in cell for cell, _ in rows)
    whole = 100 if in_percent else 1 if total < 1 else None
    blank = [quoted(text) for (_, text), amount in zip(rows, read, strict=True) if amount is None]
    usual = max(Fraction(), whole - total) / len(blank) if whole and blank else Fraction(1)
    if blank and usual:
        given = "what the others leave" if whole else "1"
        found.warn(f"The weight of {{}} is blank or no number, and was taken to be {given}.", blank)
    elif whole and abs(total / whole - 1) > 0.005:
        found.warnings.append(
            f"The chances add up to {float(total / whole):.1%}, so they were kept in proportion."
        )
    return [usual if amount is None else amount for amount in read]


def _whole(found: Found, amounts: list[Fraction]) -> list[int]:
    """In the same proportions, as nearly as a die allows."""
    scale, total = Fraction(1), sum(amounts, Fraction())
    for amount in amounts:
        scale = Fraction(lcm(int(scale), amount.denominator))
        if total * scale > MOST_SIDES:
            found.warnings.append(f"The weights were rounded to fit a die of {MOST_SIDES:,} sides.")
            scale = (MOST_SIDES - len(amounts)) / total
            break
    return [max(round(amount * scale), bool(amount)) for amount in amounts]
