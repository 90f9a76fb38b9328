"""Genre Points, rule by rule."""

import pytest

from tableside.engine import Refusal, house_rules
from tableside.games.genre.schemes import SCHEMES, terms
from tableside.games.genre.state import BONUS, LASTING, POWERS, PROGRESS, TEMPORARY
from tests.support.campaign import Campaign


def squad(scheme="standard", players=2, **options):
    return Campaign("genre", players, scheme=scheme, **options)


def operation(play, result="won", **args):
    play.gm("start_operation")
    play.gm("end_operation", result=result, **args)


def held(play):
    return play[1][LASTING], play[1][TEMPORARY]


def figure(play, label):
    return next((f for f in play.dossier(1, "Ace").figures if f.label.startswith(label)), None)


def test_g1_one_of_each_is_open_at_a_time_and_none_ends_in_an_operation():
    play = squad()
    operation(play, "lost")
    play.gm("start_arc", title="The Dam")
    play.gm("start_episode")
    play.gm("start_operation")
    stretches = {move for move in play.offers(0) if move.endswith(("arc", "episode", "operation"))}
    assert stretches == {"end_operation"}
    play.gm("end_operation", result="won")
    assert not {"start_arc", "start_episode"} & play.offers(0).keys()
    assert (play.said("lost"), play.said("won")) == (
        ["Operation 1 is lost."],
        ["Operation 2 is won."],
    )
    assert "end_arc" not in play.offers(1)
    play.gm("end_arc")
    assert not play.state.episode.open


def test_g2_every_award_and_spend_is_a_line_and_nobody_overspends():
    play = squad()
    play.gm("award", who=1, points=3, reason="pizza", note="Extra olives")
    play.gm("grant", who="all", note="A rousing speech")
    with pytest.raises(Refusal, match="1 to 4"):
        play.do(1, "spend", points=5)
    play.do(1, "spend", points=2, on="Not dying")
    assert [(n.account, n.change, n.reason) for n in play.ledger if n.who == "Ace"] == [
        (LASTING, 3, "The pizza: Extra olives"),
        (TEMPORARY, 1, "A rousing speech"),
        (TEMPORARY, -1, "Spent: Not dying"),
        (LASTING, -1, "Spent: Not dying"),
    ]
    play.do(1, "edit_sheet", powers="Try Again\nGuts", themes="Duty")
    assert (play[1].powers, play[1].themes) == (["Try Again", "Guts"], ["Duty"])


def test_g2_everyone_leaves_out_the_absent():
    play = squad(players=3)
    play.gm("mark_absent", who=2)
    play.gm("award", who="all")
    assert play.all(LASTING) == [1, 0, 1]


def test_g2_a_line_is_reversed_by_a_new_one_once_and_never_below_zero():
    play = squad("gods-of-war")
    play.gm("award", who=1, points=5)
    play.do(1, "spend", points=2)
    with pytest.raises(Refusal, match="to -2"):
        play.gm("reverse", line=1)
    play.gm("reverse", line=2)
    assert (play[1][LASTING], play[1][PROGRESS]) == (5, 0)
    with pytest.raises(Refusal, match="already been reversed"):
        play.gm("reverse", line=2)
    play.gm("reverse", line=1, reason="Wrong player")
    assert (play[1][LASTING], play[1].awarded) == (0, 0)
    assert (play.ledger[0].change, play.ledger[-1].reason) == (5, "Reverses line 1: Wrong player")


def test_g3_the_gm_sees_how_evenly_points_have_gone_round():
    play = squad()
    play.gm("award", who=1, points=4)
    play.gm("award", who=2)
    play.do(1, "spend", points=4)
    evenness = play.dossier(0, "Awarded so far")
    assert [(f.label, f.value, f.note) for f in evenness.figures] == [
        ("Ace", 4, ""),
        ("Bix", 1, "fewest"),
    ]
    assert evenness.note == "3 points apart"


def test_g4_points_held_give_a_bonus_once_the_books_figure_is_entered():
    play = squad()
    play.gm("award", who=1, points=5)
    play.gm("grant", who=1, points=2)
    assert figure(play, "Defenses") is None
    play.set_rules(points_per_bonus=3)
    assert (figure(play, "Defenses").value, figure(play, "Defenses").note) == (
        2,
        "+2 from 7 points held",
    )


@pytest.mark.parametrize(("awards", "left"), [("reset", [1, 1]), ("stand", [3, 1])])
def test_g4_an_arc_resets_points_and_brings_powers(awards, left):
    play = squad(starting_points=1, powers_per_arc=2)
    play.gm("start_arc")
    play.gm("award", who="all", points=5)
    operation(play)
    play.gm("award", who=1, points=2)
    play.gm("mark_absent", who=2)
    play.gm("end_arc", awards=awards)
    assert (play.all(LASTING), play.all(POWERS), play.all(BONUS)) == (left, [2, 2], [0, 0])


def test_g5_operations_worth_6_6_6_6_and_7_give_a_power_after_the_third_and_the_fifth():
    play, powers = squad("fair-and-balanced"), []
    for xp in (6, 6, 6, 6, 7):
        operation(play, xp=xp)
        powers.append(play[1][POWERS])
    assert powers == [0, 0, 1, 1, 2]
    assert (play.all(LASTING), play.all(BONUS), play.all(PROGRESS)) == ([31, 31], [2, 2], [1, 1])


def test_g5_there_is_no_individual_award_reset_or_bonus_from_points():
    play = squad("fair-and-balanced", points_per_bonus=1)
    assert "award" not in play.offers(0)
    play.gm("start_arc")
    operation(play, "lost", xp=4, points=2)
    play.gm("end_arc")
    assert (play[1][LASTING], play[1][PROGRESS], play[1][POWERS]) == (2, 4, 0)
    assert figure(play, "Defenses").value == 0


def test_g6_holding_8_awarded_5_and_spending_4():
    play = squad("gods-of-war")
    play.gm("award", who=1, points=8)
    play.gm("award", who=1, points=5)
    assert held(play) == (10, 3)
    play.do(1, "spend", points=4)
    assert (held(play), play[1][PROGRESS]) == ((9, 0), 1)


def test_g6_temporary_points_earned_in_operation_2_vanish_when_operation_3_ends():
    play = squad("gods-of-war")
    operation(play)
    play.gm("start_operation")
    play.gm("award", who=1, points=13)
    play.gm("end_operation", result="won")
    assert (held(play), figure(play, "Temporary").note) == ((10, 3), "3 until Operation 3 ends")
    operation(play)
    assert held(play) == (10, 0)


def test_g6_the_soonest_to_vanish_are_spent_first():
    play = squad("gods-of-war")
    play.gm("award", who=1, points=12)
    play.gm("start_operation")
    play.gm("award", who=1, points=3)
    play.do(1, "spend", points=1)
    assert figure(play, "Temporary").note == "1 until Operation 1 ends, 3 until Operation 2 ends"
    play.gm("end_operation", result="won")
    assert held(play) == (10, 3)


def test_g6_ten_lasting_points_spent_bring_a_power_and_temporary_ones_never_last():
    play = squad("gods-of-war", points_per_bonus=2)
    play.gm("start_arc")
    play.gm("award", who=1, points=14)
    play.do(1, "spend", points=11, first="lasting")
    play.gm("end_arc")
    assert (held(play), play[1][POWERS], play[1][PROGRESS]) == ((0, 3), 1, 0)
    assert figure(play, "Defenses").note == "+1 permanent, +1 from 3 points held"


def test_g7_a_victory_is_a_point_each_and_a_second_award_brings_a_reminder():
    play = squad("against-all-odds")
    operation(play, "lost")
    operation(play, "won")
    play.gm("award", who=1)
    assert (play.all(LASTING), play.said("reminder")) == ([2, 1], [])
    play.gm("award", who=1)
    assert play[1][LASTING] == 3
    assert [event.audience for event in play.events if event.mark == "reminder"] == [(0,)]
    operation(play)
    play.gm("award", who=1)
    assert len(play.said("reminder")) == 1


def test_g7_operations_in_episodes_running_bring_a_reminder():
    play, reminders = squad("against-all-odds"), []
    for fights in (True, True, False, True):
        play.gm("start_episode")
        if fights:
            operation(play)
        play.gm("end_episode")
        reminders.append(len(play.said("reminder")))
    assert reminders == [0, 1, 1, 1]


def test_g7_only_a_victory_brings_a_point_and_only_to_those_who_are_there():
    play = squad("against-all-odds")
    operation(play, "lost")
    assert play.all(LASTING) == [0, 0]
    play.gm("mark_absent", who=2)
    operation(play, "won")
    assert play.all(LASTING) == [1, 0]
    assert play.said("won") == ["Operation 2 is won. Everyone here gets 1 Genre Point."]


def test_g7_an_award_is_one_point_and_for_roleplaying():
    play = squad("against-all-odds")
    for args in ({"points": 2}, {"reason": "pizza"}):
        with pytest.raises(Refusal):
            play.gm("award", who=1, **args)
    assert play.offers(0)["award"].hint == ""
    play.gm("award", who=1)
    assert (play.said("award"), play.said("reminder")) == (
        ["Ace gets 1 Genre Point for roleplaying."],
        [],
    )
    assert play.offers(0)["award"].hint == "Already rewarded since the last Operation: Ace."


@pytest.mark.parametrize("scheme", ["standard", "against-all-odds"])
def test_g7_the_reset_the_bonus_and_arcs_are_as_in_g4(scheme):
    play = squad(scheme, points_per_bonus=1)
    play.gm("start_arc")
    for _ in range(11):
        play.gm("award", who=1)
    assert (held(play), figure(play, "Defenses").value) == ((11, 0), 11)
    play.gm("end_arc")
    assert (held(play), play[1][POWERS], play[1][BONUS]) == ((0, 0), 1, 0)
    assert play.said("arc-end") == ["Arc 1 ends. Points are reset to 0. Everyone gains 1 Power."]
    assert "end_arc" not in play.offers(0)


def test_g7_no_other_scheme_reminds_the_gm():
    play = squad()
    for _ in range(2):
        play.gm("start_episode")
        operation(play)
        play.gm("award", who="all")
        play.gm("award", who="all")
        play.gm("end_episode")
    assert (play.said("reminder"), play.offers(0)["award"].hint) == ([], "")
    assert (play.all(LASTING), play.said("award")[0]) == (
        [4, 4],
        "Everyone gets 1 Genre Point for roleplaying.",
    )


def test_g4_only_this_arcs_last_awards_can_stand_and_temporary_ones_stay_temporary():
    play = squad(cap=2)
    play.gm("start_arc")
    operation(play)
    for points in (2, 1):
        play.gm("award", who=1, points=points)
    play.gm("end_arc", awards="stand")
    assert held(play) == (2, 1)
    assert play.said("arc-end")[0].endswith("kept on top.")
    play.gm("start_arc")
    play.gm("award", who=1)
    assert not play.offers(0)["end_arc"].form.fields


def test_g5_an_operation_can_be_worth_nothing():
    play = squad("fair-and-balanced")
    operation(play, xp=0)
    operation(play, xp=3, points=0)
    assert (play[1][LASTING], play[1][PROGRESS]) == (0, 3)


def test_g6_an_award_over_the_cap_counts_whole_and_its_loss_is_told():
    play = squad("gods-of-war")
    for who, points in ((1, 9), ("all", 11)):
        play.gm("award", who=who, points=points)
    assert (play[1].awarded, play.game.counts["over the cap"]) == (20, 11)
    play.gm("start_operation")
    play.do(1, "spend", points=1, first="lasting")
    play.do(2, "spend", points=1)
    play.gm("grant", who=2)
    play.gm("end_operation", result="won")
    assert (held(play), play[2][TEMPORARY]) == ((9, 0), 1)
    assert play.said("won") == ["Operation 1 is won. Unspent, and gone: 10 temporary points."]
    play.gm("end_evening")
    assert play.recaps == [[20, 1, 0]]


def test_g2_the_last_point_can_be_spent_and_then_there_is_nothing_to_offer():
    play = squad()
    play.gm("award", who=1, points=1)
    assert "first" not in play.offers(1)["spend"].form.fields
    play.do(1, "spend", points=1)
    with pytest.raises(Refusal, match="no points to spend"):
        play.do(1, "spend", points=1)


def test_g6_one_spend_can_bring_two_powers():
    play = squad("gods-of-war", cap=30)
    play.gm("award", who=1, points=21)
    play.do(1, "spend", points=21)
    assert (play[1][POWERS], play[1][BONUS], play[1][PROGRESS]) == (2, 2, 1)
    assert play.ledger[-1].reason == "20 points spent"


def test_g9_every_setting_can_be_changed_in_play():
    rules = squad().game.rules
    assert house_rules.choices(rules, mid_game=True).keys() == house_rules.choices(rules).keys()


def test_g8_a_scheme_is_only_a_preset_of_settings():
    mixed = {"reset": "off", "cap": 10, "power_from": "spending"}
    assert terms(squad(**mixed).game.rules) == SCHEMES["gods-of-war"]
    play = squad("gods-of-war", cap="none", power_from="xp", xp_per_power=5)
    play.gm("award", who=1, points=20)
    operation(play, xp=11)
    assert (held(play), play[1][POWERS], play[1][PROGRESS]) == ((20, 0), 2, 1)


def test_g9_the_scheme_changes_between_operations_and_what_was_earned_stays():
    play = squad("fair-and-balanced")
    play.gm("start_operation")
    assert not play.game.rules_can_change()
    play.gm("end_operation", result="won", xp=17)
    play.set_rules(xp_per_power=20)
    assert play[1][PROGRESS] == 2
    play.set_rules(scheme="gods-of-war")
    assert (held(play), play[1][POWERS], play[1][BONUS], play[1][PROGRESS]) == ((10, 7), 1, 1, 0)
