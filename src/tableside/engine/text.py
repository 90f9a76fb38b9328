"""Players' text coming in, and small wordings going out."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

# Control characters, half emoji, and the overrides that would turn the rest of a line around.
# Joiners and direction marks stay: emoji and several scripts need them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]"
)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy(text: str, *, paragraphs: bool = False) -> str:
    """The text as it will be kept, which is empty if nothing in it can be seen."""
    printable = (_UNPRINTABLE.sub("", line) for line in text.splitlines())
    lines = [" ".join(line.split()) for line in printable]
    joined = "\n".join(lines) if paragraphs else " ".join(filter(None, lines))
    text = unicodedata.normalize("NFC", re.sub(r"\n{3,}", "\n\n", joined).strip())
    return text if any(map(_is_visible, text)) else ""


def _is_visible(character: str) -> bool:
    # Unassigned code points (Cn) count: they are emoji newer than this Python.
    category = unicodedata.category(character)
    return (
        category[0] not in "MZ" and category not in ("Cc", "Cf") and character not in _BLANK_LETTERS
    )


def alike(one: str, other: str) -> bool:
    """Whether two names would be taken for the same one."""

    def bare(name: str) -> str:
        folded = unicodedata.normalize("NFKC", name).casefold()
        return "".join(c for c in folded if unicodedata.category(c) != "Cf")

    return bare(one) == bare(other)


def listed(items: Iterable[str], last: str = "and") -> str:
    """`Ann, Bo and Cy`."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 year`, `3 years`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    """A value that someone sent, short and safe enough to repeat in a refusal."""
    text = tidy(str(value)[:200])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is neither."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    return ">99.99%" if Fraction(9_999, 10_000) < chance < 1 else f"{float(chance):.2%}"
