"""Markdown that anyone may have written. It is drawn with no raw HTML and no pictures."""

import re
from html import unescape

from markdown_it import MarkdownIt
from markupsafe import Markup


class _Safe(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


# A line break in a cell is meant. With no rule for pictures, one is only a link. A table's
# missing cells are filled in, so a few lines could become millions.
_markdown = _Safe("js-default", {"breaks": True, "maxNesting": 20}).disable(["image", "table"])
_TAG = re.compile(r"<[^>]*>")
_SPECIAL = re.compile(
    r"""
      [\\`*_\[\]<>&|~$#^{}]  # special anywhere
    | ^[-+=:]                # special at the start of a line
    | :(?=\S) | @ | (?<=www)\.  # links and emoji that some sites make from bare text
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def as_html(text: str) -> Markup:
    # A link opens apart, since the page that it is on may be a table in play.
    link = '<a target="_blank" rel="noopener nofollow ugc" href='
    return Markup(_markdown.render(text).replace("<a href=", link))


def as_plain(text: str) -> str:
    """Its words, with a line for each paragraph and each item of a list."""
    lines = unescape(_TAG.sub("", str(as_html(text)).replace("<li>", "• "))).splitlines()
    return "\n".join(filter(None, lines)).replace("• \n", "• ")


def escaped(line: str) -> str:
    """Markdown that reads as just this text."""
    return _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", line))
