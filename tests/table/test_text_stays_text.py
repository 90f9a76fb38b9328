"""However a fragment is drawn, nothing that a player types or a game words becomes markup."""

from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from msgspec import Struct, structs

from tableside import games
from tableside.engine import Chance, Text
from tableside.web.page import moments, regions
from tableside.web.page.drawing import draw
from tableside.web.page.updates import all_drawn, first_screen
from tests.support.bazaar import Bazaar
from tests.table.conftest import Sitter
from tests.table.test_following import GAMES, at_random

HOSTILE = "\"' zz=1><zz>{}"
ONLY_OURS = {"kind", "move", "look", "type"}
"""Fields that choose how a thing is drawn."""


class Reader(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "zz" not in (tag, *dict(attributes)), self.get_starttag_text()


def spoiled(it):
    """With markup added to every piece of text in it."""
    if isinstance(it, str):
        return it and it + HOSTILE
    if isinstance(it, Struct):
        named = (name for name in it.__struct_fields__ if name not in ONLY_OURS)
        return structs.replace(it, **{name: spoiled(getattr(it, name)) for name in named})
    if isinstance(it, dict):
        return {spoiled(key): spoiled(value) for key, value in it.items()}
    if hasattr(it, "_fields"):
        return type(it)(*map(spoiled, it))
    return type(it)(map(spoiled, it)) if isinstance(it, list | tuple) else it


def screens(tables, game):
    ann = Sitter(*tables.create(game, f"A{HOSTILE}", {}))
    ann.table._changes.autopilot.stop()
    sitters = [ann, ann.invite(f"B{HOSTILE}"), ann.invite(f"C{HOSTILE}")]
    pick = Chance(2)
    for _ in at_random(sitters, pick):
        sitter = pick.choose(sitters)
        phone = SimpleNamespace(seats={0: sitter.token}, claim=None, tokens=[])
        yield first_screen(sitter.view, None, phone if pick.happens(80) else None)


@pytest.fixture(autouse=True)
def _more_games(monkeypatch):
    monkeypatch.setitem(games.installed(), "bazaar", Bazaar)


@pytest.mark.parametrize("game", [*GAMES, "bazaar"])
def test_what_players_type(tables, game, monkeypatch):
    monkeypatch.setattr(Text, "sample", lambda field, chance: f"{chance.roll(99).face}{HOSTILE}")
    pages = {
        it
        for screen in screens(tables, game)
        for it in all_drawn(screen, menu_is_open=True).values()
    }
    assert any("&lt;zz&gt;" in it for it in pages)
    for html in pages:
        Reader().feed(html)


@pytest.mark.parametrize("game", [*GAMES, "bazaar"])
def test_every_piece_of_text_in_every_fragment(tables, game):
    drawn = {
        draw(spoiled(fragment))
        for screen in screens(tables, game)
        for fragments in regions.of_play(screen).values()
        for fragment in fragments
    }
    shows = (it for screen in screens(tables, game) for it in screen.view.story if it.show)
    drawn |= {moments.drawn(spoiled(it.show), HOSTILE) for it in shows}
    assert any("&lt;zz&gt;" in it for it in drawn)
    for html in drawn:
        Reader().feed(html)
