"""Parts, asking, turns and prices, in one small game."""

from types import ModuleType
from typing import Annotated

import pytest
from msgspec import Struct, field

from tableside.engine import (
    Asked,
    Currency,
    Game,
    HouseRule,
    OneOf,
    Refusal,
    Turns,
    Wait,
    asking,
    can_choose,
    known,
    move,
    move_with,
    referee,
    unless,
)
from tableside.engine.refusal import TooLate
from tableside.lab.conformance import play_through
from tableside.lab.occasions import occasions
from tableside.testing import Play
from tests.support import auction


class Chamber(Struct):
    coins: dict[int, int] = {}
    turns: Turns = field(default_factory=Turns)
    vote: Asked[str] = field(default_factory=Asked)
    results: list[dict[int, str]] = []


class Fees(Struct, frozen=True):
    fee: Annotated[int, HouseRule("A vote costs", range(4))] = 2


class Senate(Game[Chamber, Fees], parts=[auction]):
    id, title, max_players = "senate", "Senate", 4

    def begin(self):
        self.state.coins = dict.fromkeys(self.playing, 3)
        self.state.turns = Turns(self.playing)

    @move("Adjourn", auction.on_turn)
    def adjourn(self, seat):
        self.finish()

    def settle(self):
        if self.state.vote.all_in:
            self.state.results.append(self.state.vote.close())
            self.state.turns.next()


@pytest.fixture
def play():
    play = Play(Senate, 3)
    play.game.start()
    return play


def test_a_parts_moves_follow_the_classs_own():
    assert list(Senate.moves)[:3] == ["adjourn", "propose", "vote"]


def test_a_part_cannot_take_a_name_that_its_game_has():
    with pytest.raises(TypeError, match="auction has a move called vote, and Twice has that name"):

        class Twice(Game[Chamber, Fees], parts=[auction]):
            vote = 3


def chapter(name, source):
    part = ModuleType(name)
    exec(source, vars(part))
    return part


def test_each_parts_settle_runs_once_in_order_and_before_the_classs():
    first, second = (
        chapter(name, f"def settle(game): game.state.results.append({name!r})") for name in "ab"
    )
    borrower = ModuleType("c")
    borrower.settle = first.settle

    class Ordered(Game[Chamber, Fees], parts=[first, borrower, second]):
        def settle(self):
            self.state.results.append("own")

    class Named(Game[Chamber, Fees], parts=[first]):
        settle = first.settle

    for kind, calls in ((Ordered, ["a", "b", "own"]), (Named, ["a"])):
        game = kind({0: "Ann"})
        game.start()
        assert game.state.results == calls


def test_a_family_of_moves_can_have_a_branch_with_more_guards_and_other_options():
    on_turn = move_with(auction.on_turn, group="Business", likely=False)
    dear = on_turn.also(auction.costs(4), group="Bribes")

    class Venal(Senate):
        @dear("Bribe")
        def bribe(self, seat):
            pass

        @on_turn("Wait")
        def wait(self, seat):
            pass

    play = Play(Venal, 2).start()
    with pytest.raises(Refusal, match="not waiting for you"):
        play.do(1, "bribe")
    with pytest.raises(Refusal, match="That takes 4 coins"):
        play.do(0, "bribe")
    play.state.coins[0] = 4
    offers = [play.offers(0)[name] for name in ("bribe", "wait")]
    assert [(it.group, it.likely) for it in offers] == [("Bribes", False), ("Business", False)]


def test_a_subclass_can_replace_a_parts_move():
    class Rigged(Senate):
        vote = None

    assert "vote" not in Rigged.moves
    assert "propose" in Rigged.moves


def test_a_game_keeps_its_own_attribute_called_parts():
    class Robots(Game[Chamber, Fees]):
        parts = ("arm", "leg")

    assert Robots.parts == ("arm", "leg")


def test_guards_can_be_made_from_an_asking_a_guard_or_a_field():
    def a_debtor(game, seat):
        return OneOf("Who?", [seat for seat, coins in game.state.coins.items() if coins < 3])

    class Rowdy(Senate):
        @move("Heckle", auction.voting.under_way("No vote."), unless(auction.on_turn, "Hush."))
        def heckle(self, seat):
            pass

        @move("Dun", auction.voting.over("Not now."), can_choose(a_debtor, "Nobody owes."))
        def dun(self, seat, who: Annotated[int, a_debtor]):
            pass

    play = Play(Rowdy, 2).start()

    def objections(seat):
        return [Rowdy.moves[name].objection(play.game, seat) for name in ("heckle", "dun")]

    assert objections(1) == ["No vote.", "Nobody owes."]
    play.state.coins[0] = 2
    assert objections(1) == ["No vote.", None]
    play.state.vote.ask([1])
    assert objections(1) == [None, "Not now."]
    play.state.vote.close()
    assert not unless(auction.on_turn, "Hush.")(play.game, 0)


def test_a_decision_that_is_a_string_never_closes():
    class Chatty(Senate):
        @move("Cough", decision="any time")
        def cough(self, seat):
            pass

    play = Play(Chatty, 2).start()
    prompt = play.offers(1)["cough"].prompt
    play.do(1, "cough")
    assert play.offers(1)["cough"].prompt == prompt


@pytest.mark.parametrize(("unit", "words"), [("", "2"), ("round", "2 rounds"), ("d{}", "d2")])
def test_a_range_is_put_in_its_unit(unit, words):
    assert HouseRule("Length", range(1, 4), unit=unit).meanings[2] == words


def test_a_price_gives_the_label_the_payment_and_the_guard(play):
    assert play.offers(0)["propose"].label == "Call a vote (costs 2 coins)"
    play.do(0, "propose")
    assert play.state.coins == {0: 1, 1: 3, 2: 3}
    play.state.vote.close()
    with pytest.raises(Refusal, match="That takes 2 coins"):
        play.do(0, "propose")


def test_a_price_of_one_is_singular():
    play = Play(Senate, 2, fee=1)
    play.game.start()
    play.state.coins[0] = 0
    with pytest.raises(Refusal, match=r"That takes 1 coin\."):
        play.do(0, "propose")


def test_a_currency_can_have_its_own_words_and_be_told_what_it_buys():
    bought = []
    gold = Currency(
        "gold",
        held=lambda game, seat: 3 - len(bought),
        pay=lambda game, seat, amount, purpose: bought.append((amount, purpose)),
        short="Your purse is light.",
        label=", for {} gold",
    )

    class Shop(Senate):
        @move("Buy", gold(3, "Bought {item}"))
        def buy(self, seat, item: Annotated[str, OneOf("What?", ["a {hat}"])]):
            pass

    play = Play(Shop, 2)
    play.game.start()
    assert play.offers(0)["buy"].label == "Buy, for 3 gold"
    play.do(0, "buy", item="a {hat}")
    assert bought == [(3, "Bought a {hat}")]
    with pytest.raises(Refusal, match="Your purse is light"):
        play.do(0, "buy", item="a {hat}")


def test_a_changeable_answer_can_be_given_again_until_all_are_in():
    @asking("to vote", changeable=True, move="waver")
    def wavering(game):
        return game.state.vote

    class Fickle(Senate):
        vote = None

        @move("Vote", wavering)
        def waver(self, seat, answer: Annotated[str, OneOf("Well?", ["yes", "no"])]):
            self.state.vote.answer(seat, answer)

    play = Play(Fickle, 2)
    play.game.start()
    play.do(0, "propose")
    play.do(0, "waver", answer="no")
    play.do(0, "waver", answer="yes")
    assert Wait([1], "to vote", "waver") in play.game.waits()
    assert len(play.state.vote.answers) == 1
    play.do(1, "waver", answer="no")
    assert play.state.results == [{0: "yes", 1: "no"}]
    assert "waver" not in play.offers(0)


def test_asking_gives_the_guard_and_the_wait(play):
    assert play.game.waits() == [Wait([0], "to propose")]
    play.do(0, "propose")
    play.do(1, "vote", answer="no")
    assert play.game.waits() == [Wait([0, 2], "to vote")]
    with pytest.raises(Refusal, match="nothing for you to vote on"):
        play.do(1, "vote", answer="yes")


def test_each_seat_sees_only_its_own_answer(play):
    play.do(0, "propose")
    play.do(1, "vote", answer="no")
    seen = {v: referee.sight(play.game, v).state["vote"]["answers"] for v in (None, 0, 1)}
    assert seen[1] == [{"seat": 1, "value": "no", "passed": False}]
    assert seen[0] == seen[None] == [{"seat": 1, "value": None, "passed": None}]


def test_the_host_can_go_on_without_an_answer_but_not_without_a_turn(play):
    play.do(0, "propose")
    play.do(1, "vote", answer="no")
    play.do(0, "vote", answer="yes")
    assert play.offers(0)["skip_voting_for"].label == "Go on without Player 2"
    assert not play.do(0, "skip_voting_for").undoable
    assert play.state.results == [{0: "yes", 1: "no"}]
    assert play.offers(0) == {}


def test_a_late_answer_cannot_land_in_the_next_question(play):
    play.do(0, "propose")
    late = play.offers(2)["vote"].prompt
    for seat in (0, 1):
        play.do(seat, "vote", answer="no")
    play.do(0, "skip_voting_for")
    play.do(1, "propose")
    with pytest.raises(TooLate):
        referee.play(play.game, 2, "vote", late, {"answer": "yes"})


def test_a_pass_looks_like_an_answer_to_the_others():
    play = Play(Senate, 4).start()
    play.do(0, "propose")
    play.do(1, "vote", answer="no")
    play.do_for(2, "skip_voting")
    voted, passed = play.sees(None).state["vote"]["answers"]
    assert voted | {"seat": 2} == passed


def test_one_who_is_removed_drops_out_of_the_vote_and_the_turns():
    class Revolving(Senate):
        def leave(self, seat):
            return True

    play = Play(Revolving, 3).start()
    play.do(0, "propose")
    play.do(0, "vote", answer="no")
    play.do(2, "vote", answer="no")
    assert play.remove(1)
    assert (play.state.results, play.state.turns.seats) == ([{0: "no", 2: "no"}], [0, 2])
    assert play.awaited == [2]


def test_a_wait_for_someone_who_has_gone_is_not_shown_and_check_finds_it():
    class Haunted(Senate):
        def leave(self, seat):
            return True

        def waits(self):
            return [Wait([1], "to come back")] if self.status == "playing" else []

    play = Play(Haunted, 3).start()
    play.remove(1)
    assert play.waits == []
    [(_, removal)] = occasions(Play(Haunted, 3).start().game, [], [1])
    with pytest.raises(RuntimeError, match="still waits for that seat"):
        removal()


def test_nobody_is_asked_in_the_lobby_for_a_move_of_play():
    play = Play(Senate, 3)
    play.state.turns = Turns([0, 1])
    assert [wait for wait in play.game.waits() if wait.seats] == []


def test_a_bot_can_try_a_move_on_its_copy_and_others_answers_stay_hidden(play):
    play.do(0, "propose")
    play.do(1, "vote", answer="no")
    copy = play.game.seen_by(0).copy()
    copy.make(0, "vote", {"answer": "yes"})
    assert (copy.state.vote.waiting, play.state.vote.waiting) == ([2], [0, 2])
    assert [known(it.value) for it in copy.state.vote.answers] == [None, "yes"]


def test_nobody_is_awaited_after_the_end(play):
    play.do(0, "adjourn")
    assert referee.sight(play.game, 0).waits == []


@pytest.mark.parametrize(("at", "dropped", "now"), [(0, 0, 1), (1, 0, 1), (1, 2, 1), (2, 2, 0)])
def test_dropping_a_seat_keeps_the_turn_where_it_belongs(at, dropped, now):
    turns = Turns([0, 1, 2], at)
    turns.drop(dropped)
    assert turns.now == now


@pytest.mark.parametrize("seed", range(5))
def test_it_conforms(seed):
    assert play_through(Senate, 3, seed, {"fee": 0})
