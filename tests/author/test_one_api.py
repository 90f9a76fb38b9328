"""The manual has all of the public API, and the built-in games use nothing besides."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from tableside import games
from tableside.engine import Game, NoRules

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {
    "tableside.engine": "reference.md",
    "tableside.props.adversaries": "campaign-parts.md",
    "tableside.props.requests": "campaign-parts.md",
    "tableside.props.desk": "campaign-desks.md",
    "tableside.props.scenes": "campaign-desks.md",
    "tableside.props.chair": "props.md",
    "tableside.props.campaign": "campaign-games.md",
    "tableside.props.card_sums": "props.md",
    "tableside.props.cards": "props.md",
    "tableside.props.dice": "props.md",
    "tableside.props.stats": "props.md",
    "tableside.props.word_tables": "props.md",
    "tableside.testing": "testing-a-game.md",
}
SOURCES = sorted(Path(games.__file__).parent.glob("*/**/*.py"))


def names_in(*pages):
    """Those in backticks. An example alone does not say what a name is."""
    text = " ".join((DOCS / page).read_text(encoding="utf-8") for page in pages)
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    return set(re.findall(r"\w+", " ".join(re.findall("`[^`]+`", prose))))


def nodes(kind):
    trees = (ast.parse(file.read_text(encoding="utf-8")) for file in SOURCES)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


@pytest.mark.parametrize(("module", "page"), PAGES.items())
def test_the_manual_names_all_that_is_exported(module, page):
    assert set(import_module(module).__all__) - names_in(page) == set()


def test_the_reference_names_no_class_that_is_not_exported():
    theirs = {"State", "Rules", "Struct", "Annotated", "True", "False", "None", "Heist", "Chair"}
    text = re.sub(r"```.*?```", "", (DOCS / "reference.md").read_text("utf-8"), flags=re.DOTALL)
    called = set(re.findall(r"`([A-Z][a-z]\w+)[`(\[.]", text))
    assert len(called) > 40
    assert called - theirs - set(import_module("tableside.engine").__all__) == set()


def test_the_games_import_only_what_is_exported():
    used, modules = set(), {}
    for node in nodes(ast.ImportFrom):
        if node.module == "tableside.props":
            modules |= {it.asname or it.name: f"tableside.props.{it.name}" for it in node.names}
        elif node.module.startswith("tableside") and not node.module.startswith("tableside.games"):
            used |= {(node.module, it.name) for it in node.names}
    for node in nodes(ast.Attribute):
        module = modules.get(getattr(node.value, "id", None))
        # A variable can have a module's name, as `cards` does.
        if module and hasattr(import_module(module), node.attr):
            used.add((module, node.attr))
    public = {(module, name) for module in PAGES for name in import_module(module).__all__}
    assert len(used) > 100
    assert used - public == set()


def test_the_games_use_and_override_only_what_the_manual_says_of_a_game():
    class Bare(Game[NoRules, NoRules]):
        pass

    every_games = {name for name in dir(Bare({})) if not name.startswith("__")}
    used = {
        node.attr
        for node in nodes(ast.Attribute)
        if getattr(node.value, "id", None) in ("game", "self", "kind")
    }
    bases = {base for game in games.installed().values() for base in game.__mro__}
    ours = [base for base in bases if base.__module__.startswith("tableside.games")]
    # These the engine fills in for every class.
    used |= {name for base in ours for name in vars(base)} - {
        *("moves", "bot_moves", "stand_in_moves"),
        *("state_type", "rules_type", "has_secrets", "_position_type"),
    }
    assert len(used & every_games) > 30
    assert used & every_games - names_in("reference.md", "props.md") == set()
