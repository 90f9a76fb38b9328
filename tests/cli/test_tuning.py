"""The server seldom looks for old cycles, so it must make none."""

import gc
import signal
import sys
import weakref
from contextlib import ExitStack
from pathlib import Path

import pytest

from tableside.cli import tuning
from tableside.cli.tuning import Collector
from tableside.games import installed
from tests.support.server import Server, eventually, next_word

COUNTING = [sys.executable, "-P", Path(__file__).parents[1] / "support" / "counting_cycles.py"]


class Knot:
    def __init__(self, blocks):
        self.me, self.load = self, [object() for _ in range(blocks)]


@pytest.mark.parametrize(("tables", "is_freed"), [(0, True), (1000, False)])
def test_old_cycles_are_looked_for_only_when_the_tables_do_not_explain_the_memory(tables, is_freed):
    gc.collect()
    collector, knot = Collector(lambda: tables), Knot(sys.getallocatedblocks() + 100_000)
    gc.collect()
    left = weakref.ref(knot)
    del knot
    collector.look_for_a_leak()
    assert (left() is None) == is_freed
    gc.collect()


@pytest.mark.parametrize(
    ("is_busy", "is_littered", "is_swept"),
    [(True, False, False), (True, True, True), (False, False, True)],
)
def test_only_a_busy_server_with_no_garbage_is_taken_on_trust(
    monkeypatch, is_busy, is_littered, is_swept
):
    monkeypatch.setattr(tuning, "PAUSE", 1e-9 if is_busy else 1e9)
    collector = Collector(lambda: 0)
    gc.collect(), gc.disable()
    try:
        if is_littered:
            Knot(0)
        collector.sweep()
        left = weakref.ref(Knot(0))
        collector.sweep()
        assert (left() is None) == is_swept
        monkeypatch.setattr(collector, "_allowed", 0)
        collector.look_for_a_leak()
        assert left() is None
    finally:
        gc.enable(), gc.unfreeze()


@pytest.mark.slow
def test_sockets_and_tables_that_close_leave_no_cycles(tmp_path):
    with Server(tmp_path, "--idle", "1", program=COUNTING) as server:
        with ExitStack() as stack:
            for game in installed():
                ann = server.create(game)
                next_word(stack.enter_context(ann.page_socket()))
                stack.enter_context(ann.following())
                ann.invite("Bo")
                for _ in range(2 * any(it["move"] == "add_bot" for it in ann.view()["offers"])):
                    ann.do("add_bot")
                ann.do("start")
            server.process.send_signal(signal.SIGUSR2)
            eventually(lambda: "All are old." in server.output)
        eventually(lambda: server.http.get("/healthz").json()["tables_in_memory"] == 0)
        server.process.send_signal(signal.SIGUSR1)
        eventually(lambda: "In cycles:" in server.output)
        assert "In cycles: []" in server.output
