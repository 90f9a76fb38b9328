import os
import re
import runpy
import subprocess

import pytest
from typer.testing import CliRunner

from tableside import lab
from tableside.cli import app
from tableside.engine import Refusal
from tests.support.server import TABLESIDE


def line_of(file, text):
    return next(n for n, line in enumerate(file.read_text().splitlines(), 1) if text in line)


@pytest.mark.slow
def test_a_new_game_passes_its_own_tests(draft):
    tests = [
        it for name, it in runpy.run_path("test_last_orders.py").items() if name.startswith("test")
    ]
    assert [test() for test in tests] == [None] * 3


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("last-orders", "written over"),
        ("ladder", "already a game"),
        ("../up", "will not do"),
        ("🎲", "will not do"),
    ],
)
def test_new_overwrites_nothing(draft, name, reason):
    with pytest.raises(Refusal, match=reason):
        CliRunner().invoke(app, ["new", name], catch_exceptions=False)


@pytest.mark.parametrize(("name", "file"), [("21 Zoë’s", "21_zoes.py"), ("state", "state.py")])
def test_any_title_makes_a_game_that_loads(draft, name, file):
    CliRunner().invoke(app, ["new", name], catch_exceptions=False)
    assert lab.simulate(file, 2).unfinished == 0


@pytest.mark.parametrize(
    ("old", "new", "at", "advice"),
    [
        ("def begin(self) -> None:", "def begin(self)", "def begin", "expected ':'"),
        ("    max_players = 6\n", "", "class LastOrders", "needs `max_players"),
        ('"last-orders"', '"Last Orders!"', "    id =", "small letters"),
        (
            "Player] = {}",
            "Player] = {}\n    pot: Pott = 0",
            "pot:",
            "NameError",
        ),
        (
            "players: dict[Seat, Player] = {}",
            "players: dict[Seat, Player]",
            "players: dict",
            "needs a default",
        ),
        ("Secret(owner_until_the_end, counted=True)", "Secret", "hand:", "To hide hand"),
        (
            "Annotated[list[int], Secret(owner_until_the_end, counted=True)]",
            "list[Annotated[int, Secret(owner_until_the_end)]]",
            "hand:",
            "To hide hand",
        ),
        ("    seat: Seat\n", "    chair: Seat\n", "hand:", "has no owner"),
        (", frozen=True", "", "class Rules", "frozen=True"),
        ("] = 13", "] = 12", "limit:", "not among its values"),
        ('    @guard("You can hold only five cards.")\n', "", '@move("Draw', "needs @guard"),
        ('@guard("You can hold only five cards.")', "@guard", "@guard", "needs its reason"),
        ('@move("Stop", on_turn)', "@move", "def stop", "needs a label"),
        (
            "def stop(self, seat: Seat)",
            "def stop(self, seat, score: int)",
            "def stop",
            "Say what score can be",
        ),
        ("def stop(self, seat: Seat)", "def stop(self)", "def stop", "takes the seat"),
        ("def stop(", "def finish(", "def finish", "another name"),
    ],
)
def test_a_mistake_in_a_definition_names_the_authors_line(draft, old, new, at, advice):
    file = draft(old, new)
    with pytest.raises(
        Refusal, match=f"last_orders.py, line {line_of(file, at)}: .*{re.escape(advice)}"
    ):
        CliRunner().invoke(app, ["check", str(file)], catch_exceptions=False)


def moves_in(problem):
    return re.findall(r"^  (\w+: \w+) \{", problem, re.MULTILINE)


def test_a_dead_end_is_shown_by_its_fewest_moves(draft):
    file = draft("            self.finish()", "            pass")
    ran = CliRunner().invoke(app, ["check", str(file)])
    assert (ran.exit_code, ran.stdout[:11]) == (1, "A dead end.")
    assert moves_in(ran.stdout) == ["Ann: stop", "Bo: stop"]


def test_a_crash_deep_in_a_game_is_cut_down_and_names_its_line(draft):
    file = draft(
        "        if sum(hand) >", "        assert len(hand) < 4, 'too many'\n        if sum(hand) >"
    )
    problem = lab.check(file).problem
    assert (
        f"A crash. last_orders.py, line {line_of(file, 'too many')}: AssertionError: too many"
        in problem
    )
    assert len(moves_in(problem)) == 5


def test_a_guard_that_peeks_is_a_leak(draft):
    peeks = "< 5 and all(sum(p.hand) < 99 for p in self.state.players.values())"
    problem = lab.check(file := draft("< 5", peeks)).problem
    assert problem.startswith(
        f"A leak. last_orders.py, line {line_of(file, '< 99')}: Leak: hand was read"
    )
    assert moves_in(problem) == []


@pytest.mark.parametrize(
    ("old", "new", "at", "advice"),
    [
        ('stops.")', 'stops.", audience=(seat))', "audience", "An audience is some seats"),
        ("return self.state.turns", "return Turns([9])", "@asking", "asks 9, which is not a seat"),
        (
            "    def winners",
            "    def waits(self): return [0]\n    def winners",
            "def waits",
            "seats",
        ),
        ("return [seat for seat,", "return [str(seat) for seat,", "def winners", "seats in a list"),
        (
            "< 5",
            "< 5 or type(self.state.players[1].hand) is list",
            '@move("Draw',
            "own seat may see",
        ),
        ("hand = self.state", "hand = self.last = self.state", "", "self.last would be lost"),
        (
            "self.chance.roll(6).face",
            "__import__('random').randint(1, 6)",
            "",
            "never from `random`",
        ),
    ],
)
def test_a_beginners_slip_is_found_by_playing(draft, old, new, at, advice):
    problem = lab.check(file := draft(old, new)).problem
    assert advice in problem
    assert not at or f"last_orders.py, line {line_of(file, at)}: " in problem


@pytest.mark.slow
def test_a_bot_that_breaks_the_rules_is_named(draft):
    bot = '    bots = {"wild": lambda game, seat, chance: Choice("fly")}\n    min_players'
    problem = lab.check(draft("    min_players", bot, "    Game,", "    Choice, Game,")).problem
    assert problem == "The wild bot is refused: There is no move called “fly”."


def test_an_installed_package_adds_a_game_and_a_broken_one_takes_none_away(draft, tmp_path):
    (info := tmp_path / "pub_games-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: pub-games\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[tableside.games]\na = last_orders:LastOrders\nb = nowhere:Nothing\n"
    )
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    ran = subprocess.run(
        [*TABLESIDE, "games"],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=True,
    )
    assert ("(last-orders)" in ran.stdout, "(ladder)" in ran.stdout) == (True, True)
    assert "nowhere:Nothing) is left out" in ran.stderr
