"""A game whose parts are files beside it, and the slips that the engine's pieces invite."""

import re
import subprocess
import sys

import pytest

from tableside import games, lab
from tableside.engine import Game, NoRules, Preset, Refusal
from tableside.loading.shadows import TABLE_MOVES
from tableside.table.tools import Tools
from tableside.testing import Play
from tests.support.server import TABLESIDE, Server, eventually

FILES = {
    "council.py": """
from typing import Annotated
from msgspec import Struct
from tableside.engine import Game, HouseRule, Preset
import voting
from state import State

class Rules(Struct, frozen=True):
    rounds: Annotated[int, HouseRule("Rounds", {2: "Two", 3: "Three", 4: "Four"})] = 2
    rich: Annotated[bool, HouseRule("Rich")] = False

class Council(Game[State, Rules], parts=[voting], presets={"long": Preset("Long", {"rounds": 4})}):
    id, title, min_players, max_players = "council", "Council", 2, 2

    def begin(self):
        self.state.coins = [3, 3]
        self.state.vote.ask(self.playing)

    def settle(self):
        if self.status == "playing" and self.state.vote.all_in:
            self.state.round += 1
            self.state.vote.ask(self.playing)
            if self.state.round == self.rules.rounds:
                self.finish()
""",
    "state.py": """
from msgspec import Struct, field
from tableside.engine import Asked

class State(Struct):
    vote: Asked[str] = field(default_factory=Asked)
    coins: list[int] = []
    round: int = 0
""",
    "voting.py": """
from typing import Annotated
from tableside.engine import Currency, Number, OneOf, Text, asking, move

def spend(game, seat, amount):
    game.state.coins[seat] -= amount

coins = Currency("coins", held=lambda game, seat: game.state.coins[seat], pay=spend)

@asking("to vote")
def voters(game):
    return game.state.vote

def reasons(game, seat, side):
    return OneOf("Why?", {1: "Duty", 2: "Spite"} if side == "no" else {1: "Duty"})

SIDE = OneOf("Which way?", ["aye", "no"])

@move("Vote", voters)
def vote(game, seat, side: Annotated[str, SIDE], why: Annotated[int, reasons]):
    game.state.vote.answer(seat, side)

@move("Bribe", voters, coins(2))
def bribe(game, seat):
    game.state.vote.skip(seat)
""",
}


def write(folder, *changes):
    folder.mkdir(exist_ok=True)
    files = dict(FILES)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert any(old in text for text in files.values()), old
        files = {name: text.replace(old, new) for name, text in files.items()}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "council.py"


def at(folder, name, text):
    lines = (folder / name).read_text(encoding="utf-8").splitlines()
    return f"{name}, line {next(n for n, line in enumerate(lines, 1) if text in line)}: "


def verdict(file):
    try:
        return lab.check(file).problem
    except Refusal as refusal:
        return str(refusal)


def test_a_game_in_parts_is_checked_solved_and_played_by_workers(tmp_path):
    file = write(tmp_path)
    assert verdict(file) == ""
    assert lab.odds(file, preset="long").exact["moves"] == 8
    assert lab.simulate(file, 50, workers=2).metrics["moves"].mean == 4
    assert "voting" not in sys.modules


def test_it_is_played_in_the_terminal_from_another_folder(tmp_path):
    file = write(tmp_path / "elsewhere")
    command = [*TABLESIDE, "play", file, "--players", "Ann", "--save", tmp_path / "saved.db"]
    assert "Bribe" in subprocess.run(command, input="1\n", capture_output=True, text=True).stdout


def test_two_games_keep_their_own_parts_even_where_one_is_on_the_path(tmp_path, monkeypatch):
    files = write(tmp_path / "a"), write(tmp_path / "b", '"Bribe"', '"Tip"')
    monkeypatch.syspath_prepend(tmp_path / "a")
    labels = [Play(file, 2).start().offers(0)["bribe"].label for file in files * 2]
    assert [label.split()[0] for label in labels] == ["Bribe", "Tip", "Bribe", "Tip"]


@pytest.mark.parametrize(
    ("line", "is_a_package"),
    [
        ("from chapters import voting", True),
        ("from chapters import voting", False),
        ("import chapters.voting; voting = chapters.voting", True),
        ("from .chapters import voting", True),
    ],
)
def test_parts_can_be_in_a_folder(tmp_path, line, is_a_package):
    file, folder = write(tmp_path, "import voting", line), tmp_path / "chapters"
    folder.mkdir()
    (tmp_path / "voting.py").rename(folder / "voting.py")
    if is_a_package:
        (folder / "__init__.py").touch()
    assert "bribe" in games.load(str(file)).moves


def test_a_library_comes_before_a_file_of_its_name_and_a_part_is_told_so(tmp_path):
    file = write(tmp_path, "import voting", "import voting, queue; queue.Queue")
    (tmp_path / "queue.py").write_text("1 / 0")
    assert verdict(file) == ""
    write(tmp_path, "import voting", "import voting, queue", "[voting]", "[voting, queue]")
    assert "`import queue` gives a library, and not queue.py" in verdict(file)


@pytest.mark.parametrize(
    ("old", "new", "name", "line", "advice"),
    [
        ("def bribe(game, seat):", "def bribe(game, seat)", "voting.py", "def bribe", "expected"),
        ("vote.skip(seat)", "vote.skip(1 / 0)", "voting.py", "1 / 0", "ZeroDivisionError"),
        ("def bribe(game, seat)", "def bribe(game)", "voting.py", "def bribe", "bribe(game, seat)"),
        ('@move("Bribe", voters, coins(2))', "@move", "voting.py", "def bribe", "needs a label"),
        ("round: int = 0", "round: int = 0\n    __dict__ = 1 / 0", "state.py", "1 / 0", "Zero"),
        ("State(Struct):", "State(Struct):\n    pot: int", "state.py", "pot", "needs a default"),
        ("import voting", "import votes", "council.py", "import votes", "named 'votes'"),
        ("def spend", "from council import Rules\ndef spend", "voting.py", "Rules", "each other"),
        ("def begin", "def bribe", "council.py", "class Council", " voting has a move called"),
        ('@asking("to vote")', "@asking", "voting.py", '"Vote"', '@asking("to vote")'),
        ("return game.state.vote", "return [0]", "voting.py", "@asking", "an Asked or a Turns"),
        ("def voters(game)", "def voters(game, seat)", "voting.py", "@asking", "only the game"),
        ("field(default_factory=Asked)", "Asked()", "state.py", "class", "default_factory=Asked"),
        ("coins(2)", "coins(2, 'For {whom}')", "voting.py", "def bribe", "has {whom}, which bribe"),
        ("def spend", "def settle(): ...\ndef spend", "council.py", "class Council",
         "settle with (game)"),
        ("def spend", "def winners(game): ...\ndef spend", "voting.py", "winners",
         "winners = voting."),
        ("voters, coins(2)", "voters.over", "voting.py", '"Bribe"', 'voting.over("Not now.")'),
        ("coins(2)", "coins", "voting.py", '"Bribe"', "how many coins"),
        ("lambda game, seat:", "lambda game:", "voting.py", "Currency(", "`held` takes (game, "),
        ("coins(2)", "coins(lambda game, seat: 2)", "voting.py", "Currency(", "function of (game)"),
        ("seat, amount):", "amount):", "voting.py", "Currency(", "(game, seat, amount)"),
        ("] -= amount", "] - amount", "voting.py", "def spend", "changes nothing"),
        ("seat, side):", "seat, way):", "voting.py", '"Vote"', "under the same name"),
        ('OneOf("Which way?", ["aye", "no"])', 'Text("Way", 9)', "voting.py", '"Vote"', "a OneOf"),
        ('return OneOf("Why?", ', 'return ("Why?", ', "voting.py", '"Vote"', "such as OneOf"),
        ('{"rounds": 4}', '{"laps": 4}', "council.py", "class Council", "no “laps” here"),
        ('{"rounds": 4}', '{"rounds": 9}', "council.py", "class Council", "“long” does not fit"),
        ('Preset("Long", {"rounds": 4})', "{}", "council.py", "class Council", "Write presets as"),
        ("    def begin", "    parts = [voting]\n    def begin", "council.py",
         "    parts", "class statement"),
        ("    def begin", "    presets = {'a': Preset('A')}\n    def begin", "council.py",
         "    presets", "class statement"),
        ('"Bribe", voters,', '"Bribe", voters(),', "voting.py", '"Bribe"', "has no brackets"),
        ("round: int = 0", "round = 0", "council.py", "round += 1", "needs a type in State"),
        ("[3, 3]", "[self.chance.roll('d6')]", "council.py", "d6", "a number of sides"),
        ("def bribe", "def withdraw", "voting.py", '"Bribe"', "has a move called withdraw"),
        ('"Spite"', '"Duty"', "voting.py", '"Vote"', "once side is 'no', the choices 1 and 2"),
        ('["aye", "no"]', '["aye", "no"], lambda it: "Hm"', "voting.py",
         '"Vote"', "both read “Hm”"),
        ('"Bribe", voters, coins(2)', '"Vote", voters, public=False', "voting.py", "public=",
         "vote and bribe are on offer together"),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_a_slip_is_explained_at_its_own_line(tmp_path, old, new, name, line, advice):
    found = verdict(write(tmp_path, old, new))
    assert re.search(f"{re.escape(at(tmp_path, name, line))}.*{re.escape(advice)}", found), found


def test_a_question_that_nothing_closes_is_named(tmp_path):
    assert "All have answered state.vote" in verdict(write(tmp_path, "def settle", "def settled"))


@pytest.mark.parametrize(
    ("field", "advice"),
    [
        ("clue: str = Secret(nobody)", "To hide clue, write Annotated"),
        ("clue: Annotated[str, Secret(lambda viewer: True)] = ''", "(holder, viewer, game)"),
    ],
)
def test_a_secret_that_is_declared_wrongly_is_explained(tmp_path, field, advice):
    imports = "import Asked, Secret, nobody\nfrom typing import Annotated"
    file = write(
        tmp_path, "import Asked\n", imports + "\n", "    round: int", f"    {field}\n    round: int"
    )
    assert advice in verdict(file)


def test_two_values_of_a_house_rule_must_read_differently(tmp_path):
    assert "house rule rounds, the choices 2 and 3" in verdict(write(tmp_path, '"Three"', '"Two"'))


@pytest.mark.parametrize(
    "changes",
    [
        ('"Bribe", voters, coins(2)', '"Vote", voters, group="Quietly"'),
        ('["aye", "no"]', '["aye", "no", "no"]'),
        (
            "def bribe(game, seat):",
            'def bribe(game, seat, word: Annotated[str, Text("Word", 9, example="Psst")]):\n'
            "    game.state.coins.append(0)",
            '"Spite"',
            '"Spite", **dict.fromkeys([3, 4] * (len(game.state.coins) > 2), "Psst")',
        ),
    ],
    ids=["in another group", "one choice twice", "typed by players"],
)
@pytest.mark.slow
def test_these_do_not_count_as_reading_the_same(tmp_path, changes):
    assert verdict(write(tmp_path, *changes)) == ""


def test_check_tries_a_preset_that_no_variation_reaches(tmp_path):
    crash = "assert not (self.rules.rich and self.rules.rounds == 4)\n        self.state.coins = "
    assert verdict(write(tmp_path, "self.state.coins = ", crash)) == ""
    file = write(tmp_path, "self.state.coins = ", crash, '"rounds": 4', '"rounds": 4, "rich": True')
    assert "rounds=4, rich=on" in verdict(file)


def test_check_refuses_an_installed_games_preset_too(monkeypatch):
    class Odd(Game[NoRules, NoRules], presets={"x": Preset("X", {"die": 6})}):
        id, title, max_players = "odd", "Odd", 2

    monkeypatch.setitem(games.installed(), "odd", Odd)
    with pytest.raises(Refusal, match="The preset “x” does not fit"):
        lab.check("odd")


def test_a_draw_as_a_part_loads_is_no_rule_for_exact_odds(tmp_path):
    file = write(tmp_path, "def spend", "import random\nLUCK = random.random()\ndef spend")
    with pytest.raises(Refusal, match=at(tmp_path, "voting.py", "LUCK")):
        lab.odds(file)


def test_the_names_that_a_game_may_not_use_are_the_tables():
    assert set(filter(str.isidentifier, Tools.moves)) == TABLE_MOVES


@pytest.mark.slow
def test_a_server_follows_each_part_and_serves_a_shadowed_move(tmp_path):
    file = write(tmp_path, "def bribe", "def withdraw")
    with Server(tmp_path, "--game", file) as server:
        assert "every table has a move called withdraw" in server.output
        ann = server.create("council")
        ann.invite("Bo")
        ann.do("start")

        def offers(label):
            return lambda: any(label in offer["label"] for offer in ann.view()["offers"])

        write(tmp_path, '"Bribe"', '"Tip"')
        eventually(offers("Tip"))
        write(tmp_path, '"Bribe"', "words.PAY", "def spend", "import words\ndef spend")
        eventually(lambda: at(tmp_path, "voting.py", "import words") in server.output)
        (tmp_path / "words.py").write_text('PAY = "Grease"')
        eventually(offers("Grease"))
        assert "has a mistake" not in server.http.get("/").text
