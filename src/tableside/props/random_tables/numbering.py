"""Which lines of a text begin a row. An entry, or a wrapped line, may start with a number."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from tableside.props.random_tables.found import Rolls
from tableside.props.random_tables.rolls import AND_DOWN, ROLLS, carries_on, rolls_in, starts_again

_MARK = (
    r"(?P<mark>[.):\]]+(?!\d)\s*| *\t\s*|\s*(?:[-–—]|[-=]?>|[=:|/•·→…]|\.{3,})\s+|\s+(?![,;])|$)"
)
_ROW = re.compile(rf"[(\[#]?(?P<rolls>{ROLLS}){_MARK}(?P<text>.*)")
_ONE_NUMBER = re.compile(r"(?P<rolls>\d+)(?P<mark> [-–—] |, )(?P<text>\d.*)")
_LONGEST_LEAP = 10
"""Further off, a last line is more likely to start with the number of its page."""


@dataclass(frozen=True)
class Start:
    rolls: Rolls
    mark: str
    """What parts the rolls from the text. Empty for a mere space."""
    text: str

    @property
    def low(self) -> int:
        return self.rolls[0][0]

    @property
    def high(self) -> int:
        return self.rolls[-1][1]

    @property
    def is_a_range(self) -> bool:
        return self.low != self.high


Starts = dict[int, Start]
"""By the number of the line."""


def numbered(lines: list[str]) -> Starts:
    """Every line that starts with what may be rolls."""
    found = {n: start for n, line in enumerate(lines) if (start := _start(_ROW, line))}
    if not any(start.low <= 0 for start in found.values()):
        found = {n: start for n, start in found.items() if lines[n][0] != "+"}  # As in +1 sword.
    dashed = sum(start.mark in ("-", "–", "—") for start in found.values())
    for n, later in zip_longest(list(found), list(found)[1:]):
        # In `4 - 5 bandits` the dash may be the mark, as it is in the other rows.
        if not found[n].mark and (other := _start(_ONE_NUMBER, lines[n])):
            is_the_style = other.mark != "," and 2 * dashed >= len(found) - 1
            if (dashed and is_the_style) or (later and carries_on(other.rolls, found[later].rolls)):
                found[n] = other
    return found


def _start(pattern: re.Pattern[str], line: str) -> Start | None:
    row = pattern.fullmatch(line)
    rolls = rolls_in(row["rolls"]) if row else ()
    return Start(rolls, row["mark"].strip(" "), row["text"]) if row and rolls else None


def restarts(candidates: Starts) -> list[int]:
    """The lines at which the numbering begins again."""
    marked = _marked(candidates)
    order = list(marked or candidates)
    found: list[int] = []
    earlier: list[Rolls] = []
    for n, second, third in zip(order, order[1:], [*order[2:], None], strict=False):
        first = candidates[n].rolls
        if starts_again(earlier, first, candidates[second].rolls):
            goes_on = third and earlier[2:] and carries_on(earlier[-1], candidates[third].rolls)
            if marked or not goes_on:
                found.append(n)
                earlier = []
        earlier.append(first)
    return found


def row_starts(candidates: Starts) -> Starts:
    """Those of `numbered` that count up as rows do."""
    sure = _marked(candidates)
    in_order = sorted(start.rolls for start in candidates.values())
    is_whole = all(carries_on(*pair) for pair in pairwise(in_order))
    starts = dict(candidates) if is_whole else _in_step(candidates, sure)
    if not sure and (len(starts) < 2 or 2 * len(starts) <= len(candidates)):
        return {}
    # "6-" beside "7-9" means 6 or less. Where every row has that dash, it is only a dash.
    lowest = min(starts, key=lambda n: starts[n].low)
    if [n for n, start in starts.items() if start.mark == "-"] == [lowest] and len(starts) > 1:
        starts[lowest] = replace(starts[lowest], rolls=((AND_DOWN, starts[lowest].high),))
    return starts


def _marked(candidates: Starts) -> Starts:
    """Where rows have a dot, a bracket or a tab, those are sure, and others must fill a gap."""
    marked = {n: start for n, start in candidates.items() if start.mark}
    ranges = sum(start.is_a_range and not start.mark for start in candidates.values())
    return marked if 2 * (len(marked) + ranges) > len(candidates) else {}


def _in_step(candidates: Starts, sure: Starts) -> Starts:
    starts: Starts = {}
    order, last = list(candidates), None
    for place, n in enumerate(order):
        this, later = candidates[n], order[place + 1 : place + 4]
        coming = [candidates[each] for each in later]
        leads_on = any(carries_on(this.rolls, then.rolls) for then in coming)
        if last is None:
            fits = leads_on and (this.is_a_range or not sure)
            fits |= this.low <= 1 < this.high
        elif carries_on(last.rolls, this.rolls):
            # Of two lines with this number, the one in mid-sentence has wrapped.
            has_a_twin = bool(coming) and coming[0].low == this.low
            fits = not (has_a_twin and (later[0] in sure or this.text[:1].islower()))
        else:
            # A gap or an overlap is a row only if no later line carries on in its place.
            is_last = not coming and 0 < this.low - last.high <= _LONGEST_LEAP
            fits = leads_on or is_last or (this.is_a_range and last.high < this.high)
            fits &= this.is_a_range or not sure
            fits &= not any(carries_on(last.rolls, then.rolls) for then in coming)
        if fits or n in sure:
            starts[n] = last = this
    return starts
