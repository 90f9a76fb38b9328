"""Bots and the countdown, on the real clock. Nothing here asserts how long anything takes."""

import threading
from contextlib import closing

import pytest

from tableside.engine import Refusal
from tableside.props.random_tables import read
from tableside.table import Tables


def until(table, token, happened):
    changed = threading.Event()
    table.watchers.add(changed.set)
    while not happened(view := table.view(token)):
        assert changed.wait(30), "the table has stopped moving"
        changed.clear()
    return view


def is_over(view):
    return view.status == "over"


@pytest.mark.parametrize("game", ["brofessionals", "brofessionals-panic"])
def test_bots_fill_seats_take_over_and_go_on_after_a_restart(game, database):
    with closing(Tables.open(database, bot_pace=60)) as tables:
        table, token = tables.create(game, "Ann", {})
        for bot in ("sensible", "random"):
            table.use(token, "add_bot", bot=bot)
        table.use(token, "start")
        table.use(token, "seat_bot", player=0)
        assert table.view(token).room.bots == {0: "sensible", 1: "sensible", 2: "random"}
    with closing(Tables.open(database, bot_pace=0)) as tables:
        table = tables.find(table.code)
        until(table, token, is_over)
        assert table.story(None).chapters[0].passages[-1].tellings


def test_a_bot_gives_the_seat_back(host):
    ann = host("brofessionals", ride_seconds=0)
    bo = ann.invite("Bo")
    ann.do("start")
    held = bo.message("skip")
    with pytest.raises(Refusal, match="cannot take that seat"):
        bo.do("seat_bot", player=0)
    ann.do("seat_bot", player=1)
    assert {offer.kind for offer in bo.view.offers} == {"table"}
    with pytest.raises(Refusal, match="Take your seat back first"):
        bo.send(held)
    until(ann.table, None, lambda view: view.awaited == [0])
    assert ann.view.state["bros"]["1"]["hand"] == {"hidden": 3}

    bo.do("dismiss_bot")
    ann.do("skip")
    assert (bo.view.room.bots, "let_ride" in bo.offers) == ({}, True)


def test_a_bot_keeps_the_ladder_moving(host):
    ann = host()
    ann.do("become", rung="rich")
    ann.do("add_bot")
    ann.do("start")
    view = until(ann.table, ann.token, lambda view: view.awaited == [0])
    assert sum(life["player"] is not None for life in view.state["ladder"].values()) == 2


def test_the_last_bot_can_be_sent_away_and_a_landlord_makes_room_for_a_seventh(host):
    ann = host("brofessionals")
    for _ in range(5):
        ann.do("add_bot")
    assert "add_bot" not in ann.offers
    ann.do("remove_bot")
    ann.invite("Bo")
    assert "remove_bot" not in ann.offers
    ann.do("become_landlord")
    ann.invite("Cy")
    assert "start" in ann.offers
    ann.do("become_player")
    assert "start" not in ann.offers


def test_the_countdown_lets_it_ride_but_not_during_a_pause(host):
    ann = host("brofessionals", ride_seconds=60)
    bo = ann.invite("Bo")
    ann.do("start")
    for sitter in (ann, bo):
        sitter.do("skip")
    assert (bo.view.countdown.seconds, bo.view.awaited) == (60, [1])
    ann.do("pause")
    ann.do("house_rules", options={"ride_seconds": 1})
    assert bo.view.countdown is None
    ann.do("resume")
    until(ann.table, None, lambda view: view.awaited == [0])
    assert (
        ann.offers["rewind"]
        .form.schema()["properties"]["before"]["x-labels"][0]
        .endswith("Time ran out")
    )


def test_playing_again_keeps_the_landlord_the_bots_and_the_random_tables(host, tables):
    ann = host("brofessionals-panic", panic_limit=1)
    ann.do("become_landlord")
    for _ in range(2):
        ann.do("add_bot")
    ann.do("replace_table", instead_of="vices", table=ann.table.shelve(ann.token, read(b"Hums")))
    ann.do("start")
    ann.do("step_out")
    until(ann.table, None, is_over)
    ann.do("play_again")

    sequel = tables.find(ann.view.room.next_table)
    sequel.shelve(ann.token, read(b"Another"))
    sequel.use(ann.token, "start")
    state = sequel.view(ann.token).state
    assert (state["landlord"], state["built_in"], state["bros"]["2"]["vices"]) == (
        0,
        False,
        ["Hums"] * 3,
    )


def test_a_newcomer_can_ask_for_a_bots_seat(host):
    ann = host("brofessionals")
    ann.do("add_bot")
    ann.do("start")
    number, token = ann.table.ask_for(1)
    ann.do("give_back", number=number)
    view = ann.table.view(token)
    assert (view.seat, view.room.bots, len(view.state["bros"]["1"]["hand"])) == (1, {}, 3)
