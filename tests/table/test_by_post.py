"""A table that is played by post: no clock of seconds, nobody away, and skipping the silent."""

import re
from types import SimpleNamespace

import pytest

from tableside.engine import Chance, Refusal
from tableside.engine.bots import decide
from tableside.engine.refusal import Malformed, NotYours
from tableside.engine.secrets import as_json
from tableside.games.ladder.state import RUNGS
from tableside.table import Sent, backup
from tableside.web.page.updates import all_drawn, first_screen
from tests.table.conftest import Sitter


def page_of(sitter):
    phone = SimpleNamespace(seats={sitter.view.seat: sitter.token}, claim=None, tokens=[])
    return all_drawn(first_screen(sitter.view, None, phone))


def shows_someone_away(sitter):
    marks = r'\(away\)|is away\b|>away<|class="[^"]*\baway'
    return bool(re.search(marks, "".join(page_of(sitter).values())))


def silent(sitter):
    offer = sitter.offers.get("skip-silent")
    return list(offer.form.fields["player"].choices) if offer else []


def turns(*sitters):
    return [it.view.seat for it in sitters if it.table.is_turn_of(it.view.seat)]


def play_until(sitters, is_done):
    chance = Chance(1)
    while not is_done(game := sitters[0].table.snapshot.game):
        seat = game.awaited[0]
        choice = decide(game, seat, next(iter(game.bots.values())), chance)
        sitters[seat].do(choice.move, **as_json(choice.args))


def ladder(club, **how):
    sitters = club.seats("ladder", **how)
    for sitter, rung in zip(sitters, ("rich", "poor", "worker"), strict=True):
        sitter.do("become", name=f"Old {rung}", rung=rung)
    sitters[0].do("start")
    return sitters


def test_only_the_host_marks_a_table_and_everyone_is_told(club):
    ann, bo, _ = club.seats("ladder", days=3)
    assert bo.view.room.post_days == 3
    assert "silent for three days" in bo.view.talk[0].text
    with pytest.raises(NotYours):
        bo.table.use(bo.token, "by-post", days=0)
    with pytest.raises(Malformed, match="How you play"):
        ann.do("by-post", days=2)
    ann.do("by-post", days=0)
    assert (bo.view.room.post_days, bo.view.talk[-1].text) == (
        0,
        "This table is played live again.",
    )


@pytest.mark.parametrize("days", [1, 3])
def test_a_silent_player_can_be_skipped_after_the_hosts_days_across_restarts(club, calendar, days):
    ann, bo, cy = ladder(club, days=days)
    ann.do("tell", text="Hello.")
    calendar.passes(ann, days=days, seconds=-1)
    cy.do("tell", text="Hello.")
    club.restart(ann, bo, cy)
    assert silent(cy) == []
    with pytest.raises(Refusal):
        cy.table.use(cy.token, "skip-silent", player=1)

    calendar.passes(ann, seconds=1)
    assert (silent(ann), silent(bo), silent(cy)) == ([1], [], [1])
    assert "Skip Bo" in page_of(cy)["now"]
    cy.do("skip-silent", player=1)
    assert (ann.view.awaited, ann.view.room.bots) == ([], {})
    assert bo.view.talk[-1].text == "Cy skipped Bo, who had not answered."
    assert [it.by for it in bo.view.story if it.kind == "telling"] == ["Old rich", "Old worker"]

    ann.do("rewind", before=next(iter(ann.view.saves)))
    assert (ann.view.awaited, silent(ann)) == ([1], [])


def test_a_pause_stops_the_wait_and_it_begins_again_afterwards(club, calendar):
    ann, bo, _ = ladder(club)
    bo.do("pause")
    calendar.passes(ann, days=2)
    assert (silent(ann), turns(ann, bo)) == ([], [])
    bo.do("resume")
    assert silent(ann) == []
    calendar.passes(ann, days=1)
    assert silent(ann) == [1, 2]


@pytest.mark.parametrize("game", ["brofessionals", "brofessionals-panic", "counting", "ladder"])
def test_a_game_goes_on_past_a_player_who_never_answers(club, calendar, game):
    ann, bo, cy = sitters = ladder(club) if game == "ladder" else club.seats(game)
    if game != "ladder":
        ann.do("start")
    chance, skips = Chance(2), 0
    while ann.view.status == "playing" and skips < 12:
        now = ann.table.snapshot.game
        if keen := turns(ann, cy):
            choice = decide(now, keen[0], next(iter(now.bots.values())), chance)
            sitters[keen[0]].do(choice.move, **as_json(choice.args))
        else:
            assert turns(bo) == [1]
            calendar.passes(ann, days=1)
            cy.do("skip-silent", player=1)
            skips += 1
    assert skips > 0
    assert not [it for it in bo.view.story if it.kind == "telling" and it.seat == 1]


def test_the_built_in_landlord_takes_over_from_a_silent_one(club, calendar):
    ann, bo, cy = club.seats("brofessionals")
    ann.do("become_landlord")
    ann.do("start")
    for player in (bo, cy):
        player.do("skip")
    assert turns(ann, bo, cy) == [0]
    calendar.passes(ann, days=1)
    bo.do("skip-silent", player=0)
    assert "The built-in Landlord takes over." in bo.story()
    assert min(turns(ann, bo, cy)) > 0


@pytest.mark.parametrize("game", ["minion", "genre"])
def test_in_a_campaign_it_is_the_gm_who_goes_on_without_someone(club, calendar, game):
    gm, bo, cy = club.seats(game)
    bo.do("make_character", name="Bix")
    gm.do("start")
    assert turns(gm, bo, cy) == [2]
    calendar.passes(gm, days=1)
    assert (silent(gm), silent(bo)) == ([2], [])
    gm.do("skip-silent", player=2)
    assert (gm.view.state["absent"], list(gm.view.state["characters"])) == ([2], ["1"])
    assert turns(gm, bo, cy) == []


def test_no_countdown_runs_and_a_skip_makes_the_countdowns_move(club, calendar):
    ann, *_ = sitters = club.seats("brofessionals", days=0)
    ann.do("start")
    play_until(sitters, lambda game: game.countdown())
    assert ann.view.countdown
    ann.do("by-post", days=1)
    assert ann.view.countdown is None
    assert "end-countdown" not in ann.offers
    late, *_ = riders = ann.view.awaited
    calendar.passes(ann, days=1)
    sitters[late - 1].do("skip-silent", player=late)
    assert ann.table.snapshot.game.countdown().seats == riders[1:]
    ann.do("by-post", days=0)
    assert ann.view.countdown


def test_a_game_whose_only_way_on_is_its_countdown_does_not_stall(club, calendar):
    ann, bo, _ = club.seats("egg")
    ann.do("start")
    assert "end-countdown" not in bo.offers
    ann.do("end-countdown")
    calendar.passes(ann, days=1)
    assert "Stop waiting: The egg hatches" in page_of(bo)["now"]
    again = bo.message("end-countdown")
    bo.do("end-countdown")
    assert bo.view.state == {"n": 2}
    assert "end-countdown" not in bo.offers
    with pytest.raises(Refusal, match="Too late"):
        ann.send(again)


def test_nobody_is_away(club):
    ann, bo, _ = club.seats("brofessionals", days=0)
    ann.do("start")
    with bo.table.visited_by([bo.token]):
        bo.table.pass_time(0)
        bo.table.pass_time(3600)
        assert "take_over" in bo.offers
        assert shows_someone_away(bo)
        ann.do("by-post", days=1)
        bo.table.pass_time(3600)
        assert (bo.view.room.host_away, "take_over" in bo.offers) == (None, False)
        assert list(bo.offers["seat_bot"].form.fields["player"].choices) == [1]
        assert not any(map(shows_someone_away, (ann, bo)))


def test_hosting_can_be_taken_after_a_week_without_a_word_from_the_host(club, calendar):
    ann, bo, _ = club.seats("ladder")
    calendar.passes(ann, days=6)
    ann.do("talk", text="Still here.")
    calendar.passes(ann, days=6)
    assert "take_over" not in bo.offers
    calendar.passes(ann, days=1)
    bo.do("take_over")
    assert (bo.view.room.host, "take_over" in ann.offers) == (1, False)


def test_the_hosts_seat_is_not_given_away_between_their_visits(club, calendar):
    ann, bo = club.seats("ladder", ["Bo"])
    number, token = ann.table.ask_for(0)
    assert "give_back" not in bo.offers
    with pytest.raises(Refusal):
        bo.send(Sent("early", "give_back", "any", {"number": number}))
    calendar.passes(ann, days=1)
    bo.do("give_back", number=number)
    assert ann.table.seat_of(token) == 0


def test_whose_turn_it_is_in_a_game_that_does_not_say(club):
    ann, *_ = sitters = club.seats("counting", days=0)
    assert turns(*sitters) == []
    ann.do("start")
    assert turns(*sitters) == [0]
    ann.do("count_on")
    assert turns(*sitters) == [1]


@pytest.mark.parametrize(
    "is_guilty",
    [lambda it: bool(it), lambda it: it is True, lambda it: it.real == 1, lambda it: it * 2 == 2],
)
def test_the_offer_to_skip_does_not_give_away_who_can_move(club, calendar, monkeypatch, is_guilty):
    monkeypatch.setattr("tests.table.post.Whodunnit.reads", staticmethod(is_guilty))
    ann, *_ = sitters = club.seats("whodunnit")
    ann.do("start")
    calendar.passes(ann, days=1)
    assert (turns(*sitters), silent(ann)) == ([1], [1, 2])


def test_the_next_game_and_a_restored_one_are_played_by_post_too(club):
    ann, *_ = sitters = club.seats("counting", days=3)
    ann.do("start")
    restored = Sitter(*club.tables.restore(backup.read(ann.table.backup())))
    for n in range(10):
        sitters[n % 3].do("count_on")
    ann.do("play_again")
    sequel = club.tables.find(ann.view.room.next_table)
    assert (restored.view.room.post_days, sequel.view(None).room.post_days) == (3, 3)


def test_by_post_a_telling_that_nothing_waits_for_has_its_box_open(club):
    ann, bo, _ = ladder(club, telling="aloud", real_dice="on")
    ann.do("roll", dice=dict.fromkeys(RUNGS, 3))
    assert ">Send<" in page_of(bo)["dock"]
    assert 'data-key="writing" open' in page_of(bo)["you"]
    ann.do("by-post", days=0)
    assert ">Send<" not in page_of(bo)["dock"]


def test_turning_to_post_sets_the_house_rules_that_suit_it_once(host):
    ann = host(throws="each", telling="in-turn")
    ann.do("by-post", days=1)
    rules = ann.table.snapshot.game.rules
    assert (rules.throws, rules.telling) == ("together", "written")
    ann.do("house_rules", options={"throws": "each"})
    ann.do("by-post", days=3)
    assert ann.table.snapshot.game.rules.throws == "each"


def test_the_page_says_from_when_a_player_can_be_skipped(host):
    ann = host()
    ann.do("become", name="Rex", rung="rich")
    ann.do("by-post", days=3)
    ann.do("start")
    (turn,) = ann.table.snapshot.record.post.turns
    due = int(turn.since) + 3 * 24 * 3600
    assert f'You can be skipped from <time data-at="{due}">' in page_of(ann)["now"]
