"""A game's page of rules."""

import sys

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from tableside.engine.game import AnyGame
from tableside.loading.about import asset
from tableside.props import prose
from tableside.sheet_games import playbook_of, rules


def rules_markdown(game: type[AnyGame]) -> str:
    """A Python game's `rules.md` is a template, so that its editions can share one text."""
    if not asset(game, "rules.md"):
        return sys.modules[game.__module__].__doc__ or game.blurb
    loader = FunctionLoader(lambda name: asset(game, name))
    source = Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)
    return source.get_template("rules.md").render(game=game)


def rules_html(game: type[AnyGame]) -> Markup:
    """Whoever could run a game's code is trusted with HTML. A sheet's author is not."""
    if book := playbook_of(game):
        return prose.as_html(rules.as_markdown(book))
    return Markup(MarkdownIt("commonmark").enable("table").render(rules_markdown(game)))
