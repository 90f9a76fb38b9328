"""Which die a table is rolled with: the one that its headings name, if its rows bear that out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.props import dice
from tableside.props.dice.notation import MOST_SIDES
from tableside.props.dice.terms import DIGIT_DICE
from tableside.props.random_tables.found import Found
from tableside.props.random_tables.rolls import AND_DOWN, AND_UP
from tableside.props.random_tables.table import Row

_AS_D66 = ("d6", "2d6", "d6+d6")
"""What a heading may call the dice of a d66."""


def spelled(die: str) -> str:
    die = die.lower().replace(" ", "").replace("w", "d").replace("d%", "d100")
    return re.sub(r"^1(?=d)", "", die)


@lru_cache(maxsize=8)
def totals_of(die: str) -> Sequence[int]:
    """What it can show, in order. Nothing, if it is no die that can be used."""
    with suppress(Malformed):
        read = dice.read(die := spelled(die))
        plain = re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?", die)
        if plain and plain[2] not in DIGIT_DICE:
            count, more = int(plain[1] or 1), int(plain[3] or 0)
            return range(count + more, count * int(plain[2]) + more + 1)
        from tableside.props.dice.odds import odds_of  # Slow to import, and seldom needed.

        return list(odds_of(read).chances)
    return ()


def stated_in(found: Found) -> str:
    """Empty if it names none that can be used."""
    if totals_of(found.die):
        return spelled(found.die)
    if found.die:
        found.warnings.append(
            f"The die {quoted(found.die)} cannot be used, so it is taken from the rows."
        )
    # Eleven lines under "roll 2d6" run from 2 to 12.
    named = [] if found.is_numbered else [each.die for each in reversed(found.instructions)]
    return next((die for die in named if len(totals_of(die)) == len(found.entries)), "")


def settled(found: Found, stated: str, rows: list[Row]) -> str:
    """Warns of whatever the headings ask for that this die does not do."""
    ends = [end for row in rows for end in (row.low, row.high) if end not in (AND_DOWN, AND_UP)]
    if not ends:
        raise Malformed("Those rows have no numbers that a die can show.")
    stated = _instructed(found, stated, rows, ends) or stated
    die = _fitted(found, stated, rows, ends)
    # Where the stated die was not used, that has been explained already.
    agreed = {"", stated or spelled(found.die), die, *(_AS_D66 if die == "d66" else ())}
    for each in found.instructions:
        if each.not_followed:
            found.warnings.append(
                f"The heading says {quoted(each.not_followed)}, "
                f"but the table is rolled with {die} alone."
            )
        elif each.die not in agreed and not die.startswith((f"{each.die}k", f"{each.die}d")):
            found.warnings.append(
                f"The heading names {each.die}, but the table is rolled with {die}."
            )
    return die


def _instructed(found: Found, stated: str, rows: list[Row], ends: list[int]) -> str:
    """A die that is named in passing is used only if the rows bear it out."""
    lowest, highest = min(row.low for row in rows), max(row.high for row in rows)
    for each in reversed(found.instructions):
        # Over a column headed 2d6, "2d6, keep the lowest" says more.
        if each.die != stated and each.die.startswith(stated) and (totals := totals_of(each.die)):
            is_covered = lowest <= totals[0] and totals[-1] <= highest
            is_within = totals[0] <= min(ends) and max(ends) <= totals[-1]
            # With a bonus, a table rightly goes beyond its die.
            if is_covered and (is_within or each.not_followed):
                return each.die
    return ""


def _fitted(found: Found, stated: str, rows: list[Row], ends: list[int]) -> str:
    low, high = min(ends), max(ends)
    if stated[1:] in DIGIT_DICE and low < DIGIT_DICE[stated[1:]][0]:
        stated = ""  # Its rows show that it has that many sides, and is no pair of d6.
    if stated in _AS_D66 and low == 11 and _die_for(ends) == "d66":
        return "d66"
    if stated in ("d10", "d100", "d1000") and (low, high) == (0, int(stated[1:]) - 1):
        return f"{stated}-1"  # Its faces are read as they are printed.
    if re.fullmatch(r"d([3-9])\1", stated) and set(ends) <= set(totals_of(_as_digits(stated[1]))):
        return _as_digits(stated[1])
    totals = totals_of(stated)
    if stated and (
        not _is_one_short(rows, totals) if found.is_numbered else len(totals) == len(rows)
    ):
        return stated
    die = _die_for(ends) if found.is_numbered else _plain_die(1, len(rows))
    if len(ends) == 2 * len(rows) - 2 and 2 <= low < 7 < high <= 12:
        die = "2d6"  # Open at both ends, as 6-, 7-9 and 10+ are.
    if stated:
        found.warnings.append(
            f"The die is given as {stated}, but the rows run from {low} to {high}, "
            f"so it is read as {die}."
        )
    if len(ends) < 2 * len(rows):
        found.warnings.append(
            f"A row is open-ended, so {die} is a guess. Name the die above the rows."
        )
    return die


def _is_one_short(rows: list[Row], totals: Sequence[int]) -> bool:
    """As Foundry's tables very often are."""
    top = max(row.high for row in rows)
    return isinstance(totals, range) and totals[0] == 1 == rows[0].low and top == totals[-1] - 1


def _as_digits(sides: str) -> str:
    """A d88 over rows from 11 to 88 is two d8, as a d66 is two d6."""
    return "d66" if sides == "6" else f"d{sides}*10+d{sides}"


def _die_for(ends: list[int]) -> str:
    low, high = min(ends), max(ends)
    for sixes, faces in DIGIT_DICE.items():
        if (low, high) == (faces[0], faces[-1]) and set(ends) <= set(faces):
            return f"d{sixes}"
    for die in map(_as_digits, "48"):
        if low == 11 and set(ends) == set(totals_of(die)):
            return die
    if 1 < low <= 4 and high / low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return _plain_die(low, high)


def _plain_die(low: int, high: int) -> str:
    sides = high - low + 1
    if sides > MOST_SIDES:
        raise Malformed(
            f"The rows run from {low:,} to {high:,}, and a die has {MOST_SIDES:,} sides at most."
        )
    # A d66 is two d6. For 66 even chances, the 67th is rolled again.
    return f"d{sides + (str(sides) in DIGIT_DICE)}" + (f"{low - 1:+}" if low != 1 else "")
