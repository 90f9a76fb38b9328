"""Campaigns that were stored while a reversal was of one line. The files are never rewritten."""

from pathlib import Path

import pytest

from tableside.engine import Refusal
from tests.table.conftest import Sitter

SAVES = Path(__file__).parents[1] / "saves"


def restored(tables, game):
    return Sitter(*tables.restore_campaign((SAVES / f"{game}-reversed-by-line.json").read_bytes()))


def character(gm, seat):
    return gm.view.state["characters"][str(seat)]


def numbers(gm, seat):
    return {account: n for account, n in character(gm, seat)["numbers"].items() if n}


def journal(gm):
    chapters = gm.table.story(None).chapters
    return [event for c in chapters for passage in c.passages for event in passage.happenings]


@pytest.mark.parametrize("restored_first", [False, True])
def test_a_spend_whose_points_alone_were_refunded_is_finished_by_any_other_line(
    tables, restored_first
):
    gm = restored(tables, "genre")
    assert numbers(gm, 1) == {"lasting points": 10, "Powers gained": 1, "permanent bonus": 1}
    with pytest.raises(Refusal, match="already been reversed"):
        gm.do("reverse", line=10)
    if restored_first:
        gm.do("reverse", line=15)
    gm.do("reverse", line=12)
    assert numbers(gm, 1) == {"lasting points": 10, "progress to a Power": 1}
    assert "Ace spends 9 points. (Reversed.)" in [event.text for event in journal(gm)]


def test_progress_that_was_taken_back_then_is_not_taken_again(tables):
    gm = restored(tables, "genre")
    gm.do("reverse", line=18)
    assert numbers(gm, 2) == {"lasting points": 4}


def test_an_old_reset_is_known_by_its_words(tables):
    gm = restored(tables, "genre")
    gm.do("reverse", line=1)
    assert (numbers(gm, 2), character(gm, 2)["awarded"]) == ({"lasting points": 4}, 4)


def test_an_old_reversal_reaches_the_journal_and_the_recap_of_its_act(tables):
    told = journal(restored(tables, "minion"))
    assert "The GM reverses line 12 (Ace, +5 XP)." in [event.text for event in told]
    assert [e.widget.rows[0].numbers[-1] for e in told if e.mark == "recap"] == [1, 2]


def test_what_an_old_line_bought_goes_with_it(tables):
    gm = restored(tables, "minion")
    for line in (6, 7):
        gm.do("reverse", line=line)
    assert (character(gm, 1)["abilities"], gm.view.state["flashbacks"]["1"]) == ([], [])
    assert numbers(gm, 1) == {"Driving + (stat)": 2, "XP": 3}


def test_an_old_evening_can_be_ended_again(tables):
    gm = restored(tables, "minion")
    gm.do("reverse", line=21)
    gm.do("end_evening", xp=3)
    assert numbers(gm, 2) == {"XP": 4}


def test_old_gadgets_find_their_characters_and_a_dash_is_none(tables):
    gm = restored(tables, "minion")
    gm.do("start_evening")
    sheets = [tile.more for tile in gm.view.scene.desk[0].tiles]
    used_up = [dict(sheet.facts).get("Used up, unless bought as a Trick") for sheet in sheets]
    assert used_up == [None, "Rope"]
