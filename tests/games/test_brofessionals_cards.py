"""The rules that both editions share."""

import re

import pytest

from scripts import soak
from tableside import lab
from tableside.engine import Chance, Refusal
from tableside.games import find
from tableside.games.brofessionals import sets
from tableside.games.brofessionals.effort import Brofessionals
from tableside.games.brofessionals.panic import Panic
from tableside.games.brofessionals.state import TABLES
from tableside.props.card_sums import Handful
from tableside.testing import Play
from tests.support.flat import Flat

both_editions = pytest.mark.parametrize("kind", [Brofessionals, Panic])


def at_work(kind, hand, targets, **options):
    """Seat 0 is free to lay cards."""
    flat = Flat(kind, hand, "", **options)
    count = len(targets.split())
    if kind is Panic:
        flat.do(2, "call_work")
        flat.do(1, "decline")
        flat.do(2, "turn_targets", targets, count=count)
    else:
        flat.do(2, "call_work", targets, worker=0, targets=count)
        flat.do(1, "let_ride")
    return flat


def started(play):
    play.game.chance = Chance(1)
    play.game.start()
    return play


def pool(cards):
    return Handful(cards.split(), "exact")


@both_editions
def test_C1_vices_are_typed_rolled_or_given_and_play_opens_with_pitches(kind):
    play = Play(kind, 3)
    play.do(2, "become_landlord")
    play.do(0, "describe", first_vice="Hums")
    play.do(2, "describe", player=1, background="a wizard")
    play.do(2, "name_authority", power="a stern look")
    bros = started(play).state.bros
    assert (bros[0].vices[0], bros[1].background, play.state.authority) == (
        "Hums",
        "a wizard",
        "a stern look",
    )
    assert len({vice for bro in bros.values() for vice in bro.vices} - {""}) == 6
    assert "Demand it" in play.game.open_cue(2).cue.text
    assert "one of your Vices: ‘Hums’" in play.game.open_cue(0).cue.text


@both_editions
def test_C1_writing_more_keeps_what_was_written_and_the_rest_is_rolled(kind):
    play = Play(kind, 2)
    play.do(0, "describe", background="a wizard", first_vice="Hums")
    play.do(0, "describe", second_vice="Naps")
    play.do(1, "describe", first_vice="Frets")
    play.send(1, "roll_character", Chance(1), {})
    first, second = play.state.bros.values()
    assert (first.background, first.vices) == ("a wizard", ["Hums", "Naps", ""])
    assert set(second.vices) <= set(TABLES.entries("vices"))
    assert second.background in TABLES.entries("backgrounds")
    assert started(play).state.authority in TABLES.entries("powers")


@both_editions
def test_C1_a_roll_asks_first_only_if_it_would_erase_what_was_written(kind):
    play = Play(kind, 2)
    play.do(0, "describe", background="a wizard")
    play.send(1, "roll_character", Chance(1), {})
    assert [bool(play.offers(seat)["roll_character"].confirm) for seat in (0, 1)] == [True, False]


@both_editions
def test_C2_there_is_one_landlord_who_may_give_the_chair_up(kind):
    chair = {"become_landlord", "become_player", "name_authority", "roll_character"}
    play = Play(kind, 3)
    play.do(2, "become_landlord")
    assert [play.offers(seat).keys() & chair for seat in (1, 2)] == [
        {"roll_character"},
        {"become_player", "name_authority"},
    ]
    sequel = Play(kind, 3).game
    sequel.follow_on(play.game)
    assert (sequel.master, sequel.leave(1), sequel.master) == (2, True, 2)
    assert (sequel.leave(2), sequel.master, sequel.state.built_in) == (True, None, True)


@both_editions
def test_C2_the_landlord_is_a_person_or_built_in_and_sees_no_hand(kind):
    flat = Flat(kind, "AS", "2S")
    assert flat.game.playing == [0, 1]
    assert flat.seen_by(flat.landlord, 0)["hand"] == {"hidden": 1}
    assert flat.work is None

    play = started(Play(kind, 2))
    for seat in (0, 1):
        play.send(seat, "skip", Chance(1), {})
    assert play.state.work is not None


@both_editions
def test_C2_the_built_in_landlord_covers_for_one_who_has_left(kind):
    flat = Flat(kind, "AS", "2S")
    flat.send(0, "step_out_for", Chance(1), {})
    assert flat.work is not None
    assert ["step_in" in flat.offers(seat) for seat in (1, flat.landlord)] == [False, True]
    assert "step_out" not in flat.offers(flat.landlord)
    flat.do(flat.landlord, "step_in")
    assert (flat.state.built_in, "step_in" in flat.offers(flat.landlord)) == (False, False)
    assert (flat.game.leave(1), flat.state.built_in) == (False, False)
    assert (flat.game.leave(flat.landlord), flat.state.built_in) == (True, True)


@both_editions
def test_C2_a_landlord_who_leaves_is_not_waited_for_to_demand_the_rent(kind):
    play = Play(kind, 3)
    play.do(2, "become_landlord")
    started(play).game.leave(2)
    assert play.game.untold == [0, 1]


@both_editions
def test_C3_by_default_two_to_six_play_with_one_joker_and_no_hints(kind):
    rules = kind.rules_type()
    assert (kind.min_players, kind.max_players, rules.jokers, rules.hints) == (2, 6, 1, False)


@both_editions
@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_C3_the_deck_is_52_cards_and_the_jokers(kind, jokers):
    cards = soak.every_card(started(Play(kind, 4, jokers=jokers)).game)
    assert (len(cards), len(set(cards) - {"JOKER"}), cards.count("JOKER")) == (
        52 + jokers,
        52,
        jokers,
    )


@both_editions
def test_C3_an_ace_is_1_and_a_face_card_is_no_number(kind):
    flat = at_work(kind, "AS 6H JD", "7C")
    with pytest.raises(Refusal, match="only number cards of yours"):
        flat.do(0, "match", cards="JD", target="7C")
    flat.do(0, "match", cards="AS 6H", target="7C")
    assert flat.bros[0].money == 1


@both_editions
def test_C4_three_cards_each_that_only_their_holder_sees(kind):
    assert [len(bro.hand) for bro in started(Play(kind, 3)).state.bros.values()] == [3, 3, 3]
    flat = Flat(kind, "AS 2S", "3S")
    assert [flat.seen_by(viewer, 0)["hand"] for viewer in (0, 1, None)] == [
        ["AS", "2S"],
        {"hidden": 2},
        {"hidden": 2},
    ]


@both_editions
@pytest.mark.parametrize(("refill", "drawn"), [("off", ""), ("on", "2D 3D")])
def test_C4_hands_are_refilled_only_by_house_rule(kind, refill, drawn):
    flat = at_work(kind, "7S 9S", "7C", refill=refill)
    flat.do(0, "match", drawn, cards="7S", target="7C")
    assert flat.hand(0) == f"{drawn} 9S".strip()


def test_C5_the_discards_become_the_deck_and_then_drawing_is_refused():
    flat = at_work(Brofessionals, "", "7C")
    flat.leave_in_deck("2S")
    flat.deck.discards.append(flat.deck.pile.pop())
    flat.do(0, "buy_card", "2S", player=0)
    with pytest.raises(Refusal, match="no cards left to draw"):
        flat.do(0, "buy_card", player=0)


def test_C5_a_work_goes_on_with_the_targets_that_there_are_or_ends_with_none():
    flat = Flat(Brofessionals, "", "")
    flat.leave_in_deck("2S KS")
    flat.do(2, "call_work", "2S", worker=0, targets=3)
    assert flat.targets() == [2]

    flat = Flat(Brofessionals, "", "")
    flat.leave_in_deck("KS")
    flat.do(2, "call_work", worker=0)
    assert (flat.work, flat.bros[0].has_worked, flat.scores("blame")) == (None, True, [0, 0])


@both_editions
def test_C6_a_match_is_one_card_or_a_sum_of_at_most_six(kind):
    flat = at_work(kind, "AS AH AD AC 2S 2H 2D", "10C")
    with pytest.raises(Refusal, match="at most 6 cards"):
        flat.do(0, "match", cards=flat.hand(0), target="10C")
    with pytest.raises(Refusal, match="at most 6 cards"):
        flat.do(0, "type_sum", sum="1+1+1+1+2+2+2")
    with pytest.raises(Refusal, match="only number cards of yours"):
        flat.do(0, "match", cards="2S 2S", target="10C")
    flat.do(0, "match", cards="2S 2H 2D AS", target="10C")
    assert flat.hand(0) == "AC AD AH"


@both_editions
def test_C7_each_target_needs_its_own_cards_which_are_spent_even_in_failure(kind):
    flat = at_work(kind, "7S 2S", "7C 7D")
    assert not flat.game.is_stuck(0)
    flat.do(0, "match", cards="7S", target="7D")
    assert flat.game.is_stuck(0)
    flat.do(0, "shirk")
    assert (flat.hand(0), sorted(flat.deck.discards)) == ("2S", ["7C", "7D", "7S"])


@both_editions
def test_C7_every_card_laid_in_a_work_is_discarded(kind):
    flat = at_work(kind, "7S 2S", "7C 2C")
    flat.do(0, "match", cards="7S", target="7C")
    flat.do(0, "match", cards="2S", target="2C")
    assert sorted(flat.deck.discards) == ["2C", "2S", "7C", "7S"]


@both_editions
def test_C6_a_typed_sum_may_take_six_cards_and_must_come_out_whole(kind):
    flat = at_work(kind, "AS AH AD AC 2S 2H 7D", "8C 3C", division="fractions")
    with pytest.raises(Refusal, match="not a whole number"):
        flat.do(0, "type_sum", sum="7/2")
    flat.do(0, "type_sum", sum="1+1+1+1+2+2")
    assert flat.targets() == [3]


@both_editions
def test_C8_the_house_rule_for_division_applies_at_the_table(kind):
    with pytest.raises(Refusal, match="No sum of 7♠ and 2♠ makes 3"):
        at_work(kind, "7S 2S", "3C").do(0, "match", cards="7S 2S", target="3C")
    flat = at_work(kind, "7S 2S", "3C", division="round-down")
    flat.do(0, "match", cards="7S 2S", target="3C")
    assert flat.said("match") == ["Player 0 lays 7♠ and 2♠: 7 ÷ 2 = 3."]


@both_editions
def test_C9_a_sum_can_be_typed_and_is_shown_as_typed(kind):
    flat = at_work(kind, "2S 5H 3D", "4C 7C")
    flat.do(0, "type_sum", sum="7 = 2x5-3")
    assert (flat.targets(), flat.said("match")) == (
        [4],
        ["Player 0 lays 2♠, 5♥ and 3♦: 2 × 5 − 3 = 7."],
    )


@pytest.mark.parametrize(
    ("move", "args", "reason"),
    [
        ("type_sum", {"sum": "3+9"}, "You have no 9"),
        ("type_sum", {"sum": "3+3+1"}, "no other 3"),
        ("type_sum", {"sum": "8 = 3+4"}, "makes 7, not 8"),
        ("type_sum", {"sum": "3*4"}, "makes 12, and you need 7"),
        ("type_sum", {"sum": "3+4+0"}, "No card is worth 0"),
        ("match", {"cards": "3S 4S 10S", "target": "7C"}, "using every one. Try fewer"),
        ("match", {"cards": "3S", "target": "7C"}, "3♠ is not 7"),
        ("match", {"cards": "", "target": "7C"}, "Pick at least 1 card"),
    ],
)
def test_C9_the_table_says_why_there_is_no_match(move, args, reason):
    with pytest.raises(Refusal, match=reason):
        at_work(Brofessionals, "3S 4S 10S", "7C").do(0, move, **args)


@both_editions
@pytest.mark.parametrize("hints", ["off", "on"])
def test_C9_hints_point_out_a_match_to_its_holder_only(kind, hints):
    game = at_work(kind, "3S 4S", "7C", hints=hints).game
    shown = ["3 + 4 makes the 7" in repr(game.seen_by(viewer).scene(viewer)) for viewer in (0, 1)]
    assert shown == [hints == "on", False]


@pytest.mark.parametrize(
    ("cards", "lucky"),
    [
        ("7S 7H 7D", "7S 7H 7D"),
        ("AS 2S 3S 9H", "AS 2S 3S"),
        ("7S 7H 7D 8D 9D 10D", "7D 8D 9D 10D"),
        ("7S 7H 7D 7C", "7S 7H 7D"),
        ("4S 5S 6H", None),
        ("9S 10S AS", None),
        ("2S 3S 5S", None),
    ],
)
def test_C10_lucky_sets(cards, lucky):
    assert sets.largest_lucky(cards.split()) == (lucky or "").split()


def test_C10_only_a_whole_set_can_be_laid():
    flat = at_work(Brofessionals, "4S 5S 6S 7S 9H", "2C")
    with pytest.raises(Refusal, match="A lucky set is"):
        flat.do(0, "lucky_set", cards="4S 5S 6S 9H")
    flat.do(0, "lucky_set", cards="5S 6S 7S")
    assert flat.hand(0) == "4S 9H"


@pytest.mark.parametrize(
    ("cards", "unlucky"),
    [("6S 6H 6D", "6S 6H 6D"), ("3S 10H 2D", "3S 10H"), ("2S 3H 5D", "2S 3H 5D"), ("6S 6H", None)],
)
def test_C11_unlucky_sets(cards, unlucky):
    assert sets.smallest_unlucky(pool(cards)) == (unlucky or "").split()


@pytest.mark.parametrize("cards", ["2S 4S 8S", "6S 6H 6D 6C"])
def test_C11_other_cards_are_no_unlucky_set(cards):
    with pytest.raises(Refusal, match="makes 13"):
        sets.unlucky(at_work(Brofessionals, cards, "7C", division="none").game, 0, cards.split())


@pytest.mark.parametrize("name", Brofessionals.random_tables)
def test_C12_the_tables_are_whole(name):
    entries = TABLES.entries(name)
    assert len(set(entries)) == len(entries)
    assert len(entries) >= 6 if name in ("jack", "queen", "king", "joker") else len(entries) == 36
    assert {blank for entry in entries for blank in re.findall(r"\{.*?\}", entry)} <= {"{name}"}


def test_C12_a_host_can_replace_a_table(server):
    ann = server.create("brofessionals")
    bo = ann.invite("Bo")
    for name, text in (("vices", "Hums\nWhistles {x}\n"), ("schemes", "Soup: sell {0} soup")):
        added = bo.call("POST", "/random-tables", content=text).raise_for_status().json()
        ann.do("replace_table", instead_of=name, table=added["id"])
    assert "replace_table" not in [offer["move"] for offer in bo.view()["offers"]]
    ann.call("POST", "/start")
    ann.do("skip")
    view = bo.do("skip")
    assert set(view["state"]["bros"]["0"]["vices"]) == {"Hums", "Whistles {x}"}
    assert "Ann launches Soup: sell {0} soup." in [event["text"] for event in view["events"]]


@both_editions
def test_the_host_corrects_a_score_in_everyones_sight(kind):
    flat = Flat(kind, "", "")
    flat.do(0, "correct", player=1, score="money", by=2)
    assert flat.scores("money") == [0, 2]
    flat.do(0, "correct", player=1, score="money", by=-3)
    assert flat.scores("money") == [0, 0]
    assert flat.said("correction")[0] == "Player 0, as host, corrects Player 1’s Money by +2."
    assert "correct" not in flat.offers(1)


@pytest.mark.parametrize(
    ("game", "own", "count"), [("brofessionals", "B", 25), ("brofessionals-panic", "P", 24)]
)
def test_the_rules_page_has_an_anchor_for_each_rule_and_names_each_bot(server, game, own, count):
    page = server.http.get(f"/rules/{game}").text
    ids = [f"C{n}" for n in range(1, 13)] + [f"{own}{n}" for n in range(1, count + 1)]
    assert [rule for rule in ids if f'id="{rule}"' not in page] == []
    assert "by TK-31 (tk31.blogspot.com), from an idea by Jason Quintanilla" in page
    # Only draft 0.9 has the designer's word for it.
    assert ("Your hand is not refilled" in page) == (game == "brofessionals")
    assert all(f"<td>{bot.title()}</td>" in page for bot in find(game).bots)


@pytest.mark.parametrize("game", soak.EDITIONS)
def test_random_games_end_with_no_card_lost_or_doubled(game):
    seen = soak.soak(game, 100)
    assert seen["games"] == 100
    assert seen["discards empty too"] > 0


@pytest.mark.parametrize("game", soak.EDITIONS)
def test_a_sensible_bot_wins_more_than_its_share(game):
    run = lab.simulate(game, 200, bots="sensible,random,random,random", seed=1)
    assert run.metrics["wins.bot.sensible"].low > 0.25
