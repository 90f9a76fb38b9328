"""Templates, themes and rules pages."""

from functools import cache

from jinja2 import ChoiceLoader, PackageLoader
from markupsafe import Markup

from tableside import bots, games
from tableside.engine import house_rules
from tableside.engine.events import TELLING
from tableside.loading.about import asset, theme
from tableside.story import html
from tableside.table.tools.by_post import PATIENCE
from tableside.web.invitation import qr_svg
from tableside.web.page import form_html


@cache
def stylesheet() -> str:
    themes = "".join(map(theme, games.installed().values()))
    return html.stylesheet(themes)


INSIDE = Markup("<!--inside-->")
"""Where other fragments go within one. Nobody's text can be taken for it, since that is escaped."""

templates = html.templates.overlay(
    loader=ChoiceLoader([PackageLoader("tableside.web"), PackageLoader("tableside.story")])
)
templates.globals = {
    **templates.globals,
    "asset": asset,
    "bots": bots,
    "folded_rules": house_rules.folded,
    "forms": form_html,
    "is_added": games.is_added,
    "qr_svg": qr_svg,
    "PATIENCE": PATIENCE,
    "TELLING": TELLING,
    "inside": INSIDE,
}
