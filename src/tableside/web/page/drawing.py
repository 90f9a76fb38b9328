"""A fragment as HTML. Most are drawn by the macro of their name, and the commonest in Python."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import structs

from tableside.engine import Coins, Dossier, Widget
from tableside.story import pieces
from tableside.story.markup import NOTHING, Html, html, joined
from tableside.web.look import INSIDE, templates
from tableside.web.page import desk, desk_html, form_html, fragments, thing_html
from tableside.web.page.fragments import Fragment, Placed

TEMPLATES = ("room", "menu", "alerts", "scene", "moves", "words")


def draw(it: Fragment) -> str:
    in_python = _IN_PYTHON.get(type(it))
    drawn = in_python(it) if in_python else _macro_for(type(it))(*structs.astuple(it))
    return str(drawn)  # Only a plain one can be encoded.


def drawn_widget(it: Widget) -> Any:
    return _macros("widgets").draw(it)


def _headline(it: fragments.Headline) -> Html:
    line = '<p class="line{}">{}</p>'
    return html(
        '<div class="headline" data-key="headline" data-mood="{}">{}\n'
        '<h1 dir="auto">{}</h1>\n{}{}{}</div>',
        it.mood,
        html('<p class="kicker">{}</p>', it.kicker) if it.kicker else NOTHING,
        it.title,
        html('<p class="quote" dir="auto">“{}”</p>', it.quote) if it.quote else NOTHING,
        joined(html(line, " yours" * is_mine, words) for words, is_mine in it.lines),
        _macros("table/scene").beginning(it.lobby) if it.lobby else NOTHING,
    )


def _passage(it: fragments.FeedPassage) -> Html:
    margin = NOTHING if it.editor is None else _macros("telling").editor(it, it.editor)
    return pieces.passage(it, drawn_widget, margin)


def _rung(it: fragments.Occupied) -> Html:
    throw = thing_html.die(it.place, it.throw) if it.throw else None
    return pieces.rung(it.place, it.player, it.is_mine, throw)


def _placed(it: Placed) -> Any:
    widgets = _macros("widgets")
    match widget := it.widget:
        case Dossier():
            taps = _taps(it, widget, widget.character or widget.key)
            return widgets.dossier(widget, taps, it.ledger)
        case Coins():
            return widgets.coins(widget, _taps(it, widget, ""))
    return widgets.draw(widget)


def _taps(it: Placed, widget: Dossier | Coins, about: object) -> Html:
    offered = [tap for tap in widget.taps if tap.move in it.forms]
    each = [form_html.tapped(tap, it.forms[tap.move], about, it.paused) for tap in offered]
    taps = joined([*each, *map(thing_html.press, it.barred)])
    return html('<div class="taps" data-key="taps">{}</div>', taps) if taps else NOTHING


_IN_PYTHON: dict[type[Fragment], Callable[[Any], str]] = {
    fragments.Headline: _headline,
    fragments.Happening: lambda it: pieces.happening(it.event, it.is_minor, it.event.seat),
    fragments.FeedPassage: _passage,
    fragments.Score: lambda it: pieces.tally(it.row, it.columns),
    fragments.Scoreboard: lambda it: pieces.scoreboard(it.title, it.columns, INSIDE),
    fragments.Placed: _placed,
    fragments.Dealt: lambda it: thing_html.cards(it.cards, it.presses, it.answers),
    fragments.FaceUp: lambda it: thing_html.story_card(it.card, it.presses),
    fragments.Dialled: lambda it: thing_html.dials(it.dials, it.presses),
    fragments.Rails: lambda it: pieces.rails(it.title, INSIDE),
    fragments.Occupied: _rung,
    fragments.Looming: lambda it: thing_html.portrait(it.portrait),
    fragments.BadgeFace: lambda it: thing_html.badge_face(it.badge, it.is_away, it.opens),
    fragments.Tray: lambda it: thing_html.tray(it.title, INSIDE),
    fragments.InTray: lambda it: thing_html.laid_open(it.press),
    fragments.BadgeRest: lambda it: thing_html.badge_rest(it.fact, it.quick),
    fragments.Routes: lambda it: thing_html.routes(it.routes),
    fragments.Thumbed: lambda it: thing_html.press(it.press, it.look),
    fragments.Offered: lambda it: form_html.offered(it.form, it.is_unfolded, it.paused),
    fragments.Button: lambda it: form_html.button(it.form, it.look, it.label),
    desk.Lately: desk_html.lately,
    desk.Tabs: desk_html.tabs,
    desk.Column: desk_html.column,
    desk.Section: desk_html.section,
    desk.Laid: lambda it: desk_html.laid(it, draw),
    fragments.Opening: lambda it: draw(it.of).split(INSIDE)[0],
    fragments.Closing: lambda it: draw(it.of).split(INSIDE)[1],
}


@cache
def _macros(template: str) -> Any:
    return templates.get_template(f"{template}.html").module


@cache
def _macro_for(kind: type[Fragment]) -> Any:
    name = re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()
    modules = (_macros(f"table/{it}") for it in TEMPLATES)
    macro = next(getattr(it, name) for it in modules if hasattr(it, name))
    assert macro.arguments == kind.__struct_fields__, f"{name} must take just its fields."
    return macro
