"""Draws regions, once for everyone at a table, and says how one drawing differs from another."""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from msgspec import Raw, json

from tableside.web.page.drawing import draw
from tableside.web.page.fragments import Fragment
from tableside.web.page.spot import Spot

KEPT_BYTES = 60_000
"""Of what was drawn lately, a table keeps from this much to twice this."""

_numbers = count()


def _known_by(it: object) -> object:
    """A game may put anything in a widget, and it would be shown as text."""
    return it.number if isinstance(it, Spot) else (type(it).__name__, str(it))


_key = json.Encoder(enc_hook=_known_by).encode


class Drawing:
    """Of one region."""

    __slots__ = ("edits", "follows", "fragments", "html", "number")

    def __init__(self, fragments: Sequence[Fragment]) -> None:
        self.fragments, self.number = fragments, next(_numbers)
        self.html: list[str] = []
        self.follows: int | None = None
        """The number of the drawing that `edits` turn into this one. None if any will do."""
        self.edits: Raw | None = None
        """A list of new fragments' HTML, and of runs of those before, each as a slice."""


BLANK = Drawing(())
"""What a page has when it connects."""


class Easel:
    """One table's. It remembers what it has drawn lately."""

    def __init__(self) -> None:
        self._lately: dict[str, Sequence[Drawing]] = {}
        self._fresh: dict[bytes, str] = {}
        self._stale: dict[bytes, str] = {}
        self._size = 0

    def drawing(self, region: str, fragments: Sequence[Fragment], before: Drawing) -> Drawing:
        """Its edits follow `before`, until the next call."""
        lately = self._lately.get(region, ())
        for it in lately:
            if it.fragments is fragments or it.fragments == fragments:
                if it.follows is not None and it.follows != before.number:
                    self._draw_over(before, it)
                return it
        self._draw_over(before, it := Drawing(fragments))
        # Two, since the seat whose turn it is often comes between those that see the same.
        self._lately[region] = (it, *lately[:1])
        return it

    def _draw_over(self, before: Drawing, drawing: Drawing) -> None:
        old, new = before.fragments, drawing.fragments
        html: list[str] = []
        edits: list[str | tuple[int, int]] = []
        drawing.follows = before.number if len(new) > 1 else None
        end = 0
        while (n := len(html)) < len(new):
            # Fragments seldom change their order, so none is looked for before the last run.
            if new[n] in (rest := old[end:] if end else old):
                start = end + rest.index(new[n])
                unlike = compress(count(start), map(ne, old[start:], new[n:]))
                end = next(unlike, min(len(old), start + len(new) - n))
                html += before.html[start:end]
                edits.append((start, end))
                drawing.follows = before.number
            else:
                html.append(drawing.html[n] if drawing.html else self._drawn(new[n]))
                edits.append(html[n])
        drawing.html, drawing.edits = html, Raw(json.encode(edits))

    def _drawn(self, fragment: Fragment) -> str:
        if (html := self._fresh.get(key := _key(fragment))) is None:
            html = self._stale.get(key) or draw(fragment)
            if self._size > KEPT_BYTES:
                self._fresh, self._stale, self._size = {}, self._fresh, 0
            self._fresh[key] = html
            self._size += len(key) + len(html)
        return html
