"""The one thread that makes every table's moves."""

import threading
from concurrent.futures import Future

import pytest

from tableside import games
from tableside.engine import Refusal
from tableside.table.changes import Taken
from tests.table.conftest import Sitter
from tests.table.test_faults import Shoddy


@pytest.fixture
def started(tables, monkeypatch):
    monkeypatch.setitem(games.installed(), "shoddy", Shoddy)
    monkeypatch.setenv("TABLESIDE_LOOP_SECONDS", "0")

    def start(name="Ann"):
        (sitter := Sitter(*tables.create("shoddy", name, {}))).do("start")
        return sitter

    return start


def queued(tables, sitter, sent):
    tables.queue.put(sitter.table.steps_to_act(sitter.token, sent), (done := Future()).set_result)
    return done


def test_a_move_that_is_stuck_holds_up_only_its_own_table(tables, started, monkeypatch):
    before, ann, after = started(), started("Stuck"), started()
    moves = [(it, it.message("add")) for it in (before, ann, after, ann)]
    freed = threading.Event()
    monkeypatch.setattr(Shoddy, "settle", lambda it: it.players[0] == "Stuck" and freed.wait(30))
    first, stuck, third, behind = (queued(tables, *it) for it in moves)
    assert (first.result(15), third.result(15)) == (2, 2)
    assert isinstance(behind.result(15), Taken)
    assert not stuck.done()
    freed.set()
    assert stuck.result(15) == 2


def test_a_fault_or_a_refusal_costs_the_others_in_its_commit_nothing(tables, started):
    sitters = [started() for _ in range(4)]
    moves = [
        it.message(move) for it, move in zip(sitters, ["add", "crash", "add", "add"], strict=True)
    ]
    moves[2].prompt = "old"
    outcomes = [queued(tables, *it) for it in zip(sitters, moves, strict=True)]
    made, crashed, refused, also_made = (it.result(15) for it in outcomes)
    assert (made, also_made) == (2, 2)
    assert isinstance(crashed, KeyError)
    assert isinstance(refused, Refusal)
    assert [tables._store.seq(it.table.code) for it in sitters] == [2, 1, 1, 2]


def test_a_move_is_neither_shown_nor_answered_until_it_is_stored(tables, started, monkeypatch):
    ann, store = started(), tables._store
    writing, written, append = threading.Event(), threading.Event(), store.append_each
    monkeypatch.setattr(
        store, "append_each", lambda batch: (writing.set(), written.wait(30), append(batch))[-1]
    )
    done = queued(tables, ann, ann.message("add"))
    assert writing.wait(15)
    assert (done.done(), ann.view.state["count"]) == (False, 0)
    written.set()
    assert (done.result(15), ann.view.state["count"]) == (2, 1)
