"""What the campaigns' desks and sheets do, each by the tap that a page would show."""

import pytest

from tableside.engine import Chance, Refusal, house_rules, presets
from tableside.engine.widgets import taps_in
from tableside.games.genre.state import LASTING, POWERS
from tableside.games.minion.advice import ADVICE, offered
from tableside.games.minion.lair import SEEDS
from tableside.games.minion.state import POINTS, WOUNDS
from tableside.testing import Nth
from tests.support.campaign import Campaign

SHEET = {"archetype": "Technician", "limits": "Clumsy\nVain", "stats": "Brawn 3, Wits 1"}
BRIBE = {"method": "Bribed the janitor", "end": "to open the vault"}
USES = ["Reroll", "Two more dice", "Flashback", "Clue", "Heal", "Ability"]


def crew(players=2, points=0, **how):
    play = Campaign("minion", players, sheet=SHEET, **how)
    for _ in range(points):
        play.gm("cheer", who=1)
    return play


def squad(**how):
    return Campaign("genre", sheet={"powers": "Rocket Punch", "themes": "Vengeful"}, **how)


def shown(play, mark):
    return [event.show for event in play.events if event.mark == mark and event.show]


def known_to(play, viewer):
    sight = play.sees(viewer)
    return str([sight.state, sight.scene, play.heard(viewer), [it.params for it in sight.offers]])


@pytest.mark.parametrize("game", ["minion", "genre"])
def test_every_tap_that_is_on_offer_has_arguments_that_its_move_takes(game):
    play = crew(3, dilemma="on", scars="on") if game == "minion" else squad(scheme="gods-of-war")
    play.game.chance, chance, tapped = Chance(1), Chance(1), set()
    for _ in range(900):
        if not play.move_at_random(chance):
            continue
        for seat in play.game.players:
            sight = play.sees(seat)
            offers = {it.move: it.form for it in sight.offers}
            assert {it.move for it in taps_in(sight.scene)} <= play.game.moves.keys()
            for tap in (it for it in taps_in(sight.scene) if it.move in offers):
                given = {*tap.args, *(path.partition(".")[0] for path in tap.asks)}
                assert set(offers[tap.move].required) <= given, tap
                assert tap.args.keys() <= offers[tap.move].fields.keys(), tap
                tapped.add(tap.move)
    assert len(tapped) > 20


# Scenes, adversaries and the last evening


@pytest.mark.parametrize("start", [crew, squad])
def test_a_scene_is_secret_until_one_tap_puts_it_on_the_stage_and_in_the_journal(start):
    play = start()
    play.gm("prepare_scene", title="Payroll", lines="One lamp is on.\nIt is Janet’s.")
    assert not [viewer for viewer in (1, None) if "Payroll" in known_to(play, viewer)]
    with pytest.raises(Refusal, match="that title already"):
        play.gm("prepare_scene", title="payroll")
    play.touch(0, "Show it")
    stage = play.sees(None).scene
    assert (stage.title, stage.line) == ("Payroll", "One lamp is on.\nIt is Janet’s.")
    assert play.tile(1, "Payroll").line == stage.line
    assert play.journal[-1].text == "Payroll. One lamp is on. It is Janet’s."
    assert (play.state.scenes, shown(play, "scene")[0].title) == ([], "Payroll")
    play.touch(0, "Take back")
    assert (play.sees(None).scene.title, play.state.scenes[0].title) == ("Evening 1", "Payroll")
    play.touch(0, "Show it")
    play.gm("end_evening", **({"xp": 1} if start is crew else {}))
    assert play.sees(None).scene.title == "After evening 1"


def test_m20_an_adversary_is_shown_by_name_and_keeps_all_else_hidden():
    play = crew()
    play.gm("sketch_adversary", sketch={"name": "Shrew", "stats": "Cunning 77", "wounds": 41})
    play.touch(0, "Show the name")
    play.gm("edit_adversary", adversary="Shrew", sketch={"name": "Vole"})
    play.gm("wound_adversary", adversary="Vole", wounds=2)
    for viewer in (1, None):
        seen = known_to(play, viewer)
        assert ("Vole" in seen, "Cunning" in seen, "43" in seen) == (True, False, False)
    play.gm("wound_adversary", adversary="Vole", wounds=-99)
    play.gm("show_adversary", adversary="Vole")
    assert [(it.label, it.value) for it in play.dossier(1, "Vole").figures] == [
        ("Wounds", 0),
        ("Cunning", 77),
    ]
    assert (play.said("adversary"), play.state.named_adversaries) == (["Enter Shrew."], [])


def test_an_adversary_who_was_only_named_leaves_the_stage_when_removed():
    play = squad()
    play.gm("sketch_adversary", sketch={"name": "Kraken"})
    play.gm("name_adversary", adversary="Kraken")
    play.gm("remove_adversary", adversary="Kraken")
    assert (play.said("adversary")[-1], play.sees(None).scene.front) == ("Exit Kraken.", [])


def test_an_open_roll_for_a_hidden_adversary_does_not_name_them():
    play = crew()
    play.gm("sketch_adversary", sketch={"name": "Shrew"})
    roll = next(it for it in play.tile(0, "Shrew").taps if it.label == "Roll")
    play.gm(roll.move, 4, dice=1, **roll.args)
    assert ("Shrew" in known_to(play, 1), play.tile(0, "Shrew").news) == (False, "action: 4")


def test_an_evening_opens_with_the_last_ones_scenes_and_best_moments():
    play = crew(points=1)
    assert not play.said("previously")
    play.gm("set_scene", title="Payroll")
    play.gm("cheer", who=2, moment="Ate the evidence")
    play.gm("cheer", who=2, moment="A much longer deed, which was reversed")
    play.reverse("cheer")
    play.do(1, "flashback", **BRIBE)
    play.gm("approve", request=1)
    play.gm("set_scene", title="The aquarium")
    play.gm("roll_adversary", 3, to="gm", dice=1)
    play.gm("end_evening", xp=1)
    play.gm("start_evening")
    lines = [
        "“Payroll” and “The aquarium”.",
        "The table cheers, and Bix gets a point: Ate the evidence.",
        "Ace has a flashback: Bribed the janitor — to open the vault.",
    ]
    assert play.said("previously") == [f"Previously: {' '.join(lines)}"]
    play.do(1, "roll", 1, dice=1)
    stage = play.sees(None).scene
    assert (stage.title, stage.line.splitlines()) == ("Previously", lines)
    play.gm("cheer", who=1)
    assert play.sees(None).scene.title == "Evening 2"


def test_the_gm_can_take_an_act_back_after_others_have_moved():
    play = crew(points=2)
    play.do(2, "roll", 1, dice=1)
    play.touch(0, "Take back")
    assert (play[1][POINTS], play[2].throw.result, play.sees(0).scene.undo) == (1, 1, None)


# Witless Minion


def test_m2_the_pages_start_a_campaign_on_the_books_die():
    kind = type(crew().game)
    assert (presets.first(kind), presets.options(kind, "book")) == ("book", {"die": 10})


def test_m2_a_stat_rolls_the_pool_last_used_for_it_and_says_what_it_was_for():
    play = crew()
    play.touch(1, "Wits 1", 1, 2, dice=2)
    play.do(1, "roll", 1, 1, 1, stat="Brawn", kind="damage", purpose="the door", dice=3)
    play.touch(1, "Wits 1", 6, 6)
    play.touch(1, "Brawn 3", 2, 2, 2)
    assert play.said("roll") == [
        "Ace rolls Wits: 3.",
        "Ace rolls Brawn for damage (the door): 3.",
        "Ace rolls Wits: 12.",
        "Ace rolls Brawn for damage: 6.",
    ]


def test_m2_a_called_roll_is_one_tap_and_the_gm_still_judges_it():
    play = crew()
    play.gm("call_roll", who="all", stat="Wits", against=12)
    assert play.game.awaited == [1, 2]
    play.touch(1, "3", 6, 6, 6)
    play.gm("drop_call", who=2)
    assert (play.tile(0, "Ace").news, play[1].throw.failed) == ("Wits: 18, against 12", None)
    play.touch(0, "It fails")
    play.touch(0, "It works")
    assert (play[1].throw.failed, play.game.awaited) == (False, [])
    play.gm("call_roll", who=1, stat="Wits")
    play.touch(1, "Wits 1", 1, 1, 1)
    assert (play.said("roll")[-1], play.state.calls) == ("Ace rolls Wits: 3.", {})


def test_m8_a_failure_that_has_earned_a_chip_cannot_be_judged_again():
    play = crew()
    play.do(1, "roll", 1, dice=1)
    play.touch(0, "It fails")
    play.touch(1, "Vain")
    assert play.state.requests[0].throw == 1
    play.touch(0, "Approve")
    assert (play[1][POINTS], "rejudge" in play.offers(0)) == (1, False)
    play.touch(1, "Clumsy")
    assert play.state.requests[0].throw is None
    play.touch(1, "Clumsy")
    assert not play.state.requests


def test_m2_the_gm_heals_no_more_wounds_than_there_are():
    play = crew()
    play.gm("wound", who=1, wounds=2)
    play.gm("mend", who=1, wounds=5)
    assert (play[1][WOUNDS], "mend" in play.offers(0)) == (0, False)


def test_m4_all_six_uses_are_in_sight_and_say_why_not_at_zero():
    sight = crew().sees(1)
    uses = [it for it in taps_in(sight.scene) if it.label in USES]
    assert [(it.label, it.stays) for it in uses] == [(label, True) for label in USES]
    assert {sight.terms[it.move].why_not for it in uses} == {"You have no drama point to spare."}


def test_m4_two_more_dice_go_on_the_next_roll_and_cost_nothing_until_then():
    play = crew(points=2)
    play.touch(1, "Wits 1", 1, dice=1)
    play.touch(1, "Two more dice")
    assert play[1][POINTS] == 2
    play.touch(1, "Wits 1", 1, 2, 3)
    play.touch(1, "Wits 1", 5)
    assert (play[1][POINTS], play[1].throw.result) == (1, 5)


def test_m5_a_turn_shows_who_is_up():
    play = crew(3)
    play.touch(0, "Start turns")
    play.touch(1, "I’m done")
    assert play.game.awaited == [2]
    play.gm("put_up", who=3)
    assert [it.name for it in play.sees(None).scene.badges if it.mark == "active"] == ["Cog"]
    play.gm("mark_absent", who=3)
    play.touch(0, "Next")
    assert (play.tile(0, "Turn 1").note, play.game.awaited) == ("The GM is up.", [])
    play.touch(0, "Next")
    assert play.tile(0, "Turn 2").note == "Ace is up."
    play.gm("end_evening", xp=1)
    assert not play.game.awaited


def test_m10_a_flashback_told_aloud_is_noted_before_the_next():
    play = crew(points=4)
    play.do(1, "flashback", **BRIBE)
    play.touch(0, "Approve")
    play.touch(1, "Flashback")
    assert "Bribed the janitor" in play.tile(0, "Ace asks").line
    play.touch(0, "Approve")
    assert (play[1][POINTS], play.said("flashback")[-1]) == (2, "Ace has a flashback.")
    for move, args in (("flashback_aloud", {}), ("flashback", {"method": "A", "end": "B"})):
        with pytest.raises(Refusal, match="Note your last flashback first"):
            play.do(1, move, **args)
    with pytest.raises(Refusal, match="You used that flashback on evening 1"):
        play.touch(1, "Note your flashback", **BRIBE)
    play.touch(1, "Note your flashback", method="Hid a key", end="to get out", gadget="Key")
    with pytest.raises(Refusal, match="You used that flashback"):
        play.do(1, "flashback", method="hid a KEY", end="to get out")
    play.reverse("flashback")
    assert (play[1][POINTS], [it.method for it in play.state.flashbacks[1]]) == (
        3,
        ["Bribed the janitor"],
    )


def test_m9_a_flashback_told_aloud_is_free_if_refused_and_counts_toward_the_limit():
    play = crew(points=2, flashbacks="once-per-session")
    play.touch(1, "Flashback")
    play.touch(0, "Refuse")
    assert (play[1][POINTS], play.offers(1)["flashback"].form.fields["method"].current) == (2, "")
    play.touch(1, "Flashback")
    play.touch(0, "Approve")
    play.touch(1, "Note your flashback", **BRIBE)
    assert "flashback_aloud" not in play.offers(1)


def test_m14_the_coins_moment_has_no_payment_or_verdict_but_its_result():
    play = crew(3, dilemma="on")
    play.gm("call_check")
    for seat, side in enumerate(("tails", "heads", "heads"), 1):
        play.do(seat, "flip", side=side)
    (moment,) = shown(play, "dilemma")
    assert [(it.side, it.caption) for it in moment.widget.coins] == [
        ("tails", ""),
        ("heads", ""),
        ("heads", ""),
    ]
    assert ("Ace" in moment.title + moment.line, moment.spares) == (False, ())
    assert moment.result == "Ace sells the others out, and takes the pot of 3."


@pytest.mark.parametrize("moves_on", ["roll", "scene"])
def test_m14_the_coins_make_way_when_play_moves_on(moves_on):
    play = crew(dilemma="on")
    play.gm("call_check")
    for seat in (1, 2):
        play.do(seat, "flip", side="heads")
    assert play.sees(None).scene.title == "Play it out"
    if moves_on == "roll":
        play.do(1, "roll", 1, dice=1)
    else:
        play.gm("set_scene", title="The van")
    assert play.sees(None).scene.title == ("Evening 1" if moves_on == "roll" else "The van")


def test_m15_the_trade_is_said_before_the_evening_ends_and_after():
    play = crew(points=4, dilemma="on")
    assert "3 unused points trade for 1 XP" in play.offers(0)["end_evening"].hint
    play.touch(0, "End the evening", xp=1)
    assert play.said()[-2] == "Ace trades 3 unused points for 1 XP."


def advice(play):
    panels = play.sees(0).scene.desk
    return [(p.title, it.key) for p in panels for it in p.tiles if it.mark == "advice"]


def test_m23_advice_is_offered_where_it_applies_until_it_is_dismissed():
    play = crew()
    assert offered(play.game) == ["tone", "plans", "genre"]
    play.gm("set_tone", dials={"tone": "wry", "death": "cheap", "morality": "pulp"})
    assert advice(play) == [("Scenes to come", "plans")]
    play.gm("sketch_adversary", sketch={"name": "Shrew"})
    assert advice(play) == [("Opposition", "hero")]
    play.set_rules(dilemma="on")
    play.gm("set_staff", mood="giddy")
    play.gm("pick_seed", seed="tournament")
    heard = []
    while advice(play):
        heard.append(advice(play)[0][1])
        play.touch(0, "Dismiss")
    assert heard == ["tournament", "dilemma", "hero", "boss", "plans", "genre"]
    assert "tournament" not in known_to(play, 1)


def test_m23_each_seed_has_complications_and_ours_are_not_called_the_designers():
    play = crew()
    for n, seed in enumerate(SEEDS, 1):
        play.gm("roll_seed", Nth(n))
        assert advice(play) == [("Your plans", seed)]
    assert [it for it in SEEDS if "designer" in ADVICE[it].whose] == ["tournament"]


@pytest.mark.parametrize("game", ["minion", "genre"])
def test_every_suggestion_for_a_new_sheet_is_taken(game):
    play = Campaign(game, 2)
    play.do(1, "retire")
    fields = play.offers(1)["make_character"].form.fields
    assert all(len(it.ideas) > 2 for it in fields.values())
    for name, field in fields.items():
        for idea in field.ideas:
            play.do(1, "make_character", **{"name": "Cog", name: idea})
            play.do(1, "retire")


# Genre Points


def test_g2_a_power_is_announced_by_name_and_spends_what_it_last_cost():
    play = squad(scheme="gods-of-war")
    play.gm("award", who=1, points=5)
    assert play.tile(1, "Ace").dials[0].figure.label == "Genre Points"
    play.touch(1, "Rocket Punch", cost=2)
    play.touch(1, "Rocket Punch")
    assert play.said("fired") == ["Ace uses Rocket Punch, for 2 Genre Points."] * 2
    assert shown(play, "fired")[0].title == "Rocket Punch!"
    play.touch(1, "Rocket Punch", cost=1)
    assert (play[1][LASTING], play.ledger[-2].reason) == (0, "Spent: Rocket Punch")


def test_g2_a_new_power_asks_for_its_name_unless_it_is_reversed():
    play = squad(scheme="fair-and-balanced")
    play.gm("start_operation")
    play.touch(0, "Won", xp=15)
    assert [it.result for it in shown(play, "power")] == ["Ace and Bix"]
    play.touch(1, "Name it", power="Overdrive")
    assert (play[1].powers, play.tile(1, "new Power")) == (["Rocket Punch", "Overdrive"], None)
    assert play.tile(2, "new Power")
    play.reverse("won")
    assert (play.all(POWERS), play.tile(2, "new Power")) == ([0, 0], None)
    assert play.said("reminder") == ["If that Power is on Ace’s sheet, rub it out."]


@pytest.mark.parametrize("enters", [True, False])
def test_g4_the_gm_is_asked_once_for_the_books_figure(enters):
    play = squad()
    play.gm("award", who=1, points=7)
    if enters:
        play.touch(0, "Enter it", points=3)
    else:
        play.touch(0, "Leave it out")
    bonus = [it.value for it in play.dossier(1, "Ace").figures if it.look == "bonus"]
    assert bonus == ([2] if enters else [])
    assert house_rules.options(play.game.rules)["points_per_bonus"] == (3 if enters else "unset")
    play.set_rules(points_per_bonus="unset")
    assert not play.tile(0, "The book’s figure")


def test_g5_nobody_is_asked_for_a_figure_that_the_scheme_does_not_use():
    assert not squad(scheme="fair-and-balanced").tile(0, "The book’s figure")
