"""The GM reverses an act: all of it, once, however much has happened since."""

from copy import deepcopy

import pytest

from tableside.engine import Chance, Refusal
from tableside.engine.events import Chronicle
from tableside.games.genre.state import BONUS, LASTING, POWERS, PROGRESS, TEMPORARY
from tableside.games.minion.state import OWED, POINTS, POT, STACK, WOUNDS, XP
from tableside.props.campaign.past import Past
from tableside.story import Story, as_html, as_markdown
from tests.support.campaign import Campaign, assert_balanced

SHEET = {"limits": "Vain", "stats": "Wits 1"}
BRIBE = {"method": "A bribe", "end": "to get in", "gadget": "Key"}
RULES = {
    "minion": [{"dilemma": "on", "scars": "on"}],
    "genre": [
        {"scheme": "standard", "starting_points": 2},
        {"scheme": "fair-and-balanced", "cap": 30},
        {"scheme": "gods-of-war", "spent_per_power": 4},
        {"scheme": "against-all-odds", "cap": 2, "starting_points": 3},
    ],
}
ACTS = {
    "minion": """
        make_character edit_sheet correct bonus_xp buy_ability raise_stat buy_trick start_evening
        end_evening set_chips cheer roll reroll wound heal sudden_ability raise_stakes dilemma
        clue flashback limit scar mend
    """,
    "genre": "make_character correct award grant spend use_power end_operation end_arc",
}
LISTS = ("abilities", "tricks", "scars")
KEPT = ("awarded", "lately", "expiring", "praised", "in_arrears", "unnamed", *LISTS)


def start(game, seed):
    rules = RULES[game][seed % len(RULES[game])]
    play = Campaign(game, 3, sheet=SHEET if game == "minion" else {}, **rules)
    play.game.chance = Chance(seed)
    return play, Chance(seed)


def standing(state):
    """Every number, total and expiry, and all that points and XP have bought."""
    found = {(None, account): n for account, n in state.numbers.items()}
    for character in state.characters.values():
        found |= {(character.number, account): n for account, n in character.numbers.items()}
        found |= {(character.number, name): getattr(character, name, None) for name in KEPT}
    found |= {
        seat: sorted(map(repr, had)) for seat, had in getattr(state, "flashbacks", {}).items()
    }
    return deepcopy({key: value for key, value in found.items() if value})


def on_a_copy(play):
    twin = object.__new__(Campaign)
    twin.game = play.game.copy()
    twin.game.chronicle = Chronicle(last_id=play.game.chronicle.last_id)
    twin.events.extend(play.events)
    return twin


@pytest.mark.parametrize(
    ("game", "seeds", "tries"),
    [
        ("genre", range(12), 400),
        ("minion", (2, 5), 2500),
        pytest.param("minion", range(6, 16), 2500, marks=pytest.mark.slow),
    ],
)
def test_an_act_and_then_its_reversal_leave_every_number_total_and_expiry_as_before(
    game, seeds, tries
):
    tried = set()
    for seed in seeds:
        play, chance = start(game, seed)
        before, lines = standing(play.state), play.state.lines
        for _ in range(tries):
            # What falls due on moving on from a reversed ending is not for reversing.
            final = ["reverse", "retire", "start_operation"]
            final += ["start_evening"] if play.state.undecided else []
            if not (move := play.move_at_random(chance)):
                continue
            if play.state.lines > lines and move not in final:
                line = chance.choose(range(lines + 1, play.state.lines + 1))
                mark = Past(play.events).act_of(line).mark
                tried.add(mark if move == "approve" or mark == "dilemma" else move)
                twin = on_a_copy(play)
                twin.game.make(0, "reverse", {"line": line})
                # A sheet's words are not the ledger's, and are changed by editing it.
                kept = LISTS if move == "edit_sheet" else ()
                assert without(kept, standing(twin.state)) == without(kept, before), (seed, line)
            before, lines = standing(play.state), play.state.lines
    assert tried == set(ACTS[game].split())


def without(names, found):
    return {key: it for key, it in found.items() if not (type(key) is tuple and key[1] in names)}


@pytest.mark.parametrize("game", ["minion", "genre"])
@pytest.mark.parametrize("seed", range(4))
def test_old_acts_reversed_in_any_order_keep_the_books_and_can_be_restored(game, seed):
    play, chance = start(game, seed)
    play.game.make(0, "correct", {"who": 1, "account": play.game.accounts[0], "to": 9})
    restored = 0
    for _ in range(30):
        for _ in range(40 if game == "minion" else 10):
            play.move_at_random(chance)
        line, first = chance.choose(range(1, play.state.lines + 1)), play.state.lines + 1
        before, saved = standing(play.state), play.game.saved()
        try:
            play.game.make(0, "reverse", {"line": line})
        except Refusal:
            assert play.game.saved() == saved
            continue
        assert_balanced(play.state, play.ledger)
        with pytest.raises(Refusal, match="already been reversed"):
            play.game.make(0, "reverse", {"line": line})
        twin = on_a_copy(play)
        twin.game.make(0, "reverse", {"line": first})
        assert without(LISTS, standing(twin.state)) == without(LISTS, before)
        restored += 1
    assert restored >= 3


SCRIPTS = {
    "minion": [
        *[(0, "cheer", {"who": 1}), (1, "sudden_ability", {"ability": "Knack"})] * 3,
        *[(0, "end_evening", {"xp": xp}) for xp in (1, 2)],
        (0, "start_evening", {}),
        (0, "bonus_xp", {"who": 1}),
        (1, "buy_ability", {"ability": "Knack"}),
        (0, "wound", {"who": 1, "wounds": 3}),
        (1, "heal", {}),
    ],
    "genre": [
        *[(0, move, {"who": 1, "points": n}) for move in ("award", "grant") for n in (2, 5)],
        *[(1, "spend", {"points": n}) for n in (1, 3)],
        (0, "start_operation", {}),
        (0, "end_operation", {"result": "won"}),
    ],
}


def begun(game):
    return crew(dilemma="on") if game == "minion" else gods(spent_per_power=4)


def tried(play, seat, move, args):
    """What the move itself won or spent, or None if it was refused."""
    game, said = play.game, len(play.events)
    try:
        args = game.check(seat, move, game.prompt(game.moves[move], seat), args, hosting=True)
    except Refusal:
        return None
    game.make(seat, move, args)
    lines = [line for event in play.events[said:] for line in event.lines]
    return [(n.account, n.change) for n in lines if n.mark in ("award", "spend", "earned")]


def never_doing(game, script, left_out):
    """None where a later move would have gone otherwise, since those are not played again."""
    play = begun(game)
    for n, (step, outcome, _) in enumerate(script):
        if n not in left_out:
            # But an award is divided by the cap anew.
            if tried(play, *step) != outcome and step[1] != "award":
                return None
        elif step[1] == "end_evening":
            play.state.underway, play.state.undecided = False, True
        elif step[1] == "end_operation":
            play.state.operation.open, play.state.operation.undecided = False, True
    return play


@pytest.mark.parametrize("game", SCRIPTS)
@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 300), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_any_acts_reversed_in_any_order_leave_what_never_doing_them_would(game, seeds):
    compared = 0
    for seed in seeds:
        play, chance, script = begun(game), Chance(seed), []
        while len(script) < 4 + seed % 9:
            seat, move, args = chance.choose(SCRIPTS[game])
            args = {k: f"{v} {len(script)}" if k == "ability" else v for k, v in args.items()}
            lines = play.state.lines
            if (outcome := tried(play, seat, move, args)) is not None:
                is_an_act = play.state.lines > lines and not move.startswith("start")
                script.append(((seat, move, args), outcome, is_an_act and lines + 1))
        # For each act, the line to reverse next: its own, and then that of its latest reversal.
        latest, left_out = {n: line for n, (*_, line) in enumerate(script) if line}, set()
        for _ in range(12 if latest else 0):
            n, line = chance.choose(list(latest)), play.state.lines + 1
            if tried(play, 0, "reverse", {"line": latest[n]}) is None:
                continue
            latest[n], left_out = line, left_out ^ {n}
            if other := never_doing(game, script, left_out):
                compared += 1
                assert in_any_order(play) == in_any_order(other), (seed, script, left_out)
    assert compared > 3 * len(seeds)


def in_any_order(play):
    return {k: sorted(it) if type(it) is list else it for k, it in standing(play.state).items()}


# Genre Points


def gods(**options):
    return Campaign("genre", scheme="gods-of-war", **options)


def operation(play, **args):
    play.gm("start_operation")
    play.gm("end_operation", result="won", **args)


def sheet(play, *accounts):
    return [play[1][account] for account in accounts]


def expiry(play):
    return [figure.note for figure in play.dossier(1, "Ace").figures if figure.label == "Temporary"]


@pytest.mark.parametrize("asked", range(5))
def test_g2_any_line_of_a_spend_reverses_it_with_its_progress_and_its_power_once(asked):
    play = gods()
    play.gm("award", who=1)
    play.do(1, "spend", points=1)
    play.gm("award", who=1, points=10)
    play.do(1, "spend", points=9)
    lines = [line.number for line in play.ledger[-5:]]
    play.gm("reverse", line=lines[asked], reason="Wrong pilot")
    assert sheet(play, LASTING, PROGRESS, POWERS, BONUS) == [10, 1, 0, 0]
    assert play.state.reversed == lines
    assert play.said("reversal") == [
        "The GM reverses “Ace spends 9 Genre Points”: Wrong pilot. Ace: +9 lasting points, "
        "+1 progress to a Power, -1 Powers gained and -1 permanent bonus."
    ]
    for line in lines:
        with pytest.raises(Refusal, match=f"Line {line} has already been reversed"):
            play.gm("reverse", line=line)


def test_g2_a_spend_that_a_later_power_needed_waits_for_that_one_to_be_reversed():
    play = gods()
    play.gm("award", who=1, points=10)
    play.do(1, "spend", points=4)
    play.do(1, "spend", points=6)
    with pytest.raises(
        Refusal, match=r"to -4: “Ace spends 6 Genre Points” \(line 4\) depends on it"
    ):
        play.reverse("spend", 0)
    play.reverse("spend", 1)
    play.reverse("spend", 0)
    assert sheet(play, LASTING, PROGRESS, POWERS) == [10, 0, 0]


def test_g2_a_power_is_kept_if_later_spending_has_earned_it_anyway():
    play = gods(cap=30)
    play.gm("award", who=1, points=19)
    for points in (4, 6, 9):
        play.do(1, "spend", points=points)
    play.reverse("spend", 1)
    play.gm("end_evening")
    assert (sheet(play, LASTING, PROGRESS, POWERS), play.recaps) == ([6, 3, 1], [[19, 13, 1]])


def test_g6_refunded_temporary_points_keep_their_expiry():
    play = gods()
    play.gm("award", who=1, points=12)
    play.gm("start_operation")
    play.gm("grant", who=1, points=3)
    play.do(1, "spend", points=3)
    play.reverse("spend")
    assert expiry(play) == ["2 until Operation 1 ends, 3 until Operation 2 ends"]
    play.gm("end_operation", result="won")
    assert play[1][TEMPORARY] == 3


def test_g6_refunded_temporary_points_stay_gone_once_their_operation_has_ended():
    play = gods()
    play.gm("grant", who=1, points=2)
    play.gm("start_operation")
    play.gm("grant", who=1, points=3)
    play.do(1, "spend", points=3)
    play.gm("end_operation", result="won")
    play.reverse("spend")
    assert expiry(play) == ["3 until Operation 2 ends"]
    assert [(n.change, n.reason) for n in play.ledger[-2:]] == [
        (3, "Reverses line 3: Spent"),
        (-2, "Would have gone by now"),
    ]


def test_g6_a_refund_that_went_over_the_cap_is_lasting_again_once_there_is_room():
    play = gods()
    play.gm("award", who=1, points=7)
    play.do(1, "spend", points=3)
    play.gm("award", who=1, points=5)
    play.reverse("spend")
    assert sheet(play, LASTING, TEMPORARY) == [10, 2]
    play.reverse("award", 0)
    assert sheet(play, LASTING, TEMPORARY) == [5, 0]


@pytest.mark.parametrize(
    ("then", "left"),
    [
        (lambda play: None, [5, 0]),
        (operation, [5, 0]),
        (lambda play: play.do(1, "spend", points=2), [3, 0]),
        (lambda play: play.gm("grant", who=1, points=4), [5, 4]),
    ],
)
def test_g6_points_that_went_over_the_cap_only_through_a_mistake_are_lasting(then, left):
    play = gods()
    play.gm("award", who=1, points=8)
    play.gm("award", who=1, points=5)
    then(play)
    play.reverse("award", 0)
    assert sheet(play, LASTING, TEMPORARY) == left
    assert max(line.balance for line in play.ledger if line.account == LASTING) == 10


def test_g6_a_refund_that_would_have_gone_over_the_cap_expires_as_it_would_have():
    play = gods()
    play.gm("award", who=1, points=7)
    play.do(1, "spend", points=3)
    play.gm("award", who=1, points=5)
    play.gm("start_operation")
    play.reverse("spend")
    assert (play[1][LASTING], expiry(play)) == (10, ["2 until Operation 1 ends"])


@pytest.mark.parametrize(
    ("awards", "left"), [((6, 8), [8, 0]), ((14,), [0, 0]), ((2, 12), [10, 2])]
)
def test_g9_a_cap_that_came_later_divides_what_is_left(awards, left):
    play = Campaign("genre")
    for points in awards:
        play.gm("award", who=1, points=points)
    play.set_rules(scheme="gods-of-war")
    play.reverse("award", 0)
    assert sheet(play, LASTING, TEMPORARY) == left


def test_g9_a_refusal_never_says_to_reverse_what_cannot_be():
    play = gods()
    play.gm("award", who=1, points=5)
    play.do(1, "spend", points=5)
    play.set_rules(spent_per_power=4)
    with pytest.raises(Refusal, match=r"gains 1 Power.* depends on it\. Correct the number"):
        play.reverse("spend")


@pytest.mark.parametrize("stored_by_release_1", [False, True])
def test_g7_an_operation_that_is_ended_again_pays_those_who_fought_it(stored_by_release_1):
    play = Campaign("genre", 3, scheme="against-all-odds")
    play.gm("mark_absent", who=3)
    operation(play)
    play.gm("end_evening")
    play.gm("mark_absent", who=2)
    play.gm("start_evening")
    if stored_by_release_1:
        play.state.fought = []
    play.reverse("won")
    play.gm("end_operation", result="won")
    assert play.all(LASTING) == [1, 1, 0]
    operation(play)
    assert play.all(LASTING) == [2, 1, 1]


def test_g6_points_that_have_vanished_are_not_taken_a_second_time():
    play = gods()
    play.gm("award", who=1, points=13)
    operation(play)
    play.gm("grant", who=1, points=4)
    play.reverse("award")
    assert (sheet(play, LASTING, TEMPORARY), play[1].awarded) == ([0, 4], 0)


def test_g6_temporary_points_that_were_spent_are_not_paid_for_with_later_ones():
    play = gods()
    play.gm("grant", who=1, points=2)
    play.do(1, "spend", points=1)
    operation(play)
    play.gm("grant", who=1, points=5)
    with pytest.raises(Refusal, match="would not have had the temporary points: “Ace spends 1"):
        play.reverse("grant", 0)


def test_g2_an_operation_whose_ending_is_reversed_can_be_ended_again():
    play = Campaign("genre", scheme="fair-and-balanced")
    operation(play, xp=60)
    play.reverse("won")
    play.gm("end_operation", result="lost", xp=6)
    assert "end_operation" not in play.offers(0)
    with pytest.raises(Refusal, match="ended again"):
        play.reverse("reversal")
    play.gm("end_evening")
    assert (play.all(LASTING), play.all(PROGRESS), play.all(POWERS)) == ([6, 6], [6, 6], [0, 0])
    assert play.said("recap") == ["Evening 1 is over. It had 1 defeat."]


def test_g6_points_that_come_back_with_an_operation_do_not_reach_the_next():
    play = gods()
    play.gm("grant", who=1, points=2)
    operation(play)
    play.reverse("won")
    assert expiry(play) == ["2 until Operation 1 ends"]
    play.gm("start_operation")
    assert (play[1][TEMPORARY], play.state.operation.undecided) == (0, False)
    assert play.said("unfinished") == [
        "Operation 1 is left without a result. Unspent, and gone: 2 temporary points."
    ]
    with pytest.raises(Refusal, match="followed from the rules"):
        play.reverse("unfinished")


def test_g5_an_earlier_operation_loses_its_awards_and_stays_over():
    play = Campaign("genre", scheme="fair-and-balanced")
    play.gm("grant", who=1, points=2)
    operation(play, xp=6)
    operation(play, xp=4)
    play.reverse("won", 0)
    assert sheet(play, LASTING, TEMPORARY, PROGRESS) == [4, 0, 4]
    assert "end_operation" not in play.offers(0)


@pytest.mark.parametrize(
    ("awards", "nth", "left"), [("reset", 0, 5), ("reset", 1, 5), ("stand", 0, 7), ("stand", 1, 5)]
)
def test_g4_an_award_that_a_reset_has_taken_is_not_taken_again(awards, nth, left):
    play = Campaign("genre", starting_points=1)
    play.gm("start_arc")
    play.gm("award", who=1, points=3)
    operation(play)
    play.gm("award", who=1, points=2)
    play.gm("end_arc", awards=awards)
    play.gm("award", who=1, points=4)
    play.reverse("award", nth)
    assert (play[1][LASTING], play[1].awarded) == (left, (6, 7)[nth])


def test_g4_an_arc_whose_ending_is_reversed_can_be_ended_again():
    play = Campaign("genre")
    play.gm("start_arc")
    operation(play)
    play.gm("award", who=1, points=2)
    play.gm("end_arc")
    play.reverse("arc-end")
    play.gm("award", who=1)
    play.gm("end_arc", awards="stand")
    assert sheet(play, LASTING, POWERS) == [3, 1]
    assert "end_arc" not in play.offers(0)


def test_g4_a_reset_from_before_a_pilot_came_is_nothing_to_them():
    play = Campaign("genre", starting_points=2)
    play.gm("start_arc")
    play.gm("end_arc")
    play.do(1, "retire")
    play.do(1, "make_character", name="Zed")
    play.gm("reverse", line=play.state.lines)
    play.gm("start_arc")
    play.gm("end_arc")
    play.reverse("arc-end")
    assert play[1][LASTING] == 0


def test_g2_a_reversal_disturbs_nothing_that_is_not_its_own():
    play = gods(cap=2)
    play.gm("start_arc")
    play.gm("award", who=1, points=4)
    operation(play)
    play.gm("grant", who=1, points=3)
    play.gm("start_operation")
    for _ in range(2):
        play.gm("award", who=1)
        play.do(1, "spend", points=1)
    play.gm("grant", who=2)
    before = deepcopy(play[1])
    play.reverse("grant")
    assert play[1] == before
    assert (before.expiring, before.lately, before.praised) == (1, 2, True)


def test_g7_a_reversed_award_brings_no_reminder_unless_another_stands():
    play = Campaign("genre", scheme="against-all-odds")
    for who in (1, 2, 2):
        play.gm("award", who=who)
    play.reverse("award", 0)
    play.reverse("award", 1)
    assert play.offers(0)["award"].hint == "Already rewarded since the last Operation: Bix."


def test_g9_progress_that_has_started_again_is_left_alone():
    play = gods()
    play.gm("award", who=1, points=10)
    play.do(1, "spend", points=4)
    play.set_rules(power_from="xp", cap=5)
    operation(play, xp=7)
    with pytest.raises(Refusal, match="followed from the rules"):
        play.reverse("restart")
    play.reverse("spend")
    # The refund would have gone over the new cap, and vanished with the Operation.
    assert sheet(play, LASTING, TEMPORARY, PROGRESS) == [5, 0, 7]


def test_g2_an_award_to_everyone_is_reversed_for_those_who_are_left():
    play = Campaign("genre")
    play.gm("award", who="all", points=2)
    play.do(1, "retire")
    play.gm("reverse", line=2)
    play.gm("end_evening")
    assert (play.all(LASTING), play.said("recap")) == ([0], ["Evening 1 is over."])


def test_g2_an_act_is_restored_for_those_who_are_left():
    play = Campaign("genre", scheme="against-all-odds")
    operation(play)
    play.reverse("won")
    play.do(1, "retire")
    play.gm("reverse", line=play.state.lines)
    assert (play.all(LASTING), "end_operation" in play.offers(0)) == ([1], False)


# Witless Minion


def crew(points=0, **options):
    play = Campaign("minion", sheet=SHEET, **options)
    for _ in range(points):
        play.gm("cheer", who=1)
    return play


def approve(play):
    play.gm("approve", request=play.state.requests[0].number)


def next_evening(play, xp=1):
    play.gm("end_evening", xp=xp)
    play.gm("start_evening")


def test_a_reversal_is_in_the_journal_and_counts_in_the_evening_of_its_act():
    play = crew(points=1)
    play.gm("bonus_xp", who=1, xp=5)
    next_evening(play)
    play.reverse("xp")
    assert (play.events[-1].text, play.events[-1].widget.rows[0].numbers) == (
        "That changes the recap of evening 1. The journal has the new one.",
        [1, 0, 0, 1],
    )
    play.gm("end_evening", xp=1)
    assert play.events[-1].widget.rows[0].numbers == [0, 0, 0, 1]
    assert play.recaps == [[1, 0, 0, 1], [0, 0, 0, 1]]
    assert [event.text for event in play.journal if "bonus" in event.text] == [
        "Ace earns 5 bonus XP. (Reversed.)",
        "The GM reverses “Ace earns 5 bonus XP” (evening 1). Ace: -5 XP.",
    ]

    play.reverse("reversal")
    assert play.said("reversal")[1].startswith("The GM restores “Ace earns 5 bonus XP”")
    assert (play[1][XP], play.recaps) == (7, [[1, 0, 0, 6], [0, 0, 0, 1]])
    assert "Ace earns 5 bonus XP." in [event.text for event in play.journal]


def test_a_recap_that_is_unchanged_is_not_given_again():
    play = crew()
    play.gm("set_chips", pile=STACK, chips=9)
    line = play.state.lines
    next_evening(play)
    play.gm("reverse", line=line)
    assert play.events[-1].mark == "reversal"


@pytest.mark.parametrize("written", [as_markdown, as_html])
def test_a_telling_is_marked_for_as_long_as_its_act_is_reversed(written):
    play = crew(points=1)
    play.do(1, "flashback", **BRIBE, telling="It was raining.")
    approve(play)
    for mark, is_marked in (("flashback", True), ("reversal", False)):
        play.reverse(mark)
        journal = written(Story.of(play.game, play.events))
        assert ("Ace (reversed)" in journal, "It was raining." in journal) == (is_marked, True)


@pytest.mark.parametrize("change", ["renamed", "retired"])
def test_a_recap_follows_its_character_and_not_their_name_or_seat(change):
    play = crew(points=2)
    play.do(1, "edit_sheet", sheet={"name": "Axe" if change == "renamed" else "Ace"})
    next_evening(play)
    play.reverse("cheer")
    if change == "retired":
        play.do(1, "retire")
        play.do(1, "make_character", name="Ace")
    assert play.recaps == [[1, 0, 0, 1]]
    assert "Evening 1 is over. It had 1 cheer." in [event.text for event in play.journal]


def test_an_act_can_be_reversed_and_restored_time_and_again():
    play = crew(evening=False)
    play.gm("mark_absent", who=2)
    play.gm("start_evening")
    play.gm("bonus_xp", who=1, xp=5)
    next_evening(play)
    play.reverse("xp")
    for xp in (6, 1, 6, 1):
        play.reverse("reversal")
        rows = play.events[-1].widget.rows
        assert (play[1][XP], rows[0].numbers[-1], [row.note for row in rows]) == (
            xp,
            xp,
            ["", "absent"],
        )
        assert ("Ace earns 5 bonus XP." in [event.text for event in play.journal]) == (xp == 6)


def test_a_recap_notes_a_number_that_was_corrected_by_hand():
    play = crew()
    play.gm("wound", who=1, wounds=7)
    play.gm("correct", who=1, account=WOUNDS, to=2)
    play.gm("correct", who=2, account=XP, to=2)
    play.reverse("correction")
    play.gm("end_evening", xp=1)
    assert [row.note for row in play.events[-1].widget.rows] == ["corrected by -5 wounds", ""]


def test_m3_a_point_from_an_earlier_evening_neither_comes_back_nor_is_taken_from_tonights():
    play = crew()
    play.do(1, "fail_on_purpose", limit="Vain")
    approve(play)
    play.do(1, "clue")
    approve(play)
    next_evening(play)
    play.gm("cheer", who=1)
    with pytest.raises(Refusal, match="would not have had the drama points: “Ace spends a point"):
        play.reverse("limit")
    play.reverse("clue")
    play.reverse("limit")
    assert (play[1][POINTS], play.state[STACK], play.recaps) == (1, 4, [[0, 0, 0, 1]])
    assert play.said("reversal")[0].endswith("No number changes now.")


def test_m15_a_point_that_was_traded_for_xp_cannot_be_taken_from_under_it():
    play = crew(points=4, dilemma="on")
    next_evening(play)
    play.reverse("cheer", 0)
    with pytest.raises(Refusal, match="“Evening 1 is over"):
        play.reverse("cheer", 1)


@pytest.mark.parametrize(("abilities", "xp", "owed"), [(1, 1, 0), (2, 0, 0), (3, 0, 1)])
def test_m6_an_ability_goes_with_its_debt_paid_or_not(abilities, xp, owed):
    play, names = crew(points=3), ["Lurking", "Yodelling", "Whittling"][:abilities]
    for name in names:
        play.do(1, "sudden_ability", ability=name)
    next_evening(play)
    play.reverse("xp", 0)
    assert (play[1].abilities, sheet(play, XP, OWED, POINTS)) == (names[1:], [xp, owed, 0])
    assert play[1].in_arrears == bool(owed)


def test_m6_a_debt_that_was_paid_is_refunded_and_not_set_against_tonights():
    play = crew(points=1)
    play.do(1, "sudden_ability", ability="Lurking")
    next_evening(play)
    play.gm("cheer", who=1)
    play.do(1, "sudden_ability", ability="Yodelling")
    play.reverse("xp", 0)
    assert sheet(play, XP, OWED) == [1, 1]
    play.reverse("xp", 1)
    assert sheet(play, XP, OWED) == [1, 0]


@pytest.mark.parametrize("order", [("xp", "recap"), ("recap", "xp")])
def test_m6_a_debt_and_the_ending_that_paid_it_leave_nothing(order):
    play = crew(points=1)
    play.do(1, "sudden_ability", ability="Lurking")
    play.gm("end_evening", xp=2)
    for mark in order:
        play.reverse(mark)
    assert (sheet(play, XP, OWED), "buy_ability" in play.offers(1)) == ([0, 0], False)


def test_m6_a_debt_that_the_gm_wrote_off_is_not_taken_for_a_payment():
    play = crew(points=1)
    play.do(1, "sudden_ability", ability="Lurking")
    play.gm("correct", who=1, account=OWED, to=0, reason="Paid")
    play.gm("end_evening", xp=2)
    play.reverse("correction")
    assert sheet(play, XP, OWED) == [1, 0]


def test_m6_xp_that_paid_a_debt_leaves_it_owing_again():
    play = crew(points=2)
    for name in ("Lurking", "Yodelling"):
        play.do(1, "sudden_ability", ability=name)
    next_evening(play)
    play.gm("bonus_xp", who=1, xp=3)
    play.reverse("xp")
    assert (sheet(play, XP, OWED), play[1].in_arrears) == ([0, 1], True)


def test_m16_an_evening_whose_ending_is_reversed_can_be_ended_again():
    play = crew(points=4, dilemma="on")
    play.gm("bonus_xp", who=1)
    play.do(1, "sudden_ability", ability="Lurking")
    play.gm("end_evening", xp=3)
    play.gm("mark_absent", who=2)
    play.reverse("recap")
    assert sheet(play, XP, OWED, POINTS) == [1, 1, 3]
    play.gm("end_evening", xp=1)
    assert (play.all(XP), play.state.absent, play.recaps) == ([2, 1], [2], [[4, 1, 0, 3]])
    assert "end_evening" not in play.offers(0)
    with pytest.raises(Refusal, match="ended again"):
        play.reverse("reversal")


def test_m16_the_next_evening_can_start_without_it():
    play = crew(points=2)
    play.gm("bonus_xp", who=1, xp=2)
    play.do(1, "sudden_ability", ability="Lurking")
    play.gm("end_evening", xp=3)
    play.reverse("recap")
    play.gm("start_evening")
    assert (sheet(play, XP, OWED, POINTS), play.state[STACK]) == ([1, 0, 0], 4)
    paying = next(
        line for line in play.ledger if line.when == "After evening 1" and not line.reverses
    )
    with pytest.raises(Refusal, match="had fallen due"):
        play.gm("reverse", line=paying.number)


def test_m16_an_earlier_evening_loses_its_award_and_stays_over():
    play = crew(points=2)
    next_evening(play, xp=3)
    play.gm("end_evening", xp=1)
    play.reverse("recap", 0)
    assert (play.all(XP), play[1][POINTS], play.state[STACK]) == ([1, 1], 0, 0)
    assert play.recaps == [[2, 0, 0, 0], [0, 0, 0, 1]]
    assert "end_evening" not in play.offers(0)


def test_m17_a_stat_goes_back_with_its_price_the_latest_first():
    play = crew(evening=False)
    play.gm("bonus_xp", who=1, xp=9)
    for _ in range(2):
        play.do(1, "raise_stat", stat="Wits")
    with pytest.raises(Refusal, match="changed again: “Ace spends 6 XP to raise Wits to 3”"):
        play.reverse("xp", 1)
    play.reverse("xp", 2)
    play.reverse("xp", 1)
    assert (play[1].stats, play[1][XP]) == ({"Wits": 1}, 9)


def test_m17_the_gm_is_told_when_an_ability_is_no_longer_there_to_remove():
    play = crew(evening=False)
    play.gm("bonus_xp", who=1)
    play.do(1, "buy_ability", ability="Lurkin")
    play.gm("edit_sheet", who=1, sheet={"abilities": "Lurking"})
    play.reverse("xp")
    assert "“Lurkin” is not on Ace’s sheet" in play.said("reminder")[0]


def test_m11_a_flashback_its_trick_and_its_next_use_are_reversed_last_first():
    play = crew(points=1)
    play.do(1, "flashback", **BRIBE)
    approve(play)
    play.gm("end_evening", xp=1)
    play.do(1, "buy_trick", trick="Key")
    play.gm("start_evening")
    play.gm("cheer", who=1)
    play.do(1, "flashback", **BRIBE | {"end": "to get out"})
    approve(play)
    for mark, dependant in (("flashback", "keep a Trick"), ("xp", "to get out")):
        with pytest.raises(Refusal, match=f"has made use of “Key”.*{dependant}"):
            play.reverse(mark, 0)
    for mark, nth in (("flashback", 1), ("xp", 0), ("flashback", 0)):
        play.reverse(mark, nth)
    assert (play[1].tricks, play.state.flashbacks[1], sheet(play, XP, POINTS)) == ([], [], [1, 1])
    for nth in (2, 1):
        play.reverse("reversal", nth)
    assert (play[1].tricks, [f.end for f in play.state.flashbacks[1]]) == (["Key"], ["to get in"])


def test_m5_a_reversed_purchase_frees_its_own_turn_and_no_other():
    play = crew(points=3)
    play.gm("wound", who=1, wounds=9)
    play.gm("next_turn")
    play.do(1, "heal")
    play.gm("next_turn")
    play.do(1, "heal")
    play.reverse("healing", 0)
    assert "heal" not in play.offers(1)
    play.reverse("healing", 1)
    assert "heal" in play.offers(1)
    play.reverse("reversal")
    assert "heal" not in play.offers(1)


def test_m4_a_roll_loses_what_its_point_bought_or_earned():
    play = crew(points=1)
    play.do(1, "roll", 2, dice=1)
    play.do(1, "reroll", 5)
    play.do(1, "blame_limit", limit="Vain")
    approve(play)
    play.reverse("limit")
    assert (play[1].throw.result, "blame_limit" in play.offers(1)) == (5, True)
    play.reverse("roll")
    assert (play[1].throw.result, "reroll" in play.offers(1)) == (2, True)
    play.do(1, "roll", 1, 1, 1, dice=1, extra="yes")
    play.reverse("roll")
    assert (play[1].throw, play[1][POINTS]) == (None, 1)


def test_m19_a_scar_and_the_hit_that_it_could_soak_up_are_reversed():
    play = crew(scars="on")
    for wounds in (2, 5):
        play.gm("wound", who=1, wounds=wounds)
    play.do(1, "scar", scar="A limp", wounds=4)
    approve(play)
    play.reverse("scar")
    assert (play[1].scars, play[1][WOUNDS], play[1].last_hit) == ([], 7, 5)
    play.do(1, "scar", scar="A squint", wounds=5)
    play.reverse("wound")
    assert (play.state.requests, play[1].last_hit) == ([], 2)


def test_m14_a_dilemma_gives_the_pot_back_and_its_coins_are_put_away():
    play = crew(dilemma="on")
    play.gm("call_check")
    for seat in (1, 2):
        play.do(seat, "flip", side="heads")
    play.reverse("dilemma")
    assert (play.all(POINTS), play.state[POT], play.state.reveal) == ([0, 0], 2, None)


def test_m14_a_chip_that_was_won_with_the_pot_is_not_taken_from_the_next_pot():
    play = crew(dilemma="on")
    play.gm("raise_stakes")
    line = play.state.lines
    play.gm("call_check")
    play.do(1, "flip", side="tails")
    play.do(2, "flip", side="heads")
    play.gm("raise_stakes")
    with pytest.raises(Refusal, match=r"sells the others out.* depends on it"):
        play.gm("reverse", line=line)


def test_m19_a_hit_and_the_scar_that_soaked_it_up_never_both_take_off_its_wounds():
    play = crew(scars="on")
    for wounds in (5, 4):
        play.gm("wound", who=1, wounds=wounds)
    play.do(1, "scar", scar="A limp", lasts="lasting", wounds=4)
    approve(play)
    with pytest.raises(Refusal, match=r"Ace has taken a scar for that hit: .*A limp"):
        play.reverse("wound", 1)
    play.reverse("scar")
    play.reverse("wound", 1)
    assert (play[1][WOUNDS], play[1].scars) == (5, [])
    with pytest.raises(Refusal, match="The hit that it soaked up"):
        play.reverse("reversal", 0)
    play.reverse("reversal", 1)
    play.reverse("reversal", 0)
    play.reverse("wound", 0)
    assert (play[1][WOUNDS], play[1].scars) == (0, ["A limp"])


def test_a_recap_has_a_row_for_whoever_retired_that_evening():
    play = gods()
    play.gm("award", who=1, points=3)
    play.do(1, "retire")
    play.do(1, "make_character", name="Zed")
    play.gm("award", who=1, points=2)
    play.gm("end_evening")
    play.reverse("award")
    (table,) = [event.widget for event in play.journal if event.mark == "recap"]
    assert [(row.name, row.numbers[0], row.note) for row in table.rows] == [
        ("Zed", 0, ""), ("Bix", 0, ""), ("Ace", 3, "retired"),
    ]  # fmt: skip


def test_a_hit_that_has_been_healed_is_not_taken_from_a_later_one():
    play = crew(points=1)
    play.gm("wound", who=1, wounds=3)
    play.do(1, "heal")
    play.gm("wound", who=1, wounds=4)
    with pytest.raises(Refusal, match=r"shrugs off 3 wounds.* depends on it"):
        play.reverse("wound", 0)


def test_m15_a_refusal_never_says_to_reverse_an_ending_that_could_not_be_made_again():
    play = crew(points=3, dilemma="on")
    play.gm("end_evening", xp=2)
    with pytest.raises(Refusal, match="Reverse that first"):
        play.reverse("cheer")
    play.gm("start_evening")
    with pytest.raises(Refusal, match=r"depends on it\. Correct the number instead"):
        play.reverse("cheer")
