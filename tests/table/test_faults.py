"""A game with mistakes in it, and the hosting clock."""

import gc
import logging
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Annotated

import psycopg
import pytest
from msgspec import Struct, ValidationError

from tableside import games, loading
from tableside.engine import Game, NoRules, OneOf, move
from tableside.table import Tables, Unavailable, changes
from tableside.table.draft import Draft
from tableside.table.presence import Presence
from tableside.table.record import Player, Record
from tableside.web.logs import _WithoutMessages
from tests.support.server import eventually


class State(Struct):
    count: int = 0
    broken: bool = False
    endless: bool = False


class Shoddy(Game[State, NoRules]):
    id, title, max_players = "shoddy", "Shoddy", 2

    @move("Count")
    def add(self, seat):
        self.state.count += 1

    @move("Crash")
    def crash(self, seat):
        self.state.count += 100
        raise KeyError("QH")

    @move("Exit")
    def quit(self, seat):
        raise SystemExit(0)

    @move("Leave a state that cannot be shown")
    def spoil(self, seat):
        self.state.broken = True

    @move("Leave a state that cannot be loaded")
    def garble(self, seat):
        self.state.count = "many"

    @move("Find what is not there")
    def find(self, seat):
        next(iter(()))

    @move("Loop")
    def spin(self, seat):
        self.state.count += 100
        while True:
            pass

    @move("Leave a state whose showing never ends")
    def tangle(self, seat):
        self.state.endless = True

    def a_number(self, seat):
        def words(number):
            while self.state.count == -2:
                pass
            return str(number / (self.state.count + 1))

        return OneOf("Which?", [1, 2], words)

    @move("Pick")
    def pick(self, seat, number: Annotated[int, a_number]):
        pass

    @move("Leave a choice that cannot be worded")
    def mumble(self, seat):
        self.state.count = -1

    @move("Leave a choice whose wording never ends")
    def ramble(self, seat):
        self.state.count = -2

    def scene(self, viewer):
        assert not self.state.broken
        while self.state.endless:
            pass
        return super().scene(viewer)


@pytest.fixture
def ann(host, monkeypatch):
    monkeypatch.setitem(games.installed(), "shoddy", Shoddy)
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "0.2")
    ann = host("shoddy")
    ann.do("start")
    return ann


def spin(*given):
    while True:
        pass


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ("crash", KeyError),
        ("quit", RuntimeError),
        ("find", RuntimeError),
        ("spoil", AssertionError),
        ("garble", ValidationError),
        ("spin", loading.Loop),
        ("tangle", loading.Loop),
        ("mumble", ZeroDivisionError),
        ("ramble", loading.Loop),
    ],
)
def test_an_error_in_a_games_code_costs_only_that_move(ann, fault, error):
    with pytest.raises(error):
        ann.do(fault)
    ann.table.catch_up()
    ann.do("add")
    assert (ann.view.state, ann.view.seq) == ({"count": 1, "broken": False, "endless": False}, 2)


def test_a_table_whose_showing_now_loops_is_on_hold_until_that_is_mended(ann, monkeypatch):
    with monkeypatch.context() as spoiled:
        spoiled.setattr(Shoddy, "scene", spin)
        ann.table.reopen()
    assert re.match(r"test_faults.py, line \d+: spin seems to loop", ann.table.misfit)
    ann.table.reopen()
    ann.do("add")
    assert ann.view.state["count"] == 1


def test_nobody_queues_behind_a_move_that_is_stuck(ann, monkeypatch):
    monkeypatch.setattr(changes, "PATIENCE", 0.05)
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "0")
    stuck, freed = threading.Event(), threading.Event()
    monkeypatch.setattr(Shoddy, "settle", lambda game: (stuck.set(), freed.wait(30)))
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(ann.do, "add")
        stuck.wait()
        for request in (lambda: ann.do("talk", text="Hello?"), lambda: ann.table.story(None)):
            with pytest.raises(Unavailable, match="too busy"):
                request()
        freed.set()
        first.result()
    ann.do("add")
    assert ann.view.state["count"] == 2


def test_a_wait_that_cannot_be_stopped_is_logged_while_it_lasts(ann, monkeypatch, caplog):
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "0.01")
    (held := threading.Lock()).acquire()
    monkeypatch.setattr(Shoddy, "settle", lambda game: held.acquire())
    with ThreadPoolExecutor(1) as pool:
        stuck = pool.submit(ann.do, "add")
        try:
            eventually(
                lambda: re.search(r"test_faults.py, line \d+.*cannot be stopped", caplog.text)
            )
        finally:
            held.release()
        assert isinstance(stuck.exception(), loading.Loop)


def test_a_move_leaves_nothing_that_only_the_collector_of_cycles_would_free(ann):
    gc.collect()
    gc.disable()
    try:
        for _ in range(20):
            ann.do("add")
        assert not [it for it in gc.get_objects() if type(it) is Draft and it.game.id == "shoddy"]
    finally:
        gc.enable()


def test_a_keepsake_that_loops_is_stopped(ann, monkeypatch):
    monkeypatch.setattr(Shoddy, "keepsake", spin)
    with pytest.raises(loading.Loop, match="spin seems to loop"):
        ann.table.story(None)


def test_the_log_says_where_an_error_was_but_not_what_it_held():
    secret = "QH"
    with pytest.raises(KeyError) as error:
        {}[secret]
    record = logging.makeLogRecord(
        {"msg": "A move failed.", "exc_info": (error.type, error.value, error.tb)}
    )
    text = _WithoutMessages().format(record)
    assert ("test_faults.py" in text, text.endswith("KeyError"), secret in text) == (
        True,
        True,
        False,
    )


def test_the_host_is_gone_after_ten_minutes_in_which_the_others_were_playing():
    record = Record.in_lobby(Shoddy({}), [Player("Ann", "ann"), Player("Bo", "bo")])
    presence = Presence(600)

    def after(seconds):
        presence.pass_time(record, seconds)
        return presence.attendance(record).may_take_over

    assert [after(0), after(86_400)] == [False, False]
    presence.count(["bo"], 1)
    record.paused_at = 1
    assert not after(3600)
    record.paused_at = None
    assert [after(599), after(1)] == [False, True]
    presence.count(["ann"], 1)
    assert not after(0)


def test_a_slow_database_is_not_taken_for_a_loop(postgres, monkeypatch):
    url = postgres.new_database()
    with closing(Tables.open(url, None)) as tables, psycopg.connect(url) as other:
        table, token = tables.create("ladder", "Ann", {})
        monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "0.2")
        other.execute("LOCK TABLE log")
        freeing = threading.Timer(1.5, other.rollback)
        freeing.start()
        table.use(token, "talk", text="Hello")
        freeing.join()
        assert table.view(token).talk[-1].text == "Hello"
