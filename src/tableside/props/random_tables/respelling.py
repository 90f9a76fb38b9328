"""Rewrites rarer ways of numbering rows as the usual one: a row a line, with its rolls first."""

import re
from itertools import pairwise, product

from tableside.props.random_tables.found import Entry, Rolls
from tableside.props.random_tables.headings import die_in
from tableside.props.random_tables.rolls import ROLLS, carries_on, rolls_in

_FACES = "⚀⚁⚂⚃⚄⚅"
_IN_FACES = re.compile(rf"[{_FACES}](?:[-–, ]{{0,3}}[{_FACES}]){{0,5}}")
_PAIR = re.compile(r"([1-8]) ?[-–.,/:] ?([1-8])(?![\w%])")
_SQUARES = [list(product("12345678"[:sides], repeat=2)) for sides in (4, 6, 8)]
_NEXT_ROW = re.compile(rf"(?<=[^\d\s])[,;.]\s+(?={ROLLS}[\s.:)=])")
_ROW = re.compile(rf"({ROLLS})(?:[.:)]| ?=| [-–—])?\s+(\S.*)")
_WITHIN = re.compile(rf"(?<!\S)\(?({ROLLS})([.):]?)\s+(?=\S)")
_LONGEST_SENTENCE = 2000


def in_numbers(texts: list[str]) -> list[str]:
    """Lines, or a column's cells, that start with `⚁⚂`, or that run from `1-1` to `6-6`."""
    texts = [_without_faces(text) if text and text[0] in _FACES else text for text in texts]
    pairs = [_PAIR.match(text) for text in texts]
    # Only the whole square tells 1-2 from a range, and 1.2 from the number of a section.
    if sorted(pair.groups() for pair in pairs if pair) not in _SQUARES:
        return texts
    return [
        pair[1] + pair[2] + text[pair.end() :] if pair else text
        for pair, text in zip(pairs, texts, strict=True)
    ]


def _without_faces(text: str) -> str:
    def numbers(faces: re.Match[str]) -> str:
        digits = [str(_FACES.index(face) + 1) for face in faces[0] if face in _FACES]
        is_a_range = len(digits) == 2 and re.search("[-–]", faces[0])
        return ("-" if is_a_range else ", ").join(digits)

    return _IN_FACES.sub(numbers, text, count=1)


def out_of_sentences(lines: list[str]) -> list[str]:
    """Where each line, but for a title, is a whole table: `Sky (d4): 1-3 rain, 4 fog`."""
    title, *others = [line for line in lines if line] or [""]
    is_titled = bool(others) and (title.endswith(":") or bool(die_in(title)))
    is_titled = is_titled and not _rows_in(title)
    rows = [title] if is_titled else []
    for line in others if is_titled else [title, *others]:
        found = _rows_in(line)
        # Among other lines, "1 cup, 2 plates" is an entry unless it names its die.
        if not found or (others[is_titled:] and not die_in(found[0])):
            return lines
        rows += [*found, ""]
    return rows


def _rows_in(line: str) -> list[str]:
    """Under their title, if they have one."""
    if len(line) > _LONGEST_SENTENCE:
        return []
    title, _, rest = ("", "", line) if _ROW.match(line) else line.partition(": ")
    rows = [_ROW.fullmatch(piece) for piece in _NEXT_ROW.split(rest.strip())]
    rolls = [rolls_in(row[1]) if row else () for row in rows]
    if len(rows) < 2 or not all(rolls) or not all(carries_on(*pair) for pair in pairwise(rolls)):
        return []
    # Without a mark, the reader is still asked whether the 2 of "2 plates" is a roll.
    return [*filter(None, [title]), *(row[0] for row in rows if row)]


def one_row_a_line(lines: list[str]) -> list[str]:
    """Where rows were printed across the page, or a paste has lost its line breaks."""
    first = next((n for n, line in enumerate(lines[:10]) if re.match(r"\(?0?1\b", line)), None)
    if first is None:
        return lines
    body, cut = [line for line in lines[first:] if line], []
    before: Rolls = ((0, 0),)
    for n, line in enumerate(body, 1):
        places: list[int] = []
        for found in _WITHIN.finditer(line):
            if _follows(before, found) and (found[2] or body[1:]):
                places.append(found.start())
                before = rolls_in(found[1])
        if places[:1] != [0] or (len(places) < 2 and n < max(2, len(body))):
            return lines
        cut += [line[a:b].strip() for a, b in pairwise([*places, None])]
    return lines[:first] + cut


def in_one_column(entries: list[Entry]) -> list[Entry]:
    """Where a table was printed in columns side by side, each goes under the one before."""
    done: list[Entry] = []
    while len(entries) > 1:
        left, right = [], list[Entry]()
        for entry in entries:
            before = (right or entries)[-1].rolls
            numbers = _WITHIN.finditer(entry.text, 1, 500)
            cut = next((each for each in numbers if _follows(before, each)), None)
            if not cut:
                break
            left.append(Entry(entry.rolls, entry.text[: cut.start()]))
            right.append(Entry(rolls_in(cut[1]), entry.text[cut.end() :]))
        # The last column may be a little shorter.
        if len(right) < max(2, len(entries) - 2):
            break
        done, entries = done + left + entries[len(left) :], right
    return done + entries


def _follows(before: Rolls, numbers: re.Match[str]) -> bool:
    return bool(rolls := rolls_in(numbers[1])) and carries_on(before, rolls)
