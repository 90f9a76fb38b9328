"""Witless Minion, rule by rule."""

import pytest
from msgspec import structs

from tableside.engine import Refusal, house_rules, referee
from tableside.games.minion.lair import FRAMES, SEEDS, misgivings
from tableside.games.minion.state import OWED, POINTS, POT, STACK, WOUNDS, XP
from tableside.props import adversaries, stats
from tableside.testing import Nth
from tests.support.campaign import Campaign

SHEET = {"archetype": "Technician", "limits": "Clumsy\nVain", "stats": "Brawn 3, Wits 1"}
BRIBE = {"method": "Bribed the janitor", "end": "to open the vault"}


def crew(players=2, points=0, **how):
    play = Campaign("minion", players, sheet=SHEET, **how)
    for _ in range(points):
        play.gm("cheer", who=1)
    return play


def approve(play, **words):
    play.gm("approve", request=play.state.requests[0].number, **words)


def next_evening(play, xp=1):
    play.gm("end_evening", xp=xp)
    play.gm("start_evening")


def check(play, *sides):
    play.gm("call_check")
    for seat, side in enumerate(sides, 1):
        play.do(seat, "flip", side=side)


def test_m1_a_sheet_is_free_until_its_first_evening_and_then_the_gms():
    play = crew(evening=False)
    filled = {"stats": "Brawn 4", "abilities": "Lockpicking", "tricks": "Smoke", "goal": "Retire"}
    play.do(1, "edit_sheet", sheet=filled | {"life": "Choir", "flashback_style": "Gadgets"})
    assert (play[1].stats, play[1].abilities, play[1].tricks) == (
        {"Brawn": 4},
        ["Lockpicking"],
        ["Smoke"],
    )
    play.gm("mark_absent", who=2)
    play.gm("start_evening")
    for entry in ("stats", "abilities", "tricks"):
        with pytest.raises(Refusal, match=entry):
            play.do(1, "edit_sheet", sheet={entry: "Brawn 9"})
    play.do(1, "edit_sheet", sheet={"goal": ""})
    play.do(2, "edit_sheet", sheet={"stats": "Wits 5"})
    play.gm("edit_sheet", who=1, sheet={"stats": "Brawn 2"})
    assert (play[1].stats, play[1].goal, play[1].life, play[2].stats) == (
        {"Brawn": 2},
        "",
        "Choir",
        {"Wits": 5},
    )


def latecomer(play):
    play.game.players[3] = "Late"
    play.do(3, "make_character", name="Cog")
    return play


def is_free(play, seat):
    return "stats" in play.offers(seat)["edit_sheet"].form.fields["sheet"].fields


@pytest.mark.parametrize("act", ["roll", "spend", "the end"])
def test_m24_a_sheet_made_during_an_evening_is_free_until_its_first_roll_or_spend(act):
    play = latecomer(crew())
    play.gm("cheer", who=3)
    play.do(3, "edit_sheet", sheet={"stats": "Wits 2"})
    if act == "roll":
        play.do(3, "roll", 1, dice=1)
    elif act == "spend":
        play.do(3, "sudden_ability", ability="Lurking")
    else:
        play.gm("end_evening", xp=1)
    assert (play[3].stats, is_free(play, 3)) == ({"Wits": 2}, False)


def test_m24_a_sheet_stays_closed_once_it_is():
    play = latecomer(crew())
    play.do(3, "roll", 1, dice=1)
    play.gm("mark_absent", who=3)
    play.gm("mark_present", who=3)
    assert not is_free(play, 3)


def test_m24_arriving_late_closes_an_older_sheet_but_not_one_made_at_the_door():
    play = crew(evening=False)
    play.game.players[3] = "Late"
    for seat in (2, 3):
        play.gm("mark_absent", who=seat)
    play.gm("start_evening")
    latecomer(play)
    for seat in (2, 3):
        play.gm("mark_present", who=seat)
    assert (is_free(play, 2), is_free(play, 3)) == (False, True)


def test_m24_whoever_was_there_for_any_part_of_an_evening_shares_its_award():
    play = crew(4, evening=False)
    for seat in (2, 3, 4):
        play.gm("mark_absent", who=seat)
    play.gm("start_evening")
    for seat in (2, 3):
        play.gm("mark_present", who=seat)
    for seat in (1, 3):
        play.gm("mark_absent", who=seat)
    play.gm("end_evening", xp=2)
    assert play.all(XP) == [2, 2, 2, 0]
    assert [row.note for row in play.events[-1].widget.rows] == ["", "", "", "absent"]
    play.gm("mark_absent", who=1)
    play.gm("start_evening")
    play.gm("end_evening", xp=1)
    assert (play.all(XP), is_free(play, 1)) == ([2, 3, 3, 1], False)


@pytest.mark.parametrize(
    "typed",
    [
        "Raw Power 3, Wits 2",
        "Raw Power: 3\nWits = 2\n",
        "Raw Power 3 Wits 2.",
        "Raw Power 3; Wits ２",
        "3 Raw Power, 2 Wits",
        "Raw Power 3 / Wits 2",
        "Raw Power - 3, Wits (2)",
        "Raw Power +3, Wits+2",
        "+3 Raw Power, +2 Wits",
        "Raw Power: (+3) Wits [2]",
        "Raw Power + 3, 2 Wits",
        "Stats: Raw Power x3, and Wits — 2",
        "- **Raw Power**: 3\n• Wits....2",
        "1. Raw Power 3\n2) Wits 2",
        "Raw Power：3，Wits：2",
        "Raw Power ●●●○○ Wits ●●○○○",
        "+3 to Raw Power, 2 points in Wits",
        "Raw Power at +3 and Wits is 2",
    ],
)
def test_m1_stats_read_as_people_type_them(typed):
    assert stats.read(typed) == {"Raw Power": 3, "Wits": 2}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("3D printing 2", "3D printing"),
        ("1st aid +2", "1st aid"),
        ("Area 51 Lore: 2", "Area 51 Lore"),
        ("Driving +2 (vans only)", "Driving (vans only)"),
        ("Driving 2 (vans, trucks)", "Driving (vans, trucks)"),
        ("Sleight of hand 2", "Sleight of hand"),
        ("2 In Crowd", "In Crowd"),
    ],
)
def test_m1_a_name_can_have_a_number_or_a_remark(typed, name):
    assert stats.read(typed) == {name: 2}
    assert stats.read(f"Wits 1, {typed}") == {"Wits": 1, name: 2}


@pytest.mark.parametrize(
    "name",
    [
        *("C++", "C#", "Plan X", "Lore (Occult)", "Hand-to-hand", "💪"),
        *("Area 51 Lore", "Catch 22", "3D printing", "Driving (vans, trucks)", "Driving at", "of"),
    ],
)
def test_m1_a_stat_keeps_its_own_name(name):
    assert stats.read(stats.written({name: 99, "Wits": 1})) == {name: 99, "Wits": 1}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Brawn 0", "from 1 to 99"),
        ("Brawn -1", "from 1 to 99"),
        ("Brawn", "not a name and a number"),
        ("Brawn 100", "from 1 to 99"),
        ("Brawn 2.5", "a whole number"),
        ("Brawn d8", "a whole number"),
        ("Brawn 3d6", "a whole number"),
        ("Brawn 3/5", "a whole number"),
        ("+ 3", "not a name and a number"),
        ("Brawn 3 (strong) Wits 2", "not a name and a number"),
        (", ".join(f"{letter} 1" for letter in "ABCDEFGHIJKLMNOPQRSTU"), "at most 20"),
        ("Area 51 Lore 2", "one stat or more.*Area 51 Lore: 2"),
        ("2 Area 51 Lore", "one stat or more"),
        ("K9 handling 2", "one stat or more"),
        ("Level 3 Clearance +2", "one stat or more"),
        ("Wits 1, Level 3 Clearance 2", "one stat or more"),
        ("Driving 2 of 5", "two numbers.*as in Driving 2"),
        ("Driving 2 out of 5", "two numbers"),
        ("Driving 2 (3 in vans)", "two numbers|not a name and a number"),
        ("3D printing", "not a name and a number"),
        ("Brawn 2, brawn 3", "twice"),
    ],
)
def test_m1_a_stat_is_a_whole_number_of_at_least_1(typed, reason):
    with pytest.raises(Refusal, match=reason):
        crew(evening=False).do(1, "edit_sheet", sheet={"stats": typed})


@pytest.mark.parametrize(
    ("options", "result"),
    [({}, 12), ({"reading": "highest"}, 6), ({"reading": "successes", "success_on": 5}, 2)],
)
def test_m2_a_pool_is_read_as_the_campaign_says(options, result):
    play = crew(**options)
    play.do(1, "roll", 1, 5, 6, kind="attack", dice=3)
    assert (play[1].throw.kind, play[1].throw.result) == ("attack", result)


def test_m2_the_die_is_the_campaigns_and_can_be_a_real_one():
    play = crew(die=100)
    play.do(1, "roll", 100, dice=1)
    play.do(2, "roll", dice=2, faces="99 7")
    assert (play[1].throw.result, play[2].throw.result) == (100, 106)
    with pytest.raises(Refusal, match="too few dice"):
        play.do(2, "roll", dice=2, faces="99")
    with pytest.raises(Refusal, match="Choose 2 to 100"):
        crew(die=101)


def test_m2_the_gm_judges_wounds_rolls_in_secret_and_marks_the_absent():
    play = crew()
    play.do(1, "roll", 2, dice=1)
    play.gm("judge", roll=1, verdict="failed")
    play.gm("wound", who=1, wounds=4)
    assert (play[1].throw.failed, play[1][WOUNDS]) == (True, 4)
    play.gm("roll_adversary", 3, dice=1, to="gm")
    play.gm("roll_adversary", 4, dice=1, name="A guard")
    assert [event.reaches(1) for event in play.events[-2:]] == [False, True]
    play.gm("mark_absent", who=2)
    assert "roll" not in play.offers(2)
    with pytest.raises(Refusal, match="Only the GM"):
        play.do(1, "wound", who=1, wounds=1)


def test_m3_points_are_lost_at_the_end_and_an_evening_starts_with_none():
    play = crew(points=7)
    play.gm("end_evening", xp=1)
    assert (play[1][POINTS], play[1][XP]) == (0, 1)
    play.gm("correct", who=1, account=POINTS, to=2)
    play.gm("start_evening")
    assert play[1][POINTS] == 0


def test_m4_a_reroll_is_of_the_whole_latest_pool_and_stands():
    play = crew(points=2)
    play.do(1, "roll", 1, dice=1)
    play.do(1, "roll", 6, 6, dice=2)
    play.do(1, "reroll", 1, 2)
    assert (play[1].throw.result, play[1][POINTS]) == (3, 1)


def test_m4_a_point_buys_two_dice_three_wounds_a_clue_or_an_ability():
    play = crew(points=5)
    assert "heal" not in play.offers(1)
    play.do(1, "roll", 1, 2, 3, dice=1, extra="yes")
    play.gm("wound", who=1, wounds=4)
    play.do(1, "heal")
    assert play[1][WOUNDS] == 1
    play.do(1, "heal")
    play.do(1, "clue", about="the vault")
    approve(play, words="Try the vent")
    play.do(1, "sudden_ability", ability="Yodelling")
    assert (play[1].throw.result, play[1][WOUNDS], play[1][POINTS]) == (6, 0, 0)
    assert play.said("clue") == ["Ace spends a point on a clue about “the vault”: Try the vent."]
    assert not {"reroll", "clue", "flashback", "sudden_ability"} & play.offers(1).keys()
    with pytest.raises(Refusal, match="extra"):
        play.do(1, "roll", dice=1, extra="yes")


def test_m4_a_point_that_is_promised_to_a_request_cannot_be_spent_twice():
    play = crew(points=1)
    play.do(1, "clue")
    assert "flashback" not in play.offers(1)
    assert "end_evening" not in play.offers(0)
    play.gm("correct", who=1, account=POINTS, to=0)
    assert not play.state.requests


def test_m5_a_roll_takes_one_point():
    play = crew(points=5)
    play.do(1, "roll", 1, 1, 1, dice=1, extra="yes")
    assert "reroll" not in play.offers(1)
    play.do(1, "roll", 1, dice=1)
    play.do(1, "reroll", 1)
    assert "reroll" not in play.offers(1)


def test_m5_in_a_turn_each_thing_is_bought_once():
    play, uses = crew(points=9), {"heal", "flashback", "clue", "sudden_ability"}
    play.gm("wound", who=1, wounds=9)
    play.gm("next_turn")
    play.do(1, "heal")
    play.do(1, "sudden_ability", ability="Yodelling")
    play.do(1, "flashback", **BRIBE)
    play.do(1, "clue")
    approve(play)
    approve(play)
    assert not uses & play.offers(1).keys()
    play.gm("next_turn")
    assert uses <= play.offers(1).keys()
    play.do(1, "heal")
    play.gm("end_turns")
    play.do(1, "heal")
    assert play[1][WOUNDS] == 0


def test_m6_a_debt_is_carried_over_bars_purchases_and_is_paid_first():
    play = crew(points=3)
    for ability in ("Yodelling", "Whittling", "Lurking"):
        play.do(1, "sudden_ability", ability=ability)
    next_evening(play, xp=1)
    assert (play[1][XP], play[1][OWED]) == (0, 2)
    play.gm("cheer", who=1)
    with pytest.raises(Refusal, match="You owe XP"):
        play.do(1, "sudden_ability", ability="Skulking")
    play.gm("bonus_xp", who=1, xp=3)
    assert (play[1][XP], play[1][OWED]) == (1, 0)
    with pytest.raises(Refusal, match="between evenings"):
        play.do(1, "buy_ability", ability="Skulking")
    play.do(1, "sudden_ability", ability="Skulking")


def test_m6_an_evening_closes_with_the_award_the_trade_debts_and_then_the_loss():
    play = crew(points=6, dilemma="on")
    play.do(1, "sudden_ability", ability="Yodelling")
    play.do(1, "sudden_ability", ability="Whittling")
    play.gm("end_evening", xp=1)
    closing = [(line.account, line.change) for line in play.events[-1].lines if line.who == "Ace"]
    assert closing == [(XP, 1), (POINTS, -3), (XP, 1), (XP, -2), (OWED, -2), (POINTS, -1)]


def test_m6_a_single_xp_of_debt_is_carried_over_and_bars_purchases():
    play = crew(points=2)
    play.do(1, "sudden_ability", ability="Yodelling")
    play.do(1, "sudden_ability", ability="Whittling")
    next_evening(play, xp=1)
    play.gm("cheer", who=1)
    assert (play[1][OWED], "sudden_ability" in play.offers(1)) == (1, False)
    play.gm("end_evening", xp=1)
    assert (play[1][XP], play[1][OWED], play.game.counts["arrears"]) == (0, 0, 1)


def test_m6_tonights_debt_waits_for_the_close_even_with_xp_in_hand():
    play = crew(points=2)
    play.gm("bonus_xp", who=1, xp=5)
    for ability in ("Yodelling", "Whittling"):
        play.do(1, "sudden_ability", ability=ability)
    assert (play[1][XP], play[1][OWED]) == (5, 2)
    play.gm("cheer", who=1)
    with pytest.raises(Refusal, match="already have"):
        play.do(1, "sudden_ability", ability="YODELLING")
    play.gm("end_evening", xp=2)
    assert (play[1][XP], play[1][OWED]) == (5, 0)
    assert play.events[-1].widget.rows[0].numbers == [3, 2, 0, 7]


@pytest.mark.parametrize("move", ["buy_ability", "raise_stat", "buy_trick"])
def test_m6_xp_is_spent_only_between_evenings(move):
    play = crew()
    flash_back(play, **BRIBE, gadget="Key")
    play.gm("bonus_xp", who=1, xp=2)
    assert move not in play.offers(1)
    play.gm("end_evening", xp=1)
    assert move in play.offers(1)


def test_m3_nothing_of_an_evening_is_left_on_the_table():
    play = crew(dilemma="on", scars="on")
    play.gm("wound", who=1, wounds=3)
    play.do(1, "roll", 1, dice=1)
    play.gm("next_turn")
    play.gm("end_evening", xp=1)
    assert (play.state[STACK], play.state[POT], play.state.this_turn) == (0, 0, 0)
    assert play.offers(0)["set_chips"].form.fields["pile"].choices == [STACK]
    play.gm("start_evening")
    assert not {"scar", "blame_limit"} & play.offers(1).keys()


def test_m5_turns_are_counted_from_when_the_gm_starts_to_run_them():
    play = crew()
    for move in ("next_turn", "next_turn", "end_turns"):
        play.gm(move)
    assert "end_turns" not in play.offers(0)
    play.gm("next_turn")
    assert play.said("turn") == ["Turn 1.", "Turn 2.", "Turn 1."]


def test_m9_a_request_is_its_players_and_the_latest_lapses_first_for_want_of_a_point():
    play = crew(points=2)
    play.do(1, "clue")
    play.do(2, "fail_on_purpose", limit="Vain")
    play.do(1, "flashback", **BRIBE)
    assert [request.number for request in play.state.requests] == [1, 2, 3]
    with pytest.raises(Refusal, match="already been answered"):
        play.do(1, "never_mind", request=2)
    play.gm("correct", who=1, account=POINTS, to=1)
    assert [request.number for request in play.state.requests] == [1, 2]


def test_m5_a_refusal_frees_only_what_was_refused():
    play = crew(points=3)
    play.gm("next_turn")
    play.do(1, "clue")
    play.do(1, "fail_on_purpose", limit="Vain")
    play.gm("refuse", request=2)
    approve(play)
    assert "clue" not in play.offers(1)


def test_m8_a_chip_is_for_the_roll_that_was_blamed_and_no_later_one():
    play = crew(points=1)
    play.do(1, "roll", 1, dice=1)
    play.do(1, "blame_limit", limit="Vain")
    play.do(1, "roll", 2, dice=1)
    assert "reroll" in play.offers(1)
    approve(play)
    assert (play[1].throw.failed, play[1].throw.earned_a_chip) == (None, False)
    play.do(1, "blame_limit", limit="Vain")
    approve(play)
    assert play[1].throw.failed
    play.do(1, "fail_on_purpose", limit="Clumsy")
    approve(play)
    assert play[1].throw is None
    assert play.said("limit")[1:] == [
        "Ace fails, and it gets worse, thanks to a Limit: Vain. They take a chip.",
        "Ace fails on purpose, thanks to a Limit: Clumsy. They take a chip.",
    ]


def test_m4_real_dice_are_rerolled_by_hand_and_extra_ones_are_typed_too():
    play = crew(points=2, reading="successes")
    play.do(1, "roll", dice=1, extra="yes", faces="3 4 6")
    play.do(1, "roll", dice=1, faces="1")
    play.do(1, "reroll", faces="4")
    assert play.said("roll") == [
        "Ace spends a point on two more dice, and rolls action: 2 successes, with real dice.",
        "Ace rolls action: 0 successes, with real dice.",
        "Ace spends a point and rerolls: 1 success, with real dice.",
    ]


def test_m2_the_house_rules_start_as_the_manual_says_and_can_change_in_play():
    rules = crew().game.rules
    assert structs.astuple(rules) == (False, False, "unlimited", 6, "sum", 4)
    assert house_rules.choices(rules, mid_game=True).keys() == house_rules.choices(rules).keys()


def test_m7_the_gm_gives_a_point_for_a_cheer_and_it_is_not_from_the_stack():
    play = crew(points=1)
    assert (play.all(POINTS), play.state[STACK]) == ([1, 0], 4)
    assert "cheer" not in play.offers(1)


def test_m8_the_stack_is_two_a_player_unless_the_gm_says_otherwise():
    play = crew(4, evening=False)
    play.gm("set_chips", pile=STACK, chips=1)
    play.gm("start_evening")
    assert play.state[STACK] == 1
    play.gm("end_evening", xp=1)
    play.gm("mark_absent", who=4)
    play.gm("start_evening")
    assert play.state[STACK] == 6


def test_m8_failing_on_purpose_earns_a_chip_once_the_gm_approves():
    play = crew()
    play.do(1, "fail_on_purpose", limit="Vain", telling="There was a mirror.")
    assert play[1][POINTS] == 0
    approve(play)
    assert (play[1][POINTS], play.state[STACK]) == (1, 3)
    assert (play.events[-1].kind, play.events[-1].text) == ("telling", "There was a mirror.")


def test_m8_a_failed_action_roll_earns_one_chip_and_cannot_then_be_rerolled():
    play = crew(points=1)
    play.do(1, "roll", 1, kind="attack", dice=1)
    assert "blame_limit" not in play.offers(1)
    play.do(1, "roll", 6, dice=1)
    play.gm("judge", roll=2, verdict="succeeded")
    assert "blame_limit" not in play.offers(1)
    play.do(1, "roll", 1, dice=1)
    play.do(1, "blame_limit", limit="Clumsy")
    assert "reroll" not in play.offers(1)
    approve(play, words="The alarm goes off")
    assert play[1][POINTS] == 2
    assert "The alarm goes off" in play.said("limit")[0]
    assert not {"blame_limit", "reroll"} & play.offers(1).keys()


def test_m8_an_empty_stack_gives_none():
    play = crew()
    play.gm("set_chips", pile=STACK, chips=1)
    for seat in (1, 2):
        play.do(seat, "fail_on_purpose", limit="Vain")
    approve(play)
    approve(play)
    assert (play.all(POINTS), play.state[STACK]) == ([1, 0], 0)
    assert "fail_on_purpose" not in play.offers(1)


def test_m9_a_flashback_costs_a_point_unless_it_is_refused():
    play = crew(points=2, flashbacks="once-per-session")
    play.gm("next_turn")
    play.do(1, "flashback", **BRIBE)
    play.gm("refuse", request=1)
    assert play[1][POINTS] == 2
    play.do(1, "flashback", **BRIBE)
    approve(play)
    play.gm("end_turns")
    assert play[1][POINTS] == 1
    assert "flashback" not in play.offers(1)
    next_evening(play)
    play.gm("cheer", who=1)
    assert "flashback" in play.offers(1)


def test_m10_a_player_never_has_the_same_flashback_twice():
    play = crew(points=3)
    for method, end in [("Dug a tunnel", "to flee"), BRIBE.values(), (BRIBE["method"], "to nap")]:
        play.do(1, "flashback", method=method, end=end)
        approve(play)
    play.do(1, "retire")
    play.do(1, "make_character", name="Ace’s twin")
    for seat in (1, 2):
        play.gm("cheer", who=seat)
    with pytest.raises(Refusal, match="used that flashback on evening 1"):
        play.do(1, "flashback", method="BRIBED  the Janitor!", end="to open the “vault”.")
    play.do(2, "flashback", **BRIBE)
    play.do(1, "flashback", method="Bribed a janitor", end="to open the vault")
    earlier = [
        fact for name, fact in play.dossier(0, "twin asks").facts if name == "Used on evening 1"
    ]
    assert earlier[0] == "Bribed the janitor — to open the vault"


def test_m11_a_gadget_is_used_up_unless_it_is_bought_as_a_trick():
    play = crew(points=2)
    play.do(1, "flashback", **BRIBE, gadget="Skeleton key")
    approve(play)
    again = {"method": "Kept a copy", "end": "to get out", "gadget": "skeleton KEY"}
    with pytest.raises(Refusal, match="buy it as a Trick"):
        play.do(1, "flashback", **again)
    play.gm("end_evening", xp=1)
    play.do(1, "buy_trick", trick="Skeleton key")
    assert (play[1].tricks, play[1][XP]) == (["Skeleton key"], 0)
    play.gm("start_evening")
    play.gm("cheer", who=1)
    play.do(1, "flashback", **again)


def flash_back(play, **memory):
    play.gm("cheer", who=1)
    play.do(1, "flashback", **memory)
    approve(play)


def test_m11_a_gadget_is_its_characters_and_the_next_cannot_buy_it():
    play = crew()
    flash_back(play, **BRIBE, gadget="Key")
    play.do(1, "retire")
    play.do(1, "make_character", name="Zed")
    flash_back(play, method="Dug", end="to flee", gadget="Spade")
    play.gm("end_evening", xp=1)
    assert play.offers(1)["buy_trick"].form.fields["trick"].choices == ["Spade"]
    play.gm("start_evening")
    flash_back(play, method="Found one", end="to get in", gadget="Key")


@pytest.mark.parametrize("blank", ["-", "—", "?", "...", "~", "‼️", "None", "n/a"])
def test_m11_a_mark_in_the_gadgets_box_is_no_gadget(blank):
    play = crew()
    for n, gadget in enumerate([{"gadget": blank}, {}, {"gadget": blank}]):
        flash_back(play, method="A bribe", end=f"to open door {n}", **gadget)
    assert "brings in" not in str(play.said("flashback"))
    play.gm("end_evening", xp=1)
    assert "buy_trick" not in play.offers(1)


@pytest.mark.parametrize(("one", "other"), [("?", "!"), ("🔑", "🔨"), ("‼️", "⁉️"), ("#️⃣", "*️⃣")])
def test_m10_flashbacks_with_no_words_are_told_apart_by_their_signs(one, other):
    play = crew(points=1)
    for method in (one, other):
        flash_back(play, method=method, end="…")
    with pytest.raises(Refusal, match="used that flashback"):
        play.do(1, "flashback", method=one, end="…")


def test_m11_an_emoji_is_a_gadget_like_any_other():
    play = crew(points=1)
    flash_back(play, **BRIBE, gadget="✂️")
    flash_back(play, method="Dug", end="to flee", gadget="🔨")
    with pytest.raises(Refusal, match="buy it as a Trick"):
        play.do(1, "flashback", method="Kept them", end="to cut", gadget="✂")


def test_m10_the_gm_can_strike_a_flashback_and_it_goes_when_its_player_does():
    play = crew()
    flash_back(play, **BRIBE, gadget="Key")
    assert play.said("flashback") == [
        "Ace has a flashback: Bribed the janitor — to open the vault. It brings in: Key."
    ]
    play.gm("strike_flashback", flashback="Player 1: Bribed the janitor — to open the vault")
    flash_back(play, **BRIBE)
    play.gm("mark_absent", who=1)
    assert play.game.leave(1)
    assert (play.state.flashbacks, list(play.state.characters), play.state.absent) == ({}, [2], [])


def test_m12_the_pot_starts_with_a_chip_for_each_player_present():
    play = crew(4, evening=False, dilemma="on")
    play.gm("mark_absent", who=4)
    play.gm("start_evening")
    play.gm("raise_stakes")
    assert play.state[POT] == 4
    without = crew()
    assert without.state[POT] == 0
    assert not {"raise_stakes", "call_check"} & without.offers(0).keys()


def test_m13_nobody_sees_a_coin_and_it_can_be_changed_until_the_last_is_in():
    def sights(side):
        play = crew(3, dilemma="on")
        check(play, side)
        return (
            play,
            [referee.sight(play.game, viewer).state for viewer in (0, 2, None)],
            play.events,
        )

    play, *seen = sights("tails")
    assert seen == list(sights("heads")[1:])
    assert play.game.awaited == [2, 3]
    for seat in (1, 2, 3):
        play.do(seat, "flip", side="heads")
    assert play.all(POINTS) == [1, 1, 1]
    assert "flip" not in play.offers(1)


def test_m13_the_gm_can_call_it_off_or_leave_out_someone_away():
    play = crew(3, dilemma="on")
    check(play, "tails", "heads")
    assert "end_evening" not in play.offers(0)
    play.gm("call_off")
    assert (play.all(POINTS), play.state[POT], play.said("dilemma")) == ([0, 0, 0], 3, [])
    check(play, "heads", "heads")
    play.gm("leave_out", who=3)
    assert (play.all(POINTS), play.state[POT]) == ([1, 1, 0], 1)


def test_m13_a_check_takes_two_and_only_those_who_have_yet_to_choose_can_be_left_out():
    play = crew(3, dilemma="on")
    check(play, "tails")
    first = play.offers(2)["flip"].prompt
    assert play.offers(0)["leave_out"].form.fields["who"].choices == [2, 3]
    play.gm("leave_out", who=3)
    assert "flip" not in play.offers(3)
    play.set_rules(dilemma="off")
    assert (play.state.flips, play.all(POINTS)) == ([], [0, 0, 0])
    play.set_rules(dilemma="on")
    play.gm("mark_absent", who=3)
    check(play)
    assert play.offers(2)["flip"].prompt != first
    play.gm("leave_out", who=2)
    assert "leave_out" not in play.offers(0)
    play.gm("call_off")
    play.gm("mark_absent", who=2)
    assert "call_check" not in play.offers(0)


@pytest.mark.parametrize(
    ("tails", "points", "pot", "told"),
    [
        (0, [1, 1, 1, 1], 3, "Everyone stays loyal: 1 chip each, and 3 left in the pot."),
        (1, [7, 0, 0, 0], 0, "Ace sells the others out, and takes the pot of 7."),
        (2, [0, 0, 0, 0], 0, "Ace and Bix sell the others out, and the pot of 7 is lost."),
        (3, [0, 0, 0, 0], 0, "Ace, Bix and Cog sell the others out, and the pot of 7 is lost."),
    ],
)
def test_m14_the_pot_is_shared_taken_or_lost(tails, points, pot, told):
    play = crew(4, dilemma="on")
    for _ in range(3):
        play.gm("raise_stakes")
    check(play, *["tails"] * tails, *["heads"] * (4 - tails))
    assert (play.all(POINTS), play.state[POT]) == (points, pot)
    assert play.said("dilemma") == [told]
    play.gm("clear_coins")
    assert "clear_coins" not in play.offers(0)


@pytest.mark.parametrize(
    ("dilemma", "trades", "xp"), [("on", True, 3), ("on", False, 1), ("off", True, 1)]
)
def test_m15_seven_unused_points_trade_for_2_xp(dilemma, trades, xp):
    play = crew(points=7, dilemma=dilemma)
    if not trades:
        play.do(1, "switch_trading")
    play.gm("end_evening", xp=1)
    assert (play[1][XP], play[1][POINTS]) == (xp, 0)


def test_m16_everyone_here_earns_the_same_1_to_3_xp_and_one_may_get_a_bonus():
    play = crew(3, evening=False)
    play.gm("mark_absent", who=3)
    play.gm("start_evening")
    play.gm("bonus_xp", who=2)
    with pytest.raises(Refusal):
        play.gm("end_evening", xp=4)
    play.gm("end_evening", xp=3)
    assert play.all(XP) == [3, 4, 0]
    assert [row.numbers[-1] for row in play.events[-1].widget.rows] == [3, 4, 0]


def test_m17_an_ability_costs_1_and_a_stat_at_3_costs_9():
    play = crew()
    play.gm("bonus_xp", who=1, xp=7)
    play.gm("end_evening", xp=1)
    with pytest.raises(Refusal, match="too little XP"):
        play.do(1, "raise_stat", stat="Brawn")
    play.gm("bonus_xp", who=1, xp=2)
    labels = play.offers(1)["raise_stat"].params["properties"]["stat"]["x-labels"]
    assert labels == ["Brawn to 4, for 9 XP", "Wits to 2, for 3 XP"]
    play.do(1, "raise_stat", stat="Brawn")
    play.do(1, "buy_ability", ability="Lurking")
    assert (play[1].stats["Brawn"], play[1].abilities, play[1][XP]) == (4, ["Lurking"], 0)


def test_m18_the_tone_is_there_for_all_to_see():
    play = crew()
    play.gm("set_tone", dials={"tone": "absurd", "death": "final", "morality": "cartoon"})
    facts = [("Tone", "absurd"), ("Death is", "final"), ("Morality", "cartoon")]
    assert play.dossier(None, "The campaign").facts == facts


def test_m19_with_the_gms_leave_a_scar_soaks_up_the_latest_hit():
    play = crew(scars="on")
    play.gm("wound", who=1, wounds=2)
    play.gm("wound", who=1, wounds=5)
    with pytest.raises(Refusal, match="1 to 5"):
        play.do(1, "scar", scar="A limp", wounds=6)
    play.do(1, "scar", scar="A limp", lasts="passing", wounds=4)
    assert play[1][WOUNDS] == 7
    approve(play)
    assert (play[1][WOUNDS], play[1].scars) == (3, ["A limp (passing)"])
    assert "scar" not in play.offers(1)
    without = crew()
    without.gm("wound", who=1, wounds=5)
    assert "scar" not in without.offers(1)


def test_m20_an_adversary_is_hidden_until_shown_and_the_guides_only_warn():
    play = crew()
    play.gm(
        "sketch_adversary",
        sketch={"name": "Sunrise", "rank": 2, "stats": "Brawn 19", "powers": "Flight"},
    )
    play.gm("write_notes", notes="Sunrise is the boss’s mum")
    assert "Sunrise" not in str([referee.sight(play.game, 1), play.events])
    warning = dict(play.dossier(0, "Sunrise").facts)["Check"]
    assert "three to five" in warning
    assert "16 to 18" in warning
    play.gm(
        "edit_adversary", adversary="Sunrise", sketch={"stats": "Brawn 17", "powers": "A\nB\nC"}
    )
    assert "Check" not in dict(play.dossier(0, "Sunrise").facts)
    play.gm("show_adversary", adversary="Sunrise")
    play.gm("set_staff", boss="Dr Dread", mood="Sulky", co_workers="Maureen")
    assert play.dossier(1, "Sunrise")
    assert dict(play.dossier(1, "The campaign").facts)["The boss’s mood"] == "Sulky"


@pytest.mark.parametrize(
    ("rank", "total", "powers", "warnings"),
    [
        *[(2, 15, 3, 1), (2, 16, 3, 0), (2, 18, 5, 0), (2, 19, 5, 1)],
        *[(2, 17, 2, 1), (2, 17, 6, 1), (1, 5, 4, 0), (3, 40, 4, 0), (2, 1, 0, 2)],
    ],
)
def test_m20_the_guides_are_three_to_five_powers_and_16_to_18_points_at_rank_two(
    rank, total, powers, warnings
):
    play = crew()
    sketch = {"rank": rank, "stats": f"Brawn {total}", "powers": "\n".join("ABCDEF"[:powers])}
    play.gm("sketch_adversary", sketch={"name": "Sunrise", **sketch})
    assert len(misgivings(play.state.hidden_adversaries[0])) == warnings


def test_m20_only_a_shown_adversary_is_heard_of_when_wounded_or_removed():
    play = crew()
    for name in ("Sunrise", "Dusk"):
        play.gm("sketch_adversary", sketch={"name": name, "resembles": "A sun god"})
    with pytest.raises(Refusal, match="already an adversary"):
        play.gm("edit_adversary", adversary="Dusk", sketch={"name": "SUNRISE"})
    said = len(play.events)
    play.gm("show_adversary", adversary="Sunrise")
    assert dict(play.dossier(1, "Sunrise").facts) == {"Resembles": "A sun god"}
    for name in ("Sunrise", "Dusk"):
        for wounds in (0, 2, 2):
            play.gm("edit_adversary", adversary=name, sketch={"wounds": wounds})
        play.gm("remove_adversary", adversary=name)
    told = [event.text for event in play.events[said:]]
    assert told == ["Enter Sunrise.", "Sunrise now has 2 wounds.", "Exit Sunrise."]
    assert not adversaries.by_name(play.game)


def test_m20_the_boss_the_mood_and_the_co_workers_change_one_at_a_time():
    play = crew()
    said = len(play.events)
    play.gm("set_staff", boss="Dr Dread", co_workers="Maureen\nKev")
    for mood in ("Sulky", "Sulky", ""):
        play.gm("set_staff", mood=mood)
    assert (play.state.boss, play.state.co_workers) == ("Dr Dread", ["Maureen", "Kev"])
    told = [event.text for event in play.events[said:]]
    assert told == ["The boss: Dr Dread.", "The boss’s mood: Sulky."]


def test_m20_what_the_gm_does_in_secret_is_not_named_to_the_table():
    play = crew()
    made = [
        play.gm("sketch_adversary", sketch={"name": "Sunrise"}),
        play.gm("edit_adversary", adversary="Sunrise", sketch={"wounds": 1}),
        play.gm("remove_adversary", adversary="Sunrise"),
        play.gm("roll_adversary", 1, dice=1, to="gm"),
        play.gm("pick_seed", seed="loot"),
        play.gm("roll_seed", Nth(1)),
        play.gm("write_seed", seed="Sharks"),
        play.gm("write_notes", notes="Sharks"),
    ]
    assert {(played.label, played.undoable) for played in made} == {("A move", False)}


def test_m21_a_campaign_has_a_frame_or_the_gms_own():
    play = crew()
    play.gm("pick_frame", frame="temps")
    assert play.state.frame == FRAMES["temps"]
    play.gm("write_frame", frame="Interns on the moon")
    assert dict(play.dossier(1, "The campaign").facts)["Frame"] == "Interns on the moon"


def test_m22_a_seed_is_picked_rolled_or_written():
    play, rolled = crew(), set()
    for face in range(1, 7):
        play.gm("roll_seed", Nth(face))
        rolled.add(play.state.seed)
    assert rolled == set(SEEDS.values())
    play.gm("pick_seed", seed="payday")
    assert play.state.seed == SEEDS["payday"]
    play.gm("write_seed", seed="The sharks unionise")
    assert "sharks" not in str(referee.sight(play.game, 1))
    play.gm("tell_seed")
    assert dict(play.dossier(1, "The campaign").facts)["The job"] == "The sharks unionise"


def typed_in(play, seat, move):
    fields = play.offers(seat)[move].form.fields.items()
    return {name: field.current for name, field in fields if field.current}


@pytest.mark.parametrize("fate", ["refused", "withdrawn", "lapsed"])
@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("flashback", BRIBE | {"gadget": "A key", "telling": "It was raining.\n\nHard."}),
        ("clue", {"about": "The vault"}),
        ("fail_on_purpose", {"telling": "A mirror!", "limit": "Vain"}),
        ("scar", {"scar": "A limp", "lasts": "passing", "wounds": 2}),
    ],
)
def test_m9_a_request_that_comes_to_nothing_is_handed_back_to_be_reworked(move, words, fate):
    play = Campaign("minion", sheet=SHEET, scars="on")

    def make_ready():
        for who in (1, 2):
            play.gm("cheer", who=who)
            play.gm("wound", who=who, wounds=2)

    make_ready()
    blank = typed_in(play, 1, move)
    play.do(1, move, **words)
    if fate == "lapsed":
        play.gm("mark_absent", who=1)
    else:
        play.do(*((0, "refuse") if fate == "refused" else (1, "never_mind")), request=1)
    play.gm("end_evening", xp=1)
    play.gm("start_evening")
    make_ready()
    assert (typed_in(play, 1, move), typed_in(play, 2, move)) == (words, blank)
    seen = [referee.sight(play.game, viewer).state["handed_back"]["1"] for viewer in (0, 2, None)]
    assert [bool(each["requests"]) for each in seen] == [True, False, False]

    assert play.do(1, move, **words).undoable
    play.gm("approve", request=2)
    make_ready()
    assert typed_in(play, 1, move) == blank


def test_a_player_who_is_removed_leaves_no_request_for_the_next():
    play = Campaign("minion", sheet=SHEET)
    play.gm("cheer", who=1)
    play.do(1, "clue", about="The vault")
    play.gm("refuse", request=1)
    play.do(1, "flashback", **BRIBE)
    play.game.leave(1)
    play.game.settle()
    assert (play.state.requests, play.state.handed_back[1].requests) == ([], [])
