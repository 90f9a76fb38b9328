"""The reference's game with a GM, as it is written there."""

import re
from pathlib import Path

import pytest

from tableside import games, lab
from tableside.engine import Refusal
from tableside.table import Sent, Tables
from tableside.testing import Play

REFERENCE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text(encoding="utf-8")
SOURCE = re.search(r"This is a whole game:\n\n```python\n(.*?)```", REFERENCE, re.DOTALL)[1]


@pytest.fixture
def doors(tmp_path):
    def written(old="", new=""):
        assert old in SOURCE
        (tmp_path / "doors.py").write_text(SOURCE.replace(old, new, 1), encoding="utf-8")
        return tmp_path / "doors.py"

    return written


def test_it_passes_check_and_a_bot_plays_its_gm(doors):
    assert lab.check(doors()).problem == ""
    assert lab.simulate(doors(), 20, players=3, workers=1).tally.moves == 20 * 4


def test_a_gm_whom_no_bot_can_play_needs_a_director(doors):
    file = doors('"Hide the prize", hiding', '"Hide the prize", hiding, people_only=True')
    assert "Study(director=...)" in lab.check(file).problem


def test_a_director_that_stops_too_soon_is_told_so(doors):
    study = (
        "    from tableside.engine import Study\n    study = Study(director=lambda *_: iter(()))\n"
    )
    assert (
        "yielded its last move"
        in lab.check(doors("    id, title", study + "    id, title")).problem
    )


def test_the_gm_has_their_secret_apart_and_a_silent_answer_is_a_minor_line(doors):
    play = Play(doors(), ["Gail", "Ann", "Bo"]).start()
    play.do(0, "hide", door="left")
    play.do(1, "guess", door="left")
    titles = [[widget.title for widget in play.sees(seat).scene.front] for seat in (0, 1)]
    assert titles == [["Your secrets"], []]
    assert (play.events[-1].text, play.events[-1].minor) == ("Ann has answered.", True)


@pytest.mark.parametrize(
    ("traits", "refusal"),
    [("", "only a campaign’s GM"), (", gm_backs_up=True", "show you a secret")],
)
def test_the_gm_gets_no_backup_that_has_anothers_answer(
    doors, tmp_path, monkeypatch, traits, refusal
):
    kind = games.load(str(doors("gm_owns_table=True", "gm_owns_table=True" + traits)))
    monkeypatch.setitem(games.installed(), "doors", kind)
    tables = Tables.open(str(tmp_path / "tables.db"))
    table, gail = tables.create("doors", "Gail", {})
    ann, _ = table.join("Ann")[1], table.join("Bo")
    table.use(gail, "start")
    for token, move in ((gail, "hide"), (ann, "guess")):
        [offer] = (it for it in table.view(token).offers if it.move == move)
        table.act(token, Sent(move, move, offer.prompt, {"door": "left"}))
    with pytest.raises(Refusal, match=refusal):
        table.backup_for(gail)
    assert b'"value":"left"' in table.backup().replace(b" ", b"")
    tables.close()
