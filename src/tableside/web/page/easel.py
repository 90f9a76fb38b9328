"""Draws fragments, once for everyone at a table, and says how one drawing differs from another."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

from msgspec import Raw, json, structs

from tableside.web.look import INSIDE, templates
from tableside.web.page.fragments import Closing, Fragment, Opening
from tableside.web.page.spot import Spot

TEMPLATES = ("room", "menu", "alerts", "scene", "moves", "words")
KEPT_BYTES = 60_000
"""Of what was drawn lately, a table keeps from this much to twice this."""

_numbers = count()


def _known_by(it: object) -> object:
    """A game may put anything in a widget, and a template would show it as text."""
    return it.number if isinstance(it, Spot) else (type(it).__name__, str(it))


_key = json.Encoder(enc_hook=_known_by).encode


@cache
def _macro(kind: type[Fragment]) -> Any:
    name = re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()
    modules = (templates.get_template(f"table/{it}.html").module for it in TEMPLATES)
    macro = next(getattr(it, name) for it in modules if hasattr(it, name))
    assert macro.arguments == kind.__struct_fields__, f"{name} must take just its fields."
    return macro


def draw(fragment: Fragment) -> str:
    if isinstance(fragment, Opening | Closing):
        return draw(fragment.of).split(INSIDE)[isinstance(fragment, Closing)]
    return "".join((_macro(type(fragment))(*structs.astuple(fragment)), ""))  # As a plain `str`.


class Drawing:
    """Of one region."""

    __slots__ = ("_edits", "fragments", "html", "number")

    def __init__(self, fragments: Sequence[Fragment], html: list[str]) -> None:
        self.fragments, self.html, self.number = fragments, html, next(_numbers)
        self._edits: tuple[int, Raw | None] = (-1, None)

    def edits_from(self, before: "Drawing") -> Raw | None:
        """A list of new fragments' HTML, and of runs of those before, each as a slice."""
        if self._edits[0] != before.number:
            is_same = self.html == before.html and before is not UNKNOWN
            self._edits = before.number, None if is_same else _edits(before.html, self.html)
        return self._edits[1]


UNKNOWN = Drawing((), [])
"""What a page has when it connects."""


def _edits(before: list[str], after: list[str]) -> Raw:
    places = {html: place for place, html in enumerate(before)}
    edits: list[str | list[int]] = []
    run: list[int] = []
    for html in after:
        if run and run[1] < len(before) and before[run[1]] == html:
            run[1] += 1
        elif html and (place := places.get(html)) is not None:
            edits.append(run := [place, place + 1])
        else:
            edits.append(html)
            run = []
    return Raw(json.encode(edits))


class Easel:
    """One table's. It remembers what it has drawn lately."""

    def __init__(self) -> None:
        self._latest: dict[str, Drawing] = {}
        self._fresh: dict[bytes, str] = {}
        self._stale: dict[bytes, str] = {}
        self._size = 0

    def drawing(self, region: str, fragments: Sequence[Fragment], before: Drawing) -> Drawing:
        latest = self._latest.get(region)
        if latest is None or not (latest.fragments is fragments or latest.fragments == fragments):
            # A long region mostly has the very fragments that it had.
            had = dict(zip(map(id, before.fragments), before.html, strict=False))
            html = [had.get(id(fragment)) or self._drawn(fragment) for fragment in fragments]
            latest = self._latest[region] = Drawing(fragments, html)
        return latest

    def _drawn(self, fragment: Fragment) -> str:
        if (html := self._fresh.get(key := _key(fragment))) is None:
            html = self._stale.get(key) or draw(fragment)
            if self._size > KEPT_BYTES:
                self._fresh, self._stale, self._size = {}, self._fresh, 0
            self._fresh[key] = html
            self._size += len(key) + len(html)
        return html
