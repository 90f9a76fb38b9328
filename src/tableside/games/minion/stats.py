"""Stats, as people type them: `Brawn 3, Wits 2`."""

import re
from collections.abc import Mapping

from tableside.engine import Text
from tableside.engine.refusal import Malformed
from tableside.engine.text import alike, quoted

HIGHEST = 99
MOST_STATS = 20
FIELD = Text(
    "Stats, as your group names them",
    600,
    paragraphs=True,
    example="Brawn 3, Wits 2",
    erasable=True,
)

_GAP = r"[\s,;/|]*"
_NAME = r"(?P<name>[^\d,;\n]{1,30}?)"
_VALUE = r"(?P<value>[-−]?\d+)(?!\.?\d)"
_NAME_FIRST = re.compile(rf"{_GAP}{_NAME}(?:[ :=(]|[-–] )*{_VALUE}[.)]?")
_VALUE_FIRST = re.compile(rf"{_GAP}{_VALUE}[ :]*{_NAME}(?=[\d,;\n]|$)")


def read(text: str) -> dict[str, int]:
    stats: dict[str, int] = {}
    pattern = _VALUE_FIRST if text[:1].isdecimal() else _NAME_FIRST
    while text.strip(" ,;\n"):
        found = pattern.match(text)
        if not found or not (name := found["name"].strip(" :=/|.")):
            raise Malformed(
                f"{quoted(text.strip(' ,;'))} is not a name and a number. "
                "Write stats like Brawn 3, Wits 2."
            )
        if not (found["value"].isdecimal() and 1 <= int(found["value"]) <= HIGHEST):  # M1
            raise Malformed(f"{quoted(name)} must be from 1 to {HIGHEST}.")
        if any(alike(name, other) for other in stats):
            raise Malformed(f"{quoted(name)} is there twice.")
        stats[name], text = int(found["value"]), text[found.end() :]
    if len(stats) > MOST_STATS:
        raise Malformed(f"A sheet can have at most {MOST_STATS} stats.")
    return stats


def written(stats: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in stats.items())
