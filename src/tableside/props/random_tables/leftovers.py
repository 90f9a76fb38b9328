"""The last look at a table: whatever seems to bear on the odds, and is still in its rows' text."""

import re

from tableside.engine.text import quoted
from tableside.props.random_tables import weights
from tableside.props.random_tables.found import Entry, some
from tableside.props.random_tables.markup import STRUCK_OUT

_NUMBERS = r"\d+(?: ?[-–/] ?\d+)?"
_UNIT = r"(?:lbs?|oz|k?g|k?m|ft|[cgps]p|feet|miles?|hours?|days?)\b"
# A bare number is left alone: "10 gold" and "Room 3" are everyday entries.
_LIKE_ODDS = re.compile(
    rf"^\d+(?:[-–./]| in )\d+\b(?! ?{_UNIT})|^\d+ ?[*=|%]|^\d+:\D|^\d+, ?\d\b"
    rf"|^[(\[{{<]{_NUMBERS}[)\]}}>]|[(\[{{<][x×]?{_NUMBERS}[x×]?[)\]}}>]$"
    rf"|\d ?%[)\]]?(?:$| —)|(?:[*^=]|\b(?:weight|chance|odds|w)[ :=]) ?{_NUMBERS}[)\]]?$"
    rf"|(?::| [-–]) ?{_NUMBERS}$|\b\d+ in \d+\)?$|^[①-⑳❶-❿]|^\d\ufe0f?\u20e3",
    re.IGNORECASE,
)
_SAMPLE = 200


def odds_in(entries: list[Entry]) -> list[str]:
    """A warning, if every row is as likely and most of them seem to say otherwise."""
    texts = [entry.text for entry in entries[:_SAMPLE]]
    if any(entry.rolls for entry in entries):
        is_even = all(len(each.rolls) == 1 and len(set(each.rolls[0])) == 1 for each in entries)
        marked = texts if is_even and weights.written_in(texts) else []
    elif len(texts) == 1 and re.search(r"[,;] ", texts[0]):
        return ["It was all read as one row. Give each entry a line of its own."]
    else:
        marked = [text for text in texts if _LIKE_ODDS.search(text[:200])]
    if len(marked) < 2 or 2 * len(marked) <= len(texts):
        return []
    return [
        f"Most rows hold what looks like a roll or a chance, as {quoted(marked[0])} does. "
        "It was read as text, and does not change the odds."
    ]


def struck_out(entries: list[Entry]) -> list[str]:
    struck = [quoted(e.text.replace(STRUCK_OUT, "")) for e in entries if STRUCK_OUT in e.text]
    return [f"Struck out, but can still come up: {some(struck)}."] if struck else []
