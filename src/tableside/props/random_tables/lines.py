"""Tables as plain text: an entry a line, or numbered rows that may wrap."""

import re
from itertools import dropwhile

from tableside.engine.text import quoted
from tableside.props.random_tables.marks import AND_DOWN, NUMBERS, die_and_title, span
from tableside.props.random_tables.table import Found, refuse_too_many

_ROW = re.compile(
    rf"[(\[]?{NUMBERS}(?P<mark>[.):\]]+(?![0-9])\s*|\s*\t\s*|\s*[-–—]\s+|\s+|$)(?P<text>.*)"
)
_BULLET = re.compile(r"[-*•–]\s+")
_LONGEST_WRAP = 20
"""How many lines a row is taken to run to, at most, in refusing a huge file early."""


def read(text: str) -> Found:
    refuse_too_many(text.count("\n") // _LONGEST_WRAP)
    if "\n" not in text.strip() and re.match(r"\s*1[.)] .* 2[.)] ", text[:2000]):
        text = re.sub(r" (?=[0-9]+[.)] )", "\n", text)  # The paste has lost its line breaks.
    lines = [line.strip() for line in text.split("\n")]
    starts = _row_starts(lines)
    return _numbered(lines, starts) if starts else _plain(lines)


def _row_starts(lines: list[str]) -> dict[int, re.Match[str]]:
    """The lines that begin a row. An entry, or a wrapped line, may begin with a number too."""
    numbered = {n: row for n, line in enumerate(lines) if (row := _ROW.fullmatch(line))}
    refuse_too_many(len(numbered) // 2)
    marked = {n: row for n, row in numbered.items() if row["mark"].strip(" ") or row["high"]}
    if 2 * len(marked) > len(numbered) and any(row["mark"].strip(" ") for row in marked.values()):
        # Rows have a dot, a bracket or a tab. A bare number counts only where it fills a gap.
        return _in_step(numbered, sure=marked)
    starts = _in_step(numbered, sure={})
    return starts if len(starts) > 1 and 2 * len(starts) > len(numbered) else {}


def _in_step(
    numbered: dict[int, re.Match[str]], sure: dict[int, re.Match[str]]
) -> dict[int, re.Match[str]]:
    starts: dict[int, re.Match[str]] = {}
    order, last = list(numbered), None
    for place, n in enumerate(order):
        low, high = span(numbered[n])
        coming = [span(numbered[later])[0] for later in order[place + 1 : place + 4]]
        taken = [span(sure[later])[0] for later in order[place + 1 : place + 2] if later in sure]
        if last is None:
            fits = not sure and (any(_follows(high, then) for then in coming) or low <= 1 < high)
        elif _follows(last, low):
            # Of two lines with this number, the one in mid-sentence has wrapped.
            wrapped = coming[:1] == [low] and numbered[n]["text"][:1].islower()
            fits = low not in taken and not wrapped
        else:
            # A gap or an overlap is a row only if no later line carries on in its place.
            carries_on = any(_follows(high, then) for then in coming)
            carries_on |= (not coming and low > last) or (low < high and last < high)
            fits = not sure and carries_on and not any(_follows(last, then) for then in coming)
        if fits or n in sure:
            starts[n], last = numbered[n], high
    return starts


def _follows(high: int, low: int) -> bool:
    # On a d66, 21 follows 16. On a d10, 0 follows 9.
    return low == high + 1 or (high % 10 == 6 and low == high + 5) or (high, low) == (9, 0)


def _numbered(lines: list[str], starts: dict[int, re.Match[str]]) -> Found:
    found, first = Found(), min(starts)
    headings = [line for line in lines[:first] if line]
    take_headings(found, headings)
    repeated = set(headings)
    parts: list[list[str]] = []
    for n, line in enumerate(lines[first:], first):
        if n in starts:
            found.add(span(starts[n]), "")
            parts.append([starts[n]["text"]])
        elif line and line not in repeated:  # A heading comes round again on a new page.
            parts[-1].append(line)
    # "6-" over "7-9" means 6 or less. Where every row has that dash, it is only a dash.
    if [n for n, row in starts.items() if row["mark"].startswith("-")] == [first]:
        found.entries[0] = (AND_DOWN, span(starts[first])[1]), ""
    if len(parts[-1]) > 1 and re.search(r"(^|\s)[0-9]+$", parts[-1][-1][-10:]):
        found.warnings.append(
            f"{quoted(parts[-1][-1])} was joined to the last row. Is it a footer?"
        )
    found.entries = [
        (numbers, _unwrapped(part)) for (numbers, _), part in zip(found.entries, parts, strict=True)
    ]
    return found


def _unwrapped(lines: list[str]) -> str:
    # A hyphen at the end of a line may be part of the word, so it stays. A soft one goes.
    ends = ("" if re.search(r"\w[-\xad]$", line[-2:]) else " " for line in lines)
    return "".join(line.removesuffix("\xad") + end for line, end in zip(lines, ends, strict=True))


def take_headings(found: Found, lines: list[str]) -> None:
    """From whatever stands above the rows."""
    titles, columns = [], []
    for line in (line.strip("#*_= ").rstrip(":") for line in lines):
        if heading := die_and_title(line):
            found.die = found.die or heading[0]
            columns.append(heading[1])
        elif line.strip("- "):
            titles.append(line)
    found.title = next(filter(None, [found.title, *titles, *columns]), "")
    found.warnings += [f"{quoted(line)}, above the rows, was left out." for line in titles[1:6]]


def _plain(lines: list[str]) -> Found:
    found = Found()
    lines = list(dropwhile(lambda line: not line, lines))
    count = _heading_count(lines)
    take_headings(found, [line for line in lines[:count] if line])
    entries = [line for line in lines[count:] if line]
    bulleted = bool(entries and _BULLET.match(entries[0]))
    parts: list[list[str]] = []
    for line in entries:
        if bulleted and not _BULLET.match(line):
            parts[-1].append(line)
        else:
            refuse_too_many(len(parts) + 1)
            parts.append([_BULLET.sub("", line, count=1) if bulleted else line])
    found.entries = [(None, _unwrapped(part)) for part in parts]
    return found


def _heading_count(lines: list[str]) -> int:
    """How many lines stand above a list with no numbers. Only a clear sign makes one a heading."""
    written = [n for n, line in enumerate(lines) if line]
    for place, n in enumerate(written[:2]):
        heading, rest = die_and_title(lines[n]), written[place + 1 :]
        # "2d6 goblins" is an entry. "d8 Weather" is a heading, as is "1d8 Weather" over 8 lines.
        if heading and (
            heading[0][0].isalpha()
            or heading[0].lower() == f"1d{len(rest)}"
            or not lines[n].startswith(heading[0])
        ):
            return n + 1
    if len(written) < 3:
        return 0
    set_apart = written[1] > 1 and written[2] == written[1] + 1
    over_bullets = _BULLET.match(lines[written[1]]) and not _BULLET.match(lines[0])
    return int(
        bool(lines[0].startswith("#") or lines[0].endswith(":") or set_apart or over_bullets)
    )
