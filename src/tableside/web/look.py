"""Templates, themes and rules pages."""

import sys
from functools import cache

from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from tableside import bots, games, loading
from tableside.engine import house_rules
from tableside.engine.events import TELLING
from tableside.engine.game import AnyGame
from tableside.loading.about import asset, theme
from tableside.story import html
from tableside.table.tools.by_post import PATIENCE
from tableside.web.invitation import qr_svg
from tableside.web.page import form_html


@cache
def stylesheet() -> str:
    themes = "".join(map(theme, games.installed().values()))
    return html.stylesheet(themes)


def rules_markdown(game: type[AnyGame]) -> str:
    """A game's `rules.md` is a template, so that its editions can share one text."""
    if not asset(game, "rules.md"):
        return sys.modules[game.__module__].__doc__ or game.blurb
    loader = FunctionLoader(lambda name: asset(game, name))
    source = Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)
    return source.get_template("rules.md").render(game=game)


def rules_html(game: type[AnyGame]) -> str:
    return str(MarkdownIt("commonmark").enable("table").render(rules_markdown(game)))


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
    "is_a_draft": loading.is_a_draft,
    "qr_svg": qr_svg,
    "PATIENCE": PATIENCE,
    "TELLING": TELLING,
    "inside": INSIDE,
}
