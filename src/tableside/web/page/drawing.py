"""A fragment as HTML. Most are drawn by the macro of their name, and the commonest in Python."""

import re
from functools import cache
from typing import Any

from msgspec import structs

from tableside.engine import Cards, Coins, Dossier
from tableside.story import pieces
from tableside.story.markup import NOTHING, Html, html, joined
from tableside.web.look import INSIDE, templates
from tableside.web.page import form_html
from tableside.web.page.fragments import (
    Button,
    Closing,
    FeedPassage,
    Fragment,
    Happening,
    Offered,
    Opening,
    Placed,
    Score,
    Scoreboard,
)

TEMPLATES = ("room", "menu", "alerts", "scene", "moves", "words")


def draw(it: Fragment) -> str:
    return str(_drawn(it))  # Only a plain one can be encoded.


def _drawn(it: Fragment) -> Any:
    match it:
        case Happening():
            return pieces.happening(it.event, it.is_minor)
        case FeedPassage():
            margin = NOTHING if it.editor is None else _macros("telling").editor(it, it.editor)
            return pieces.passage(it, _macros("widgets").draw, margin)
        case Score():
            return pieces.tally(it.row, it.columns)
        case Scoreboard():
            return pieces.scoreboard(it.title, it.columns, INSIDE)
        case Placed():
            return _placed(it)
        case Offered():
            return form_html.offered(it.form, it.is_unfolded, it.paused)
        case Button():
            return form_html.button(it.form, it.look, it.label)
        case Opening() | Closing():
            return draw(it.of).split(INSIDE)[isinstance(it, Closing)]
    return _macro_for(type(it))(*structs.astuple(it))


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


def _placed(it: Placed) -> Any:
    widgets = _macros("widgets")
    match widget := it.widget:
        case Cards():
            return widgets.cards(widget, it.card_taps)
        case Dossier():
            taps = _taps(it, widget, widget.character or widget.key)
            return widgets.dossier(widget, taps, it.ledger)
        case Coins():
            return widgets.coins(widget, _taps(it, widget, ""))
    return widgets.draw(widget, it.viewer, it.players)


def _taps(it: Placed, widget: Dossier | Coins, about: object) -> Html:
    offered = [tap for tap in widget.taps if tap.move in it.forms]
    taps = joined(form_html.tapped(tap, it.forms[tap.move], about, it.paused) for tap in offered)
    return html('<div class="taps" data-key="taps">{}</div>', taps) if taps else NOTHING
