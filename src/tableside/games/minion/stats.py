"""Stats, as people type them: `Brawn 3, Wits 2`."""

import re
from collections.abc import Mapping

from tableside.engine import Text
from tableside.engine.refusal import Malformed
from tableside.engine.text import alike, bare, quoted

HIGHEST = 99
MOST_STATS = 20
LONGEST_NAME = 30
FIELD = Text(
    "Stats, as your group names them",
    600,
    paragraphs=True,
    example="Brawn 3, Wits 2",
    erasable=True,
)

_BETWEEN_STATS = re.compile(r"[,;\n，；、]")
_HEADING = re.compile(r"^\s*(?:stats|attributes)\s*[:：]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\s*\d+[.)] (?=.*\d)")
_DOTS = re.compile(r"(●+|⬤+)[○◯]*")
_BRACKETED = re.compile(r"[(\[（] ?([-−–+]?\d+) ?[)\]）]")
# It takes in what touches the number, so that -1, 2.5, 3/5, d8 and 3d6 are refused and not misread.
_VALUE = re.compile(r"(?:\b[xX])?((?:[-−–]|\b[dD])?\d+(?:[./+dD]\d+)*)")
_ORNAMENT = " :：=/|.…·•*_&×%-–—>"
_JOINER = re.compile(r"^(?:and |[+#])|(?<!\+)[+＋]$", re.IGNORECASE)


def read(text: str) -> dict[str, int]:
    stats: dict[str, int] = {}
    for piece in _BETWEEN_STATS.split(_HEADING.sub("", text)):
        for name, value in _pairs(piece):
            if not (value.isdecimal() and len(value) < 9 and 1 <= int(value) <= HIGHEST):  # M1
                raise Malformed(f"{quoted(name)} must be a whole number from 1 to {HIGHEST}.")
            if any(alike(name, other) for other in stats):
                raise Malformed(f"{quoted(name)} is there twice.")
            stats[name] = int(value)
    if len(stats) > MOST_STATS:
        raise Malformed(f"A sheet can have at most {MOST_STATS} stats.")
    return stats


def _pairs(piece: str) -> list[tuple[str, str]]:
    """Names and values take turns, and either may lead. Anything left over is refused."""
    plain = _DOTS.sub(lambda dots: f" {len(dots[1])} ", _LIST_NUMBER.sub("", piece))
    parts = _VALUE.split(_BRACKETED.sub(r" \1 ", plain))
    names, values = [_name(words) for words in parts[::2]], parts[1::2]
    spare = names.pop(-1 if names[0] else 0)
    if spare or not all(map(_is_a_name, names)):
        raise Malformed(
            f"{quoted(piece)} is not a name and a number. Write stats like Brawn 3, Wits 2."
        )
    return list(zip(names, values, strict=True))


def _name(words: str) -> str:
    name = _JOINER.sub("", words.strip(_ORNAMENT)).strip(_ORNAMENT)
    return name if bare(name) else ""


def _is_a_name(name: str) -> bool:
    # One that opens with a bracket is a remark on the stat before it.
    return 0 < len(name) <= LONGEST_NAME and name[0] not in "(["


def written(stats: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in stats.items())
