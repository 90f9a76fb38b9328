"""Settles a table's die, mends what has one sensible reading, and warns of the rest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.props import dice
from tableside.props.dice.notation import MOST_SIDES
from tableside.props.dice.terms import DIGIT_DICE
from tableside.props.random_tables.found import Entry, Found, Instruction, Rolls, Span, some
from tableside.props.random_tables.marks import AND_DOWN, AND_UP
from tableside.props.random_tables.table import (
    LONGEST_TITLE,
    RandomTable,
    Row,
    refuse_too_long,
    refuse_too_many,
)

_AS_D66 = ("d6", "2d6", "d6+d6")
"""What a heading may call the dice of a d66."""


def mended(found: Found, name: str) -> RandomTable:
    entries, warnings = found.entries, list(dict.fromkeys(found.warnings))
    refuse_too_many(len(entries))
    refuse_too_long([entry.text for entry in entries for _ in entry.rolls or [()]])
    if len(entries) > 1 and all(entry.rolls == ((1, 1),) for entry in entries):
        entries = [Entry((), entry.text) for entry in entries]  # As Markdown allows.
    die = _stated_die(found.die, warnings)
    if not (die or found.is_numbered):  # Eleven lines under "roll 2d6" run from 2 to 12.
        named = (_spelled(each.die) for each in reversed(found.instructions))
        die = next((each for each in named if len(totals_of(each)) == len(entries)), "")
    rows = _rows(entries, totals_of(die), warnings)
    if not rows:
        raise Malformed("There is no table there. Give one entry a line, or numbered rows.")

    stated = _instructed(found.instructions, die, rows) or die
    die = _settled_die(stated, rows, warnings, numbered=bool(entries[0].rolls))
    warnings += _not_followed(found.instructions, stated or _spelled(found.die), die)
    totals = totals_of(die)
    rows = [
        Row(
            min(row.high, totals[0]) if row.low == AND_DOWN else row.low,
            max(row.low, totals[-1]) if row.high == AND_UP else row.high,
            row.text,
        )
        for row in rows
    ]
    warnings += _faults(rows, die, totals)
    title = tidy(found.title[:1000]) or tidy(name[:1000]) or "Untitled"
    return RandomTable(title[:LONGEST_TITLE], die, rows, warnings)


def _ends(rows: list[Row]) -> list[int]:
    return [end for row in rows for end in (row.low, row.high) if end not in (AND_DOWN, AND_UP)]


def _instructed(instructions: list[Instruction], stated: str, rows: list[Row]) -> str:
    """A die that is named in passing is used only if the rows bear it out."""
    dice_named = [(_spelled(each.die), each) for each in reversed(instructions) if each.die]
    lowest, highest = min(row.low for row in rows), max(row.high for row in rows)
    for die, instruction in dice_named:
        # Over a column headed 2d6, "2d6, keep the lowest" says more.
        if die != stated and die.startswith(stated) and (totals := totals_of(die)):
            is_covered = lowest <= totals[0] and totals[-1] <= highest
            is_within = all(totals[0] <= end <= totals[-1] for end in _ends(rows))
            # With a bonus, a table rightly goes beyond its die.
            if is_covered and (is_within or instruction.not_followed):
                return die
    return ""


def _not_followed(instructions: list[Instruction], stated: str, die: str) -> list[str]:
    """Where `stated` is not `die`, that has been explained already."""
    agreed = {"", stated, die, *(_AS_D66 if die == "d66" else ())}
    warnings = []
    for each in instructions:
        named = _spelled(each.die)
        if each.not_followed:
            words = quoted(each.not_followed)
            warnings.append(f"The heading says {words}, but the table is rolled with {die} alone.")
        elif named not in agreed and not die.startswith((f"{named}k", f"{named}d")):
            warnings.append(f"The heading names {named}, but the table is rolled with {die}.")
    return list(dict.fromkeys(warnings))


def _settled_die(stated: str, rows: list[Row], warnings: list[str], *, numbered: bool) -> str:
    ends = _ends(rows)
    if not ends:
        raise Malformed("Those rows have no numbers that a die can show.")
    if stated[1:] in DIGIT_DICE and min(ends) < DIGIT_DICE[stated[1:]][0]:
        stated = ""  # Its rows show that it has that many sides, and is no pair of d6.
    if stated in _AS_D66 and min(ends) == 11 and _die_for(ends) == "d66":
        return "d66"
    if stated in ("d10", "d100", "d1000") and (min(ends), max(ends)) == (0, int(stated[1:]) - 1):
        return f"{stated}-1"  # Its faces are read as they are printed.
    # A d88 over rows from 11 to 88 is two d8, as a d66 is two d6.
    if (pair := re.fullmatch(r"d([3-9])\1", stated)) and set(ends) <= set(
        totals_of(_pair(pair[1]))
    ):
        return _pair(pair[1])
    if stated and not _needs_mending(totals_of(stated), rows, numbered=numbered):
        return stated
    die = _die_for(ends) if numbered else _plain_die(1, len(rows))
    if stated:
        warnings.append(
            f"The die is given as {stated}, but the rows run from {min(ends)} to {max(ends)}, "
            f"so it is read as {die}."
        )
    if len(ends) < 2 * len(rows):
        warnings.append(f"A row is open-ended, so {die} is a guess. Name the die above the rows.")
    return die


def _pair(sides: str) -> str:
    return "d66" if sides == "6" else f"d{sides}*10+d{sides}"


def _stated_die(stated: str, warnings: list[str]) -> str:
    if stated and not totals_of(stated):
        warnings.append(f"The die {quoted(stated)} cannot be used, so it is taken from the rows.")
        return ""
    return _spelled(stated)


def _spelled(die: str) -> str:
    die = die.lower().replace(" ", "").replace("w", "d").replace("d%", "d100")
    return re.sub(r"^1(?=d)", "", die)


@lru_cache(maxsize=8)
def totals_of(die: str) -> Sequence[int]:
    """What it can show, in order. Nothing, if it is no die that can be used."""
    with suppress(Malformed):
        read = dice.read(die := _spelled(die))
        plain = re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?", die)
        if plain and plain[2] not in DIGIT_DICE:
            count, more = int(plain[1] or 1), int(plain[3] or 0)
            return range(count + more, count * int(plain[2]) + more + 1)
        from tableside.props.dice.odds import odds_of  # Slow to import, and seldom needed.

        return list(odds_of(read).chances)
    return ()


def _spans(rolls: Rolls) -> list[Span]:
    """`4, 5` is 4 to 5."""
    spans = [rolls[0]]
    for low, high in rolls[1:]:
        spans[-1:] = [(spans[-1][0], high)] if low == spans[-1][1] + 1 else [spans[-1], (low, high)]
    return spans


def _rows(entries: list[Entry], totals: Sequence[int], warnings: list[str]) -> list[Row]:
    entries = [Entry(entry.rolls, tidy(entry.text)) for entry in entries]
    if empty := [str(entry.rolls[0][0]) for entry in entries if entry.rolls and not entry.text]:
        warnings.append(f"Rows with no text were left out: {some(empty)}.")
    entries = [entry for entry in entries if entry.text]
    counting = totals if len(totals) == len(entries) else range(1, len(entries) + 1)
    spans = [
        (*span, entry.text)
        for entry, own in zip(entries, counting, strict=True)
        for span in _spans(entry.rolls or ((own, own),))
    ]
    refuse_too_many(len(spans))

    rows: list[Row] = []
    backwards = []
    for low, high, text in spans:
        # A d10's 10 is printed as 0.
        if high == 0 <= low and rows and rows[-1].high > 0 and rows[-1].high in (low - 1, 9):
            low, high = low or 10, 10
        elif high < low:
            backwards.append(f"{low}–{high} is read as {high}–{low}")
            low, high = high, low
        rows.append(Row(low, high, text))
    warnings += [f"{some(backwards)}."] if backwards else []
    # So is a d100's 100 as 00, and that may come first.
    if rows[1:] and rows[0].low == 100 and (rows[1].low, max(r.high for r in rows[1:])) == (1, 99):
        rows = [*rows[1:], rows[0]]
    return rows


def _needs_mending(totals: Sequence[int], rows: list[Row], *, numbered: bool) -> bool:
    if not numbered:
        return len(totals) != len(rows)
    # Foundry's tables are very often one short of their die.
    top = max(row.high for row in rows)
    return isinstance(totals, range) and totals[0] == 1 == rows[0].low and top == totals[-1] - 1


def _die_for(ends: list[int]) -> str:
    low, high = min(ends), max(ends)
    for sixes, faces in DIGIT_DICE.items():
        if (low, high) == (faces[0], faces[-1]) and set(ends) <= set(faces):
            return f"d{sixes}"
    if (low, high) in ((11, 44), (11, 88)) and set(ends) == set(totals_of(_pair(str(high % 10)))):
        return _pair(str(high % 10))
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
    return f"d{sides + (str(sides) in DIGIT_DICE)}" + (f"{low - 1:+}" if low != 1 else "")


def _faults(rows: list[Row], die: str, totals: Sequence[int]) -> list[str]:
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

    gaps = []
    for is_covered, run in groupby(range(len(totals)), covered.__getitem__):
        if not is_covered:
            places = list(run)
            gaps.append(Row(totals[places[0]], totals[places[-1]], "").numbers)
    said = {
        "There is a gap at {}. A roll that lands there is rolled again.": gaps,
        "There is an overlap at {}. The earlier row is used.": overlaps,
        f"On {die}, these rows can never come up: {{}}.": unreachable,
        f"On {die}, only part of {{}} can come up.": overruns,
    }
    return [words.format(some(faults)) for words, faults in said.items() if faults]
