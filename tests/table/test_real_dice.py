"""Any game's moves can be rolled with real dice."""

from typing import Annotated

import pytest
from msgspec import Struct

from tableside import games
from tableside.engine import Game, NoRules, Refusal, Secret, Traits, move, owner
from tableside.props import dice
from tableside.table import Sent, Tables


class Felt(Struct):
    shown: list[int] = []
    real: list[bool] = []


class Casino(Game[Felt, NoRules]):
    id, title, max_players = "casino", "Casino", 3

    def show(self, *sides):
        rolled = [self.chance.roll(n) for n in sides]
        self.state.shown += [die.face for die in rolled]
        self.state.real += [die.real for die in rolled]

    @move("Roll three")
    def three(self, seat):
        self.show(6, 6, 10)

    @move("Roll until it is no 6")
    def explode(self, seat):
        self.show(6)
        while self.state.shown[-1] == 6:
            self.show(6)

    @move("Draw a die from the bag")
    def bag(self, seat):
        self.show(self.chance.choose(range(2, 200)))

    @move("Roll in notation")
    def notation(self, seat):
        rolled = dice.roll(dice.read("3d6kh2 + 1"), self.chance)
        self.state.shown, self.state.real = [rolled.total], [rolled.real]

    @move("Wait")
    def wait(self, seat):
        pass


class Cup(Struct):
    seat: int
    dice: Annotated[list[int], Secret(owner)]


class Cups(Struct):
    cups: list[Cup] = []


class Liars(Game[Cups, NoRules]):
    id, title, max_players = "liars", "Liars", 3

    @move("Shake")
    def shake(self, seat):
        self.state.cups = [Cup(s, [self.chance.roll(6).face for _ in "ab"]) for s in self.playing]


class Weather(Casino):
    id = "weather"

    def settle(self):
        self.show(4)


class Cardsharp(Casino, traits=Traits(real_dice=False)):
    id = "cardsharp"


@pytest.fixture
def seated(host, monkeypatch):
    def seated(kind=Casino):
        monkeypatch.setitem(games.installed(), kind.id, kind)
        ann = host(kind.id)
        bo, _ = ann.invite("Bo"), ann.invite("Cy")
        ann.do("start")
        if "real-dice" in bo.offers:
            bo.do("real-dice")
        return ann, bo

    return seated


def sides(sitter):
    return [face.sides for face in sitter.offers["type-dice"].form.fields.values()]


def test_a_move_waits_for_its_dice_and_the_table_rolls_any_left_blank(seated):
    ann, bo = seated()
    assert ann.view.talk[-1].text == "Bo rolls real dice from now on."
    bo.do("three")
    assert (sides(bo), ann.view.state["shown"]) == ([6, 6, 10], [])
    assert [offer.move for offer in bo.view.moves if offer.kind == "game"] == [
        "type-dice",
        "table-rolls",
    ]
    assert bo.offers["type-dice"].label == "Roll three"
    bo.do("type-dice", die_1=4, die_3=0)
    assert ann.view.state["shown"][::2] == [4, 10]
    assert ann.view.state["real"] == [True, False, True]
    assert "three" in bo.offers


def test_the_table_still_rolls_for_the_others_and_a_move_with_no_dice_is_made_at_once(seated):
    ann, bo = seated()
    ann.do("three")
    bo.do("wait")
    assert ann.view.state["real"] == [False] * 3
    assert ann.story()[-1] == "Bo: Wait."


def test_dice_in_notation_are_asked_for_too(seated):
    ann, bo = seated()
    bo.do("notation")
    bo.do("type-dice", die_1=2, die_2=6, die_3=5)
    assert ann.view.state == {"shown": [12], "real": [True]}


def test_a_die_that_depends_on_the_last_is_asked_for_after_it(seated):
    ann, bo = seated()
    bo.do("explode")
    for face in (6, 6, 2):
        assert sides(bo) == [6]
        bo.do("type-dice", die_1=face)
    assert ann.view.state["shown"] == [6, 6, 2]


def test_what_was_drawn_before_the_die_is_not_drawn_again(seated):
    ann, bo = seated()
    for _ in range(5):
        bo.do("bag")
        [drawn] = sides(bo)
        with pytest.raises(Refusal, match="Type your dice first"):
            bo.send(Sent(f"again-{bo.view.seq}", "bag", "0.0", {}))
        bo.do("type-dice", die_1=drawn)
        assert (ann.view.state["shown"][-1], ann.view.state["real"][-1]) == (drawn, True)


def test_a_player_rolls_only_the_dice_that_they_may_see(seated):
    ann, bo = seated(Liars)
    bo.do("shake")
    assert sides(bo) == [6, 6]
    bo.do("type-dice", die_1=2, die_2=5)
    assert [cup["dice"] for cup in bo.view.state["cups"]] == [None, [2, 5], None]
    assert len(ann.view.state["cups"][0]["dice"]) == 2


@pytest.mark.parametrize("way", ["table-rolls", "real-dice"])
def test_a_held_move_can_be_left_to_the_table(seated, way):
    ann, bo = seated()
    bo.do("explode")
    bo.do(way)
    assert set(ann.view.state["real"]) == {False}
    assert bo.offers["real-dice"].label.startswith("I’ll" if way == "real-dice" else "Let")


def test_dice_that_follow_by_themselves_are_the_tables(seated):
    ann, bo = seated(Weather)
    bo.do("wait")
    bo.do("explode")
    assert sides(bo) == [6]
    bo.do("type-dice", die_1=2)
    assert ann.view.state["real"][-3:] == [False, True, False]


def test_a_face_that_the_die_lacks_is_refused_and_nothing_is_lost(seated):
    _, bo = seated()
    bo.do("three")
    with pytest.raises(Refusal, match="a d6 cannot show “7”"):
        bo.do("type-dice", die_1=7)
    assert sides(bo) == [6, 6, 10]


def test_a_held_move_outlasts_a_restart_and_others_moves_but_not_a_rewind(seated, database):
    ann, bo = seated()
    bo.do("three")
    ann.do("wait")
    other = Tables.open(database)
    assert "type-dice" in [offer.move for offer in other.find(ann.table.code).view(bo.token).offers]
    other.close()
    late = bo.message("type-dice", die_1=1)
    ann.do("rewind", before=ann.offers["rewind"].form.fields["before"].choices[0])
    with pytest.raises(Refusal, match="Too late"):
        bo.send(late)


def test_the_switch_goes_both_ways_and_a_game_can_do_without_it(seated):
    _, bo = seated()
    assert bo.offers["real-dice"].label == "Let the table roll for me"
    bo.do("real-dice")
    bo.do("three")
    assert len(bo.view.state["shown"]) == 3
    assert "real-dice" not in seated(Cardsharp)[1].offers
