"""What both campaigns share: the ledger, evenings, and people who come and go."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside.engine import Chance, Refusal, house_rules
from tableside.games import find
from tableside.games.genre.state import TEMPORARY
from tableside.story.rules import rules_html
from tests.support.campaign import Campaign, assert_balanced


def some_rules(game):
    choices = house_rules.choices(find(game).rules_type())
    return st.fixed_dictionaries(
        {}, optional={n: st.sampled_from(f.choices[:6]) for n, f in choices.items()}
    )


@pytest.mark.parametrize("game", ["minion", "genre"])
@settings(max_examples=12)
@given(seed=st.integers(0, 2**32), data=st.data())
def test_points_chips_and_xp_are_always_the_sum_of_their_ledger(game, seed, data):
    sheet = {"limits": "Vain", "stats": "Wits 1"} if game == "minion" else {}
    play = Campaign(game, 3, sheet=sheet, **data.draw(some_rules(game)))
    chance = play.game.chance = Chance(seed)
    for step in range(1, 1000):
        if step % 250 == 0 and play.game.rules_can_change():
            play.set_rules(**data.draw(some_rules(game)))
        if not play.move_at_random(chance):
            continue
        assert_balanced(play.state, play.ledger)
        assert all(
            getattr(c, "expiring", 0) <= c[TEMPORARY] for c in play.state.characters.values()
        )
    assert play.ledger


def test_an_evening_ends_with_a_recap_of_that_evening_alone():
    play = Campaign("genre")
    play.gm("award", who="all", points=5)
    play.gm("end_evening")
    play.gm("mark_absent", who=2)
    play.gm("start_evening")
    play.gm("award", who=1, points=2)
    play.gm("award", who=1, points=9)
    play.gm("reverse", line=4)
    play.do(1, "spend", points=3)
    play.gm("end_evening")
    recap = play.events[-1]
    assert [(r.name, r.numbers, r.note) for r in recap.widget.rows] == [
        ("Ace", [2, 3, 0], ""),
        ("Bix", [0, 0, 0], "absent"),
    ]
    assert [cue.voice for cue in recap.cues] == ["The GM", "Ace"]
    assert play.state.absent == []


def test_a_retired_character_keeps_their_lines_and_the_next_starts_afresh():
    play = Campaign("genre", starting_points=2)
    play.gm("award", who=1)
    play.do(1, "retire", how="Took up farming")
    assert play.game.awaited == []
    play.do(1, "make_character", name="Ace")
    assert [(n.character, n.balance) for n in play.ledger if n.who == "Ace"] == [
        (1, 2),
        (1, 3),
        (3, 2),
    ]
    with pytest.raises(Refusal, match="has retired"):
        play.gm("reverse", line=1)


def test_the_company_is_named_and_nobody_has_two_parts():
    play = Campaign("genre", 3, evening=False)
    play.gm("mark_absent", who=2)
    assert play.offers(0)["start_evening"].label == "Start evening 1"
    play.gm("start_evening")
    assert play.said("company") == ["Present: Ace and Cog. Absent: Bix."]
    assert not [seat for seat in range(4) if "make_character" in play.offers(seat)]


@pytest.mark.parametrize(
    ("seat", "told", "minor"),
    [(0, "The GM corrects", False), (1, "Player 1 updates", True)],
)
def test_a_change_to_a_sheet_says_who_made_it(seat, told, minor):
    play = Campaign("genre", sheet={"themes": "Duty"})
    play.do(seat, "edit_sheet", powers="Guts\nWhy not?", themes="", **({} if seat else {"who": 1}))
    assert (play.events[-1].text, play.events[-1].minor) == (
        f"{told} Ace’s sheet. Powers: Guts; Why not? Themes: none.",
        minor,
    )


@pytest.mark.parametrize(("game", "designer"), [("minion", "Lowell Francis"), ("genre", "TK-31")])
def test_the_designer_is_credited(game, designer):
    assert designer in find(game).credit


def test_a_correction_is_told_to_everyone():
    play = Campaign("minion")
    play.gm("correct", who=1, account="XP", to=4, reason="From the old spreadsheet")
    told = play.events[-1]
    assert told.text == "The GM corrects Ace’s XP from 0 to 4: From the old spreadsheet."
    assert (told.audience, told.minor) == (None, False)


@pytest.mark.parametrize(
    ("game", "letter", "ids"),
    [("minion", "M", [*range(1, 25)]), ("genre", "G", [*range(1, 10)])],
)
def test_the_rules_page_has_an_anchor_for_each_rule_and_says_what_is_not_here(game, letter, ids):
    page = rules_html(find(game))
    assert sorted(map(int, re.findall(f'<a id="{letter}(\\d+)"', page))) == ids
    assert "What is not here" in page


def test_two_characters_of_one_name_are_told_apart_by_their_players():
    play = Campaign("genre")
    play.do(2, "edit_sheet", name="ACE")
    labels = play.offers(0)["award"].form.fields["who"].schema()["x-labels"]
    assert labels == ["Ace (Player 1)", "ACE (Player 2)", "Everyone"]
