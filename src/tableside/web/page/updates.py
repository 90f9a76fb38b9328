"""Keeps one open page up to date, with as little as will do it."""

from collections import defaultdict
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Raw, json

from tableside.table import View
from tableside.table.feed import LATEST_EVENTS, Feed, added
from tableside.web.browser import Device
from tableside.web.live import Reply
from tableside.web.page import moments, regions
from tableside.web.page.drawing import draw
from tableside.web.page.easel import BLANK, Drawing, Easel
from tableside.web.page.regions import Regions
from tableside.web.page.screen import Screen
from tableside.web.page.scroll import Scroll, scroll_of
from tableside.web.page.spot import Spot

OPENED, CLOSED = "menu opened", "menu closed"
"""What a page says of its menu, which is kept up to date only while it is open."""

_easels = WeakValueDictionary[str, Easel]()
"""By table, for as long as it has a page open."""


def first_screen(view: View, link: str | None, device: Device | None) -> Screen:
    return Screen(view, Spot(view.room, link, device), scroll_of(view.feed))


def all_drawn(
    screen: Screen, typed_name: str = "", *, menu_is_open: bool = False
) -> dict[str, str]:
    laid_out = regions.of_the_spot(screen.spot) | regions.of_play(screen, typed_name)
    if screen.spot.is_a_phone:
        laid_out |= regions.of_talk(screen) | regions.of_the_menu(screen, is_open=menu_is_open)
    html: dict[str, str] = defaultdict(str)
    for name, fragments in laid_out.items():
        html[name.partition(".")[0]] += "".join(map(draw, fragments))
    return dict(html)


class Updates:
    """Turns each view into a page's next message. What that leaves out is as it was."""

    def __init__(self, code: str, link: str | None, device: Device | None, last_event: int) -> None:
        self._link, self._device, self._last_event = link, device, last_event
        self._menu_is_open, self._menu_is_stale = False, True
        self._easel = _easels[code] = _easels.get(code) or Easel()
        self._spot: Spot | None = None
        self._feed: Feed | None = None
        self._scroll: Scroll | None = None
        self._laid_out: Regions = {}
        self._drawings: dict[str, Drawing] = {}

    def hear(self, message: str | bytes) -> Reply | None:
        if message not in (OPENED, CLOSED):
            return None
        self._menu_is_open, self._menu_is_stale = message == OPENED, True
        return {"menu": self._menu_is_open}

    def __call__(self, view: View, reply: Reply) -> bytes:
        room, feed, was = view.room, view.feed, self._feed
        message: dict[str, Any] = {}
        if (last := self._spot) is None or (has_moved := last.room is not room):
            self._spot, has_moved = Spot(room, self._link, self._device), True
            me = "" if room.seat is None else room.names[room.seat]
            message = {"status": room.status, "seat": room.seat, "me": me, "paused": room.paused}
            message["by_post"] = bool(room.post_days)
            if room.next_table:
                message["next_table"] = room.next_table
            if last and last.room.status == "playing" and room.status == "over":
                message["finale"] = moments.finale(view.scene, feed.story)
        assert self._spot
        self._feed, self._scroll = feed, scroll_of(feed, self._scroll)
        screen = Screen(view, self._spot, self._scroll)

        laid_out = regions.of_play(screen)
        if has_moved:
            laid_out |= regions.of_the_spot(self._spot)
        if self._device and (has_moved or was is None or was.talk != feed.talk):
            laid_out |= regions.of_talk(screen)
            undoings = (it for it in feed.talk if it.mark == "undo" and it.facts)
            message["undone"] = [(it.facts["from"], it.seq) for it in undoings]
        if self._device and (has_moved or self._menu_is_open or self._menu_is_stale):
            laid_out |= regions.of_the_menu(screen, is_open=self._menu_is_open)
            self._menu_is_stale = False

        message["title"], message["my_turn"] = screen.title, screen.is_my_turn
        message["regions"] = self._edits(laid_out)
        ending, self._last_event = _ending(view.seq, was, feed, self._last_event)
        return json.encode(message | reply if reply else message)[:-1] + ending

    def _edits(self, laid_out: Regions) -> dict[str, Raw | None]:
        edits, drawings, had = {}, self._drawings, self._laid_out
        for name in compress(laid_out, map(ne, laid_out.values(), map(had.get, laid_out))):
            before = drawings.get(name, BLANK)
            after = drawings[name] = self._easel.drawing(name, laid_out[name], before)
            had[name] = after.fragments
            if after.html != before.html or before is BLANK:
                edits[name] = after.edits
        return edits


# A table's seats are served one after another.
@lru_cache(maxsize=4)
def _ending(seq: int, was: Feed | None, feed: Feed, last_event: int) -> tuple[bytes, int]:
    """The end of a message, which has the news, and the last event that the page then has."""
    events, said = feed.events, dict[str, Any]()
    news = added(was.events, events) if was else None
    # The oldest drop out of a full view as the latest come in.
    if news is None or (was and len(was.events) + len(news) > len(events) < LATEST_EVENTS):
        said["standing"] = [event.id for event in events]
        said["applause"] = {it.id: len(it.applause) for it in events if it.applause}
    if news := [it for it in (events if news is None else news) if it.id > last_event]:
        said["news"] = [moments.as_news(it, is_live=was is not None) for it in news]
        said["last_event"] = last_event = news[-1].id
    said["seq"] = seq
    return b"," + json.encode(said)[1:], last_event
