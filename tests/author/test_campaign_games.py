"""docs/campaign-games.md: its example plays, and it names all that is published."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tableside import games
from tableside.cli import app
from tableside.engine import Refusal
from tableside.testing import Play

MANUAL = (Path(__file__).parents[2] / "docs/campaign-games.md").read_text(encoding="utf-8")


@pytest.fixture
def errantry(tmp_path):
    file = tmp_path / "errantry.py"
    file.write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    return str(file)


def test_the_example_keeps_a_ledger_that_the_gm_can_reverse(errantry):
    play = Play(errantry, ["Gil", "Ann"])
    play.do(1, "make_character", name="Kay", vows="Mercy\nThrift")
    play.start().do(0, "start_evening")
    play.do(0, "award", who=1, reason="Slew a wyrm")
    assert play.said()[-1] == "Kay wins glory: Slew a wyrm."
    play.do(1, "boon")
    with pytest.raises(Refusal, match=r"“Kay asks a boon” \(line 2\) depends on it"):
        play.do(0, "reverse", line=1)
    play.do(0, "reverse", line=2)
    knight = play.state.characters[1]
    assert (knight["glory"], knight.vows) == (2, ["Mercy", "Thrift"])
    play.do(0, "end_evening")
    assert [(row.name, row.numbers) for row in play.events[-1].widget.rows] == [("Kay", [2])]


def test_what_was_bought_comes_off_the_sheet_when_the_gm_reverses_it(errantry):
    play = Play(errantry, ["Gil", "Ann"])
    play.do(1, "make_character", name="Kay")
    play.start().do(0, "correct", who=1, account="glory", to=1)
    play.do(1, "buy", item="A lance")
    knight = play.state.characters[1]
    assert (knight["glory"], knight.gear) == (0, ["A lance"])
    play.do(0, "reverse", line=2)
    assert (knight["glory"], knight.gear) == (1, [])


def test_the_second_of_two_alike_comes_back_when_its_purchase_is_restored(errantry):
    play = Play(errantry, ["Gil", "Ann"])
    play.do(1, "make_character", name="Kay")
    play.start().do(0, "correct", who=1, account="glory", to=2)
    for _ in range(2):
        play.do(1, "buy", item="Rope")
    play.do(0, "reverse", line=3)
    assert play.state.characters[1].gear == ["Rope"]
    play.do(0, "reverse", line=4)
    assert play.state.characters[1].gear == ["Rope", "Rope"]


@pytest.mark.slow
def test_check_finds_nothing_wrong_with_the_example(errantry):
    result = CliRunner().invoke(app, ["check", errantry], catch_exceptions=False)
    assert (result.exit_code, "No dead end, leak or crash" in result.output) == (0, True)


@pytest.mark.parametrize("game", ["minion", "genre"])
def test_each_move_of_a_built_in_campaign_states_its_rule_with_its_id(game):
    own = [move for move in games.find(game).moves.values() if game in move.run.__module__]
    assert own
    assert [move.name for move in own if not re.search(r"\([MG]\d", move.run.__doc__ or "")] == []
