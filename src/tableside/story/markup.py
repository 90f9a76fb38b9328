"""HTML from Python, for what is drawn at nearly every move. A template takes much longer."""

from collections.abc import Iterable
from typing import LiteralString

from markupsafe import Markup


class Html(str):
    """Templates take it as it is. It is much cheaper to make than their own `Markup`."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


NOTHING = Html()
_SAFE = {Html, Markup, int}


def _escaped(value: object) -> str:
    if (text := str(value)).isalnum():
        return text
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&#34;").replace("'", "&#39;")


def html(markup: LiteralString, *values: object) -> Html:
    """Each `{}` is filled with a value, which is escaped unless it is HTML already."""
    return Html(markup.format(*[it if type(it) in _SAFE else _escaped(it) for it in values]))


def joined(parts: Iterable[Html]) -> Html:
    return Html("\n".join(parts))
