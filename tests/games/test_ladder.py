from fractions import Fraction
from itertools import pairwise

import pytest

from tableside.engine import Chance, Refusal
from tableside.games.ladder import Ladder, Ladder48
from tableside.games.ladder.state import Rung
from tableside.testing import Nth, Play

both_editions = pytest.mark.parametrize("kind", [Ladder, Ladder48])
QUIET_YEAR = (9, 8, 7, 5, 4, 2)


def begun(kind=Ladder, rungs=tuple(Rung), **options):
    """Players stand on these rungs, in characters named A to F by rung."""
    play = Play(kind, len(rungs), **options)
    for seat, rung in enumerate(rungs):
        play.do(seat, "become", name="ABCDEF"[Rung(rung).depth], rung=rung)
    play.game.start()
    return play


def skip_all(play):
    for seat in play.game.untold:
        play.do(seat, "skip")


def roll(play, *faces):
    skip_all(play)
    play.do(0, "roll", *faces)


def ladder(play):
    return " ".join(life.name or "-" for life in play.state.ladder.values())


def cue(play, seat):
    return play.game.open_cue(seat).cue.text


def rungs_offered(play, seat):
    return list(play.offers(seat)["become"].form.fields["rung"].choices)


@both_editions
@pytest.mark.parametrize(
    ("rolls", "after", "meetings"),
    [
        ((9, 5, 1, 4, 2, 3), "A B D C E F", []),
        ((9, 5, 4, 1, 1, 3), "A B C F D E", []),
        ((9, 5, 4, 2, 1, 1), "A B C D - E", []),
        ((1, 1, 1, 1, 1, 2), "F A B C D E", []),
        (
            (3, 7, 7, 3, 3, 2),
            "A B C D E F",
            ["A, D and E all roll 3, and meet.", "B and C both roll 7, and meet."],
        ),
        ((20, 1, 1, 3, 3, 1), "A B C D E F", []),
    ],
)
def test_worked_cases(kind, rolls, after, meetings):
    play = begun(kind)
    roll(play, *rolls)
    assert ladder(play) == after
    assert play.said("meeting") == (meetings if kind is Ladder else [])


def test_known_figures():
    """20 years and 4.75 starvations on average. The bounds are four standard errors."""
    chance, years, starvations, games = Chance(1), 0, 0, 3000
    for _ in range(games):
        game = Ladder({})
        game.chance = chance
        game.start()
        while game.status != "over":
            game.make(0, "roll", {})
        years += game.state.year
        starvations += game.state.starvations
    assert abs(Fraction(years, games) - 20) < 1.43
    assert abs(Fraction(starvations, games) - Fraction(19, 4)) < 0.39


@both_editions
def test_L1_six_rungs_each_with_its_die_and_one_character(kind):
    play = begun(kind, ["rich"])
    roll(play, *QUIET_YEAR)
    assert [out_of for _, out_of in play.game.chance.draws] == [20, 12, 10, 8, 6, 4]
    assert [rung.label for rung in play.state.ladder] == [
        "Ultrawealthy",
        "Wealthy",
        "Rich",
        "Middle Class",
        "Worker",
        "Poor",
    ]
    assert len({life.number for life in play.state.ladder.values()}) == 6


@both_editions
def test_L2_no_two_players_share_a_rung(kind):
    play = Play(kind, 2)
    play.do(0, "become", name="A", rung="rich")
    assert "rich" not in rungs_offered(play, 1)
    with pytest.raises(Refusal, match="not free"):
        play.do(1, "become", rung="rich")
    play.do(0, "become", rung="poor")
    play.do(1, "become", name="B", rung="rich")
    assert ladder(play) == "- - B - - A"


def test_L2_rungs_are_dealt_if_players_cannot_agree():
    play = Play(Ladder, 2)
    play.do(1, "become", name="Kept", rung="rich")
    play.do(0, "deal", Nth(6), Nth(1))
    assert [play.game.rung_of(seat) for seat in (0, 1)] == ["poor", "ultrawealthy"]
    assert play.game.life_of(1).name == "Kept"
    assert "become" not in play.offers(1)
    assert "deal" not in play.offers(1)
    assert "deal" not in Play(Ladder48, 2).offers(0)


@both_editions
def test_L2_npcs_fall_rise_and_starve(kind):
    play = begun(kind, ["ultrawealthy"])
    roll(play, 9, 1, 5, 5, 5, 1)
    assert [life.number for life in play.state.ladder.values()] == [0, 2, 1, 3, 4, 6]
    assert play.state.unborn == []
    assert play.said("death") == ["A stranger starves. A newcomer is born Poor."]


@both_editions
def test_L2_the_first_year_waits_for_anyone_who_has_not_picked(kind):
    play = Play(kind, 1)
    play.game.start()
    assert "roll" not in play.offers(0)
    play.do(0, "become", rung="worker")
    assert "roll" in play.offers(0)


def test_L3_a_character_is_named_and_introduced():
    play = begun(Ladder, ["rich"])
    assert "how do they look at the world" in cue(play, 0)
    play.do(0, "tell", text="Certain of everything.")
    assert (play.events[-1].by, play.events[-1].text) == ("C", "Certain of everything.")
    assert begun(Ladder48).game.untold == []


def test_L3_a_blank_name_takes_the_suggestion_shown():
    play = Play(Ladder, 1)
    suggested = play.offers(0)["become"].form.fields["name"].example
    play.do(0, "become", rung="poor")
    assert play.game.life_of(0).name == suggested != ""


def test_L4_the_lobby_warns_everyone(server):
    lobby = server.http.get(f"/t/{server.create().code}").text
    for subject in ("poverty", "starvation", "inequality", "death", "disaster"):
        assert subject in lobby


@both_editions
def test_L5_a_high_roll_lifts_nobody(kind):
    play = begun(kind)
    roll(play, 2, 12, 10, 8, 6, 4)
    assert (ladder(play), play.state.year) == ("A B C D E F", 1)


def test_L6_the_prompt_sets_the_roll_against_its_die():
    play = begun(Ladder48)
    roll(play, 9, 3, 7, 5, 4, 3)
    assert cue(play, 1).startswith("3 on a d12: a poor year.")
    assert cue(play, 5).startswith("3 on a d4: a fine year.")


@both_editions
def test_L6_a_year_waits_for_every_telling_and_takes_one_tap_each(kind):
    play = begun(kind, ["rich", "worker", "poor"])
    roll(play, *QUIET_YEAR)
    play.do(0, "tell", text="A year.")
    with pytest.raises(Refusal, match="must have their say"):
        play.do(0, "roll")
    play.do(1, "skip")
    assert "roll" not in play.offers(1)
    play.do(2, "roll", *QUIET_YEAR)
    assert play.state.year == 2


def test_L6_the_host_may_skip_for_someone_away_but_not_tell():
    play = begun(Ladder, ["rich", "poor"])
    assert "tell_for" not in play.offers(0)
    assert "skip_for" not in play.offers(1)
    play.do(0, "skip_for")
    assert play.game.untold == [0]


@both_editions
def test_L6_told_aloud_a_year_is_a_single_tap(kind):
    play = begun(kind, telling="aloud")
    for seat in range(3):
        play.do(seat, "roll", *QUIET_YEAR)
    assert play.state.year == 3
    assert len(play.events[-1].cues) == 6


def test_L7_players_on_one_number_meet_but_npcs_do_not():
    play = begun(Ladder, ["wealthy", "worker", "poor"])
    roll(play, 4, 3, 4, 4, 4, 3)
    assert play.said("meeting") == ["B and F both roll 3, and meet."]
    assert "You meet F" in cue(play, 0)
    assert "You meet B" in cue(play, 2)
    assert "meet" not in cue(play, 1)


@both_editions
def test_L8_the_poor_starve_on_a_1_and_a_newcomer_is_born(kind):
    play = begun(kind)
    roll(play, 9, 8, 7, 5, 4, 1)
    assert ladder(play) == "A B C D E -"
    assert "with care for the others" in cue(play, 5)
    assert play.state.starvations == 1


@pytest.mark.parametrize(
    ("kind", "death", "ask"),
    [(Ladder, "F dies.", "Tell why"), (Ladder48, "F starves.", "Tell how")],
)
def test_L8_only_the_expanded_game_leaves_the_cause_to_the_player(kind, death, ask):
    play = begun(kind)
    roll(play, 9, 8, 7, 5, 4, 1)
    assert play.said("death") == [f"{death} A newcomer is born Poor."]
    assert f"{death} {ask}" in cue(play, 5)
    assert ("need not be hunger" in cue(play, 5)) == (kind is Ladder)
    assert ("starved" in play.game.keepsake(play.events)[0]) == (kind is Ladder48)


def test_L8_every_newcomer_is_a_new_life():
    play = begun(Ladder, ["rich"])
    for _ in range(2):
        roll(play, 9, 8, 7, 5, 4, 1)
    assert (play.state.starvations, play.state.ladder[Rung.POOR].number) == (2, 7)


@both_editions
def test_L9_both_sides_of_a_fall_tell_why(kind):
    play = begun(kind)
    roll(play, 9, 8, 1, 1, 4, 2)
    assert ladder(play) == "A B E C D F"
    assert "You fall to Middle Class, and E takes your place" in cue(play, 2)
    assert "You rise to Rich, past D and C" in cue(play, 4)


@both_editions
def test_L9_a_fall_to_poor_does_not_kill_that_year(kind):
    play = begun(kind)
    roll(play, 1, 1, 1, 1, 1, 1)
    assert ladder(play) == "- A B C D E"
    assert play.state.unborn == [5]


def test_L10_the_dead_choose_any_npc_after_the_swaps():
    play = begun(Ladder, ["poor", "worker"])
    roll(play, 9, 8, 7, 5, 1, 1)
    skip_all(play)
    assert "roll" not in play.offers(1)
    assert rungs_offered(play, 0) == ["ultrawealthy", "wealthy", "rich", "middle-class", "worker"]
    play.do(0, "become", name="Z", rung="wealthy")
    assert ladder(play) == "- Z - - - E"
    assert "roll" in play.offers(1)


def test_L10_in_48_words_the_newcomer_is_the_only_choice_and_is_kept_for_them():
    play = begun(Ladder48, ["poor"])
    roll(play, 9, 8, 7, 1, 1, 1)
    play.game.players[1] = "Latecomer"
    assert rungs_offered(play, 0) == ["middle-class"]
    assert rungs_offered(play, 1) == ["ultrawealthy", "wealthy", "rich", "worker", "poor"]


@both_editions
def test_L11_a_20_ends_the_world_and_nothing_else_happens(kind):
    play = begun(kind, ["rich", "middle-class", "poor"], telling="aloud")
    roll(play, 20, 1, 3, 3, 1, 1)
    assert play.game.status == "over"
    assert (ladder(play), play.state.starvations) == ("- - C D - F", 0)
    assert play.said("meeting") == play.said("fall") == []
    assert ("environment" in play.said("collapse")[-1]) == (kind is Ladder48)


def test_L12_the_top_tells_the_collapse_and_then_each_their_death():
    play = begun(Ladder, ["poor", "ultrawealthy"])
    roll(play, 20, 8, 7, 5, 4, 2)
    assert play.game.untold == [1]
    for part in ("began splendidly for A", "that wealth set it off", "decades"):
        assert part in cue(play, 1)
    play.do(1, "tell", text="The sea.")
    assert cue(play, 0) == "How does it reach F, and why do they die?"
    play.do(0, "tell", text="Asleep.")
    assert play.game.status == "playing"
    play.do(1, "skip")
    assert play.game.status == "over"


def test_L12_under_an_npc_any_player_may_write_the_collapse():
    play = begun(Ladder, ["poor", "rich"])
    roll(play, 20, 8, 7, 5, 4, 2)
    assert play.game.untold == [0, 1]
    assert "splendidly for the stranger at the top" in cue(play, 0)
    play.do(1, "tell", text="War.")
    assert all("why do they die" in cue(play, seat) for seat in (0, 1))


def test_L12_is_not_in_the_48_word_game():
    play = begun(Ladder48)
    roll(play, 20, 8, 7, 5, 4, 2)
    assert play.game.status == "over"


@both_editions
def test_L13_the_host_may_bring_on_the_collapse_and_the_story_says_so(kind):
    play = begun(kind, telling="aloud")
    roll(play, 9, 8, 7, 5, 4, 1)
    with pytest.raises(Refusal, match="Only the host"):
        play.do(1, "call_collapse")
    play.do(0, "call_collapse")
    assert play.game.status == "over"
    assert "the host brings on the end" in play.said("collapse")[-1]


def test_L13_the_called_collapse_is_a_year_of_its_own_and_waits_for_nothing_earlier():
    play = begun(Ladder, ["ultrawealthy", "poor"])
    roll(play, 9, 8, 7, 5, 4, 1)
    play.do(0, "call_collapse")
    assert (play.state.year, play.game.awaited) == (2, [0])


@pytest.mark.parametrize("own_die", [False, True])
def test_L11_once_the_world_has_ended_there_is_only_telling(own_die):
    play = begun(Ladder, ["ultrawealthy", "poor", "rich"])
    play.game.players[3] = "Latecomer"
    roll(play, *QUIET_YEAR)
    skip_all(play)
    if own_die:
        play.do(1, "use_own_die")
    play.do(0, "call_collapse")
    assert [set(play.offers(seat)) for seat in range(4)] == [{"tell", "skip"}, set(), set(), set()]


def test_L1_other_dice_are_six_sizes_from_2_to_100():
    play = begun(Ladder, ["rich"], dice="d100, d12, d10, d8, d6, d2")
    roll(play, 20, 8, 7, 5, 4, 2)
    assert (play.game.chance.draws[::5], play.state.ending) == ([(20, 100), (2, 2)], None)
    for dice in ("20-12-10-8-6", "20-12-10-8-6-1", "101-12-10-8-6-4"):
        with pytest.raises(Refusal, match="six sizes"):
            Play(Ladder, 1, dice=dice)


def test_L2_a_deal_is_from_the_free_rungs_and_a_rung_is_kept_once_play_begins():
    play = Play(Ladder, 2)
    play.do(0, "deal", Nth(1), Nth(1))
    assert [play.game.rung_of(seat) for seat in (0, 1)] == ["ultrawealthy", "wealthy"]
    assert "become" not in begun(Ladder, ["rich"]).offers(0)


def test_L6_an_earlier_year_is_not_asked_for_again():
    play = begun(Ladder, ["poor"])
    play.do(0, "roll", 9, 8, 7, 5, 4, 1)
    assert len(play.game.cues) == 1
    play.do(0, "become", rung="poor")
    assert play.game.cues == []


def test_a_table_types_real_dice_and_blanks_are_rolled():
    play = begun(Ladder, ["rich"], real_dice="on")
    play.do(0, "roll", 5, 6, 2, 3, dice={"rich": 0, "poor": 4})
    rolls = play.events[-1].widget.rolls
    assert [(r.face, r.real) for r in rolls] == [
        (5, False),
        (6, False),
        (10, True),
        (2, False),
        (3, False),
        (4, True),
    ]


@pytest.mark.parametrize(
    ("rung", "face"), [("poor", 5), ("poor", 0), ("rich", 11), ("rich", True), ("rich", "3")]
)
def test_a_face_that_the_die_lacks_is_refused(rung, face):
    play = begun(Ladder, ["rich"], real_dice="on")
    with pytest.raises(Refusal, match=r"a d\d+ cannot show"):
        play.do(0, "roll", dice={rung: face})
    assert play.state.year == 0


def test_dice_cannot_be_typed_unless_the_table_rolls_real_ones():
    with pytest.raises(Refusal, match="no “dice”"):
        begun(Ladder, ["rich"]).do(0, "roll", dice={"rich": 5})


def test_one_player_types_their_own_die_in_one_tap():
    play = begun(Ladder, ["rich", "poor"], telling="aloud")
    play.do(1, "use_own_die")
    assert "roll" not in play.offers(0)
    play.do(1, "type_die", 9, 8, 7, 5, 4, face=3)
    assert play.game.seen_by(1).life_of(1).roll.face == 3
    assert [roll.real for roll in play.events[-1].widget.rolls] == [False] * 5 + [True]
    assert "roll" not in play.offers(0)
    play.do(0, "use_table_die_for")
    assert "roll" in play.offers(0)


def test_the_last_typed_die_rolls_the_year_only_if_nothing_else_is_awaited():
    def year_after_typing(play):
        play.game.state.own_dice[0] = None
        play.send(0, "type_die", Chance(1), {"face": 3})
        return play.state.year

    def table(**options):
        return begun(Ladder, ["rich", "poor"], **{"telling": "aloud", **options})

    unborn, other_die, last_to_tell = table(), table(), table(telling="written")
    unborn.state.unborn = [1]
    other_die.do(1, "use_own_die")
    last_to_tell.do(1, "skip")
    held_up = [unborn, other_die, table(telling="written"), table(real_dice="on")]
    assert [year_after_typing(play) for play in held_up] == [0, 0, 0, 0]
    assert year_after_typing(last_to_tell) == 1


def test_whoever_leaves_is_not_waited_for_and_their_character_lives_on():
    play = begun(Ladder, ["rich", "poor", "worker"], telling="aloud")
    roll(play, 9, 8, 7, 5, 4, 1)
    play.do(2, "use_own_die")
    assert [play.game.leave(seat) for seat in (1, 2)] == [True, True]
    roll(play, *QUIET_YEAR)
    assert (ladder(play), list(play.game.players_lives())) == ("- - C - E -", [0])

    lobby = Play(Ladder, 2)
    lobby.do(0, "become", name="A", rung="rich")
    assert [lobby.game.leave(seat) for seat in (0, 1)] == [True, True]
    assert ladder(lobby) == "- - - - - -"


def test_a_character_can_be_renamed():
    play = begun(Ladder, ["rich"])
    play.do(0, "rename", name="Z")
    assert (ladder(play), play.said("name")) == ("- - Z - - -", ["C is now called Z."])


def test_a_latecomer_is_not_waited_for_and_takes_over_an_npc():
    play = begun(Ladder, ["rich"])
    play.game.players[1] = "Latecomer"
    prompt = play.offers(1)["become"].prompt
    roll(play, *QUIET_YEAR)
    assert play.offers(1)["become"].prompt == prompt
    play.do(1, "become", name="L", rung="worker")
    assert ladder(play) == "- - C - L -"


def test_someone_who_has_left_stops_holding_up_the_year():
    play = begun(Ladder, ["rich", "poor"])
    play.do(0, "sit_out_for")
    play.do(0, "roll", 9, 8, 7, 5, 4, 1)
    assert (play.game.untold, play.state.unborn) == ([0], [])
    assert play.said("death") == ["F starves. A newcomer is born Poor."]


def test_the_chart_follows_every_life():
    play = begun(Ladder, ["rich", "poor"], telling="aloud")
    roll(play, 9, 8, 1, 5, 4, 2)
    roll(play, 9, 8, 7, 5, 1, 1)
    play.do(1, "become", name="Z", rung="worker")
    roll(play, 20, 8, 7, 5, 4, 2)
    summary, [chart] = play.game.keepsake(play.events)
    assert summary == "3 years. 7 lives. 1 died Poor."
    named = {line.name: line for line in chart.lines if line.name}
    assert {name: (line.start, line.levels) for name, line in named.items()} == {
        "C": (0, [2, 3, 3, 3]),
        "F": (0, [5, 5, 5]),
        "Z": (2, [4, 4]),
    }
    assert named["F"].summary == "Born Poor, died Poor in year 2. Played by Player 1."
    assert named["Z"].summary.startswith("Born Poor in year 2, died a Worker in the collapse.")


@pytest.mark.parametrize(("game", "lacks"), [("ladder", ()), ("ladder-48", (7, 12))])
def test_the_rules_page_has_an_anchor_for_each_rule(server, game, lacks):
    page = server.http.get(f"/rules/{game}").text
    assert [n for n in range(1, 14) if f'id="L{n}"' not in page] == list(lacks)
    assert "xiaofang64" in page
    assert "<strong>Our ruling.</strong>" in page


def places(play, viewer=None):
    return play.sees(viewer).scene.widgets[0].places


def test_L5_each_player_can_throw_their_own_die_and_the_d20_lands_last():
    play = begun(rungs=("ultrawealthy", "rich", "poor"), throws="each")
    skip_all(play)
    assert (play.awaited, "roll" in play.offers(1)) == ([1, 2], False)
    with pytest.raises(Refusal, match="top die lands last"):
        play.do(0, "throw_die")
    play.do(2, "throw_die", 3)
    play.do(1, "throw_die", 1)
    assert [it.roll.face for it in places(play)] == [None, None, 1, None, None, 3]
    assert (play.awaited, play.state.year) == ([0], 0)
    play.do(0, "throw_die", 9, 8, 5, 4)
    assert (ladder(play), play.state.year, play.state.thrown) == ("A - - C - F", 1, {})


def test_L5_a_year_goes_on_when_the_last_to_throw_sits_out_or_has_a_real_die():
    play = begun(rungs=("rich", "poor"), throws="each")
    skip_all(play)
    play.do(0, "throw_die", 7)
    play.do(1, "sit_out")
    play.do(0, "roll", 9, 8, 5, 4, 2)
    skip_all(play)
    play.do(0, "use_own_die")
    play.do(0, "type_die", 9, 8, 5, 4, 2, face=6)
    assert (play.state.year, places(play)[2].roll.face) == (2, 6)


def test_L6_aloud_in_turn_the_floor_passes_down_the_ladder():
    play = begun(rungs=("poor", "ultrawealthy", "rich"), telling="in-turn")
    roll(play, *QUIET_YEAR)
    for seat in (1, 2, 0):
        assert play.awaited == [seat]
        play.do(seat, "skip")
    assert play.awaited == []


@pytest.mark.parametrize(
    ("worker", "while_told"), [(4, "A B C D E F"), (1, "A B C D A stranger E F")]
)
def test_L8_the_dead_keep_their_rung_until_their_story_is_told(worker, while_told):
    play = begun()
    roll(play, 9, 8, 7, 5, worker, 1)
    assert " ".join(it.name for it in places(play)) == while_told
    assert (places(play)[-1].mark, play.sees(None).scene.widgets[1:]) == ("gone", [])
    play.do(5, "skip")
    _, graves = play.sees(None).scene.widgets
    assert "F" not in [it.name for it in places(play)]
    assert [(it.name, it.note) for it in graves.names] == [("F", "year 1")]


def test_L3_no_two_living_characters_share_a_name():
    play = begun(rungs=("rich", "poor"))
    with pytest.raises(Refusal, match="already a C on the ladder"):
        play.do(1, "rename", name="c")
    roll(play, 9, 8, 7, 5, 4, 1)
    with pytest.raises(Refusal, match="already a C on the ladder"):
        play.do(1, "become", name="C", rung="poor")
    play.do(1, "become", name="F", rung="poor")
    play.do(1, "rename", name="f")


def test_L6_no_question_comes_twice_in_twenty_years_on_one_rung():
    play, asked = begun(rungs=("rich",)), []
    for _ in range(45):
        roll(play, *QUIET_YEAR)
        asked.append(cue(play, 0))
    assert len(set(asked[:20])) == 20
    assert all(one != after for one, after in pairwise(asked))


def test_L9_two_strangers_are_told_apart_and_the_fall_is_seen():
    play = begun(rungs=("poor",))
    roll(play, 9, 1, 7, 5, 4, 2)
    assert play.said("fall") == ["A stranger falls to Rich, and another rises to Wealthy."]
    assert [it.rose for it in play.events[-1].show.widget.places] == [0, 1, -1, 0, 0, 0]
