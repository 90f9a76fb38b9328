"""Lays a scene's desk out as fragments: a strip, its tabs, and a column of panels for each."""

from itertools import groupby

from msgspec import structs

from tableside.engine import Dial, Event, Panel, Tile
from tableside.web.page import things
from tableside.web.page.controls import as_form
from tableside.web.page.forms import Form
from tableside.web.page.fragments import Fragment, around
from tableside.web.page.presses import Press, Presses
from tableside.web.page.screen import Screen

LATEST = 2


class Lately(Fragment, frozen=True):
    """What has just happened, and the one button that takes the viewer's part in it back."""

    title: str
    latest: list[Event]
    undo: Form | Press | None


class Tabs(Fragment, frozen=True):
    urgent: dict[str, int]


class Column(Fragment, frozen=True):
    tab: str


class Section(Fragment, frozen=True):
    """A panel's frame."""

    title: str
    presses: list[Press] | None
    """None if it has no taps, and so needs no room for any."""
    note: str
    is_a_queue: bool
    tiles: int


class Laid(Fragment, frozen=True):
    tile: Tile
    """With no taps."""
    dials: list[list[Press]]
    presses: list[Press]
    more: Fragment | None


def laid_out(screen: Screen, presses: Presses | None) -> list[Fragment]:
    presses = presses or screen.presses()
    tabs = list(dict.fromkeys(panel.tab for panel in screen.view.scene.desk))
    panels = sorted(screen.view.scene.desk, key=lambda panel: tabs.index(panel.tab))
    urgent, columns = dict.fromkeys(tabs, 0), list[Fragment]()
    for tab, each in groupby(panels, lambda panel: panel.tab):
        inside: list[Fragment] = []
        for panel in each:
            inside += _panel(screen, panel, presses)
            urgent[tab] += sum("urgent" in it.mark for it in panel.tiles if isinstance(it, Tile))
        columns += around(Column(tab), *inside)
    return [_lately(screen, presses), Tabs(urgent), *columns]


def _lately(screen: Screen, presses: Presses) -> Lately:
    view, undo = screen.view, None
    events = [it for it in view.story[-8:] if it.kind == "happening"]
    latest = [it for it in events if it.seq == events[-1].seq][-LATEST:]
    if view.take_back:
        undo = as_form(view.take_back[0])
    instead = presses.of([view.scene.undo]) if view.scene.undo and not undo else []
    return Lately(view.scene.title, latest, undo or next(iter(instead), None))


def _panel(screen: Screen, it: Panel, presses: Presses) -> list[Fragment]:
    inside: list[Fragment] = []
    for tile in it.tiles:
        if isinstance(tile, Tile):
            inside.append(_tile(screen, tile, presses))
        else:
            inside += things.widgets(screen, [tile], presses)
    own = presses.in_place(it.taps) if it.taps else None
    frame = Section(it.title, own, it.note, it.queue, len(it.tiles))
    return around(frame, *inside)


def _tile(screen: Screen, it: Tile, presses: Presses) -> Laid:
    bare = structs.replace(it, dials=[Dial(each.figure) for each in it.dials], taps=[], more=None)
    whole = it.more and structs.replace(it.more, folded=False, mark="")
    more = things.widgets(screen, [whole], presses)[0] if whole else None
    dials = [presses.in_place(dial.taps) for dial in it.dials]
    return Laid(bare, dials, presses.in_place(it.taps), more)
