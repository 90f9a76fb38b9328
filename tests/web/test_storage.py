"""What goes wrong beneath a server."""

import json
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import TABLESIDE, Client, Server, eventually

SAVES = Path(__file__).parents[1] / "saves"


def test_a_full_disk_or_a_lost_file_refuses_the_move_until_it_is_mended(own_server):
    ann, pid = own_server.create(), own_server.process.pid

    def is_refused_until(cause, harm, mend):
        sent, before = ann.message("talk", text=cause), ann.view()
        harm()
        refused = ann.send(sent)
        assert (refused.status_code, ann.view()) == (503, before)
        assert cause in refused.json()["error"]
        assert own_server.http.get("/healthz").status_code == 503
        mend()
        eventually(lambda: own_server.http.get("/healthz").status_code == 200)
        assert ann.send(sent).json()["seq"] == before["seq"] + 1

    # The system refuses any write past this size, as it would on a full disk.
    def allow(size):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    is_refused_until("disk", lambda: allow(1000), lambda: allow(resource.RLIM_INFINITY))
    file, away = own_server.db, own_server.db.with_name("away")
    is_refused_until(
        "moved, replaced or deleted", lambda: file.rename(away), lambda: away.rename(file)
    )
    assert "cannot be used: its file has been moved" in own_server.output
    own_server.kill()
    own_server.start()
    assert len(ann.view()["events"]) == 2


def test_a_backup_taken_while_serving_can_be_served_and_idle_tables_leave_memory(server, tmp_path):
    ann = server.create()
    view = ann.do("talk", text="Keep this")
    subprocess.run([*TABLESIDE, "backup", tmp_path / "tables.db", "--db", server.db], check=True)
    with Server(tmp_path, TABLESIDE_IDLE="1") as other:

        def in_memory():
            return other.http.get("/healthz").json()["tables_in_memory"]

        with other.create().following():
            assert ann.at(other).view() == view
            eventually(lambda: in_memory() == 1)
        assert (ann.at(other).view(), in_memory()) == (view, 2)


@pytest.mark.parametrize("save", sorted(SAVES.glob("*.db")), ids=lambda save: save.stem)
def test_every_table_in_an_old_database_opens_and_can_be_finished(save, tmp_path):
    """These files are never rewritten. A change that breaks one needs a migration."""
    shutil.copy(save, tmp_path / "tables.db")
    with Server(tmp_path, "--bot-pace", "0") as server:
        for table in json.loads(save.with_suffix(".json").read_text(encoding="utf-8")):
            seats = [Client(server, table["code"], token) for token in table["tokens"]]
            host = seats[0]
            assert host.view()["status"] == "playing"
            assert table["last_words"] in host.call("GET", "/events?limit=500").text
            (finish_the_campaign if "evening" in host.view()["state"] else let_bots_finish)(seats)
            eventually(lambda host=host: host.view()["status"] == "over", table["game"])
            assert host.call("GET", "/story").status_code == 200
            if "upload" in table:
                assert server.create(table["upload"]).view()["game"] == table["upload"]


def let_bots_finish(seats):
    for seat, client in enumerate(seats):
        # The bots may have finished it already.
        client.send({"id": "bot", "move": "seat_bot", "prompt": "any", "args": {"player": seat}})


def finish_the_campaign(seats):
    gm = seats[0]
    for seat in gm.view()["awaited"]:
        seats[seat].do("flip", side="heads")
    gm.do("end_evening", **{"xp": 1} if gm.view()["game"] == "minion" else {})
    gm.do("end_campaign")
