import pytest

from tableside.engine import Chance, Refusal, referee
from tableside.games.brofessionals import sets
from tableside.games.brofessionals.panic import Panic
from tests.support.flat import Flat

LANDLORD = 3


def flat_of(*hands, **options):
    return Flat(Panic, *(*hands, "", "", "")[:3], **options)


def call(flat, targets="7C", helpers=()):
    flat.do(flat.landlord, "call_work")
    leader = flat.work.leader
    for seat in list(flat.work.asked):
        flat.do(seat, "offer_help" if seat in helpers else "decline")
    for _ in helpers:
        flat.do(leader, "accept_help")
    flat.do(flat.landlord, "turn_targets", targets, count=len(targets.split()))
    return flat


def alone(*hands, targets="7C", **options):
    return call(flat_of(*hands, **options), targets)


def team(*hands, targets="7C 8C 9C", **options):
    """Each member has shown the first card named in their hand."""
    flat = call(flat_of(*hands, **options), targets, range(1, len(hands)))
    for seat, hand in enumerate(hands):
        if hand:
            flat.do(seat, "show", cards=hand.split()[0])
    return flat


def wrath(*hands, responsibility=(4, 0, 0), draws="7C", **options):
    flat = flat_of(*hands, **options)
    flat.set("attempted", True, True, True)
    flat.set("responsibility", *responsibility)
    flat.do(LANDLORD, "call_wrath", draws)
    return flat


def fail(flat, seat, face, then=""):
    """The victim reveals a face card at once, and says no more."""
    flat.do(seat, "reveal", face)
    flat.do(seat, "skip", then)


def test_P1_scores_are_public_start_at_0_and_stay_above_it():
    flat = alone("7S 2S 3S")
    assert [flat.seen_by(None, 0)[name] for name in Panic.scores] == [0, 0, 0]
    flat.do(0, "match", cards="7S", target="7C")
    assert flat.bros[0].responsibility == 0


@pytest.mark.parametrize(("limit", "victims"), [(1, [2, 1, 0]), (2, [0])])
def test_P2_the_limit_of_panic_is_a_house_rule(limit, victims):
    assert flat_of().state.panic == 0
    assert wrath(panic_limit=limit).state.wrath.victims == victims


@pytest.mark.parametrize(("before", "winners"), [((0, 2, 1), [1]), ((2, 2, 1), [])])
def test_P3_the_most_satisfaction_wins_and_a_tie_goes_to_the_landlord(before, winners):
    flat = wrath(responsibility=(0, 0, 0), panic_limit=1)
    flat.set("satisfaction", *before)
    for seat, face, target in ((2, "JS", "2C"), (1, "QS", "3C"), (0, "KS", "")):
        fail(flat, seat, face, target)
    assert (flat.game.status, flat.game.winners()) == ("over", winners)
    assert ("the Landlord wins" in flat.said("verdict")[0]) == (not winners)


def test_P4_players_are_called_in_order_passing_over_those_who_have_worked():
    flat = call(flat_of(), "7C", helpers=[1])
    flat.do(0, "shirk")
    assert call(flat, "8C").work.members == [2]
    flat.do(2, "shirk")
    assert "call_work" not in flat.offers(LANDLORD)


@pytest.mark.parametrize(("members", "targets"), [(1, 1), (2, 3), (3, 6), (4, 10), (5, 10)])
def test_P5_the_built_in_landlord_keeps_to_the_standard(members, targets):
    flat = Flat(Panic, *[""] * 5)
    flat.do(5, "step_out")
    for seat in range(1, 5):
        flat.send(seat, "offer_help" if seat < members else "decline", Chance(1), {})
    for _ in range(members - 1):
        flat.send(0, "accept_help", Chance(1), {})
    assert len(flat.targets()) == targets


def test_P5_a_face_card_or_joker_turned_up_is_replaced():
    flat = flat_of()
    flat.set("works_alone", True, True, True)
    flat.do(LANDLORD, "call_work")
    assert list(flat.offers(LANDLORD)["turn_targets"].form.fields["count"].choices) == list(
        range(1, 11)
    )
    flat.do(LANDLORD, "turn_targets", "KS JOKER 7C", count=1)
    assert (flat.targets(), flat.deck.discards, flat.said("event")) == ([7], ["KS", "JOKER"], [])


def test_P6_drawing_and_shirking_each_cost_responsibility():
    flat = alone("2S")
    flat.do(0, "draw", "2H")
    flat.do(0, "draw", "5H")
    with pytest.raises(Refusal, match="Only when you cannot match"):
        flat.do(0, "draw")
    flat.do(0, "shirk")
    assert (flat.work, flat.scores("responsibility")) == (None, [3, 0, 0])
    assert "draw" in alone("7S", draw="free").offers(0)


def test_P7_success_pays_by_target_and_sheds_by_cards_in_hand():
    flat = alone("7S 8S 2H 3D", targets="7C 8C")
    flat.set("responsibility", 3, 0, 0)
    flat.do(0, "match", cards="7S", target="7C")
    flat.do(0, "match", cards="8S", target="8C")
    assert (flat.bros[0].money, flat.bros[0].responsibility) == (2, 1)


def test_P8_the_leader_answers_each_offer_before_targets_are_turned():
    flat = flat_of()
    flat.do(LANDLORD, "call_work")
    flat.do(1, "offer_help")
    flat.do(0, "refuse_help")
    flat.do(2, "offer_help")
    assert "turn_targets" not in flat.offers(LANDLORD)
    flat.do(0, "accept_help")
    assert (flat.work.members, flat.scores("attempted")) == ([0, 2], [True, False, True])
    flat.do(LANDLORD, "turn_targets", "7C", count=1)
    flat.do(0, "shirk")
    flat.do(LANDLORD, "call_work")
    assert (flat.work.members, flat.work.asked) == ([1], [])


def test_P8_agreements_and_standing_answers_count():
    flat = flat_of()
    flat.do(0, "promise", partner=1)
    flat.do(1, "promise", partner=0)
    flat.do(2, "work_alone")
    flat.do(LANDLORD, "call_work")
    assert (flat.work.members, flat.work.stage) == ([0, 1], "turning")


def test_P8_a_one_sided_agreement_is_an_offer_and_the_landlord_answers_for_the_absent():
    flat = flat_of()
    flat.do(1, "promise", partner=0)
    flat.do(LANDLORD, "call_work")
    flat.do(LANDLORD, "excuse", player=2)
    assert (flat.work.offers, flat.game.awaited) == ([1], [0])


def test_P9_members_show_in_turn_and_then_work_in_turn():
    flat = call(flat_of("3S 9S", "", "4H 8H 2H"), "7C 8C 9C", helpers=[1, 2])
    assert ("show" in flat.offers(2), "match" in flat.offers(0)) == (False, False)
    flat.do(0, "show", cards="9S")
    flat.do(2, "show", cards="4H")
    flat.do(0, "match", cards="3S 4H", target="7C")
    assert "match" not in flat.offers(0)
    with pytest.raises(Refusal, match="only number cards of yours"):
        flat.do(1, "match", cards="8H", target="8C")
    flat.do(2, "show", cards="8H")
    flat.do(1, "match", cards="8H", target="8C")
    flat.do(2, "pass_turn")
    assert flat.game.awaited == [0]


def test_P10_when_all_pass_in_a_row_each_draws_at_a_cost():
    flat = team("7S", "2H")
    assert "draw" not in flat.offers(0)
    flat.do(0, "pass_turn")
    flat.do(1, "match", cards="7S", target="7C")
    flat.do(0, "pass_turn")
    flat.do(1, "pass_turn", "3D 4D")
    assert (flat.hand(0), flat.hand(1), flat.scores("responsibility")) == ("3D", "4D", [1, 1, 0])


def test_P10_only_the_leader_shirks_and_at_any_time():
    flat = team("2S", "2H")
    flat.do(0, "pass_turn")
    assert "shirk" not in flat.offers(1)
    flat.do(0, "shirk")
    assert flat.scores("responsibility") == [1, 1, 0]


def test_P10_the_leader_draws_first_and_with_nothing_to_draw_the_team_has_shirked():
    flat = team("2S", "2H")
    flat.leave_in_deck("3D")
    flat.do(0, "pass_turn")
    flat.do(1, "pass_turn", "3D")
    assert (flat.hand(0), flat.hand(1)) == ("3D", "")
    flat.do(0, "pass_turn")
    flat.do(1, "pass_turn")
    assert (flat.work, flat.scores("responsibility")) == (None, [2, 2, 0])


def test_P11_every_member_gains_it_all_and_shown_cards_are_lost():
    flat = team("JOKER 2S 3S", "KH 8H 2H", targets="7C 8C")
    flat.set("responsibility", 3, 3, 3)
    assert "KH" not in flat.offers(0)["match"].form.fields["cards"].choices
    flat.do(0, "match", cards="JOKER", target="7C")
    assert "king" not in flat.offers(1)
    flat.do(1, "match", cards="8H", target="8C")
    assert (flat.scores("money"), flat.scores("responsibility")) == ([2, 2, 0], [1, 2, 3])
    assert "KH" in flat.deck.discards


def test_P12_a_jack_shirks_for_nothing():
    flat = alone("JS")
    flat.do(0, "jack")
    assert (flat.work, flat.bros[0].responsibility, flat.bros[0].attempted) == (None, 0, True)
    assert flat.hand(0) == ""


def test_P12_in_a_team_its_player_leaves_and_the_last_goes_on_alone():
    flat = team("7S JS", "2H", targets="7C 8C")
    flat.do(0, "jack")
    assert (flat.work.leader, flat.work.shown) == (1, ["7S", "2H"])
    flat.do(1, "match", cards="7S", target="7C")
    flat.do(1, "draw", "8D")
    flat.do(1, "match", cards="8D", target="8C")
    assert (flat.scores("money"), flat.scores("responsibility")) == ([0, 2, 0], [0, 1, 0])


def test_P13_a_queen_gives_two_cards_and_keeps_the_turn():
    flat = team("2S QS", "2H")
    flat.do(0, "queen", "3D 4D", player=2)
    assert (flat.hand(2), flat.scores("responsibility"), flat.game.awaited) == (
        "3D 4D",
        [0, 0, 0],
        [0],
    )

    flat = alone("QS 2S 3S 4S", queen_gives="hand")
    with pytest.raises(Refusal, match="not yours to use"):
        flat.do(0, "queen", cards="QS 2S", player=1)
    flat.do(0, "queen", cards="2S 4S", player=1)
    assert (flat.hand(0), flat.hand(1)) == ("3S", "2S 4S")


@pytest.mark.parametrize(("kept", "value", "dropped"), [("7C", 7, "2D"), ("2D", 2, "7C")])
def test_P14_a_king_offers_another_target(kept, value, dropped):
    flat = alone("KS 7S")
    flat.do(0, "king", "QD 2D", target="7C")
    assert "match" not in flat.offers(0)
    flat.do(0, "keep", card=kept)
    assert (flat.targets(), flat.deck.discards) == ([value], ["KS", "QD", dropped])


def test_P15_a_joker_is_any_number_card():
    flat = alone("JOKER 10S", targets="3C 4C")
    with pytest.raises(Refusal, match="no 13"):
        flat.do(0, "type_sum", sum="13-10")
    flat.do(0, "type_sum", sum="10-7")
    assert (flat.targets(), flat.hand(0)) == ([4], "")
    for hand in ("JOKER 4H 6H", "JOKER 9H 10H", "JOKER 7H 7S"):
        assert "lucky_set" in alone(hand).offers(0)
    assert "lucky_set" not in alone("JOKER 4H 6S").offers(0)
    assert sets.unlucky(alone("JOKER 6H 6S").game, 0, ["JOKER", "6H", "6S"])[1] == "three 6s"


def test_P16_a_trade_is_free_at_any_time_and_draws_before_it_discards():
    flat = alone("", "KS JOKER 2S")
    assert flat.offers(1)["trade"].form.fields["card"].choices == ["KS", "JOKER"]
    flat.leave_in_deck("3D")
    flat.deck.discards.append(flat.deck.pile.pop())
    flat.do(1, "trade", "3D", card="KS")
    assert (flat.hand(1), flat.deck.discards, flat.bros[1].responsibility) == (
        "2S 3D JOKER",
        ["KS"],
        0,
    )


def test_P16_but_not_under_the_wrath_or_with_a_bid_down():
    flat = wrath("KS", "KH")
    assert ["trade" in flat.offers(seat) for seat in (0, 1)] == [False, True]
    flat = wrath("KS", "KH", responsibility=(1, 1, 0), draws="")
    flat.do(0, "bid", card="KS")
    assert ["trade" in flat.offers(seat) for seat in (0, 1)] == [False, True]


def test_P17_a_lucky_set_is_a_jackpot_for_the_whole_team():
    flat = team("2H 4H 5H", "3H")
    flat.do(0, "lucky_set")
    assert (flat.work, flat.scores("money")) == (None, [7, 7, 0])


def test_P17_the_set_is_spent_and_only_the_cards_that_are_left_shed_responsibility():
    flat = alone("7S 7H 7D 2S", targets="9C")
    flat.set("responsibility", 5, 0, 0)
    flat.do(0, "lucky_set")
    assert (flat.hand(0), flat.bros[0].money, flat.bros[0].responsibility) == ("2S", 4, 4)
    assert sorted(flat.deck.discards) == ["7D", "7H", "7S", "9C"]


def test_P18_an_unlucky_set_is_settled_at_once_and_the_work_goes_on():
    flat = alone("3S 10S 4H 9H 7D")
    flat.set("money", 2, 0, 0)
    flat.do(0, "unlucky_set", "2C", cards="3S 10S", victim=2)
    assert (flat.state.panic, flat.game.awaited, "match" in flat.offers(0)) == (1, [2], False)
    assert flat.hand(0) == "4H 7D 9H"
    fail(flat, 2, "KS")
    assert (flat.scores("satisfaction"), flat.scores("money")) == ([2, 1, 1], [0, 0, 0])
    with pytest.raises(Refusal, match="only one unlucky set"):
        flat.do(0, "unlucky_set", victim=1)
    flat.do(0, "match", cards="7D", target="7C")
    assert (flat.bros[0].money, flat.state.uncalled) == (1, [1, 2])


def test_P18_it_ends_the_game_only_once_all_have_worked_or_by_house_rule():
    with pytest.raises(Refusal, match="before everyone has attempted"):
        alone("3S 10S", panic_limit=1).do(0, "unlucky_set", victim=1)
    for flat in (
        alone("3S 10S", panic_limit=1, early_end="on"),
        team("3S 10S", "", "", panic_limit=1),
    ):
        flat.do(0, "unlucky_set", "2D", victim=1)
        assert (flat.work, flat.state.wrath.victims) == (None, [2, 1, 0])


def test_P19_after_a_round_panic_rises_and_the_most_responsible_faces_the_wrath():
    assert "call_wrath" not in flat_of().offers(LANDLORD)
    flat = wrath(responsibility=(1, 2, 0))
    assert (flat.state.panic, flat.game.awaited) == (1, [1])


def test_P20_bids_are_secret_and_repeat_until_one_is_left():
    flat = wrath("AS 9S", "KH 2H", "JOKER", responsibility=(1, 1, 1), draws="")
    flat.do(0, "bid", card="9S")
    flat.do(1, "bid", card="KH")
    assert (flat.seen_by(LANDLORD, 0)["bid"], flat.seen_by(1, 0)["hand"]) == (None, {"hidden": 2})
    flat.do(2, "bid", card="JOKER")
    assert (flat.deck.discards, flat.hand(1), flat.game.awaited) == (["JOKER"], "2H KH", [0, 1])
    flat.do(1, "bid", card="nothing")
    flat.do(0, "bid", "7C", card="AS")
    assert (flat.hand(0), flat.state.wrath.victims) == ("9S", [1])


@pytest.mark.parametrize("bids", [("9S", "9H"), ("nothing", "nothing")])
def test_P20_with_no_highest_bid_all_face_it_in_seat_order(bids):
    flat = wrath("9S", "9H", responsibility=(1, 1, 0), draws="")
    flat.do(0, "bid", card=bids[0])
    flat.do(1, "bid", "7C", card=bids[1])
    assert (flat.hand(0), flat.hand(1)) == ("9S", "9H")
    fail(flat, 0, "KS", "8C")
    fail(flat, 1, "QS")
    assert len(flat.said("award")) == 1


def test_P20_only_the_host_can_forfeit_a_bid_and_only_for_another():
    flat = wrath("9S", "9H", responsibility=(1, 1, 0), draws="")
    with pytest.raises(Refusal, match="only ever done for someone"):
        flat.do(1, "forfeit_bid")
    assert not flat.do(0, "forfeit_bid_for").undoable
    assert flat.game.awaited == [0]


def test_P21_the_table_spots_a_match_among_the_revealed_cards():
    flat = wrath("7S")
    assert "match" not in flat.offers(0)
    assert "reveal" not in flat.offers(1)
    flat.deck.discards.append(flat.deck.pile.pop())
    for card in ("3D", "3H", "4D"):
        flat.do(0, "reveal", card)
    assert flat.bros[0].responsibility == 1
    assert sorted(flat.deck.discards[1:]) == ["3D", "3H", "4D", "7C"]


@pytest.mark.parametrize("last", ["QD", "JOKER"])
def test_P21_a_face_card_or_joker_costs_money_for_every_card(last):
    flat = wrath()
    flat.set("money", 5, 0, 0)
    flat.do(0, "reveal", "3D")
    flat.do(0, "reveal", last)
    assert (flat.bros[0].money, flat.bros[0].responsibility) == (3, 4)


def test_P21_with_nothing_left_to_reveal_it_has_no_effect():
    flat = wrath()
    flat.leave_in_deck("3D")
    flat.do(0, "reveal", "3D")
    assert (flat.state.wrath.target, flat.bros[0].responsibility) == (None, 4)


def test_P22_the_victim_may_shirk_after_any_reveal():
    flat = wrath()
    assert "flee" not in flat.offers(0)
    flat.do(0, "reveal", "3D")
    flat.do(0, "reveal", "3H")
    flat.do(0, "flee")
    assert (flat.bros[0].responsibility, flat.state.wrath.target) == (6, None)


@pytest.mark.parametrize(("rule", "earned"), [("separate", [1, 2, 1]), ("both", [0, 1, 0])])
def test_P23_satisfaction_is_awarded_and_the_rest_is_wiped(rule, earned):
    flat = wrath(satisfaction=rule)
    flat.set("money", 3, 2, 1)
    fail(flat, 0, "KS")
    assert flat.scores("satisfaction") == earned
    assert flat.scores("money") == flat.scores("responsibility") == [0, 0, 0]
    assert flat.state.uncalled == [0, 1, 2]


def test_P24_at_the_limit_everyone_faces_it_counter_clockwise():
    flat = wrath(panic_limit=1)
    for seat, face, target in ((2, "JS", "2C"), (1, "QS", "3C"), (0, "KS", "")):
        assert flat.game.awaited == [seat]
        fail(flat, seat, face, target)
    assert (flat.game.status, len(flat.said("award"))) == ("over", 1)


def test_P2_by_default_the_game_ends_with_the_third_wrath():
    flat, victims = flat_of(), []
    for face, target in (("JS", "2C"), ("QS", "3C"), ("KS", "4C")):
        flat.set("attempted", True, True, True)
        flat.set("responsibility", 1, 0, 0)
        flat.do(LANDLORD, "call_wrath", target)
        victims.append(flat.state.wrath.victims)
        if victims[-1] == [0]:
            fail(flat, 0, face)
    assert victims == [[0], [0], [2, 1, 0]]


def moves_by_seat(flat):
    """Less what can be done at almost any time."""
    return [
        {name for name, offer in flat.offers(seat).items() if offer.kind == "game"}
        - {"promise"}
        - {name for name in flat.offers(seat) if name.endswith("_for")}
        for seat in range(LANDLORD + 1)
    ]


def test_P4_P8_P19_each_step_of_a_round_is_one_persons_to_take():
    flat, none = flat_of(), set()
    assert moves_by_seat(flat) == [none, none, none, {"call_work"}]
    flat.do(LANDLORD, "call_work")
    flat.do(1, "offer_help")
    assert moves_by_seat(flat) == [
        {"accept_help", "refuse_help"},
        none,
        {"offer_help", "decline"},
        {"excuse"},
    ]
    flat.do(0, "accept_help")
    assert moves_by_seat(flat)[0] == none
    flat.do(2, "decline")
    assert moves_by_seat(flat) == [none, none, none, {"turn_targets"}]
    flat.do(LANDLORD, "turn_targets", "7C", count=1)
    assert moves_by_seat(flat) == [{"pass_turn", "shirk"}, none, none, none]
    assert ["promise" in flat.offers(seat) for seat in range(3)] == [False, False, True]
    flat.do(0, "shirk")
    call(flat, "8C")
    assert moves_by_seat(flat) == [none, none, {"draw", "shirk"}, none]
    flat.do(2, "shirk")
    assert moves_by_seat(flat) == [none, none, none, {"call_wrath"}]
    flat.set("responsibility", 0, 1, 0)
    flat.do(LANDLORD, "call_wrath", "9C")
    assert moves_by_seat(flat) == [none, {"reveal"}, none, none]
    assert (flat.state.works, "promise" in flat.offers(0)) == (2, False)


def test_P8_a_standing_not_me_answers_the_question_at_hand():
    flat = flat_of()
    flat.do(LANDLORD, "call_work")
    flat.do(1, "work_alone")
    assert flat.game.awaited == [2]


def test_P9_only_members_of_a_team_show_cards():
    assert "show" not in alone("2S").offers(0)
    flat = team("2S", "2H 3H")
    flat.hold(2, "4H")
    assert ["show" in flat.offers(seat) for seat in (1, 2)] == [True, False]


def test_P10_a_match_breaks_a_run_of_passes():
    flat = team("7S", "2H", "4H")
    flat.do(0, "pass_turn")
    flat.do(1, "match", cards="7S", target="7C")
    flat.do(2, "pass_turn")
    flat.do(0, "match", cards="2H 4H", target="8C")
    flat.do(1, "pass_turn")
    flat.do(2, "pass_turn")
    flat.do(0, "pass_turn", "AD 2D 3D")
    assert flat.scores("responsibility") == [1, 1, 1]


@pytest.mark.parametrize(("others", "drawn", "cost"), [(2, "3D 4D", [1, 1, 0]), (1, "", [0, 0, 0])])
def test_P12_a_jack_that_leaves_only_those_who_passed_leaves_them_to_draw(others, drawn, cost):
    flat = team(*["2S", "2H"][:others], "2D JS")
    for seat in range(others):
        flat.do(seat, "pass_turn")
    flat.do(others, "jack", drawn)
    assert (flat.scores("responsibility"), flat.game.awaited) == (cost, [0])


@pytest.mark.parametrize(
    ("hand", "gives", "moves"),
    [
        ("2S 3S 9S", "deck", set()),
        ("JS", "deck", {"jack"}),
        ("KS", "deck", {"king"}),
        ("QS", "deck", {"queen"}),
        ("QS 2S", "hand", set()),
        ("QS 2S 3S", "hand", {"queen"}),
    ],
)
def test_P12_P13_P14_each_face_card_has_its_own_use(hand, gives, moves):
    assert alone(hand, queen_gives=gives).offers(0).keys() & {"jack", "queen", "king"} == moves


def test_P13_a_queen_gives_no_more_than_two():
    with pytest.raises(Refusal, match="2 cards"):
        alone("QS 2S 3S 4S", queen_gives="hand").do(0, "queen", cards="2S 3S 4S", player=1)


def test_P14_only_the_kings_player_chooses_and_a_shirk_discards_both_targets():
    flat = team("2S", "2H KH", targets="7C")
    flat.do(0, "pass_turn")
    flat.do(1, "king", "4D", target="7C")
    assert ["keep" in flat.offers(seat) for seat in (0, 1)] == [False, True]
    flat.do(0, "shirk")
    assert sorted(flat.deck.discards) == ["2H", "2S", "4D", "7C", "KH"]


@pytest.mark.parametrize("value", [1, 10])
def test_P15_a_joker_reaches_from_1_to_10(value):
    flat = alone("JOKER", targets="AC 10C")
    with pytest.raises(Refusal, match="no 11"):
        flat.do(0, "type_sum", sum="11")
    flat.do(0, "type_sum", sum=str(value))
    assert flat.targets() == [11 - value]
    assert sets.lucky(alone("JOKER 8H 9H 10H").game, 0) == ["JOKER", "8H", "9H", "10H"]


def test_P18_short_of_the_limit_it_ends_nothing():
    assert "unlucky_set" in alone("3S 10S", panic_limit=2).offers(0)


def test_P20_an_empty_hand_is_not_asked_and_no_bid_is_carried_over():
    flat = wrath("9S", "KH", "", responsibility=(1, 1, 1), draws="")
    assert flat.game.awaited == [0, 1]
    first = flat.offers(0)["bid"].prompt
    flat.do(0, "bid", card="9S")
    flat.do(1, "bid", card="KH")
    assert (flat.scores("bid"), flat.offers(0)["bid"].prompt == first) == ([None] * 3, False)


def test_C4_whoever_leaves_with_a_jack_is_refilled_when_the_work_is_over():
    flat = team("2S JS 3S 4S", "2H 3H 4H", refill="on")
    flat.do(0, "jack")
    assert flat.hand(0) == "3S 4S"
    flat.do(1, "shirk", "9D 10D")
    assert (flat.hand(0), flat.hand(1), flat.hand(2)) == ("3S 4S 9D", "3H 4H 10D", "")


def test_C5_with_a_dry_deck_nothing_draws():
    flat = alone("QS KS")
    flat.leave_in_deck("")
    assert moves_by_seat(flat)[0] == {"shirk"}


def test_C5_with_no_number_card_a_work_or_a_wrath_comes_to_nothing():
    flat = flat_of()
    flat.leave_in_deck("KS")
    flat.set("works_alone", True, True, True)
    flat.do(LANDLORD, "call_work")
    flat.do(LANDLORD, "turn_targets", count=1)
    assert (flat.work, flat.state.uncalled) == (None, [1, 2])
    flat.set("attempted", True, True, True)
    flat.set("responsibility", 1, 0, 0)
    flat.do(LANDLORD, "call_wrath")
    assert (flat.state.wrath.victims, flat.bros[0].responsibility) == ([], 1)


def test_C2_the_built_in_landlord_takes_a_round_up_where_a_person_left_it():
    flat = alone()
    flat.do(0, "shirk")
    flat.do(LANDLORD, "step_out")
    assert flat.work.members == [1]

    flat = flat_of(panic_limit=2)
    flat.state.panic = 1
    flat.set("attempted", True, True, True)
    flat.do(LANDLORD, "step_out", "7C")
    assert (flat.state.works, flat.state.wrath.victims) == (0, [2, 1, 0])


def test_P8_with_a_window_for_joining_a_solo_work_takes_no_tap():
    flat = flat_of(join_seconds=5)
    flat.do(LANDLORD, "call_work")
    flat.do(1, "offer_help")
    countdown = flat.game.countdown()
    assert (countdown.seconds, countdown.seats) == (5, [2])
    referee.time_up(flat.game, countdown)
    assert (flat.awaited, flat.game.countdown()) == ([0], None)
    flat = flat_of()
    flat.do(LANDLORD, "call_work")
    assert flat.game.countdown() is None


def test_P10_the_table_can_pass_for_helpers_so_that_a_meeting_is_one_tap():
    flat = team("AS", "AH", "AD", targets="7C 8C 9C", passing="automatic")
    flat.do(0, "pass_turn", "2S 10H 7D")
    assert (flat.scores("responsibility"), flat.awaited) == ([1, 1, 1], [0])
    flat.do(0, "pass_turn")
    assert flat.awaited == [1], "10 − 1 makes the 9"


def test_P10_a_helper_who_holds_a_face_card_is_still_asked():
    flat = team("AS", "AH", "AD JS", passing="automatic")
    flat.do(0, "pass_turn")
    assert flat.awaited == [2]


def test_P21_the_scene_says_which_cards_would_save_the_victim():
    flat = wrath(draws="4D")
    assert flat.sees(0).scene.line == "Revealing a 4 gets you out. A face card loses 1 Money."
    flat.do(0, "reveal", "9S")
    assert (
        flat.sees(None).scene.line
        == "Revealing a 4 or 5 gets Player 0 out. A face card loses 2 Money."
    )
    assert (
        flat.events[-1].show.line == "Revealing a 4 gets Player 0 out. A face card loses 1 Money."
    )
