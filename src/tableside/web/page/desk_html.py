"""A desk's fragments as HTML."""

from collections.abc import Callable, Sequence

from msgspec import structs

from tableside.engine import Figure
from tableside.story import pieces
from tableside.story.markup import NOTHING, Html, html, joined
from tableside.web.look import INSIDE
from tableside.web.page import desk, form_html, thing_html
from tableside.web.page.field_html import when
from tableside.web.page.forms import Form
from tableside.web.page.fragments import Fragment
from tableside.web.page.presses import Press

TAKE_BACK = "Take back"
MANY_TILES = 3
"""A panel with more than this is the one that scrolls, when its column is full."""


def lately(it: desk.Lately) -> Html:
    if isinstance(it.undo, Form):
        button = '<form {}><button class="press"><b>{}</b> <small>{}</small></button></form>'
        what = it.undo.label.removeprefix(TAKE_BACK).strip()
        undo = html(button, form_html.sends(it.undo), TAKE_BACK, what)
    elif it.undo:
        undo = thing_html.press(it.undo)
    else:
        undo = html('<button class="press" disabled><b>{}</b></button>', TAKE_BACK)
    return html(
        '<div class="strip" data-key="strip"><b aria-hidden="true">{}</b>'
        '<div class="latest">{}</div><div class="undo">{}</div></div>',
        *(it.title, joined(pieces.happening(event, False) for event in it.latest), undo),
    )


def tabs(it: desk.Tabs) -> Html:
    tab = '<button type="button" data-key="{0}" data-tab="{0}">{0}{1}</button>'
    count = ' <span class="count" role="img" aria-label="{0} waiting">{0}</span>'
    each = (html(tab, name, when(n, html(count, n))) for name, n in it.urgent.items())
    return html('<nav class="tabs" data-key="tabs" aria-label="The desk">{}</nav>', joined(each))


def column(it: desk.Column) -> Html:
    return html('<div class="column" data-key="{}">{}</div>', it.tab, INSIDE)


def section(it: desk.Section) -> Html:
    # Some may be out of sight.
    least = 0 if it.is_a_queue else MANY_TILES + 2
    count = html(" <small>{}</small>", it.tiles) if it.tiles > least else NOTHING
    look, frame = (
        "" if it.presses is None else "keyed",
        '<header class="{}"><h2>{}{}</h2>{}</header>',
    )
    heading = html(frame, look, it.title, count, _buttons(it.presses or ()))
    return html(
        '<section class="panel{}" data-key="{}">{}<div class="tiles">{}{}</div></section>',
        " queue" if it.is_a_queue else " long" if it.tiles > MANY_TILES else "",
        it.title,
        when(it.title or it.presses, heading),
        when(it.note and not it.tiles, html('<p class="hint">{}</p>', it.note)),
        INSIDE,
    )


def laid(it: desk.Laid, draw: Callable[[Fragment], str]) -> Html:
    tile, key = it.tile, it.tile.key or it.tile.title
    name = html(
        "{}<bdi>{}</bdi> <small><bdi>{}</bdi></small>",
        *(NOTHING if tile.seat is None else pieces.mark(tile.seat), tile.title, tile.note),
    )
    if it.more:
        frame = '<details class="thing"><summary class="name">{}</summary>{}'
        name = html(frame, name, thing_html.tray(tile.title, Html(draw(it.more))))
    elif tile.title:
        name = html('<p class="name">{}</p>', name)
    else:
        name = NOTHING
    dials = (_dial(key, dial.figure, each) for dial, each in zip(tile.dials, it.dials, strict=True))
    dice = html('<span class="thrown">{}</span>', joined(map(pieces.die, tile.rolls)))
    return html(
        '<div class="tile {}" data-look="{}" data-key="{}"><div class="words">{}{}</div>'
        '<div class="dials">{}</div><div class="foot"><p class="news" dir="auto">{}{}</p>{}</div>'
        "</div>",
        *(tile.mark, tile.look, key, name),
        when(tile.line, html('<p class="line" dir="auto">{}</p>', tile.line)),
        joined(dials),
        *(when(tile.news, html("<span>{}</span>", tile.news)), when(tile.rolls, dice)),
        _buttons(it.presses, thing_html.KEY if tile.look == "keys" else ""),
    )


def _dial(whose: str, it: Figure, presses: Sequence[Press]) -> Html:
    frame = '<div class="dial" data-key="{}">{}{}</div>'
    return html(frame, it.account or it.label, thing_html.stat(whose, it), _buttons(presses))


def _buttons(presses: Sequence[Press], look: str = "") -> Html:
    each = joined(_button(it, look) for it in presses)
    return when(presses, html('<div class="buttons">{}</div>', each))


def _button(it: Press, look: str) -> Html:
    if it.tap.mark == "chosen":
        it = structs.replace(it, why_not="That is how it stands.")
    return thing_html.press(it, f"{look} {it.tap.mark}".strip())
