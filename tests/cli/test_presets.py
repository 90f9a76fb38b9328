"""Presets, wherever a game is set up but on a phone."""

import json

import pytest
from typer.testing import CliRunner

from tableside import lab
from tableside.cli import app
from tableside.engine import Refusal
from tableside.table import Tables

BOOK = {"book": {"title": "By the book", "options": {"die": 10}}}


def run(*words, typed=None):
    return CliRunner().invoke(app, list(words), input=typed, catch_exceptions=False).stdout


def test_the_command_and_the_api_list_the_same_presets(server):
    listed = json.loads(run("games", "--json"))
    by_id = {game["id"]: game["presets"] for game in listed}
    assert (by_id["minion"], list(by_id["brofessionals"])) == (BOOK, ["game-night", "draft"])
    assert server.http.get("/api/games").json() == listed
    assert "presets: book (By the book)" in run("games")


@pytest.mark.parametrize(
    ("asked", "die"),
    [({}, 6), ({"preset": "book"}, 10), ({"preset": "book", "options": {"die": 8}}, 8)],
)
def test_m2_the_api_starts_from_the_defaults_and_options_override_a_preset(server, asked, die):
    made = server.http.post("/api/tables", json={"game": "minion", "name": "Ann", **asked}).json()
    assert server.http.get(f"/api/tables/{made['code']}").json()["options"]["die"] == die


@pytest.mark.parametrize("form", [{"name": "Ann"}, {"test": "2"}])
def test_the_pages_start_on_the_first_preset(server, form):
    reply = server.http.post("/", data={"game": "minion", **form})
    code = reply.headers["location"].partition("t/")[2][:6]
    assert server.http.get(f"/api/tables/{code}").json()["options"]["die"] == 10


def test_an_unknown_preset_is_refused_with_the_real_ones(server):
    reply = server.http.post("/api/tables", json={"game": "minion", "name": "A", "preset": "x"})
    assert reply.status_code == 400
    assert reply.json()["error"] == "Witless Minion has no preset called “x”. Choose book."
    assert "Choose book" in server.http.get("/lab/minion?preset=x").text


@pytest.mark.parametrize("command", ["simulate", "odds", "compare --vary telling=aloud", "play"])
def test_every_command_takes_a_preset(command):
    with pytest.raises(
        Refusal, match=r"has no preset called “x”\. Choose written, in-turn or quick"
    ):
        run(*command.split(), "ladder", "--preset", "x")


def test_the_lab_lays_what_is_set_or_varied_over_a_preset():
    assert "--set die=10" in lab.simulate("minion", 1, preset="book").command
    assert "--set die=8" in lab.simulate("minion", 1, preset="book", options={"die": 8}).command
    assert list(lab.compare("minion", "die", [6, 8], 1, preset="book").runs) == ["6", "8"]
    both = lab.compare("minion", "evenings", [1, 2], 1, preset="book")
    assert [it.plan.setup.rules.die for it in both.runs.values()] == [10, 10]
    with pytest.raises(Refusal, match="both set and varied"):
        lab.compare("minion", "die", [6, 8], 1, preset="book", options={"die": 4})


def test_a_presets_link_fills_in_the_lab_page(server):
    assert 'href="?preset=gods-of-war"' in server.http.get("/lab/genre").text
    assert '"gods-of-war" selected' in server.http.get("/lab/genre?preset=gods-of-war").text


def test_play_starts_a_new_game_on_a_preset(tmp_path):
    file = str(tmp_path / "saved.db")
    run("play", "minion", "--save", file, "--players", "Ann,Bo,Cy")
    run("play", "minion", "--save", file, "--preset", "book", typed="Ann,Bo,Cy\n")
    tables = Tables.open(file, bot_pace=None)
    assert tables.latest().view(None).room.house_rules["die"].current == 10
    tables.close()
