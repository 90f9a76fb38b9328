"""Rewrites rarer ways of numbering rows as the usual one: a row a line, with its rolls first."""

import re
from itertools import pairwise, product

from tableside.props.random_tables.found import FoundRow, Rolls
from tableside.props.random_tables.headings import die_in
from tableside.props.random_tables.rolls import ROLLS, carries_on, is_a_run, rolls_in

_FACES = "⚀⚁⚂⚃⚄⚅"
_IN_FACES = re.compile(rf"^[{_FACES}](?:[-–, ]{{0,3}}[{_FACES}]){{0,5}}")
_PAIR = re.compile(r"([1-8]) ?[-–.,/:] ?([1-8])(?![\w%])")
_SQUARES = [list(product("12345678"[:sides], repeat=2)) for sides in (4, 6, 8)]
BULLET = re.compile(r"[-*+–]\s+|-(?=[A-Z])|[•◦▪●‣\uf0a7\uf0b7]\s*")
# Rolls after a bullet or a word, or run into their text: `- 1-3 Rain`, `On a 7,`, `4—Fog`.
_DECORATED = re.compile(
    rf"(?:{BULLET.pattern})?(?P<words>(?i:on an?|roll(?: of)?|nat(?:ural)?) )?"
    rf"(?P<rolls>{ROLLS})[%*†]?"
    r"(?:(?P<mark>[–—](?=[^\W\d])|-?(?=[A-Z][a-z]|A )|(?(words), |(?!)))"
    r"|(?=[.:)](?:\s|$)|\s(?![a-z])|$))"
)
_WITHIN = re.compile(rf"(?<![^\s,;])(?!\s)\(?({ROLLS})([.):]?)\s+(?=\S)")


def in_numbers(texts: list[str]) -> list[str]:
    """Lines, or a column's cells, that start like `⚁⚂` or `On a 7-9,`, or run `1-1` to `6-6`."""
    texts = _undecorated([_IN_FACES.sub(_in_digits, text) for text in texts])
    pairs = [_PAIR.match(text) for text in texts]
    # Only the whole square tells 1-2 from a range, and 1.2 from the number of a section.
    if sorted(pair.groups() for pair in pairs if pair) not in _SQUARES:
        return texts
    return [
        pair[1] + pair[2] + text[pair.end() :] if pair else text
        for pair, text in zip(pairs, texts, strict=True)
    ]


def _undecorated(texts: list[str]) -> list[str]:
    """Only where the numbers are a die's, since `10-Foot Pole` and `- 2 guards` are entries."""
    starts = {n: start for n, text in enumerate(texts) if (start := _DECORATED.match(text))}
    rolls = list({rolls_in(start["rolls"]) for start in starts.values()} - {()})
    are_marked = all(start["words"] or start["mark"] is not None for start in starts.values())
    has_ranges = any(each[0][0] != each[-1][1] for each in rolls)
    others = [text for n, text in enumerate(texts) if text and n not in starts]
    is_most = len(starts) > len(others) and not any(map(BULLET.match, others))
    if not (is_most and is_a_run(rolls) and (has_ranges or (are_marked and min(rolls)[0][0] < 2))):
        return texts
    bare = list(texts)
    for n, start in starts.items():
        bare[n] = start["rolls"] + ("" if start["mark"] is None else ": ") + texts[n][start.end() :]
    return bare


def _in_digits(faces: re.Match[str]) -> str:
    return re.sub(r"(?<=\d) ?(?=\d)", ", ", faces[0].translate(str.maketrans(_FACES, "123456")))


def one_row_a_line(lines: list[str]) -> list[str]:
    """Where rows were printed across the page, or run on: `Sky (d4): 1-3 rain, 4 fog`."""
    written = [line for line in lines if line]
    first = next((n for n, line in enumerate(written[:10]) if _WITHIN.match(line)), len(written))
    above, body = written[:first], written[first:]
    if body:
        # As the last line of a list, "1 cup, 2 plates" is an entry.
        is_an_entry = above and len(body) == 1 and re.match(r"\d+ ", body[0])
        rows = [] if is_an_entry and not any(map(_is_a_title, above)) else _cut(body)
        return [*lines[: lines.index(body[0])], *rows] if rows else lines
    tables = []
    for n, line in enumerate(written):
        title, _, rest = line.partition(": ")
        rows = _cut([rest]) if die_in(title) or len(written) == 1 else []
        if not rows and (n or not _is_a_title(line)):
            return lines  # Among other lines, it is an entry with a roll of its own.
        tables += [title, *rows, ""] if rows else [line]
    return tables


def _is_a_title(line: str) -> bool:
    return line.endswith(":") or bool(die_in(line))


def _cut(lines: list[str]) -> list[str]:
    """Nothing, unless each line starts with a row, and all but the last hold several."""
    rows: list[str] = []
    before: Rolls = ((0, 0),) if lines[1:] else ()
    for n, line in enumerate(lines, 1):
        places: list[int] = []
        for found in _WITHIN.finditer(line):
            is_after_a_stop = line.endswith((", ", "; ", ". "), 0, found.start())
            if _follows(before, found) and (found[2] or lines[1:] or is_after_a_stop or not places):
                places.append(found.start())
                before = rolls_in(found[1])
        if places[:1] != [0] or (len(places) < 2 and n < max(2, len(lines))):
            return []
        rows += [line[a:b].strip(" \t,;") for a, b in pairwise([*places, None])]
    return rows


def in_one_column(entries: list[FoundRow]) -> list[FoundRow]:
    """Where a table was printed in columns side by side, each goes under the one before."""
    done: list[FoundRow] = []
    while len(entries) > 1:
        left, right = [], list[FoundRow]()
        for entry in entries:
            before = (right or entries)[-1].rolls
            numbers = _WITHIN.finditer(entry.text, 1, 500)
            cut = next((each for each in numbers if _follows(before, each)), None)
            if not cut:
                break
            left.append(FoundRow(entry.rolls, entry.text[: cut.start()].rstrip(",;")))
            right.append(FoundRow(rolls_in(cut[1]), entry.text[cut.end() :]))
        # The last column may be a little shorter.
        if len(right) < max(2, len(entries) - 2):
            break
        done, entries = done + left + entries[len(left) :], right
    return done + entries


def _follows(before: Rolls, numbers: re.Match[str]) -> bool:
    return bool(rolls := rolls_in(numbers[1])) and (not before or carries_on(before, rolls))
