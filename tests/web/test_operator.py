"""Stopping a server, copying its database, and hearing when that is in trouble."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
from typer.testing import CliRunner
from websockets.frames import Opcode
from websockets.sync.client import ClientConnection

from tableside.cli import app
from tableside.engine import Refusal
from tableside.store import Store, StoreError, copy_database
from tableside.store.connection import Database
from tableside.table import Tables, backup
from tests.support.postgres import Postgres, programs
from tests.support.server import TABLESIDE, Server, eventually

PIG = Path(__file__).parents[2] / "examples" / "pig.py"


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


def files_of(db):
    return sorted(file.name for file in db.parent.glob(f"{db.name}*"))


@pytest.fixture
def saved(tmp_path):
    """A database at rest, in a folder of its own, and its table's code."""
    db = tmp_path / "kept" / "tables.db"
    with closing(Tables.open(str(db), None)) as tables:
        table, token = tables.create("ladder", "Zoë 🎲", {})
        for _ in range(60):
            table.use(token, "talk", text="word " * 190)
    return db, table.code


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_any_signal_to_stop_leaves_one_whole_file(own_server, name):
    ann = own_server.create()
    with ann.following():
        view = ann.do("talk", text="Good night")
        own_server.process.send_signal(getattr(signal, name))
        assert own_server.process.wait(30) == 0
    assert files_of(own_server.db) == ["tables.db"]
    own_server.start()
    assert ann.view()["events"] == view["events"]


@pytest.mark.slow
@pytest.mark.parametrize("looping", ["spin", "keepsake"])
def test_ctrl_c_stops_a_server_whose_game_loops(tmp_path, looping):
    file = tmp_path / "pig.py"
    loop = f'    def {looping}(self, seat):\n        print("Spinning")\n        while True: pass\n'
    mark = '    @move("Spin")\n' if looping == "spin" else ""
    file.write_text(PIG.read_text("utf-8") + mark + loop, "utf-8")
    with Server(tmp_path, "--game", file) as server, ThreadPoolExecutor(1) as pool:
        ann = server.create("pig")
        ann.invite("Bo")
        ann.do("start")
        with ann.following() as live:
            if looping == "spin":
                live.send(json.dumps(ann.message("spin")))
            else:
                pool.submit(ann.call, "GET", "/story")
            eventually(lambda: "Spinning" in server.output)
            server.process.send_signal(signal.SIGINT)
            server.process.wait(60)
        # Python waits for a request's thread, and so has to be ended.
        assert ("endless loop" in server.output) == (looping == "keepsake")
    assert files_of(server.db) == ["tables.db"]


def test_a_damaged_database_is_logged_and_fails_the_health_check(saved, monkeypatch):
    monkeypatch.setattr(Server, "health", 503)
    db, code = saved
    with closing(sqlite3.connect(db)) as raw:
        (page,) = raw.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'").fetchone()
    with db.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with Server(db.parent) as server:
        assert server.http.get(f"/api/tables/{code}").status_code == 503
        server.http.post("/api/tables", json={"game": "ladder", "name": "Ann"})
        health = server.http.get("/healthz")
        assert (health.status_code, "damaged" in health.text) == (503, True)
        assert server.output.count("it is damaged") == 1
    with pytest.raises(StoreError, match=r"damaged|malformed"):
        copy_database(str(db), str(db.parent / "copy.db"))


@pytest.mark.slow
def test_a_frozen_postgresql_refuses_requests_until_it_thaws(needs, tmp_path):
    needs(programs(), "PostgreSQL is not installed.")
    postgres = Postgres()
    master = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))

    def tell_all(what):
        for process in (master, *master.children()):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(what)

    try:
        with Server(tmp_path, db=postgres.new_database()) as server:
            ann = server.create()
            moves = [ann.message("talk", text=str(n)) for n in range(8)]
            tell_all(signal.SIGSTOP)
            with ThreadPoolExecutor(8) as pool:
                assert {reply.status_code for reply in pool.map(ann.send, moves)} == {503}
            assert server.http.get("/healthz").status_code == 503
            tell_all(signal.SIGCONT)
            eventually(lambda: server.http.get("/healthz").status_code == 200)
            assert [ann.send(move).json()["seq"] for move in moves] == list(range(1, 9))
    finally:
        tell_all(signal.SIGCONT)
        postgres.remove()


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_postgresql_that_is_not_utf_8_is_refused_in_words(postgres, encoding):
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as db:
        db.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(StoreError, match=f"its encoding is {encoding}"):
        Store(postgres.url(encoding.lower()))


def test_a_urls_own_timeout_stands(postgres):
    for query, seconds in (("", "3"), ("?connect_timeout=25", "25")):
        database = Database(postgres.new_database() + query)
        with closing(database), database.session() as db:
            assert db.run("SELECT 1").connection.info.get_parameters()["connect_timeout"] == seconds


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [False, True])
def test_a_read_only_database_can_be_copied_and_exported(saved, tmp_path, is_old):
    db, code = saved
    if is_old:
        shutil.copy(Path(__file__).parents[1] / "saves" / "schema-3-record-1.db", db)
        with closing(sqlite3.connect(db)) as old:
            (code,) = old.execute("SELECT code FROM tables").fetchone()
    before = db.read_bytes()
    db.chmod(0o444)
    db.parent.chmod(0o555)
    # Root may write anywhere, until it gives that up.
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def status(*args):
        return subprocess.run([*humble, *TABLESIDE, *args, "--db", db], check=False).returncode

    assert status("host", code) == 2
    assert status("backup", tmp_path / "copy.db") == 0
    assert status("export", code, "--output", tmp_path / "story.md") == 0
    assert (db.read_bytes(), files_of(db)) == (before, ["tables.db"])
    assert "Zoë 🎲" in (tmp_path / "story.md").read_text("utf-8")
    assert "Zoë 🎲" in run("export", code, "--db", tmp_path / "copy.db").stdout


@pytest.mark.parametrize("share", [0, 0.001, 0.3, 0.6, 0.999])
def test_a_source_that_was_cut_short_is_refused_and_leaves_no_backup(saved, tmp_path, share):
    db, _ = saved
    db.write_bytes(db.read_bytes()[: int(db.stat().st_size * share)])
    with pytest.raises(Refusal, match=r"Cannot read the database|Nothing was copied"):
        run("backup", tmp_path / "copy.db", "--db", db)
    assert files_of(tmp_path / "copy.db") == []


def test_a_copy_that_fails_half_way_leaves_nothing(saved, tmp_path, postgres):
    db, _ = saved
    with closing(sqlite3.connect(db)) as raw, raw:
        raw.execute("UPDATE log SET made_at = 'never' WHERE seq = 50")
    for target in (str(tmp_path / "copy.db"), postgres.new_database()):
        with pytest.raises(StoreError, match="a row of log is damaged"):
            copy_database(str(db), target)
        with pytest.raises(StoreError, match=r"no database there|it is empty"):
            Store(target, "read")
    assert files_of(tmp_path / "copy.db") == []


def test_a_backup_is_ascii_and_is_not_made_if_it_could_not_be_restored(saved, monkeypatch):
    db, code = saved
    export = ("export", code, "--db", db, "--format", "json")
    data = run(*export).stdout_bytes
    assert (data.isascii(), backup.read(data).record.names) == (True, {0: "Zoë 🎲"})
    monkeypatch.setattr(backup, "LARGEST_BACKUP", len(data) - 1)
    with pytest.raises(Refusal, match="can be restored"):
        run(*export, "--output", db.parent / "backup.json")
    assert not (db.parent / "backup.json").exists()


@pytest.mark.parametrize("name", ["tables.db", "tables.db-wal", "link", "game.py"])
def test_no_output_replaces_a_database_or_a_game(saved, name):
    db, code = saved
    (db.parent / "link").symlink_to(db)
    (db.parent / "game.py").write_text("import this")
    with closing(Tables.open(str(db), None)) as serving:
        serving.create("ladder", "Ann", {})
        with pytest.raises(Refusal, match="Choose another file"):
            run("export", code, "--db", db, "--output", db.parent / name)
        for flag in ("--csv", "--report"):
            with pytest.raises(Refusal, match="Choose another file"):
                run("simulate", "ladder", "--games", 1, flag, db.parent / name)
        assert serving.find(code).names == ["Zoë 🎲"]
    assert (db.parent / "game.py").read_text() == "import this"


@pytest.mark.slow
def test_output_to_a_full_disk_fails_in_words(saved, needs):
    needs(Path("/dev/full").exists(), "There is no /dev/full.")
    db, code = saved
    for words in (("export", code, "--db", db), ("games", "--json")):
        with Path("/dev/full").open("w") as full:
            ran = subprocess.run([*TABLESIDE, *words], stdout=full, stderr=subprocess.PIPE)
        said = b"Cannot write the output: No space left on device.\n"
        assert (ran.returncode, ran.stderr) == (2, said)


@pytest.mark.slow
def test_a_table_on_hold_can_be_deleted_by_its_host_alone(tmp_path):
    with Server(tmp_path, "--game", PIG) as server:
        ann = server.create("pig")
        bo = ann.invite("Bo")
    with Server(tmp_path) as server:
        for who, status in ((bo, 403), (ann, 303)):
            cookie = {"Cookie": f"tableside-{ann.code}={who.token}"}
            page = server.http.get(f"/t/{ann.code}", headers=cookie).text
            assert ("On hold" in page, "Delete the table" in page) == (True, who is ann)
            assert server.http.post(f"/t/{ann.code}/delete", headers=cookie).status_code == status
        assert server.http.get(f"/t/{ann.code}").status_code == 404


@pytest.mark.slow
def test_the_commands_that_read_a_table_take_its_games_file(tmp_path):
    with Server(tmp_path, "--game", PIG) as server:
        code = server.create("pig").code

    def tableside(*args):
        return subprocess.run(
            [*TABLESIDE, *args, "--db", server.db], capture_output=True, text=True
        )

    file = tmp_path / "pig.json"
    tableside("export", code, "--format", "json", "--output", file, "--game", PIG)
    for command in (("import", file), ("host", code)):
        assert "no game called “pig”" in tableside(*command).stderr
        assert "/seat/" in tableside(*command, "--game", PIG).stdout
    assert tableside("export", code, "--game", PIG).stdout.startswith("# Pig")


def test_what_is_withdrawn_or_deleted_is_in_no_file(own_server):
    def on_disk(words):
        folder = own_server.db.parent
        return any(words in (folder / name).read_bytes() for name in files_of(own_server.db))

    ann = own_server.create()
    ann.do("become", name="Polly", rung="poor")
    ann.do("start")
    moment = ann.do("tell", text="A regrettable story")["events"][-1]["about"]
    ann.do("retell", moment=moment, text="A more regrettable one")
    ann.do("talk", text="Small talk")
    assert on_disk(b"regrettable")
    ann.do("withdraw", moment=moment)
    assert (on_disk(b"regrettable"), on_disk(b"Small talk")) == (False, True)
    ann.call("DELETE")
    assert not on_disk(b"Small talk")


def test_sqlites_log_is_used_again_and_does_not_grow_for_ever(saved, monkeypatch):
    db, code = saved
    monkeypatch.setattr("tableside.store.connection.CHECKPOINT_SECONDS", 0)
    with closing(Tables.open(str(db), None)) as tables:
        table, sizes = tables.find(code), []
        for _ in range(40):
            table.new_host_token()
            sizes.append(Path(f"{db}-wal").stat().st_size)
        assert sizes[-1] < 4 * sizes[1]
        shutil.copy(db, db.parent / "alone.db")
    with closing(Store(str(db.parent / "alone.db"))) as alone:
        assert alone.seq(code) == table.seq


def test_head_is_answered_as_get_is(server):
    for path in ("/", "/healthz", f"/t/{server.create().code}", "/static/table.js", "/nowhere"):
        head, get = (server.http.request(method, path) for method in ("HEAD", "GET"))
        assert (head.status_code, head.content) == (get.status_code, b"")
        assert head.headers["content-type"] == get.headers["content-type"]


@pytest.mark.slow
def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\nfor it in ('.js', '.css'): mimetypes.add_type('text/plain', it)"
    )
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server:
        kinds = [
            server.http.get(f"/static/table.{it}").headers["content-type"] for it in ("js", "css")
        ]
    assert [kind.partition(";")[0] for kind in kinds] == ["text/javascript", "text/css"]


@pytest.mark.slow
def test_a_quiet_api_socket_is_pinged_so_that_a_proxy_keeps_it_open(server):
    pings = []

    class Listening(ClientConnection):
        def process_event(self, event):
            pings.extend([event] if getattr(event, "opcode", None) is Opcode.PING else [])
            super().process_event(event)

    with server.create().following(create_connection=Listening, ping_interval=None):
        assert eventually(lambda: pings, "a ping")


@pytest.mark.slow
def test_a_terminal_that_is_closed_leaves_its_game_in_one_file(tmp_path):
    command = [*TABLESIDE, "play", "ladder", "--players", "Ann", "--save", tmp_path / "game.db"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as playing:
        playing.stdout.readline()
        playing.send_signal(signal.SIGHUP)
        assert playing.wait(30) == 128 + signal.SIGHUP
    assert files_of(tmp_path / "game.db") == ["game.db"]


def test_an_export_writes_through_a_link_and_keeps_a_files_permissions(saved, tmp_path):
    db, code = saved
    file, link = tmp_path / "story.md", tmp_path / "latest.md"
    file.touch(0o600)
    link.symlink_to(file)
    run("export", code, "--db", db, "--output", link)
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o600)
    assert file.read_text("utf-8").startswith("# The Ladder")
    with pytest.raises(Refusal, match="Is a directory"):
        run("export", code, "--db", db, "--output", tmp_path)


def test_a_backup_is_not_restored_beside_a_stale_log(saved, tmp_path):
    (tmp_path / "live.db-wal").write_bytes(b"left by a crash")
    with pytest.raises(Refusal, match="is left from an older database"):
        run("backup", tmp_path / "live.db", "--db", saved[0])


def test_a_server_notices_at_once_that_its_file_was_cut_short(saved):
    db, _ = saved
    db.write_bytes(db.read_bytes()[:-100])
    with pytest.raises(Refusal, match="cut short"):
        Tables.open(str(db))
