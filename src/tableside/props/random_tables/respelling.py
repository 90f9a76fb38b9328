"""Rewrites rarer ways of giving rolls as the usual ones, before any row is looked for."""

import re
from itertools import pairwise, product

from tableside.props.random_tables.headings import die_and_title
from tableside.props.random_tables.marks import ROLLS, carries_on, rolls_in

_FACES = "⚀⚁⚂⚃⚄⚅"
_IN_FACES = re.compile(rf"[{_FACES}](?:[-–, ]{{0,3}}[{_FACES}]){{0,5}}")
_PAIR = re.compile(r"([1-8]) ?[-–.,/:] ?([1-8])(?![\w%])")
_SQUARES = [list(product("12345678"[:sides], repeat=2)) for sides in (4, 6, 8)]
_NEXT_ROW = re.compile(rf"(?<=[^\d\s])[,;.]\s+(?={ROLLS}[\s.:)=])")
_ROW = re.compile(rf"({ROLLS})(?:[.:)]| ?=| [-–—])?\s+(\S.*)")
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
    is_titled = bool(others) and (title.endswith(":") or bool(die_and_title(title)))
    is_titled = is_titled and not _rows_in(title)
    rows = [title] if is_titled else []
    for line in others if is_titled else [title, *others]:
        found = _rows_in(line)
        # Among other lines, "1 cup, 2 plates" is an entry unless it names its die.
        if not found or (others[is_titled:] and not die_and_title(found[0])):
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
