"""`tableside.testing`, as an author uses it."""

import re
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Struct

from tableside.engine import Countdown, Game, NoRules, Refusal, Secret, move, nobody
from tableside.testing import Nth, Play, ScriptError
from tests.engine.test_parts import Senate

ROOT = Path(__file__).parents[2]


class Omen(Struct):
    title: str


class Bag(Struct):
    got: Annotated[list[int | str | bool], Secret(nobody)] = []


class Fortune(Game[Bag, NoRules]):
    id, title, max_players = "fortune", "Fortune", 2

    @move("Try your luck")
    def luck(self, seat):
        chance, got = self.chance, self.state.got
        got += [chance.roll(6).face, chance.choose([30, 20, 1]), chance.happens(25)]
        got.append(chance.choose([Omen("Crow"), Omen("Comet")]).title)
        self.say("A whisper.", audience=(seat,), mark="whisper")

    @move("Think again")
    def waver(self, seat):
        self.state.got.append(0)
        self.say("Too soon.")
        raise Refusal("Not now.")

    def countdown(self):
        return None if self.state.got else Countdown(5, 0, "Luck comes", [0], "luck")


@pytest.fixture
def play():
    return Play(Fortune, 2).start()


def test_the_example_in_the_manual_passes(monkeypatch):
    monkeypatch.chdir(ROOT)
    page, names = Path("docs/testing-a-game.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["test_a_one_loses_the_turn"]() is None


def test_a_script_gives_faces_and_things(play):
    assert not play.do(0, "luck", 4, 1, True, "Comet").undoable
    play.do(0, "luck", 6, Nth(1), False, Omen("Crow"))
    assert play.state.got == [4, 1, True, "Comet", 6, 30, False, "Crow"]


def test_what_is_not_scripted_comes_from_the_seed():
    def got(seed):
        play = Play(Fortune, 1, seed=seed).start()
        play.do(0, "luck", 2, ...)
        for _ in range(5):
            play.do(0, "luck")
        return play.state.got

    assert got(1) == got(1) != got(2)
    assert got(1)[0] == got(2)[0] == 2


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ((4,), "run out after 1 draw, and the game chooses among 30, 20, 1."),
        ((7,), "Draw 1 of the script is 7, but the game rolls a d6. Give a face from 1 to 6."),
        ((True,), "Give a face"),
        ((4, 2), "Draw 2 of the script is 2, but the game chooses among 30, 20, 1."),
        ((4, Nth(4)), "Nth(1) to Nth(3)"),
        ((4, 1, 1), "25% chance happens. Give True or False."),
        ((4, 1, True, "Crow", 5, "x"), "made 4 draws, which leaves 5, 'x' over"),
        ((..., 4), "goes last"),
    ],
)
def test_a_script_that_is_wrong_says_how(play, script, reason):
    with pytest.raises(ScriptError, match=re.escape(reason)):
        play.do(0, "luck", *script)


def test_a_refused_move_leaves_nothing_behind(play):
    with pytest.raises(Refusal, match="Not now"):
        play.do(0, "waver")
    assert (play.state.got, play.said()) == ([], [])


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda play: play.do(0, "lurk"), "no move called “lurk”"),
        (lambda play: play.do(2, "luck"), "no seat 2"),
        (lambda play: play.do(0, "luck", much=2), "no “much” here"),
        (lambda play: play.start(), "already begun"),
        (lambda play: Play(Fortune, 2).do(0, "luck"), "not begun"),
        (lambda play: Play(Fortune, 3).start(), "1 to 2 players, not 3"),
        (lambda play: Play(Fortune, 2, goal=1), "no “goal” here"),
    ],
)
def test_what_a_table_would_refuse_is_refused(play, attempt, reason):
    with pytest.raises(Refusal, match=reason):
        attempt(play)


def test_a_seat_sees_and_hears_only_its_own(play):
    play.do(1, "luck")
    assert play.sees(1).state == {"got": None}
    assert play.heard(1) == play.said("whisper") == ["A whisper."]
    assert play.heard(0) == play.heard(None) == []


def test_time_runs_out(play):
    play.time_up(3, ...)
    assert play.state.got[0] == 3
    with pytest.raises(Refusal, match="No countdown"):
        play.time_up()


def test_the_host_stands_in_for_the_seat_that_is_named():
    play = Play(Senate, 3).start()
    play.state.vote.ask([1, 2])
    (stand_in,) = (name for name in play.offers(0) if name.endswith("_for"))
    play.do_for(1, stand_in.removesuffix("_for"))
    assert play.state.vote.waiting == [2]


def test_a_game_is_set_up_by_id_preset_and_house_rule():
    assert Play("minion", 3, preset="book").game.rules.die == 10
    assert Play("minion", 3, preset="book", options={"die": 8}).game.rules.die == 8
