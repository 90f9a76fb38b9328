"""A game that loops, prints or exits."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from tableside import games, lab
from tableside.cli import app, main
from tableside.engine import Refusal
from tableside.lab.job import Order, carry_out
from tableside.table import Tables
from tests.support.server import TABLESIDE

SPIN = "while True: pass"
PLACES = {
    "a move": ("        hand = self.state", "        {}\n        hand = self.state"),
    "a guard": (
        "        return len(self.state.players",
        "        {}\n        return len(self.state.players",
    ),
    "settle": ("        if self.status ==", "        {}\n        if self.status =="),
    "the file": ("class Player", "{}\nclass Player"),
    "a bot": (
        "    min_players",
        "    def stuck(*given):\n        {}\n    bots = dict(stuck=stuck)\n    min_players",
    ),
    "a scene": ("    def winners", "    def scene(self, viewer):\n        {}\n    def winners"),
    "the keepsake": (
        "    def winners",
        "    def keepsake(self, events):\n        {}\n    def winners",
    ),
}


@pytest.fixture
def spoiled(draft):
    """The starter with this code put in, and a pattern for the line that it begins on."""

    def spoil(place, code):
        old, new = PLACES[place]
        file = draft(old, new.format(code))
        line = file.read_text().partition(code)[0].count("\n") + 1
        return file, rf"last_orders\.py, line {line}: "

    return spoil


@pytest.fixture
def impatient(monkeypatch):
    games.installed()
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "0.2")


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("place", ["a move", "a guard", "settle", "a scene"])
def test_check_names_a_loop(spoiled, impatient, place):
    file, line = spoiled(place, SPIN)
    ran = run("check", file, "--json")
    assert ran.exit_code == 1
    assert re.match(f"A loop. {line}", json.loads(ran.stdout)["problem"])


@pytest.mark.slow
def test_check_names_a_loop_in_a_bot(spoiled, impatient):
    file, line = spoiled("a bot", SPIN)
    assert re.match(f"A loop, under the stuck bot. {line}", lab.check(file).problem)


@pytest.mark.parametrize(
    ("place", "call"),
    [
        ("the file", lab.check),
        ("a bot", lambda file: lab.simulate(file, 5)),
        ("a guard", lambda file: lab.compare(file, "limit", [13, 21], 5)),
        ("settle", lab.odds),
        (
            "the keepsake",
            lambda file: carry_out(Order(game="", file=str(file), call="simulate", games=2), id),
        ),
    ],
)
def test_the_lab_stops_a_loop_and_names_its_line(spoiled, impatient, place, call):
    file, line = spoiled(place, SPIN)
    with pytest.raises(Refusal, match=f"{line}.* seems to loop"):
        call(file)


@pytest.mark.parametrize(
    "body",
    [
        "self.winners()",
        "for n in range(10**4): pass",
        "__import__('time').sleep(0.01)",
        "try: self.winners()\n            except Exception: pass",
        "try: self.winners()\n            except: pass",
    ],
)
def test_it_is_the_loop_that_is_named_whatever_is_in_it(spoiled, impatient, body):
    file, line = spoiled("a move", f"while seat >= 0:\n            {body}")
    with pytest.raises(Refusal, match=f"was stopped. {line}draw seems to loop"):
        lab.simulate(file, 5, seed=1)


@pytest.mark.slow
def test_a_loop_in_a_worker_stops_the_run(spoiled, monkeypatch):
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "1")
    file, line = spoiled("settle", SPIN)
    with pytest.raises(Refusal, match=f"Game 1 of seed 1 was stopped. {line}"):
        lab.simulate(file, 100, seed=1, workers=2)


def test_a_slow_game_may_take_longer_than_the_limit_so_long_as_it_moves(spoiled, impatient):
    file, _ = spoiled("settle", "__import__('time').sleep(1 / 100)")
    assert lab.simulate(file, 12, seed=1).as_json()["moves"] > 80


def test_the_limit_must_be_a_number(draft, monkeypatch):
    games.installed()
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "soon")
    with pytest.raises(Refusal, match="TABLESIDE_LOOP_SECONDS takes seconds"):
        lab.simulate("ladder", 1)


@pytest.mark.parametrize("place", ["the file", "a move"])
@pytest.mark.parametrize("call", [lab.odds, lambda file: lab.simulate(file, 5, seed=1)])
def test_a_game_that_exits_is_at_fault(spoiled, place, call):
    file, line = spoiled(place, "raise SystemExit(0)")
    with pytest.raises(Refusal, match=f"{line}SystemExit: a game must not exit"):
        call(file)


def test_check_finds_an_exit(spoiled):
    file, line = spoiled("settle", "raise SystemExit")
    ran = run("check", file)
    assert (ran.exit_code, bool(re.match(f"A crash. {line}SystemExit", ran.stdout))) == (1, True)


@pytest.fixture
def own_games(monkeypatch):
    """Playing a file adds its game to the installed ones."""
    installed = dict(games.installed())
    monkeypatch.setattr(games, "installed", lambda: installed)


@pytest.mark.usefixtures("own_games")
def test_an_exit_in_any_other_command_is_the_games_fault_too(spoiled, monkeypatch, capsys):
    file, line = spoiled("settle", "if self.status == 'playing': raise SystemExit(0)")
    monkeypatch.setattr(sys, "argv", f"- play {file} --players Ann,Bo --save game.db".split())
    monkeypatch.setattr("builtins.input", lambda *_: "1")
    with pytest.raises(SystemExit, match="2"):
        main()
    assert re.search(f"{line}.*SystemExit", capsys.readouterr().err)


@pytest.mark.parametrize(
    "line", ["simulate --games 2 --story 1", "compare --games 2 --vary limit=13,21"]
)
@pytest.mark.parametrize("place", ["the file", "settle"])
def test_what_a_game_prints_stays_out_of_json(spoiled, place, line):
    ran = run(*line.split(), spoiled(place, "print('Hello')")[0], "--json")
    assert (json.loads(ran.stdout)["games"], ran.stderr[:6]) == (2, "Hello\n")


@pytest.mark.usefixtures("own_games")
def test_what_a_game_prints_stays_out_of_a_backup(spoiled):
    games.add(spoiled("the file", "pass")[0])
    with closing(Tables.open("tables.db", None)) as tables:
        code = tables.create("last-orders", "Ann", {})[0].code
    file, _ = spoiled("the file", "print('Hello')")
    ran = run("export", code, "--format", "json", "--db", "tables.db", "--game", file)
    assert (type(json.loads(ran.stdout)), ran.stderr) == (dict, "Hello\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "key"), [("simulate --games 50 --workers 2", "games"), ("check", "problem")]
)
def test_nor_does_it_get_in_from_a_worker_or_by_the_back_door(spoiled, line, key):
    file, _ = spoiled("settle", "print('Hello'); __import__('os').write(1, b'Psst')")
    ran = subprocess.run(
        [*TABLESIDE, *line.split(), file, "--json"], capture_output=True, check=True
    )
    assert key in json.loads(ran.stdout)
    assert (b"Hello" in ran.stderr, b"Psst" in ran.stderr) == (True, True)


@pytest.mark.slow
def test_the_lab_pages_news_is_whole_whatever_a_game_prints(spoiled):
    file, _ = spoiled("settle", "print('Hello', end='', flush=True)")
    order = json.dumps({"game": "spoiled", "file": str(file), "call": "simulate", "games": 2})
    job = [sys.executable, "-m", "tableside.lab.job"]
    news = subprocess.run(job, input=order, capture_output=True, text=True, check=True).stdout
    assert [json.loads(line)["done"] for line in news.splitlines()] == [2, 2]
