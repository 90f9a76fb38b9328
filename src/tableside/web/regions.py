"""Draws the table page's regions, and works out which of them a page must be sent."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from markupsafe import Markup

from tableside.engine import Coins, Dossier, Field, Group, Widget
from tableside.engine.mover import Offer
from tableside.story import Passage
from tableside.table import View
from tableside.table.snapshot import LATEST_EVENTS
from tableside.web.browser import Device
from tableside.web.controls import taken_up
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
    "rewind",
)
SHARED_REGIONS = ("now", "front", "board", "feed", "join")
MOST_PASSAGES = 300


def _filled(field: Field) -> object:
    """What a form shows that its schema does not."""
    if isinstance(field, Group):
        return list(map(_filled, field.fields.values()))
    return getattr(field, "current", None), getattr(field, "example", None)


def _plainly(offers: list[Offer]) -> list[object]:
    return [
        (o.move, o.prompt, o.hint, o.confirm, o.group, o.likely, o.params, _filled(o.form))
        for o in offers
    ]


def _widgets(screen: Screen, widgets: list[Widget] | None) -> object:
    """Some have the viewer's moves beside them."""
    has_taps = any(isinstance(widget, Dossier | Coins) for widget in widgets or ())
    return widgets, screen.taps, has_taps and _plainly(screen.view.moves)


def _menu(screen: Screen) -> object:
    view = screen.view
    changing = [offer for offer in view.tools if offer.move == "take_over"]
    stand_ins = [offer for offer in view.moves if offer.for_seat is not None]
    away = screen.hosting and (stand_ins or screen.offer("seat_bot")) and view.awaited
    return view.here, away, _plainly(screen.game_tools + changing + stand_ins)


def _own_moves(screen: Screen) -> object:
    view, take_back = screen.view, screen.offer("take_back")
    mine = [wait.move for wait in view.waits if view.seat in wait.seats]
    offers = _plainly([*view.moves, take_back] if take_back else view.moves)
    things = list(map(taken_up, screen.forms))
    return offers, things, mine, screen.prompts, screen.held, screen.has_front


def _dock(screen: Screen) -> object:
    view = screen.view
    return _own_moves(screen), view.cue, bool(view.awaited), screen.held and view.awaited


INPUTS: dict[str, Callable[[Screen], object]] = {
    "bar": lambda screen: None,
    "welcome": lambda screen: bool(screen.prompts),
    "front": lambda screen: _widgets(screen, screen.front),
    "board": lambda screen: _widgets(screen, screen.view.scene.widgets),
    "you": _own_moves,
    "dock": _dock,
    "here": lambda screen: screen.view.here,
    "house": lambda screen: screen.view.status == "lobby" and _menu(screen),
    "talk": lambda screen: screen.view.talk[-1:],
    "menu": _menu,
    "rewind": lambda screen: screen.offer("rewind") and screen.view.seq,
    "join": lambda screen: None,
}
"""What a region shows besides the table's `Cache` key. While that holds, it is not drawn again."""


def drawn(screen: Screen, region: str, typed_name: str = "") -> str:
    # These are drawn once for all who may know the same, and have nothing to tell in the feed.
    shared = (region == "feed" and not screen.is_cued) or region in ("headlines", "ticker")
    memo = screen.view.feed.memo if shared else {}
    if (key := (region, bool(screen.device), screen.has_front)) not in memo:
        root = "../" if screen.device else "../../"
        template = templates.get_template(f"table/{region}.html")
        shown = {"screen": screen, "view": screen.view, "root": root, "typed_name": typed_name}
        memo[key] = template.render(shown, draw_passage=partial(_passage, screen), drawn=drawn)
    return str(memo[key])


def _passage(screen: Screen, passage: Passage) -> Markup:
    """Events never change, so a passage is drawn once, and once more for each who can tell it."""
    moment, seat, kept = passage.moment, screen.view.seat, screen.view.cache.memo
    edits = (
        moment.cues and moment.cue_for(seat) and all(p.moment != moment.id for p in screen.prompts)
    )
    key = (
        moment.id,
        len(passage.happenings),
        seat if edits else None,
        *(t.id for t in passage.tellings),
    )
    if (html := kept.get(key)) is None:
        if len(kept) > MOST_PASSAGES:
            kept.clear()
        margin = _macro("telling.html", "editor")(passage, seat) if edits else ""
        html = kept[key] = _macro("story.html", "passage")(passage, margin)
    return cast(Markup, html)


def _macro(template: str, name: str) -> Any:
    return getattr(templates.get_template(template).module, name)


def all_drawn(screen: Screen, typed_name: str = "") -> dict[str, str]:
    return {region: drawn(screen, region, typed_name) for region in _regions(screen)}


def _regions(screen: Screen) -> tuple[str, ...]:
    return REGIONS if screen.device else SHARED_REGIONS


class Updates:
    """Remembers what one page has been sent, so that only the changed regions follow."""

    def __init__(self, link: str | None, device: Device | None, last_event: int) -> None:
        self._link, self._device = link, device
        self._last_event = last_event
        self._cache: object = None
        self._shown: set[int] | None = None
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
            "seat": view.seat,
            "me": "" if view.seat is None else view.names[view.seat],
            "undone": [(e.facts["from"], e.seq) for e in view.talk if e.mark == "undo" and e.facts],
            "standing": self._standing(view),
            "last_event": self._last_event,
            "news": [
                {
                    "id": e.id,
                    "kind": e.kind,
                    "by": e.by,
                    "text": e.text,
                    "mine": bool(e.by) and e.seat == view.seat,
                }
                for e in news
            ],
        }

    def _standing(self, view: View) -> list[int] | None:
        """The events that the page may go on showing, if it could have one that it may not."""
        before, self._shown = self._shown, {event.id for event in view.events}
        # The oldest drop out of a full view as the latest come in.
        oldest = min(self._shown) if len(self._shown) == LATEST_EVENTS else 0
        if before is None or any(lost > oldest for lost in before - self._shown):
            return sorted(self._shown)
        return None

    def _changed(self, screen: Screen) -> dict[str, str]:
        if screen.view.cache is not self._cache:
            self._cache, self._inputs = screen.view.cache, {}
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
