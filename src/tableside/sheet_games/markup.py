"""Story Synth lets a cell hold HTML. Tags that style text become Markdown, and none is drawn."""

import re

from tableside.engine.text import tidy
from tableside.props import prose

_ATTRIBUTES = r"(?:\s+[\w-]+=[^<>]{0,500})?\s*/?"
_PICTURE = re.compile(r"<img\s[^<>]{0,2000}>|!\[[^\[\]]*\]\([^()]*\)", re.IGNORECASE)
_LINK = re.compile(
    r"""<a\s[^<>]{0,200}?href=["'](https?://[^"'\s<>()]+)["'][^<>]{0,200}>([^<>\[\]]+)</a>""", re.I
)
# Anything else in brackets, such as <your name>, is the card's own words.
_TAGS = [
    (re.compile(pattern.replace("…", _ATTRIBUTES), re.IGNORECASE), markdown)
    for pattern, markdown in (
        (r"<(b|strong)…>(\s*)([^<>]*[^<>\s])(\s*)</\1>", r"\2**\3**\4"),
        (r"<(i|em)…>(\s*)([^<>]*[^<>\s])(\s*)</\1>", r"\2*\3*\4"),
        (r"<br…>\n?", "\n"),
        (r"\n?\s?<li…>", "\n- "),
        (r"<h[1-6]…>", "\n\n### "),
        (r"</?(?:p|div|[uo]l|hr|h[1-6]|blockquote|center)…>", "\n\n"),
        (r"</?(?:[abiu]|strong|em|span|font|small|li)…>", ""),
    )
]


def as_markdown(cell: str) -> tuple[str, bool]:
    """With whether it had a picture, which is left out."""
    if "<" not in cell and "![" not in cell:
        return cell, False
    text, pictures = _PICTURE.subn("", cell)
    text = _LINK.sub(r"[\2](\1)", text)
    for tag, markdown in _TAGS:
        text = tag.sub(markdown, text)
    return tidy(text, paragraphs=True), bool(pictures)


def as_a_line(cell: str) -> str:
    """A heading is not Markdown, so `*` and `#` in one stay, unless it is marked up throughout."""
    text, _ = as_markdown(cell)
    return tidy(prose.as_plain(text) if text != cell or "**" in cell else cell)
