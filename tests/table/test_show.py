"""What a table does about its screens: it gives moments their time, and keeps the applause."""

import json
from types import SimpleNamespace

import jsonpatch
import pytest
from msgspec import Struct

from tableside import games
from tableside.engine import Currency, Game, Moment, NoRules, Refusal, guard, move
from tableside.story import Story, as_markdown
from tableside.table.snapshot import Snapshot
from tableside.web.messages import Patches, whole
from tableside.web.page.updates import all_drawn, first_screen

APPLAUD = "applaud-telling"


@pytest.mark.parametrize("seconds", [1, 7, 2.5])
def test_a_moment_lasts_from_two_to_six_seconds(seconds):
    with pytest.raises(ValueError, match="2 to 6"):
        Moment("Boo", seconds=seconds)


def test_a_countdown_starts_after_the_moments(host):
    ann = host("brofessionals", ride_seconds=60)
    bo = ann.invite("Bo")
    ann.do("start"), ann.do("skip"), bo.do("tell", text="Raccoon Valet " * 20)
    shown = sum(it.seconds for it in bo.view.story if it.seq == bo.view.seq)
    assert shown >= 23
    assert 60 < bo.view.seconds_left <= 60 + shown + 1


@pytest.fixture
def told(host):
    ann = host("ladder")
    others = [ann.invite(name) for name in ("Bo", "Cy")]
    for sitter, rung in zip((ann, *others), ("rich", "poor", "worker"), strict=True):
        sitter.do("become", rung=rung)
    ann.do("start"), ann.do("tell", text="First."), others[0].do("tell", text="Second.")
    return ann, *others, [it.id for it in ann.view.story if it.kind == "telling"]


def test_applause_counts_once_each_and_marks_the_best_loved(told):
    ann, bo, cy, (first, second) = told
    patches = Patches()
    held = json.loads(patches(ann.view, {}))
    for sitter, telling in ((ann, second), (cy, second), (cy, second), (bo, first)):
        sitter.do(APPLAUD, telling=telling)
        held = jsonpatch.apply_patch(held, json.loads(patches(ann.view, {}))["patch"])
    assert held["events"] == json.loads(whole(ann.view, {}))["events"]
    assert Snapshot.read(ann.table._store, ann.table.code).feed.story == ann.view.story
    story: Story = ann.table.story(ann.token)
    assert [(it.text, it.applause) for it in story.best_loved] == [
        ("Second.", (0, 2)),
        ("First.", (1,)),
    ]
    assert as_markdown(story).count("♥ 2") == 2


def test_only_anothers_standing_words_can_be_applauded(told):
    ann, bo, _, (first, second) = told
    ann.do(APPLAUD, telling=second)
    bo.do("take_back")
    for telling, why in ((first, "yourself"), (second, "no longer"), (1, "no longer")):
        with pytest.raises(Refusal, match=why):
            ann.do(APPLAUD, telling=telling)
    assert ann.table.story(ann.token).best_loved == []


GOLD = Currency(
    "gold", held=lambda game, seat: game.state.gold, pay=lambda game, seat, amount: None
)


class Purse(Struct):
    gold: int = 1


class Stall(Game[Purse, NoRules]):
    id, title, max_players = "stall", "Stall", 2

    @guard("It is not your turn.")
    def is_first(self, seat):
        return seat == 0

    @move("Buy a bun", is_first, GOLD(1))
    def bun(self, seat):
        pass

    @move("Buy a horse", is_first, GOLD(9))
    def horse(self, seat):
        pass


def test_with_no_scene_a_move_that_lacks_only_its_price_is_in_view_and_says_why(host, monkeypatch):
    monkeypatch.setitem(games.installed(), "stall", Stall)
    ann = host("stall")
    bo = ann.invite("Bo")
    ann.do("start")
    assert (ann.view.too_dear, bo.view.too_dear) == (
        [("Buy a horse (costs 9 gold)", "That takes 9 gold.")],
        [],
    )
    phone = SimpleNamespace(seats={0: ann.token}, claim=None, tokens=[])
    assert "That takes 9 gold." in all_drawn(first_screen(ann.view, None, phone))["you"]


def test_a_lobby_does_not_wait_for_a_bot(host):
    def top():
        return all_drawn(first_screen(ann.view, None, None))["now"]

    ann = host("ladder")
    ann.do("add_bot")
    assert "Waiting for you to pick a rung." in top()
    ann.do("become", rung="rich")
    assert "Begin when everyone is here." in top()
