import pytest

from tableside import lab
from tableside.engine import Chance, Refusal, presets
from tableside.engine.chance import Scripted
from tableside.games.brofessionals.effort import Brofessionals, wrath
from tableside.games.brofessionals.effort.war import riders
from tableside.testing import Play
from tests.support.flat import Flat

LANDLORD = 3
SPENDING = {"buy_card", "move_target", "drain", "pass_the_buck"}


def flat_of(*hands, **options):
    return Flat(Brofessionals, *(*hands, "", "", "")[:3], **options)


def call(flat, targets="7C", worker=0, count=None):
    flat.do(LANDLORD, "call_work", targets, worker=worker, targets=count or len(targets.split()))
    return flat


def ride(flat):
    for seat in riders(flat.game):
        flat.do(seat, "let_ride")
    return flat


def working(*hands, targets="7C", **options):
    return ride(call(flat_of(*hands, **options), targets))


def shirked(flat, *workers):
    for worker in workers:
        target = next(card for card in flat.deck.pile if card[0].isdigit())
        ride(call(flat, target, worker)).do(worker, "shirk")
    return flat


def asked_to(flat):
    return flat.game.waits()[0].to


def ended(flat):
    flat.set("has_worked", True, True, True)
    flat.state.after_wrath = True
    flat.do(LANDLORD, "end_game")
    return flat


def test_B1_starting_scores_and_who_sees_a_goal():
    flat = flat_of()
    assert [flat.scores(name)[0] for name in ("effort", "drudgery", "blame")] == [3, 0, 0]
    assert flat.seen_by(None, 0)["effort"] == 3
    assert [bool(flat.seen_by(viewer, 0)["goal"]) for viewer in (0, 1, LANDLORD, None)] == [
        True,
        False,
        True,
        False,
    ]


def test_B1_sitting_in_the_landlords_chair_in_the_lobby_shows_no_goal():
    play = Play(Brofessionals, 3)
    play.do(0, "describe", goal="Steal the gnome")
    play.do(1, "become_landlord")
    assert ["gnome" in repr(play.game.seen_by(v).scene(v)) for v in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("to", "seen"),
    [
        ("nobody", [LANDLORD]),
        ("owner", [0, LANDLORD]),
        ("others", [1, LANDLORD]),
        ("everyone", [0, 1, LANDLORD, None]),
    ],
)
def test_B2_the_landlord_shows_or_hides_each_players_scores(to, seen):
    flat = flat_of(open_scores=to == "nobody")
    assert (flat.seen_by(0, 0)["blame"] is not None) == (to == "nobody")
    flat.do(LANDLORD, "show_scores", player=0, to=to)
    for score in ("drudgery", "blame"):
        assert [v for v in (0, 1, LANDLORD, None) if flat.seen_by(v, 0)[score] is not None] == seen


def test_B3_one_worker_one_work_and_at_most_five_targets():
    flat = flat_of("7S", "7H")
    with pytest.raises(Refusal, match="cannot be “6”"):
        flat.do(LANDLORD, "call_work", worker=0, targets=6)
    ride(call(flat, "7C 2C 3C 4C 5C"))
    assert flat.targets() == [7, 2, 3, 4, 5]
    assert "call_work" not in flat.offers(LANDLORD)
    assert ["match" in flat.offers(seat) for seat in (0, 1)] == [True, False]


def test_B4_a_face_card_sets_off_an_event_and_the_joker_brings_the_wrath():
    flat = call(flat_of(), "QS JOKER 7C", count=1)
    assert [text.split("!")[0] for text in flat.said("event")] == ["Queen", "Joker"]
    assert (flat.targets(), flat.deck.discards) == ([7], ["QS", "JOKER"])
    assert (flat.scores("effort"), flat.scores("drudgery")) == ([0, 3, 3], [3, 0, 0])


@pytest.mark.parametrize(("turned", "drudgery"), [("JS 7C", 0), ("JOKER 7C", 3)])
def test_B4_only_the_joker_brings_the_wrath_and_on_the_worker_of_the_moment(turned, drudgery):
    flat = call(flat_of(), turned, worker=1, count=1)
    assert (flat.scores("drudgery"), flat.work.worker) == ([0, drudgery, 0], 1)


def test_B5_matching_every_target_gains_drudgery_and_money():
    flat = working("7S 2S", targets="7C 2C")
    flat.do(0, "match", cards="7S", target="7C")
    assert flat.scores("drudgery") == [0, 0, 0]
    flat.do(0, "match", cards="2S", target="2C")
    assert (flat.work, flat.scores("drudgery"), flat.scores("money")) == (
        None,
        [1, 0, 0],
        [1, 0, 0],
    )


@pytest.mark.parametrize(("struck", "effort"), [(False, 4), (True, 3)])
def test_B6_a_vice_gains_effort_once_unless_it_is_struck(struck, effort):
    flat = working("7S")
    flat.do(0, "bring_vice", vice=flat.bros[0].vices[1])
    if struck:
        flat.do(LANDLORD, "strike_vice")
    assert "bring_vice" not in flat.offers(0)
    flat.do(0, "match", cards="7S", target="7C")
    assert flat.bros[0].effort == effort


def test_B6_a_vice_does_not_follow_the_buck():
    flat = working("", "7S")
    flat.do(0, "bring_vice", vice=flat.bros[0].vices[0])
    flat.do(0, "pass_the_buck", to=1)
    ride(flat).do(1, "match", cards="7S", target="7C")
    assert flat.scores("effort") == [0, 3, 3]


def test_B7_shirking_gains_blame_and_may_need_the_worker_to_be_stuck():
    flat = working("7S")
    flat.do(0, "shirk")
    assert (flat.work, flat.scores("blame")) == (None, [1, 0, 0])
    assert "shirk" not in working("7S", shirk="when-stuck").offers(0)
    assert "shirk" in working("8S", shirk="when-stuck").offers(0)


def test_B8_a_face_card_draws_or_swaps_in_ones_own_work():
    flat = working("JS QS 2S", "KS 9H")
    assert "face_draw" not in flat.offers(1)
    flat.do(0, "face_draw", "5D", card="JS")
    flat.do(0, "face_swap", card="QS", other=1)
    assert (flat.hand(0), flat.hand(1), flat.deck.discards) == ("9H KS", "2S 5D", ["JS", "QS"])


@pytest.mark.parametrize(("back", "hands"), [("2S", ["9H", "2S"]), ("9H", ["2S", "9H"])])
def test_B8_a_theft_goes_both_ways_and_only_the_two_see_it(back, hands):
    flat = working("JS 2S", "9H")
    assert flat.offers(0)["face_steal"].form.fields["victim"].choices == [1]
    flat.do(0, "face_steal", f"9H {back}", card="JS", victim=1)
    assert [flat.hand(0), flat.hand(1)] == hands
    assert {event.audience for event in flat.events if "9♥" in event.text} == {(0, 1)}


def test_B8_a_face_card_replaces_the_chosen_target_and_B4_applies():
    flat = working("KS", targets="7C 2C")
    flat.do(0, "face_event", "JD 9D", card="KS", target="7C")
    assert (flat.targets(), len(flat.said("event"))) == ([2, 9], 2)
    assert (flat.hand(0), flat.deck.discards) == ("", ["KS", "7C", "JD"])
    assert riders(flat.game) == [1, 2]


def test_B9_the_joker_cannot_be_played_but_can_be_swapped():
    flat = working("JOKER")
    assert not {"match", "type_sum", "face_draw"} & flat.offers(0).keys()
    flat.hold(0, "JS 7S 7H")
    assert "lucky_set" not in flat.offers(0)
    with pytest.raises(Refusal):
        flat.do(0, "face_draw", card="JOKER")
    flat.do(0, "face_swap", card="JS", other=1)
    assert "JOKER" in flat.hand(1)


def test_B10_the_landlord_gives_1_to_3_effort_at_any_time():
    flat = flat_of()
    flat.do(LANDLORD, "give_effort", player=1, amount=3)
    call(flat).do(LANDLORD, "give_effort", player=2, amount=1)
    assert flat.scores("effort") == [3, 6, 4]
    with pytest.raises(Refusal):
        flat.do(LANDLORD, "give_effort", player=1, amount=4)


def test_B11_what_effort_buys():
    flat = call(flat_of(), "AC")
    flat.do(1, "buy_card", "5D", player=0)
    with pytest.raises(Refusal, match="stays between 1"):
        flat.do(1, "move_target", target="AC", by=-1)
    flat.do(1, "move_target", target="AC", by=1)
    flat.do(2, "drain", victim=1)
    assert (flat.hand(0), flat.targets(), flat.scores("effort")) == ("5D", [2], [3, 0, 1])
    assert flat.offers(0)["drain"].form.fields["victim"].choices == [2]
    assert not {"drain", "pass_the_buck"} & flat.offers(2).keys()


def test_B11_a_drain_takes_exactly_1_and_nothing_is_bought_with_no_effort():
    flat = call(flat_of())
    flat.set("effort", 3, 2, 3)
    flat.do(1, "drain", victim=2)
    assert flat.scores("effort") == [3, 0, 2]
    assert not SPENDING & flat.offers(1).keys()


def test_B11_a_target_can_be_brought_down_to_1():
    flat = call(flat_of(), "2C")
    flat.do(0, "move_target", target="2C", by=-1)
    assert flat.targets() == [1]


def test_B13_whoever_has_let_it_ride_spends_nothing_and_is_not_asked_twice():
    flat = call(flat_of())
    assert flat.offers(1).keys() >= SPENDING
    flat.do(1, "let_ride")
    assert not SPENDING & flat.offers(1).keys()
    flat.do(LANDLORD, "hurry")
    assert riders(flat.game) == []

    flat = call(flat_of())
    flat.do(1, "let_all_ride")
    assert riders(flat.game) == [2]


def test_B11_spending_ends_with_the_first_match():
    flat = working("7S", targets="7C 2C")
    flat.do(0, "match", cards="7S", target="7C")
    with pytest.raises(Refusal, match="before its first match"):
        flat.do(0, "move_target", target="2C", by=1)


def test_B12_a_bystander_may_pass_the_buck_to_anyone_but_the_worker():
    flat = call(flat_of())
    flat.do(0, "move_target", target="7C", by=1)
    assert flat.offers(1)["pass_the_buck"].form.fields["to"].choices == [1, 2]
    flat.do(1, "pass_the_buck", to=2)
    flat.do(2, "pass_the_buck", to=0)
    assert (flat.work.worker, flat.targets(), flat.scores("effort")) == (0, [8], [2, 0, 0])


def test_B12_a_new_worker_reopens_spending_and_matches_stay():
    flat = working("7S 3S 10S", "2H", targets="7C 2C")
    flat.do(0, "match", cards="7S", target="7C")
    flat.do(0, "unlucky_set", victim=1)
    assert "move_target" in flat.offers(2)
    ride(flat).do(1, "match", cards="2H", target="2C")
    assert flat.scores("money") == [0, 1, 0]


def test_B13_the_worker_waits_until_all_with_effort_have_let_it_ride():
    flat = call(flat_of("7S 7H 7D 6S"))
    for move in ("shirk", "lucky_set"):
        with pytest.raises(Refusal, match="may meddle first"):
            flat.do(0, move)
    assert not {"match", "type_sum", "unlucky_set"} & flat.offers(0).keys()
    flat.do(1, "let_ride")
    assert "buy_card" not in flat.offers(1)
    flat.do(2, "drain", victim=0)
    assert riders(flat.game) == [1, 2]
    flat.do(2, "buy_card", "2D", player=2)
    flat.do(1, "let_ride")
    assert "match" in flat.offers(0)


def test_B13_a_late_let_it_ride_does_not_cover_a_change():
    flat = call(flat_of())
    before = flat.offers(1)
    flat.do(2, "move_target", target="7C", by=1)
    assert flat.offers(1)["let_ride"].prompt != before["let_ride"].prompt
    assert flat.offers(1)["move_target"].prompt == before["move_target"].prompt


def test_B13_letting_everything_ride_never_stops_spending_on_ones_own_work():
    flat = flat_of()
    flat.do(1, "let_all_ride")
    call(flat)
    assert (riders(flat.game), "buy_card" in flat.offers(1)) == ([2], False)
    flat.do(0, "pass_the_buck", to=1)
    assert "buy_card" in flat.offers(1)


def test_B13_the_countdown_or_the_landlord_lets_it_ride():
    flat = call(flat_of())
    assert flat.game.countdown().seconds == 10
    flat.game.time_up()
    assert (riders(flat.game), flat.game.countdown()) == ([], None)

    flat = call(flat_of(ride_seconds=0))
    assert flat.game.countdown() is None
    flat.do(LANDLORD, "hurry")
    assert riders(flat.game) == []


def test_B14_a_lucky_set_succeeds_with_effort_and_no_drudgery():
    flat = working("4H 5H 6H", targets="7C 2C")
    flat.do(0, "bring_vice", vice=flat.bros[0].vices[0])
    flat.do(0, "lucky_set")
    bro = flat.bros[0]
    assert (flat.work, bro.effort, bro.drudgery, bro.money, bro.hand) == (None, 7, 0, 1, [])


def test_B15_an_unlucky_set_passes_the_buck_and_the_wrath():
    flat = working("6S 6H 6D")
    flat.do(0, "unlucky_set", cards="6S 6H 6D", victim=2)
    assert flat.hand(0) == ""
    assert (flat.work.worker, flat.scores("effort"), flat.scores("drudgery")) == (
        2,
        [3, 3, 0],
        [0, 0, 3],
    )


@pytest.mark.parametrize(
    ("blame", "drudgery"), [((1, 2, 0), [0, 3, 0]), ((2, 2, 0), [3, 3, 0]), ((0, 0, 0), [3, 3, 3])]
)
def test_B16_the_wrath_falls_on_the_most_blame_between_works(blame, drudgery):
    flat = flat_of()
    flat.set("blame", *blame)
    flat.do(LANDLORD, "call_wrath")
    assert flat.scores("drudgery") == drudgery
    assert "call_wrath" not in call(flat).offers(LANDLORD)


@pytest.mark.parametrize(("reading", "gained"), [("three", 3), ("effort-lost", 2), ("blame", 5)])
@pytest.mark.parametrize(("resets", "blame"), [("off", 5), ("on", 0)])
def test_B17_what_the_wrath_costs(reading, gained, resets, blame):
    flat = flat_of(wrath_drudgery=reading, blame_resets=resets)
    flat.set("blame", 5, 1, 0)
    flat.set("effort", 2, 3, 3)
    flat.do(LANDLORD, "call_wrath")
    assert (flat.bros[0].effort, flat.bros[0].drudgery, flat.scores("blame")) == (
        0,
        gained,
        [blame, 1, 0],
    )
    assert "5" not in flat.events[-1].text


@pytest.mark.parametrize("reading", ["three", "effort-lost"])
def test_B17_the_wrath_takes_no_more_than_3_effort_and_by_default_blame_stays(reading):
    flat = flat_of(wrath_drudgery=reading)
    flat.set("blame", 1, 0, 0)
    flat.set("effort", 5, 3, 3)
    flat.do(LANDLORD, "call_wrath")
    assert (flat.bros[0].effort, flat.bros[0].drudgery, flat.bros[0].blame) == (2, 3, 1)


def test_B17_only_a_called_wrath_resets_blame():
    flat = flat_of(blame_resets="on")
    flat.set("blame", 2, 0, 0)
    assert call(flat, "JOKER 7C", count=1).bros[0].blame == 2


def test_B18_the_game_ends_after_a_wrath_once_all_have_been_the_worker():
    flat = call(flat_of())
    flat.do(0, "pass_the_buck", to=1)
    ride(flat).do(1, "shirk")
    assert "once you have called a Work on Player 2" in flat.offers(LANDLORD)["call_wrath"].hint
    flat.do(LANDLORD, "call_wrath")
    assert asked_to(flat) == "to call a Work on Player 2, since all must work before the end"
    with pytest.raises(Refusal, match="Everyone must attempt a Work"):
        flat.do(LANDLORD, "end_game")
    call(flat, "8C", worker=2)
    assert "end_game" not in flat.offers(LANDLORD)
    ride(flat).do(2, "shirk")
    assert asked_to(flat) == "to call a Work or end the game"
    flat.do(LANDLORD, "end_game")
    assert (flat.game.status, flat.state.wraths) == ("over", 1)


def test_B18_there_is_no_end_before_the_first_wrath():
    assert "end_game" not in shirked(flat_of(), 0, 1, 2).offers(LANDLORD)


def test_B13_after_the_first_match_nobody_is_waited_for():
    flat = flat_of("7S")
    flat.set("effort", 3, 0, 0)
    call(flat, "7C 2C").do(0, "match", cards="7S", target="7C")
    flat.do(LANDLORD, "give_effort", player=1, amount=1)
    assert flat.game.awaited == [0]


def test_B18_to_play_on_is_to_play_to_the_next_wrath():
    flat = shirked(flat_of(), 0, 1, 2)
    flat.do(LANDLORD, "call_wrath")
    assert "call_wrath" not in flat.offers(LANDLORD)
    assert asked_to(shirked(flat, 0)) == "to call a Work"
    with pytest.raises(Refusal, match="Call the Wrath first"):
        flat.do(LANDLORD, "end_game")
    flat.do(LANDLORD, "call_wrath")
    assert "end_game" in flat.offers(LANDLORD)


def test_C2_the_landlords_levers_are_nobody_elses():
    def levers(flat, seat):
        own = {"call_work", "strike_vice", "give_effort", "show_scores", "judge_goal", "hurry"}
        return flat.offers(seat).keys() & {*own, "call_wrath", "end_game", "step_out", "laugh"}

    always = {"give_effort", "show_scores", "judge_goal", "step_out"}
    quiet, busy, late = flat_of(), call(flat_of()), shirked(flat_of(), 0, 1, 2)
    assert levers(busy, LANDLORD) == {*always, "hurry"}
    busy.do(0, "bring_vice", vice=busy.bros[0].vices[0])
    late.do(LANDLORD, "call_wrath")
    assert [levers(flat, LANDLORD) - always for flat in (quiet, busy, late)] == [
        {"call_work", "call_wrath"},
        {"strike_vice", "hurry"},
        {"call_work", "end_game"},
    ]
    assert [levers(flat, 1) for flat in (quiet, busy, late)] == [set()] * 3


def test_B19_a_goal_is_marked_in_private_or_exposed_to_all():
    flat = flat_of()
    flat.do(LANDLORD, "judge_goal", player=0, ruling="achieved")
    assert [flat.seen_by(viewer, 0)["achieved"] for viewer in (0, 1)] == [True, None]
    assert flat.events[-1].audience == (LANDLORD, 0)
    flat.do(LANDLORD, "judge_goal", player=1, ruling="exposed")
    assert flat.seen_by(None, 1)["goal"] == flat.bros[1].goal


@pytest.mark.parametrize(
    ("hand", "achieved", "final"),
    [("", True, 2), ("JOKER", False, 10), ("JOKER", True, 5), ("JOKER JOKER", False, 10)],
)
def test_B20_worked_cases(hand, achieved, final):
    bro = flat_of(hand, jokers=2).bros[0]
    bro.drudgery, bro.achieved = 5, achieved
    assert bro.final_drudgery() == final


@pytest.mark.parametrize(
    ("drudgery", "fates"),
    [
        ((1, 2, 3), ([0], [2])),
        ((1, 1, 3), ([0, 1], [2])),
        ((1, 3, 3), ([0], [1, 2])),
        ((2, 2, 2), ([0, 1, 2], [])),
    ],
)
def test_B21_the_least_wins_the_most_finds_work_and_all_is_shown(drudgery, fates):
    flat = flat_of("2S")
    flat.set("drudgery", *drudgery)
    assert wrath.fates(ended(flat).game) == fates
    seen = flat.seen_by(None, 0)
    assert (seen["hand"], seen["drudgery"], seen["goal"]) == (
        ["2S"],
        drudgery[0],
        flat.bros[0].goal,
    )
    assert ["find work" in cue.text for cue in flat.events[-1].cues] == [
        seat in fates[1] for seat in range(3)
    ]


class BuiltIn(Play):
    def __init__(self, players=3, pitches=(), **options):
        super().__init__(Brofessionals, players, **options)
        self.chance = self.game.chance = Chance(1)
        self.game.start()
        for seat in range(players):
            self.do(seat, "tell", text=pitches[seat]) if pitches[seat:] else self.do(seat, "skip")

    def do(self, seat, move, **args):
        self.send(seat, move, self.chance, args)

    def shirk(self):
        """The worker, and how many targets they had."""
        work = ride(self).state.work
        self.do(work.worker, "shirk")
        return work.worker, len(work.targets)


def test_B22_the_built_in_landlord_calls_rounds_then_the_wrath_then_the_end():
    play = BuiltIn(rounds=2, wraths=2)
    assert [play.shirk()[0] for _ in range(6)] == [0, 1, 2, 0, 1, 2]
    assert (play.state.wraths, play.state.hearing) == (1, None)
    assert [play.shirk()[0] for _ in range(6)] == [0, 1, 2, 0, 1, 2]
    assert (play.state.wraths, play.state.hearing.undecided) == (2, [0, 1, 2])


def test_B22_by_default_it_plays_three_rounds_to_one_wrath_with_scores_hidden():
    play = BuiltIn()
    assert [play.shirk()[0] for _ in range(9)] == [0, 1, 2] * 3
    assert (play.state.works, play.state.hearing.undecided) == (9, [0, 1, 2])
    assert play.game.seen_by(0).state.bros[0].shown_to == "nobody"
    assert "laugh" not in play.offers(0)


def test_B22_one_work_in_four_has_two_targets():
    def works(die):
        flat = flat_of()
        flat.send(LANDLORD, "step_out", Scripted([die, 1, 1]), {})
        return flat.game.chance.draws[0][1], len(flat.targets())

    assert [works(die) for die in (1, 2, 3, 4)] == [(4, 2), (4, 1), (4, 1), (4, 1)]


def test_B22_each_player_gives_one_laugh_a_round():
    play = BuiltIn()
    effort = play.state.bros[1].effort
    play.do(0, "laugh", player=1)
    assert (play.state.bros[1].effort, "laugh" in play.offers(0)) == (effort + 1, False)
    for _ in range(3):
        play.shirk()
    assert play.offers(0)["laugh"].form.fields["player"].choices == [1, 2]


@pytest.mark.parametrize(
    ("votes", "achieved", "told"),
    [
        (("yes", "no"), True, "split, 1 to 1"),
        (("yes", "yes", "no"), True, "agrees, 2 to 1"),
        (("yes", "no", "no"), False, "loses the vote, 1 to 2"),
        (("no", None), False, "loses the vote, 0 to 1"),
        (("no", "no"), False, "loses the vote, 0 to 2"),
        ((None, None), True, "Nobody can be bothered"),
    ],
)
def test_B22_a_claimed_goal_needs_half_of_those_who_vote(votes, achieved, told):
    play = BuiltIn(len(votes) + 1, rounds=1)
    for _ in play.state.bros:
        play.shirk()
    for seat in play.state.bros:
        assert "vote" not in play.offers(1)
        play.do(seat, "make_no_claim" if seat else "claim")
    assert not {"vote", "abstain"} & play.offers(0).keys()
    assert play.offers(1)["vote"].hint == play.state.bros[0].goal
    for seat, vote in enumerate(votes, 1):
        play.do(seat, "vote", answer=vote) if vote else play.do(seat, "abstain")
    assert (play.game.status, play.state.bros[0].achieved) == ("over", achieved)
    assert told in " ".join(play.said("goal"))


@pytest.mark.parametrize("bot", Brofessionals.bots)
def test_B22_bots_abstain(bot):
    play = BuiltIn(2, rounds=1)
    for _ in range(2):
        play.shirk()
    play.do(0, "claim")
    play.do(1, "make_no_claim")
    assert {
        Brofessionals.bots[bot](play.game.seen_by(1), 1, Chance(n)).move for n in range(20)
    } == {"abstain"}


def taken_over(flat):
    """The workers that the built-in Landlord goes on to call, until it hears claims."""
    chance, workers = Chance(1), []
    flat.game.chance = chance
    assert flat.game.leave(LANDLORD)
    flat.game.settle()
    while flat.work:
        workers.append(flat.work.worker)
        flat.game.time_up()
        flat.send(workers[-1], "shirk", chance, {})
    return workers


@pytest.mark.parametrize(
    ("before", "options", "after", "wraths"),
    [
        ([(0, 1, 2), "wrath"], {}, [], 1),
        ([(0,), "wrath"], {}, [1, 2], 1),
        ([(0, 0, 0, 0, 1, 1)], {}, [2, 2, 1, 2], 1),
        ([(0, 1, 2)], {"rounds": 1}, [], 1),
        ([(0, 1, 2), "wrath", (1,)], {"rounds": 1}, [0, 2], 2),
        ([(0, 1, 2), "wrath"], {"rounds": 1, "wraths": 2}, [0, 1, 2], 2),
    ],
)
def test_B23_a_persons_works_and_wraths_count(before, options, after, wraths):
    flat = flat_of(**options)
    for workers in before:
        flat.do(LANDLORD, "call_wrath") if workers == "wrath" else shirked(flat, *workers)
    assert (taken_over(flat), flat.state.wraths) == (after, wraths)
    assert flat.state.hearing.undecided == [0, 1, 2]


def judged_at_the_end(*rulings):
    flat = shirked(flat_of(), 0, 1, 2)
    for player, ruling in enumerate(rulings):
        flat.do(LANDLORD, "judge_goal", player=player, ruling=ruling)
    flat.do(LANDLORD, "call_wrath")
    return flat


def test_B23_a_persons_rulings_stand():
    flat = judged_at_the_end("achieved", "not-achieved", "exposed")
    assert flat.seen_by(2, 1)["judged"] is None
    assert not flat.do(LANDLORD, "step_out").undoable
    assert ["claim" in flat.offers(seat) for seat in range(3)] == [False, False, True]
    flat.do(2, "make_no_claim")
    assert (flat.game.status, flat.scores("achieved")) == ("over", [True, False, False])

    flat = judged_at_the_end("achieved", "achieved", "not-achieved")
    flat.do(LANDLORD, "step_out")
    assert (flat.game.status, flat.game.winners()) == ("over", [0, 1])


def test_B23_a_goal_is_heard_only_once_and_not_at_all_if_an_older_save_has_it_achieved():
    flat = judged_at_the_end()
    flat.bros[2].achieved = True
    flat.do(LANDLORD, "step_out")
    for seat, move in ((0, "claim"), (1, "claim"), (1, "abstain")):
        flat.do(seat, move)
    flat.do(2, "vote", answer="no")
    flat.do(LANDLORD, "step_in")
    flat.do(LANDLORD, "step_out")
    assert flat.state.hearing.undecided == [1]
    assert flat.seen_by(None, 2)["judged"] is not None


def test_B23_a_landlord_who_steps_back_in_at_the_end_judges_and_ends_the_game():
    flat = judged_at_the_end()
    flat.do(LANDLORD, "step_out")
    flat.do(LANDLORD, "step_in")
    assert ("claim" in flat.offers(0), "end_game" in flat.offers(LANDLORD)) == (False, True)


def test_C4_a_refill_is_for_everyone_who_was_the_worker_and_comes_after_the_work():
    flat = call(flat_of("2S 3S", "4S 5S", "6S", refill="on"))
    flat.do(0, "pass_the_buck", to=1)
    flat.do(1, "pass_the_buck", to=0)
    assert (flat.hand(0), flat.hand(1)) == ("2S 3S", "4S 5S")
    ride(flat).do(0, "shirk", "9H 10H")
    assert [flat.hand(seat) for seat in range(3)] == ["2S 3S 9H", "4S 5S 10H", "6S"]


def test_C5_a_face_card_draws_nothing_from_a_dry_deck():
    flat = working("JS")
    flat.leave_in_deck("")
    assert "face_draw" not in flat.offers(0)


def test_house_rules_set_the_starting_effort_and_the_hand():
    bros = Play(Brofessionals, 3, starting_effort=5, hand_size=4).start().state.bros
    assert [(bro.effort, len(bro.hand)) for bro in bros.values()] == [(5, 4)] * 3


@pytest.mark.parametrize(
    ("move", "rule", "draws", "args"),
    [
        ("buy_card", "card_price", "2H", {"player": 1}),
        ("move_target", "target_price", "", {"target": "7C", "by": 1}),
        ("drain", "drain_price", "", {"victim": 2}),
        ("pass_the_buck", "buck_price", "", {"to": 2}),
    ],
)
def test_a_house_rule_sets_each_price(move, rule, draws, args):
    flat = call(flat_of(starting_effort=7, **{rule: 4}))
    assert flat.offers(1)[move].label.endswith("(costs 4)")
    flat.do(1, move, draws, **args)
    assert flat.bros[1].effort == 3
    with pytest.raises(Refusal, match="That takes 4 Effort"):
        flat.do(1, move, **args)


def test_a_view_has_the_narrators_notes_in_its_state_and_the_rules_do_not():
    flat = flat_of()
    flat.do(LANDLORD, "call_work", "7C", worker=0, trouble="Soup")
    state = flat.sees(1).state
    assert (state["work"]["scheme"], state["bros"]["0"]["idea"]) == ("Soup", "")
    assert state["bros"]["1"]["idea"]
    assert state["lines_used"]["schemes"]
    assert (flat.work.scheme, flat.bros[1].idea, flat.state.lines_used) == ("", "", {})


def test_the_narrator_carries_on_from_a_save_that_has_its_notes_in_the_state():
    flat = call(flat_of())
    flat.work.scheme = "Soup"
    flat.game.load(flat.game.saved())
    flat.do(1, "pass_the_buck", to=2)
    assert "landed with Soup" in flat.events[-1].cues[0].text


def test_B23_the_order_can_be_drawn_afresh_each_round():
    play = BuiltIn(4, rounds=6, order="shuffled")
    rounds = [tuple(play.shirk()[0] for _ in range(4)) for _ in range(6)]
    assert {tuple(sorted(it)) for it in rounds} == {(0, 1, 2, 3)}
    assert len(set(rounds)) > 3


@pytest.mark.parametrize(
    ("votes", "plays_on"),
    [
        (("play_on", "play_on", "call_it_a_night"), True),
        (("play_on", "leave_it_to_the_others", "leave_it_to_the_others"), True),
        (("play_on", "call_it_a_night", "leave_it_to_the_others"), False),
        (("leave_it_to_the_others",) * 3, False),
    ],
)
def test_B23_the_people_choose_between_ending_and_one_more(votes, plays_on):
    play = BuiltIn(rounds=1, play_on="ask")
    for wraths in (1, 2)[: 1 + plays_on]:
        for _ in range(3):
            play.shirk()
        assert (play.state.wraths, play.awaited, play.state.hearing) == (wraths, [0, 1, 2], None)
        for seat, vote in enumerate(votes):
            play.do(seat, vote)
        assert (bool(play.state.work), bool(play.state.hearing)) == (plays_on, not plays_on)


def choices_of(bot, play, seat):
    return [Brofessionals.bots[bot](play.game.seen_by(seat), seat, Chance(n)) for n in range(60)]


@pytest.mark.parametrize("bot", Brofessionals.bots)
def test_B23_bots_leave_playing_on_to_the_people(bot):
    play = BuiltIn(2, rounds=1, play_on="ask")
    play.shirk(), play.shirk()
    assert {it.move for it in choices_of(bot, play, 1)} == {"leave_it_to_the_others"}


@pytest.mark.parametrize("bot", Brofessionals.bots)
def test_B24_by_luck_a_bot_laughs_one_round_in_two_and_votes_by_a_coin(bot):
    play, laughed_at = BuiltIn(rounds=10, wraths=4, luck="on", starting_effort=9), []
    while not play.state.hearing:
        ride(play)
        laughs = [it for it in choices_of(bot, play, 0) if it.move == "laugh"]
        laughed_at.append({it.args["player"] for it in laughs})
        for _ in range(3):
            play.shirk()
    assert 12 <= laughed_at.count({1, 2}) == 40 - laughed_at.count(set()) <= 28
    for seat in range(3):
        play.do(seat, "make_no_claim" if seat else "claim")
    votes = [it.args["answer"] for it in choices_of(bot, play, 1)]
    assert 20 <= votes.count("yes") == 60 - votes.count("no") <= 40


@pytest.mark.parametrize(
    ("tie_break", "effort", "hands", "winners", "how"),
    [
        ("off", (1, 2, 0), ("", "", ""), [0, 1], "and win."),
        ("on", (1, 2, 0), ("2S", "", ""), [1], "and wins the tie with more Effort left."),
        ("on", (2, 2, 9), ("2S", "", "3S 4S"), [0], "and wins the tie with more cards left."),
        ("on", (2, 2, 9), ("2S", "3S", ""), [0, 1], "and win."),
    ],
)
def test_B25_a_tie_goes_to_effort_left_and_then_to_cards(tie_break, effort, hands, winners, how):
    flat = flat_of(*hands, tie_break=tie_break)
    flat.set("drudgery", 1, 1, 2)
    flat.set("effort", *effort)
    assert wrath.fates(ended(flat).game) == (winners, [2])
    assert how in wrath.verdict(flat.game)


def test_B25_draft_is_the_defaults_and_no_preset_refills_hands():
    assert presets.options(Brofessionals, "draft") == {}
    assert {presets.in_full(Brofessionals, it)["refill"] for it in presets.of(Brofessionals)} == {
        "off"
    }


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4, 5])
def test_B25_game_night_has_one_winner_and_even_seats(players):
    run = lab.simulate(
        "brofessionals", 800, players=players, bots="sensible", preset="game-night", seed=1
    )
    assert run.metrics["ties"].high <= 0.25
    assert run.metrics["successes"].low > 0.45
    for seat in range(1, players + 1):
        assert abs(run.metrics[f"wins.seat.{seat}"].mean - 1 / players) <= 0.05


def test_B10_the_built_in_landlord_can_give_effort_and_spare_a_short_hand():
    play = BuiltIn(rounds=10, handout=2, mercy="on", starting_effort=0)
    assert [bro.effort for bro in play.state.bros.values()] == [2, 0, 0]
    for bro in play.state.bros.values():
        play.game.discard(bro.seat, bro.hand[0])
    play.shirk()
    assert {play.shirk()[1] for _ in range(29)} == {1}


def test_a_sensible_bot_meddles_with_effort_that_the_wrath_is_about_to_take():
    play = BuiltIn(rounds=1)
    assert {it.move for it in choices_of("sensible", play, 1)} == {"let_ride"}
    play.shirk()
    play.game.work.targets[0].value = 1
    play.game.work.targets[0].card = "AS"
    moves = [{it.move for it in choices_of("sensible", play, seat)} for seat in (0, 2)]
    assert moves == [{"move_target"}, {"let_ride"}]


@pytest.mark.parametrize(
    ("pitch", "title"),
    [
        ("Raccoon Valet", "Raccoon Valet"),
        ("Raccoon Valet: they already wear the little gloves.", "Raccoon Valet"),
        ("Mr. Goose, Esq.", "Mr. Goose, Esq"),
        (
            "We sell the stairs, one at a time, to people in bungalows who wonder",
            "We sell the stairs",
        ),
        ("word " * 30, "word " * 10 + "word…"),
        ("...", "..."),
        ("{name} <b>", "{name} <b>"),
    ],
)
def test_C1_a_players_works_are_about_their_own_scheme(pitch, title):
    play = BuiltIn(2, pitches=[pitch], rounds=2)
    for _ in range(3):
        play.shirk()
    own, stock, again, another = play.said("work")
    assert (own, again, len({title, stock, another})) == (title, title, 3)


@pytest.mark.parametrize(
    ("pitch", "told"),
    [
        ("Raccoon Valet - they have gloves", "Raccoon Valet: they have gloves."),
        ("Sell ice to skaters, by the cube.", "“Sell ice to skaters, by the cube”."),
        ("”", "”."),
        ("What if geese did taxes?", "“What if geese did taxes?”"),
    ],
)
def test_C1_a_scheme_that_is_a_sentence_is_quoted(pitch, told):
    assert BuiltIn(2, pitches=[pitch]).said("scheme") == [f"Player 0 launches {told}"]


def test_C9_with_no_target_named_the_cards_make_the_first_that_they_can():
    flat = working("3S 4S 9H", targets="9C 7C")
    with pytest.raises(Refusal, match="No sum of 3♠ and 9♥, using every one, makes 9 or 7"):
        flat.do(0, "match", cards="3S 9H")
    flat.do(0, "match", cards="3S 4S")
    assert flat.targets() == [9]
    assert [card.rank for card in flat.events[-1].show.widget.cards] == ["3", "+", "4", "=", "7"]
