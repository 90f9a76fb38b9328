"""HTML from Python, for what is drawn at nearly every move. A template takes much longer."""

from collections.abc import Callable, Iterable
from functools import cache
from operator import itemgetter
from string import Formatter
from typing import Any, LiteralString

from markupsafe import Markup


class Html(str):
    """Templates take it as it is. It is much cheaper to make than their own `Markup`."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


NOTHING = Html()
_SAFE = {Html, Markup}


def _escaped(value: object) -> str:
    if (text := str(value)).isalnum() or not text:
        return text
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&#34;").replace("'", "&#39;")


def html(markup: LiteralString, *values: object) -> Html:
    """Each `{}` or `{0}` is filled with a value, which is escaped unless it is HTML already."""
    texts, in_order = _taken_apart(markup)
    parts = texts.copy()
    for it in values:
        parts.append(it if type(it) in _SAFE else _escaped(it))
    return Html("".join(in_order(parts)))


@cache
def _taken_apart(markup: str) -> tuple[list[Any], Callable[[list[Any]], Iterable[str]]]:
    """Its texts, and what puts them in order with the values that follow. `format` is slower."""
    pieces, order = list(Formatter().parse(markup)), []
    for n, (_, field, _, _) in enumerate(pieces):
        order += [n] if field is None else [n, len(pieces) + int(field or n)]
    return [text for text, *_ in pieces], itemgetter(*order)


def joined(parts: Iterable[Html]) -> Html:
    return Html("\n".join(parts))
