"""Tables as plain text: an entry a line, a list with bullets, or numbered rows that may wrap."""

import re
from itertools import groupby, pairwise

from tableside.engine.text import quoted
from tableside.props.random_tables import numbering, respelling, strays, weights
from tableside.props.random_tables.die import spelled, totals_of
from tableside.props.random_tables.found import Found, FoundRow, Lines
from tableside.props.random_tables.headings import (
    RESULTS,
    die_and_title,
    die_in,
    instruction_in,
    take_headings,
)
from tableside.props.random_tables.numbering import Starts
from tableside.props.random_tables.questions import Questions
from tableside.props.random_tables.respelling import BULLET
from tableside.props.random_tables.rolls import ROLLS, is_a_run
from tableside.props.random_tables.strays import NumberedRow, Stray
from tableside.props.random_tables.table import refuse_too_many

_HEADING_LINES = 6


def split(part: Lines) -> list[Lines]:
    """The tables that follow one another in it."""
    indents = [line[0].isspace() for line in part.lines if line.strip()]
    is_indented = all(indents[1:]) and not any(indents[:1])
    lines = respelling.one_row_a_line(respelling.in_numbers(_trimmed(part.lines)))
    candidates = numbering.numbered(lines)
    if cuts := numbering.restarts(candidates):
        cuts = [_top_of_heading(lines, cut, candidates) for cut in cuts]
    elif not numbering.row_starts(candidates):
        cuts = [n for n in range(3, len(lines) - 2) if _heads_a_list(lines, n)]
    pieces = [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]
    groups = [list(group) for filled, group in groupby(lines, bool) if filled]
    if not (cuts or candidates) and len(groups) > 1 and min(map(len, groups)) > 2:
        pieces += groups  # One list with room in it, or several?
    return [
        Lines(_trimmed(piece), part.from_a_sheet, is_indented, above=[] if n else part.above)
        for n, piece in enumerate(pieces)
        if piece
    ]


def _trimmed(lines: list[str]) -> list[str]:
    text = "\n".join(line.strip().replace("\n", " ") for line in lines).strip()
    # A bullet before a range is only decoration.
    bare = re.sub(rf"(?m)^(?:{BULLET.pattern})(?={ROLLS}[.:)] )", "", text)
    return bare.split("\n") if text else []


def _top_of_heading(lines: list[str], first_row: int, candidates: Starts) -> int:
    """Where the table starts whose first row this is."""
    between = range(max(n for n in range(first_row) if n in candidates) + 1, first_row)
    if blanks := [n for n in between if not lines[n]]:
        return blanks[0]
    is_a_header = between and RESULTS.fullmatch(die_and_title(lines[between[-1]])[1])
    return first_row - min(len(between), 2 if is_a_header else 1)


def _heads_a_list(lines: list[str], n: int) -> bool:
    line, below = lines[n], lines[n + 1] or lines[n + 2]
    if not line or BULLET.match(line):
        return False
    over_bullets = bool(BULLET.match(below)) and len(line) < 60 and line[-1] != "."
    return (not lines[n - 1] and (line.endswith(":") or over_bullets)) or _is_a_die_heading(line)


def _is_a_die_heading(line: str) -> bool:
    """`d8 Weather` is. `d4 rats`, `2d6 Goblins` and `Bats (2d6)` may be entries."""
    die, title = die_and_title(line)
    return bool(die) and line[0].isalpha() and line[-1] not in ")]" and not title[:1].islower()


def read(part: Lines, questions: Questions) -> Found:
    candidates = numbering.numbered(part.lines)
    starts = numbering.row_starts(candidates)
    if candidates:
        are_rolls, doubt = _are_rolls(part, starts)
        if questions.whether("numbers", are_rolls, doubt):
            return _numbered(part, starts if are_rolls else candidates, questions)
    return _unnumbered(part, questions)


def _are_rolls(part: Lines, starts: Starts) -> tuple[bool, str]:
    """Rather than how many there are, as in `2 nuns`. With any doubt about that."""
    if not starts or any(start.mark for start in starts.values()):
        return bool(starts), ""
    first, lines = min(starts), part.lines
    if all(n in starts and not starts[n].text for n in range(first, len(lines))):
        return False, ""  # The numbers are all that there is.
    if any(die_in(line) or instruction_in(line) for line in [*part.above, *lines[:first]]):
        return True, ""
    if [start.low for start in starts.values()] == list(totals_of("d66")):
        return True, ""
    others = [n for n, line in enumerate(lines) if line and n not in starts]
    among_others = sum(n < first for n in others) > 1 or any(
        n > first and lines[n][0].isupper() for n in others
    )
    # A short table that does not start at 1 is on no usual die.
    has_no_die = min(start.low for start in starts.values()) > 1 and len(starts) < 7
    if reads_on := all(start.text[:1].islower() for start in starts.values()):
        is_ragged = not is_a_run([start.rolls for start in starts.values()])
        are_counts = among_others or has_no_die or is_ragged
    else:
        are_counts = among_others and has_no_die and not any(s.is_a_range for s in starts.values())
    taken = "part of its entry, and not as a roll" if are_counts else "a roll"
    doubt = f"The number in {quoted(lines[first])} was read as {taken}."
    return not are_counts, doubt if are_counts or reads_on else ""


def _numbered(part: Lines, starts: Starts, questions: Questions) -> Found:
    refuse_too_many(len(starts))
    found, first = Found(), min(starts)
    headings = [line for line in part.lines[:first] if line]
    rows: list[NumberedRow] = []
    if headings and _lacks_its_first(starts, part.above + headings):
        doubt = f"{quoted(headings[-1])} has no number, and was taken for the first row."
        if not questions.whether("header", False, doubt):
            rows.append(NumberedRow(((1, 1),), headings.pop()))
    take_headings(found, part.above + headings)
    repeated = set(headings)  # A heading comes round again on a new page.
    for n, line in enumerate(part.lines[first:], first):
        if n in starts:
            rows.append(NumberedRow(starts[n].rolls, starts[n].text))
        elif line and line not in repeated:
            rows[-1].strays.append(Stray(line, after_a_blank=not part.lines[n - 1]))
    strays.settle(found, rows, questions)
    found.entries = respelling.in_one_column(found.entries)
    return found


def _lacks_its_first(starts: Starts, headings: list[str]) -> bool:
    """Whether the rows start at 2, though not because they are for two dice."""
    if starts[min(starts)].low != 2 or die_in(headings[-1]):
        return False
    dice = list(filter(None, map(die_in, headings)))
    return 1 in totals_of(dice[-1]) if dice else starts[max(starts)].high not in (8, 12, 20)


def _unnumbered(part: Lines, questions: Questions) -> Found:
    found, lines = Found(), part.lines
    count, doubt = _count_headings(part)
    count = max(count, 1) if questions.whether("header", bool(count), doubt) else 0
    titles = [line for line in lines[:count] if not RESULTS.fullmatch(line)]
    take_headings(found, part.above + titles)
    body = _trimmed(lines[count:])
    texts = _items(found, body) if body and BULLET.match(body[0]) else list(filter(None, body))
    if weighted := _weighted(texts, questions):
        weights.share_out(found, weighted)
    else:
        found.entries = [FoundRow((), text) for text in texts]
    return found


def _weighted(texts: list[str], questions: Questions) -> list[tuple[str, str]]:
    """`pig ^3` is three times as likely, but `3x Torch` may well be three torches."""
    rows, doubt = weights.percents_in(texts), ""
    if not rows and (rows := weights.multiples_in(texts)):
        first = next(filter(weights.MULTIPLE.fullmatch, texts))
        if "^" not in first:
            doubt = f"The number in {quoted(first)} was read as part of its entry. Is it a weight?"
    return rows if rows and questions.whether("numbers", not doubt, doubt) else []


def _items(found: Found, lines: list[str]) -> list[str]:
    items: list[list[str]] = []
    below: list[str] = []
    last = max(n for n, line in enumerate(lines) if BULLET.match(line))
    for n, line in enumerate(lines):
        if bullet := BULLET.match(line):
            items.append([line[bullet.end() :]])
        elif line and n > last and (below or not lines[n - 1]):
            below.append(quoted(line))
        elif line:
            items[-1].append(line)
    found.warn("Left out, below the list: {}.", below)
    return list(map(strays.unwrapped, items))


def _count_headings(part: Lines) -> tuple[int, str]:
    """How many lines stand above a list with no numbers, with any doubt about that."""
    lines = part.lines
    written = [n for n, line in enumerate(lines) if line]
    bullets = [n for n in written if BULLET.match(lines[n])]
    if bullets and 2 * len(bullets) >= sum(n >= bullets[0] for n in written) > 1:
        return bullets[0], ""
    taken = f"{quoted(lines[0])} was taken for a header, and is no entry."
    for place, n in enumerate(written[:-1][:_HEADING_LINES]):
        line, rest = lines[n], [lines[later] for later in written[place + 1 :]]
        if place < 2 and (die := die_in(line)):
            if spelled(die) == f"d{len(rest)}" or _is_a_die_heading(line):
                return n + 1, ""
            if not (n or line[0].isdigit() or any(map(die_in, rest))):
                return 1, taken
        if RESULTS.fullmatch(line) and (not n or lines[n - 1][:1] in ("", "#")):
            is_sure = part.from_a_sheet and not n and not any(map(RESULTS.fullmatch, rest))
            return n + 1, "" if is_sure else taken
    if len(written) > 2 and lines[0].endswith(":"):
        return 1, ""
    if _is_unlike_the_rest(part) or (lines[0].startswith("#") and not lines[-1].startswith("#")):
        return 1, taken
    return (
        0,
        f"{quoted(lines[0])} was read as an entry. Is it a header?" if part.from_a_sheet else "",
    )


def _is_unlike_the_rest(part: Lines) -> bool:
    """Whether the first line alone is set apart, names a die for the others, or has no weight."""
    first, *rest = filter(None, part.lines)
    if len(rest) < 2:
        return False
    if not part.lines[1] and part.lines[part.lines.index(rest[0], 1) + 1]:
        return True
    if (instruction := instruction_in(first)) and len(totals_of(instruction.die)) == len(rest):
        return not any(map(instruction_in, rest))
    if weights.MULTIPLE.fullmatch(first) or not weights.multiples_in(rest):
        return False
    # Where ^ is used, an entry with none has a weight of 1.
    are_counted = all(weights.MULTIPLE.fullmatch(line) and "^" not in line for line in rest)
    return part.is_indented or are_counted
