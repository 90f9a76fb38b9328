"""A draw is branched on, or the question is refused. It never slips into an exact figure."""

import copy
import pickle
import random
from fractions import Fraction
from itertools import count, product

import pytest
from msgspec import Struct

from tableside import lab
from tableside.engine import Chance, Game, NoRules, Question, Refusal, at_random, move
from tableside.engine.chance import DiceCompared, Scripted, Seeded
from tableside.lab.branching import Unbranched
from tableside.lab.chain import answer

ANN = {0: "Ann"}
KEPT = Chance(5)


class State(Struct):
    first: int = 0
    second: int = 0


class TwoDice(Game[State, NoRules]):
    def begin(self):
        self.state.first = self.chance.roll(6).face

    @move("Roll")
    def roll(self, seat):
        self.state.second = self.chance.roll(6).face

    @move("Stand")
    def stand(self, seat):
        pass


def begun(chance=None):
    game = TwoDice(ANN, chance=chance)
    game.start()
    return game


def sevens(game):
    game.make(0, "roll", {})
    return {"seven": game.state.first + game.state.second == 7, "first": game.state.first}


def exact(start=lambda: TwoDice(ANN), step=sevens, matters=lambda game: 0, **more):
    found = answer(Question(start, step, matters, **more))
    return {name: figure.value for name, figure in found.items()}


@pytest.mark.parametrize(
    "chance", [lambda: None, Chance, lambda: Chance(7), lambda: Seeded(7), lambda: KEPT]
)
def test_a_start_that_rolls_is_branched_whichever_chance_it_uses(chance):
    assert exact(lambda: begun(chance())) == {"seven": Fraction(1, 6), "first": Fraction(7, 2)}


def test_a_script_is_a_set_up_and_no_draw():
    assert exact(lambda: begun(Scripted([2]))) == {"seven": Fraction(1, 6), "first": 2}


def test_what_start_draws_holds_even_outside_the_state():
    def start():
        game = TwoDice(dict.fromkeys(range(KEPT.roll(3).face), "Ann"))
        game.bonus = [KEPT.choose([0, 10])]
        return game

    assert exact(start, lambda game: {"sum": len(game.players) + game.bonus[0]}) == {"sum": 7}


def test_each_start_has_its_own_chain_and_totals_are_weighed_by_its_chance():
    def until_it_comes_again(game):
        game.make(0, "roll", {})
        return {} if game.state.second <= game.state.first else None

    totals = {"rolls": lambda game: game.moves_made.get(0, 0)}
    assert exact(begun, until_it_comes_again, totals=totals) == {"rolls": Fraction(49, 20)}


@pytest.mark.parametrize(
    "copied", [TwoDice.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_of_the_game_draws_down_every_branch_too(copied):
    def step(game):
        other = copied(game)
        other.make(0, "roll", {})
        return {"face": other.state.second}

    assert exact(step=step) == {"face": Fraction(7, 2)}


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_die_is_another_that_shows_the_same_face(copied):
    def step(game):
        die = game.chance.roll(6)
        other = copied(die)
        found = {"alike": other.face == die.face, "one": other is die}
        die.face = 1
        return found | {"turned": die.face, "left": other.face}

    assert exact(step=step) == {"alike": 1, "one": 0, "turned": 1, "left": Fraction(7, 2)}


def checked(tiny, refused, takes="k: Annotated[int, Number('K', 1, 4)]", **parts):
    top = f"def fits(game, seat, k=0):\n    if {refused}: raise Refusal('No.')"
    usual = {"go": "state.turns = k", "wins": "self.state.turns == 1"}
    return tiny(top=top, how="check=fits", takes=takes, **usual | parts)


def test_random_play_draws_among_the_arguments_that_pass_a_check(tiny):
    assert lab.odds(checked(tiny, "k == 4")).exact["wins.seat.1"] == Fraction(1, 3)


def test_they_are_weighed_as_a_simulation_weighs_them(tiny):
    # Left out half the time, and otherwise 1 or 2. A 2 is refused after a roll of 1 to 3.
    takes = "k: Annotated[int, Number('K', 1, 2)] = 0"
    file = checked(tiny, "k == 2 and game.state.face < 4", takes)
    assert lab.odds(file).exact["wins.seat.1"] == Fraction(7, 24)
    _, low, high = lab.simulate(file, 3000, seed=1, workers=1).metrics["wins.seat.1"]
    assert 1 / 4 < low < 7 / 24 < high < 1 / 3


def test_a_move_whose_check_nothing_passes_is_passed_over(tiny):
    more = "@move('Stop', can)\n    def stop(self, seat): self.finish()"
    assert lab.odds(checked(tiny, "True", more=more)).exact["wins.seat.1"] == 0
    with pytest.raises(Refusal, match=r"dead end.* passed the check of go"):
        lab.odds(checked(tiny, "True"))


def test_a_check_that_a_bot_may_give_up_on_is_refused(tiny):
    with pytest.raises(Refusal, match=r"would not be exact.* Give the move `candidates`"):
        lab.odds(checked(tiny, "k > 1", "k: Annotated[int, Number('K', 1, 100)]"))


def test_a_bot_with_a_chance_of_its_own_is_branched():
    def step(game):
        game.status = "playing"
        return {"rolls": at_random(game, 0, Chance(1)).move == "roll"}

    assert exact(step=step) == {"rolls": Fraction(1, 2)}


@pytest.mark.parametrize(
    ("percent", "odds"),
    [
        (-5, 0),
        (150, 1),
        (99.5, Fraction(199, 200)),
        (12.5, Fraction(1, 8)),
        (0.1, Fraction(1, 1000)),
        (100 / 3, Fraction(1, 3)),
        (1e-9, Fraction(1, 10**11)),
    ],
)
def test_a_percentage_is_read_as_the_table_reads_it(percent, odds):
    assert exact(step=lambda game: {"it": game.chance.happens(percent)}) == {"it": odds}


@pytest.mark.parametrize(("percent", "ways"), [(12.5, 1250), (0.25, 25), (99.75, 9975), (7, 700)])
def test_a_fraction_of_a_percent_counts_in_play(percent, ways):
    pairs = product(range(1, 101), repeat=2)
    assert sum(Scripted(pair).happens(percent) for pair in pairs) == ways


def test_a_whole_percentage_takes_one_draw_in_a_hundred():
    chance, twin = Chance(1), Chance(1)
    assert all(chance.happens(n) == (twin.roll(100).face <= n) for n in [*range(101), 50.0] * 9)
    assert chance.draws == twin.draws


def a_face(game):
    return game.chance.roll(6).face


@pytest.mark.parametrize(
    "parts",
    [
        {"matters": a_face},
        {"totals": {"luck": a_face}},
        {
            "step": lambda game: {"it": game.chance.choose([1, 2])},
            "alike": lambda thing: KEPT.roll(2).face,
        },
    ],
)
def test_only_start_and_step_may_draw(parts):
    with pytest.raises(Unbranched, match="Only a question’s `start` and `step`"):
        exact(**parts)


def test_a_die_cannot_be_kept_for_a_later_step():
    def start():
        game = TwoDice(ANN)
        game.die = game.chance.roll(6)
        return game

    with pytest.raises(Unbranched, match="rolled earlier"):
        exact(start, lambda game: {"face": game.die.face})


def test_what_no_seal_can_catch_shows_when_a_step_is_played_again():
    clock = count()
    with pytest.raises(Unbranched, match="two different results"):
        exact(step=lambda game: {"time": next(clock)})


def test_random_is_refused_even_if_the_game_catches_that_and_works_again_afterwards():
    def step(game):
        try:
            return {"face": random.randint(1, 6)}
        except Exception:
            return {"face": 0}

    expected = random.Random(1).random(), Chance(1).roll(1000).face
    with pytest.raises(Unbranched, match="`random`"):
        exact(step=step)
    assert (random.Random(1).random(), Chance(1).roll(1000).face) == expected


GAME = """
import os, random, secrets, uuid
from random import random as toss
from msgspec import Struct
from tableside.engine import Chance, Game, NoRules, Question, Study, move

OWN = random.Random(1)
{loading}

class State(Struct):
    score: int = 0

def questions(kind, rules, settings):
    {asking}
    def step(game):
        game.make(0, "play", dict())
        return dict(score=game.state.score) if game.status == "over" else None
    return [Question(lambda: kind(dict()), step, lambda game: game.state.score)]

def explode(chance):
    return 1 + again(chance) if chance.roll(6).shows(6) else 0

def again(chance):
    return sum(explode(chance) for _ in [1])

class Small(Game[State, NoRules]):
    id, title, max_players = "small", "Small", 1
    study = Study({study})

    @move("Play")
    def play(self, seat):
        {play}
        {then}
"""


@pytest.fixture
def odds(tmp_path):
    def of(**parts):
        usual = dict.fromkeys(("loading", "asking", "play"), "pass")
        usual |= {"study": "questions=questions", "then": "self.finish()"}
        (tmp_path / "small.py").write_text(GAME.format(**usual | parts))
        return lab.odds(tmp_path / "small.py")

    return of


def line_of(text):
    return next(n for n, line in enumerate(GAME.splitlines(), 1) if text in line)


@pytest.mark.parametrize(
    ("part", "code"),
    [
        ("play", "random.random()"),
        ("play", "random.shuffle([1, 2])"),
        ("play", "OWN.randint(1, 6)"),
        ("play", "random.Random().gauss()"),
        ("play", "secrets.choice([1, 2])"),
        ("play", "uuid.uuid4()"),
        ("play", "if self.chance.roll(100).face == 100: os.urandom(1)"),
        ("asking", "Chance().roll(6).face"),
        ("asking", "random.randint(1, 6)"),
        ("loading", "Chance().choose([1, 2])"),
        ("loading", "random.randint(1, 6)"),
    ],
)
def test_a_draw_that_cannot_be_branched_is_refused_by_its_line(odds, part, code):
    where = f"small.py, line {line_of('{' + part + '}')}: "
    with pytest.raises(Refusal, match=f"would not be exact. {where}"):
        odds(**{part: code})


@pytest.mark.parametrize(
    ("loading", "play"),
    [
        ("import time", "time.time()"),
        ("from time import monotonic_ns as tick", "tick()"),
        ("import datetime", "datetime.datetime.now()"),
        ("from datetime import date", "date.today()"),
    ],
)
def test_the_clock_is_refused_by_its_line(odds, loading, play):
    with pytest.raises(Refusal, match=f"small.py, line {line_of('{play}')}: It reads the clock"):
        odds(loading=loading, play=play)
    assert odds(loading=loading).exact == {"score": 0}


@pytest.mark.parametrize("study", ["", "questions=questions"])
def test_what_is_kept_outside_the_state_is_refused(odds, study):
    with pytest.raises(Refusal, match=r"self.k changes in play. Keep it in self.state"):
        odds(play="self.k = getattr(self, 'k', 0) + 1", study=study)


@pytest.mark.slow
def test_the_order_of_a_set_is_refused_where_it_changes_a_figure(odds):
    with pytest.raises(Refusal, match="order of a set"):
        odds(play="self.state.score = list(set('abcdef')).index('a')")
    drawn = "self.state.score = ord(self.chance.choose(list(set('ac'))))"
    assert odds(play=drawn).exact == {"score": 98}


@pytest.mark.parametrize(
    "other", ["== self.chance.roll(6)", "!= 6", "in (6,)", "in {5, 6}", "not in range(3)"]
)
def test_a_die_that_is_compared_gets_a_warning_and_the_game_still_runs(
    odds, tmp_path, monkeypatch, other
):
    monkeypatch.setattr("tableside.lab.checking.MOST_STEPS", 10)
    with pytest.warns(DiceCompared, match="Compare `die.face`") as warned:
        odds(play=f"self.state.score = int(self.chance.roll(6) {other})")
    assert warned[0].lineno == line_of("{play}")
    with pytest.warns(DiceCompared):
        assert not lab.check(tmp_path / "small.py").problem


@pytest.mark.filterwarnings("error")
def test_in_play_a_die_is_still_only_itself():
    first, second = dice = [Scripted([3]).roll(6) for _ in range(2)]
    assert (dice.index(second), second in [first], len(set(dice))) == (1, False, 2)
    assert second not in {first}
    with pytest.warns(DiceCompared):
        assert first != second


def test_wins_by_seat_are_put_in_words(odds):
    found = odds(study="", then="self.finish()\n    def winners(self): return [0]")
    assert "Of all games, seat 1 wins 100.00%." in found.findings


def test_a_function_taken_from_random_is_refused_too(odds):
    with pytest.raises(Refusal, match=r"would not be exact. small.py: It draws from `random`"):
        odds(play="toss()")


@pytest.mark.parametrize("study", ["", "questions=questions"])
@pytest.mark.parametrize(
    "code",
    [
        "explode(self.chance)",
        "while self.chance.roll(6).face != 6: pass",
        "self.chance.roll(10**12).face",
        "self.chance.choose(range(10**12))",
    ],
)
def test_a_working_game_that_is_too_large_is_not_blamed(odds, study, code):
    with pytest.raises(Refusal, match=r"^Small is too large .*small.py, line .*tableside simulate"):
        odds(play=code, study=study)


def test_a_recursion_of_the_games_own_is_still_its_fault(odds):
    with pytest.raises(Refusal, match=r"broke down. small.py, line \d+: RecursionError"):
        odds(play="self.play(seat)")


def test_a_figure_can_have_more_digits_than_python_will_print(odds):
    step = "self.state.score += 1"
    found = odds(
        play=step, then="if self.state.score > 2300 or self.chance.happens(1): self.finish()"
    )
    assert len(found.as_json()["exact"]["score"].partition("/")[2]) > 4300


def test_a_game_that_counts_its_moves_is_not_taken_for_endless(odds):
    found = odds(study="", then="if self.moves_made.get(0) == 2: self.finish()")
    assert found.exact == {"moves": 3}
