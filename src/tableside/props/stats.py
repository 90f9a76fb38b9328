"""Stats, as people type them: `Brawn 3, Wits 2`."""

import re
from collections.abc import Mapping

from tableside.engine import Malformed, Text, alike, quoted
from tableside.engine.text import bare

__all__ = ["FIELD", "HIGHEST", "read", "written"]

HIGHEST = 99
MOST_STATS = 20
LONGEST_NAME = 30


class _Stats(Text):
    def read(self, value: object) -> str:
        """Refuses what `read` would, and gives the text."""
        read(text := super().read(value))
        return text


FIELD: Text = _Stats(
    "Stats, as your group names them",
    600,
    paragraphs=True,
    example="Brawn 3, Wits 2",
    erasable=True,
)

# Not within brackets, which hold a remark.
_BETWEEN_STATS = re.compile(r"\n|[,;，；、](?![^()\d\n]*\))")
_HEADING = re.compile(r"^\s*(?:stats|attributes)\s*[:：]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\s*\d+[.)] (?=.*\d)")
_DOTS = re.compile(r"(●+|⬤+)[○◯]*")
_BRACKETED = re.compile(r"[(\[（] ?([-−–+]?\d+) ?[)\]）]")
# It takes in what touches the number, so that -1, 2.5, 3/5, d8 and 3d6 are refused and not misread.
_VALUE = re.compile(r"(?:\b[xX])?((?:[-−–]|\b[dD])?\d+(?:[./+dD]\d+)*)")
_ORNAMENT = " :：=/|.…·•*_&×%-–—>"
_JOINER = re.compile(r"^(?:and |[+#])|(?<!\+)[+＋]$", re.IGNORECASE)
_LINK = re.compile(
    r"^(?:(?:points?|dice|dots?|ranks?|bonus) )?(?:[Tt]o|in|on|at|for|with) "
    r"| (?:at|is|of|equals)$"
)
"""`+2 to Driving`, `Driving at 2`."""
_GOES_ON = re.compile(
    r"(?:of|out of|outof|to|or|from|in|on|at|for|with|without|vs|versus|against|when|if|but|plus"
    r"|minus|max|maximum|min|now|was)(?: |$)",
    re.IGNORECASE,
)
"""After a number, these say more about the same stat: `Driving 2 of 5`."""
_BEFORE_A_COLON = re.compile(r"([^:：=]*[^\W\d][^:：=]*)[:：=]\s*\+?(\d+)[\s.]*")
_REMARK = re.compile(r"(\d\)?)\s*(\([^()\d]+\))[\s.]*$")
_NUMBERED_WORD = re.compile(r"\W*(?:\d[dD]|\d+(?:st|nd|rd|th)|\dx\d)(?=[ -][^\W\d])")
"""A name can open with one: `3D printing`, `1st aid`."""


def read(text: str) -> dict[str, int]:
    stats: dict[str, int] = {}
    pieces = [piece for piece in _BETWEEN_STATS.split(_HEADING.sub("", text)) if piece.strip()]
    has_commas = len(pieces) > len(text.splitlines())
    for piece in pieces:
        for name, value in _pairs(piece.strip(), has_commas):
            if not (value.isdecimal() and len(value) < 9 and 1 <= int(value) <= HIGHEST):
                raise Malformed(f"{quoted(name)} must be a whole number from 1 to {HIGHEST}.")
            if any(alike(name, other) for other in stats):
                raise Malformed(f"{quoted(name)} is there twice.")
            stats[name] = int(value)
    if len(stats) > MOST_STATS:
        raise Malformed(f"A sheet can have at most {MOST_STATS} stats.")
    return stats


def _pairs(piece: str, has_commas: bool) -> list[tuple[str, str]]:
    """Names and values take turns, and either may lead. Anything left over is refused."""
    plain = _DOTS.sub(lambda dots: f" {len(dots[1])} ", _LIST_NUMBER.sub("", piece))
    if (whole := _BEFORE_A_COLON.fullmatch(plain)) and _is_a_name(name := _name(whole[1])):
        return [(name, whole[2])]
    remark = _REMARK.search(plain)
    plain = _BRACKETED.sub(r" : \1 : ", _REMARK.sub(r"\1", plain))
    opening = word[0] if (word := _NUMBERED_WORD.match(plain)) else ""
    parts = _VALUE.split(plain.removeprefix(opening))
    parts[0] = opening + parts[0]
    names, values = [_name(words) for words in parts[::2]], parts[1::2]
    if any(_GOES_ON.match(name) for name in names[1:] if names[0]) and len(values) > 1:
        raise Malformed(f"{quoted(piece)} has two numbers. Give each stat one, as in Driving 2.")
    spare = names.pop(-1 if names[0] else 0)
    names = [_LINK.sub("", name) for name in names]
    if remark and names:
        names[-1] += f" {remark[2]}"
    if spare or not all(map(_is_a_name, names)):
        raise Malformed(
            f"{quoted(piece)} is not a name and a number. Write stats like Brawn 3, Wits 2, "
            f"with up to {LONGEST_NAME} letters to a name."
        )
    if _could_be_one(parts, has_commas):
        raise Malformed(
            f"{quoted(piece)} could be one stat or more. Put commas between stats, and a colon "
            "after a name that has a number in it: Brawn 3, Area 51 Lore: 2."
        )
    return list(zip(names, values, strict=True))


def _could_be_one(parts: list[str], has_commas: bool) -> bool:
    """A number between words may be part of a name, unless all the stats are run together alike."""
    ways, is_amid_words = set(), False
    for before, value, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        ways.add((len(value), before[-1:].isalpha(), before.endswith("+")))
        is_amid_words |= before.rstrip()[-1:].isalpha() and bool(
            after.lstrip(" -")[:1].isalpha() and not _JOINER.match(after.lstrip())
        )
    return is_amid_words and (has_commas or len(ways) > 1)


def _name(words: str) -> str:
    name = _JOINER.sub("", words.strip(_ORNAMENT)).strip(_ORNAMENT)
    return name if bare(name) else ""


def _is_a_name(name: str) -> bool:
    # One that opens with a bracket is a remark on the stat before it.
    return 0 < len(name) <= LONGEST_NAME and name[0] not in "(["


def written(stats: Mapping[str, int]) -> str:
    """So that it reads back the same: a name that could be misread has its colon."""
    return ", ".join(
        f"{name}: {value}" if _VALUE.search(name) or _LINK.search(name) else f"{name} {value}"
        for name, value in stats.items()
    )
