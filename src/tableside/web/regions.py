"""Draws the table page's regions, and works out which of them a page must be sent."""

from collections.abc import Callable
from typing import Any

from tableside.engine import Coins, Dossier, Offer, Widget
from tableside.table import View
from tableside.web.browser import Device
from tableside.web.look import templates
from tableside.web.screen import Screen

REGIONS = (
    "bar",
    "now",
    "welcome",
    "front",
    "you",
    "board",
    "here",
    "house",
    "feed",
    "dock",
    "talk",
    "menu",
)
SHARED_REGIONS = ("now", "front", "board", "feed", "join")


def _plainly(offers: list[Offer]) -> list[object]:
    return [(o.move, o.prompt, o.hint, o.group, o.likely, o.params) for o in offers]


def _widgets(screen: Screen, widgets: list[Widget] | None) -> object:
    """Some have the viewer's moves beside them."""
    has_taps = any(isinstance(widget, Dossier | Coins) for widget in widgets or ())
    return widgets, screen.taps, has_taps and _plainly(screen.view.moves)


def _menu(screen: Screen) -> object:
    view = screen.view
    changing = [offer for offer in view.tools if offer.move in ("rewind", "take_over")]
    stand_ins = [offer for offer in view.moves if offer.for_seat is not None]
    return (
        view.here,
        screen.hosting and view.awaited,
        _plainly(screen.comforts + changing + stand_ins),
    )


INPUTS: dict[str, Callable[[Screen], object]] = {
    "bar": lambda screen: None,
    "welcome": lambda screen: bool(screen.prompts),
    "front": lambda screen: _widgets(screen, screen.view.scene.front),
    "board": lambda screen: _widgets(screen, screen.view.scene.widgets),
    "here": lambda screen: screen.view.here,
    "house": lambda screen: screen.view.status == "lobby" and _menu(screen),
    "talk": lambda screen: screen.view.talk[-1:],
    "menu": _menu,
    "join": lambda screen: None,
}
"""What a region shows besides the table's `Steady`. While that holds, it is not drawn again."""


def drawn(screen: Screen, region: str, typed_name: str = "") -> str:
    # The feed is the longest, and is the same for all who have nothing to tell in it.
    memo = screen.view.feed.memo if region == "feed" and not screen.is_cued else {}
    if (key := (region, bool(screen.device))) not in memo:
        root = "../" if screen.device else "../../"
        template = templates.get_template(f"table/{region}.html")
        memo[key] = template.render(
            screen=screen, view=screen.view, root=root, typed_name=typed_name
        )
    return str(memo[key])


def all_drawn(screen: Screen, typed_name: str = "") -> dict[str, str]:
    return {region: drawn(screen, region, typed_name) for region in _regions(screen)}


def _regions(screen: Screen) -> tuple[str, ...]:
    return REGIONS if screen.device else SHARED_REGIONS


class Updates:
    """Remembers what one page has been sent, so that only the changed regions follow."""

    def __init__(self, link: str | None, device: Device | None, last_event: int) -> None:
        self._link, self._device = link, device
        self._last_event = last_event
        self._steady: object = None
        self._inputs: dict[str, object] = {}
        self._sent: dict[str, int] = {}

    def __call__(self, view: View) -> dict[str, Any]:
        screen = Screen(view, self._link, self._device)
        news = [event for event in view.events if event.id > self._last_event]
        self._last_event = news[-1].id if news else self._last_event
        return {
            "title": screen.title,
            "status": view.status,
            "my_turn": screen.is_my_turn,
            "regions": self._changed(screen),
            "undone": any(event.kind == "notice" and event.mark == "undo" for event in news),
            "last_event": self._last_event,
            "news": [
                {
                    "kind": e.kind,
                    "by": e.by,
                    "text": e.text,
                    "mine": bool(e.by) and e.seat == view.seat,
                }
                for e in news
            ],
        }

    def _changed(self, screen: Screen) -> dict[str, str]:
        if screen.view.steady is not self._steady:
            self._steady, self._inputs = screen.view.steady, {}
        changed = {}
        for region in _regions(screen):
            if region in INPUTS:
                inputs = [INPUTS[region](screen)]
                if self._inputs.get(region) == inputs:
                    continue
                self._inputs[region] = inputs
            html = drawn(screen, region)
            if self._sent.get(region) != hash(html):
                self._sent[region], changed[region] = hash(html), html
        return changed
