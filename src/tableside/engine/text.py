"""Players' text coming in, and small wordings going out."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby

# Control characters, half emoji, and the overrides that would turn the rest of a line around.
# Joiners and direction marks stay: emoji and several scripts need them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]"
)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy(text: str, *, paragraphs: bool = False) -> str:
    """The text as it will be kept, which is empty if nothing in it can be seen."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    printable = (_UNPRINTABLE.sub("", line) for line in text.splitlines())
    lines = [" ".join(line.split()) for line in printable]
    joined = "\n".join(lines) if paragraphs else " ".join(filter(None, lines))
    text = unicodedata.normalize("NFC", re.sub(r"\n{3,}", "\n\n", joined).strip())
    return text if any(map(_is_visible, text)) else ""


def is_printable(text: str) -> bool:
    return not _UNPRINTABLE.search(text)


def _is_visible(character: str) -> bool:
    # Unassigned code points (Cn) count: they are emoji newer than this Python.
    category = unicodedata.category(character)
    return (
        category[0] not in "MZ" and category not in ("Cc", "Cf") and character not in _BLANK_LETTERS
    )


def alike(one: str, other: str) -> bool:
    """Whether two names would be taken for the same one."""
    return _folded(one) == _folded(other)


def bare(text: str) -> str:
    """Without case, spacing or punctuation."""
    return "".join(c for c in _folded(text) if unicodedata.category(c)[0] not in "PZ")


def gist(text: str) -> str:
    """What is the same however a phrase was typed. If punctuation is all, it is kept."""
    return _wording(text) or "".join(text.split())


def means_nothing(text: str) -> bool:
    """Whether it is what people type in a box that they could have left empty."""
    return _wording(text) in ("", "no", "none", "nothing", "na", "nil")


def _wording(text: str) -> str:
    # An emoji is the same with or without the selector that asks for it in colour.
    words = bare(text).replace("\ufe0f", "")
    signs = ("Sm", "Sk", "Mn", "Me")
    return "" if all(unicodedata.category(c) in signs for c in words) else words


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c) != "Cf")


def listed(items: Iterable[str], last: str = "and") -> str:
    """`Ann, Bo and Cy`."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def spelled_out(choices: Iterable[object]) -> str:
    """`none, 0 or 1 to 50`: a long run of numbers is given by its ends."""
    words = []
    for _, numbered in groupby(
        enumerate(choices), lambda pair: pair[1] - pair[0] if type(pair[1]) is int else pair
    ):
        run = [str(choice) for _, choice in numbered]
        words += run if len(run) < 5 else [f"{run[0]} to {run[-1]}"]
    return listed(words, "or")


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 year`, `3 years`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def cut_short(text: str, most: int) -> str:
    """At the end of a word, if there is one."""
    return text if len(text) <= most else f"{text[:most].rpartition(' ')[0] or text[: most - 1]}…"


def quoted(value: object) -> str:
    """A value that someone sent, short and safe enough to repeat in a refusal."""
    text = tidy(str(value)[:200])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is neither."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    return ">99.99%" if Fraction(9_999, 10_000) < chance < 1 else f"{float(chance):.2%}"
