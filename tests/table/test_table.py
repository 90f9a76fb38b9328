import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Annotated

import pytest
from msgspec import Struct

from tableside import games
from tableside.engine import Game, NoRules, OneOf, Refusal, move
from tableside.engine.refusal import NotYours, TooLate
from tableside.table import NoSuchTable, NotSeated, Sent, Tables, Unavailable
from tableside.table.keys import CODE_ALPHABET
from tableside.web.messages import whole
from tests.support.phone import RUNGS
from tests.table.conftest import Sitter

DICE = dict(zip(RUNGS, (9, 8, 7, 5, 4, 2), strict=True))


def next_year(ann, bo, dice=DICE):
    if "skip" in bo.offers:
        bo.do("skip")
    ann.do("roll", dice=dice)


def tellings(sitter):
    return [event.text for event in sitter.view.story if event.kind == "telling"]


def test_a_code_has_no_look_alikes_and_is_read_in_any_case(tables, host):
    code = host().table.code
    assert set(code) <= set(CODE_ALPHABET)
    assert not set(CODE_ALPHABET) & set("0OQ1IL2Z5S6G8BUV")
    assert tables.find(f" {code[:3].lower()}-{code[3:]} ").code == code
    with pytest.raises(NoSuchTable):
        tables.find("NOPE")


def test_a_name_alone_opens_nothing(host):
    with pytest.raises(Refusal, match="Ann is already at this table"):
        host().invite(" aNN ")


def test_a_full_table_or_a_closed_game_turns_joiners_away(host):
    full, closed = host(), host("whispers")
    for name in "BCDEF":
        full.invite(name)
    closed.invite("Bo")
    closed.do("start")
    for table, reason in ((full, "All 6 seats are taken"), (closed, "has begun")):
        with pytest.raises(Refusal, match=reason):
            table.invite("Late")


def test_a_game_needs_its_fewest_players_and_its_host_to_begin(host):
    ann = host("whispers")
    with pytest.raises(Refusal, match="More players"):
        ann.table.use(ann.token, "start")
    with pytest.raises(NotYours):
        ann.table.use(ann.invite("Bo").token, "start")


def test_a_lost_seat_comes_back_only_through_the_host(pair):
    ann, bo = pair
    number, token = ann.table.ask_for(1)
    impostor, refused = ann.table.ask_for(1)
    with pytest.raises(NotSeated, match="not given you that seat yet"):
        ann.table.use(token, "talk", text="Hello")
    assert "give_back" not in bo.offers

    ann.do("turn_away", number=impostor)
    ann.do("give_back", number=number)
    assert [ann.table.seat_of(each) for each in (token, bo.token, refused)] == [1, None, None]
    assert "gave Bo’s seat to a new device" in ann.table.view(None).talk[-1].text


def test_a_repeat_applies_once_even_after_a_restart(pair, database):
    ann, _ = pair
    sent = ann.message("talk", text="Once")
    ann.send(sent)
    with closing(Tables.open(database)) as again:
        table = again.find(ann.table.code)
        table.act(ann.token, sent)
        assert table.seq == ann.table.seq


def test_two_seats_may_use_the_same_id(pair):
    for sitter in pair:
        sitter.send(Sent("1", "talk", "any", {"text": "Hi"}))
    assert [event.by for event in pair[0].view.talk[-2:]] == ["Ann", "Bo"]


def test_simultaneous_tellings_all_land_and_two_rolls_make_one(pair):
    def together(messages):
        with ThreadPoolExecutor() as pool:
            sending = [
                pool.submit(who.send, sent) for who, sent in zip(pair, messages, strict=True)
            ]
        return sorted(type(future.exception()).__name__ for future in sending)

    assert together([who.message("tell", text="Me") for who in pair]) == ["NoneType"] * 2
    assert together([who.message("roll", dice=DICE) for who in pair]) == ["NoneType", "TooLate"]
    assert pair[0].view.state["year"] == 1


def test_a_late_answer_cannot_land_in_the_next_year(pair):
    ann, bo = pair
    late = bo.message("tell", text="Too slow")
    next_year(ann, bo)
    with pytest.raises(TooLate):
        bo.send(late)
    assert tellings(bo) == []


def test_a_pause_names_nobody_and_holds_the_game(pair, database):
    ann, bo = pair
    held = ann.message("skip")
    bo.do("pause")
    assert {offer.kind for offer in ann.view.offers} == {"table"}
    with pytest.raises(Refusal, match="paused"):
        ann.send(held)
    notice = ann.view.talk[-1]
    assert (notice.seat, notice.by, notice.text) == (None, "", "Someone has paused the game.")
    with closing(sqlite3.connect(database)) as db:
        assert db.execute(
            "SELECT move ->> 'seat' FROM log WHERE move ->> 'move' = 'pause'"
        ).fetchall() == [(None,)]

    ann.do("talk", text="Take your time")
    ann.do("resume")
    ann.send(held)
    assert ann.view.awaited == [1]


def test_a_telling_can_be_edited_withdrawn_and_added_late(pair):
    ann, bo = pair
    moment = bo.view.cue.moment
    bo.do("tell", text="First")
    next_year(ann, bo)
    bo.do("retell", moment=moment, text="Second")
    ann.do("retell", moment=moment, text="Late")
    assert tellings(ann) == ["Second", "Late"]
    bo.do("withdraw", moment=moment)
    assert tellings(ann) == ["Late"]
    assert {"First", "Second"}.isdisjoint(event.text for event in ann.table.events(None, None, 100))
    with pytest.raises(Refusal, match="not yours to tell"):
        ann.invite("Cy").do("retell", moment=moment, text="Mine now")


def test_only_the_latest_move_can_be_taken_back_and_only_by_its_maker(pair):
    ann, bo = pair
    bo.do("tell", text="Oops")
    ann.do("talk", text="Talk is no game move")
    assert "take_back" not in ann.offers
    bo.do("take_back")
    assert (tellings(ann), ann.view.awaited) == ([], [0, 1])
    assert "take_back" not in bo.offers
    bo.do("skip")
    ann.do("skip")
    assert "take_back" not in bo.offers


def test_a_roll_can_be_taken_back_only_if_the_table_rolled_nothing(pair):
    ann, bo = pair
    next_year(ann, bo)
    ann.do("take_back")
    assert ann.view.state["year"] == 0
    ann.do("roll", dice={name: face for name, face in DICE.items() if name != "poor"})
    assert "take_back" not in ann.offers


def test_the_host_rewinds_in_everyones_sight_even_from_the_end(pair):
    ann, bo = pair
    next_year(ann, bo)
    bo.do("tell", text="Kept")
    story, stale = ann.story(), ann.message("roll", dice=DICE)
    next_year(ann, bo, DICE | {"ultrawealthy": 20})
    cy = ann.invite("Cy")
    ann.do("house_rules", options={"telling": "aloud"})
    assert ann.view.status == "over"
    assert "rewind" not in bo.offers

    ann.do("rewind", before=ann.offers["rewind"].form.fields["before"].choices[0])
    assert (bo.view.status, bo.view.state["year"], bo.story()) == ("playing", 1, story)
    assert "Ann rewound the game to before “Year 2: the collapse”" in bo.view.talk[-1].text
    assert cy.view.seat == 2
    with pytest.raises(TooLate):
        ann.send(stale)


def test_a_rewind_keeps_a_late_telling_of_an_earlier_year(pair):
    ann, bo = pair
    moment = bo.view.cue.moment
    next_year(ann, bo)
    bo.do("retell", moment=moment, text="About my birth")
    ann.do("rewind", before=ann.offers["rewind"].form.fields["before"].choices[0])
    assert tellings(bo) == ["About my birth"]


def test_acting_for_someone_is_announced(pair):
    ann, bo = pair
    ann.do("skip_for")
    assert bo.view.talk[-1].text == "Ann acted for Bo: Skip Bo’s telling."


def test_switching_telling_off_in_mid_year_stops_the_waiting(pair):
    ann, bo = pair
    ann.do("house_rules", options={"telling": "aloud"})
    assert "roll" in bo.offers
    assert bo.view.talk[-1].text.startswith("House rule changed. Telling. Aloud")


def test_play_again_keeps_the_group_the_rules_and_the_old_story(pair, tables):
    ann, bo = pair
    ann.do("house_rules", options={"telling": "aloud"})
    ann.do("call_collapse")
    ann.do("play_again")
    sequel = tables.find(bo.view.room.next_table).view(bo.token)
    assert (sequel.status, sequel.seat, sequel.room.players) == ("lobby", 1, {0: "Ann", 1: "Bo"})
    assert sequel.room.house_rules["telling"].current == "aloud"
    assert (bo.view.status, "play_again" in ann.offers) == ("over", False)


def test_a_restart_loses_nothing_however_long_the_game(pair, database):
    ann, bo = pair
    for year in range(70):
        bo.do("tell", text=f"Year {year}")
        bo.do("talk", text="Hm")
        next_year(ann, bo)

    def plainly(view):
        return whole(view, {}), view.scene, view.waits, view.cue, view.story, view.talk

    with closing(Tables.open(database)) as again:
        table = again.find(ann.table.code)
        assert plainly(table.view(ann.token)) == plainly(ann.view)
        assert len(table.story(None).chapters) == 71


def test_a_move_that_cannot_be_stored_is_not_shown(pair, database):
    ann, _ = pair
    shown, before, sent = [], ann.view.seq, ann.message("tell", text="Lost?")
    ann.table.watchers.add(lambda: shown.append(ann.table.seq))
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("ALTER TABLE events RENAME TO elsewhere")
        with pytest.raises(Unavailable, match="cannot use its database"):
            ann.send(sent)
        assert (shown, ann.view.seq, tellings(ann)) == ([], before, [])
        db.execute("ALTER TABLE elsewhere RENAME TO events")
    ann.send(sent)
    assert (shown, tellings(ann)) == ([before + 1], ["Lost?"])


def test_a_private_event_reaches_only_its_audience(host):
    ann = host("whispers")
    bo = ann.invite("Bo")
    ann.do("start")
    card = str(bo.view.state["whisperers"][1]["hand"])
    for token, sees in ((bo.token, True), (ann.token, False), (None, False)):
        table = ann.table
        for given in (table.view(token), table.events(token, None, 100), table.story(token)):
            assert (card in repr(given)) == sees


def test_tokens_are_stored_hashed(pair, database):
    with closing(sqlite3.connect(database)) as db:
        everything = "\n".join(db.iterdump())
    assert "Polly" in everything
    assert not any(sitter.token in everything for sitter in pair)


def test_a_stand_in_for_a_bots_seat_is_neither_offered_nor_taken(database):
    with closing(Tables.open(database, bot_pace=None)) as tables:
        ann = Sitter(*tables.create("ladder", "Ann", {}))
        bo = ann.invite("Bo")
        ann.do("become", name="Rich", rung="rich")
        bo.do("become", name="Polly", rung="poor")
        ann.do("start")
        skip = ann.message("skip_for")
        ann.do("seat_bot", player=1)
        assert "skip_for" not in ann.offers
        with pytest.raises(Refusal, match="A bot is playing that seat"):
            ann.send(skip)


class Pet(Struct):
    fed: int = 0


class Kennel(Struct):
    pets: list[Pet] = []


class Feeding(Game[Kennel, NoRules]):
    id, title, max_players = "feeding", "Feeding", 1

    def begin(self):
        self.state.pets = [Pet()]

    @move("Feed")
    def feed(self, seat, pet: Annotated[Pet, lambda game, seat: OneOf("Which?", game.state.pets)]):
        pet.fed += 1

    @move("Rest")
    def rest(self, seat):
        pass


def test_a_choice_that_is_a_piece_of_the_state_is_the_moves_to_change(host, monkeypatch):
    monkeypatch.setitem(games.installed(), "feeding", Feeding)
    (ann := host("feeding")).do("start")
    before = ann.view
    ann.do("feed", pet=str(Pet()))
    assert (before.state, ann.view.state) == ({"pets": [{"fed": 0}]}, {"pets": [{"fed": 1}]})


def test_a_games_own_check_is_asked_even_of_a_move_on_offer(host, monkeypatch):
    def check(*given, **more):
        raise Refusal("No rest.")

    monkeypatch.setitem(games.installed(), "feeding", Feeding)
    monkeypatch.setattr(Feeding, "check", check, raising=False)
    (ann := host("feeding")).do("start")
    with pytest.raises(Refusal, match="No rest"):
        ann.do("rest")
