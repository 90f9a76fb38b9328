"""The search bot at a table."""

import os
import signal
import threading
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tableside import games
from tableside.bots import elsewhere
from tableside.engine import Refusal
from tableside.table import Tables, backup
from tests.support.server import Server, eventually
from tests.table.conftest import Sitter
from tests.table.test_autopilot import is_over, until

TIC_TAC_TOE = Path(__file__).parents[2] / "examples" / "tic_tac_toe.py"
TELLS_ITS_PROCESS = """
import os, pathlib
from tableside.engine import Study
from tests.support import puzzles

def imagine(game, seen, chance):
    pathlib.Path(__file__).with_suffix(".pid").write_text(str(os.getpid()))

class It(puzzles.Golf):
    study = Study(imagine=imagine)
"""


@pytest.fixture
def against(tables, monkeypatch):
    def begun(file, bot="search"):
        kind = games.load(str(file))
        monkeypatch.setitem(games.installed(), kind.id, kind)
        ann = Sitter(*tables.create(kind.id, "Ann", {}))
        ann.do("add_bot", bot=bot)
        ann.do("start")
        return ann

    return begun


def test_a_host_is_offered_three_strengths_and_the_api_can_name_any(host, database, tables):
    ann = host("brofessionals")
    offered = ann.offers["add_bot"].params["properties"]["bot"]
    assert offered["enum"][0] == "sensible"
    assert offered["enum"][-3:] == ["search:12", "search", "search:3000"]
    ann.do("add_bot", bot="search:77")
    with pytest.raises(Refusal, match="1 to 100,000"):
        ann.do("add_bot", bot="search:9999999")
    restored, _ = tables.restore(backup.read(ann.table.backup()))
    assert restored.view(None).room.bots == {1: "search:77"}


def test_it_thinks_in_another_process(against, tmp_path):
    (file := tmp_path / "it.py").write_text(TELLS_ITS_PROCESS)
    ann = against(file)
    ann.do("swing", club=4)
    until(ann.table, None, lambda view: view.awaited == [0])
    assert int(file.with_suffix(".pid").read_text()) != os.getpid()


def test_it_plays_on_while_its_games_file_has_a_mistake_in_it(against, tmp_path):
    (file := tmp_path / "it.py").write_text(TELLS_ITS_PROCESS)
    ann = against(file)
    file.write_text("def oops(")
    ann.do("swing", club=4)
    assert until(ann.table, None, lambda view: view.awaited == [0]).state["turn"] == 2


def test_the_table_takes_moves_while_it_thinks_and_a_rewind_overtakes_its_answer(
    against, monkeypatch
):
    thinking, may_answer, asked = threading.Semaphore(0), threading.Semaphore(0), []

    def slowly(bot, game, seat):
        asked.append(threading.current_thread())
        thinking.release()
        assert may_answer.acquire(timeout=30)
        return elsewhere.in_time(bot, game, seat, 0)

    monkeypatch.setattr(elsewhere, "choice_of", slowly)
    ann = against(TIC_TAC_TOE)
    ann.do("mark", square=0)
    assert thinking.acquire(timeout=30)
    ann.do("rewind", before=max(ann.table.snapshot.saves))
    may_answer.release()
    asked[0].join(30)
    assert ann.view.state["board"] == [None] * 9

    ann.do("mark", square=4)
    assert thinking.acquire(timeout=30)
    ann.do("lock")
    may_answer.release()
    assert until(ann.table, None, lambda view: view.awaited == [0]).state["board"].count(1) == 1
    assert len(asked) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [("brofessionals", {"rounds": 1}), ("brofessionals-panic", {"panic_limit": 1})],
)
def test_search_bots_finish_a_game_through_a_restart(game, options, database):
    with closing(Tables.open(database, bot_pace=60)) as tables:
        table, token = tables.create(game, "Ann", options)
        table.use(token, "add_bot", bot="search:12")
        table.use(token, "add_bot", bot="random")
        table.use(token, "start")
        table.use(token, "seat_bot", player=0, bot="search")
    with closing(Tables.open(database, bot_pace=0)) as tables:
        assert until(tables.find(table.code), token, is_over).room.bots[0] == "search"


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_its_process_ends_with_the_server(stop, tmp_path):
    with Server(tmp_path, "--game", TIC_TAC_TOE) as server:
        ann = server.create("tic-tac-toe")
        ann.do("add_bot", bot="search:3000")
        ann.do("start")
        ann.do("mark", square=0)
        eventually(lambda: ann.view()["state"]["board"][4] == 1, "the only reply that holds")
        helpers = psutil.Process(server.process.pid).children()
        server.process.send_signal(stop)
        server.process.wait(30)
        assert helpers
        eventually(lambda: not any(it.is_running() and it.status() != "zombie" for it in helpers))
        assert stop == signal.SIGKILL or "leaked" not in server.output
