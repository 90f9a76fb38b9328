"""Whatever takes an `address` or a `store` runs on both databases."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tableside.store import (
    Conflict,
    EventRow,
    LogEntry,
    Note,
    Save,
    Store,
    StoreError,
    copy_database,
)
from tableside.store.connection import Database
from tableside.store.schema import metadata
from tests.support.server import eventually


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return str(tmp_path / "new folder" / "täbles?.db")


@pytest.fixture
def store(address):
    with closing(Store(address)) as opened:
        opened.create("T", "first")
        yield opened


def append(store, code, move):
    [failure] = store.append_each([(code, move)])
    if failure:
        raise failure


def entry(seq, **more):
    return LogEntry(seq, f"key {seq}", "{}", f"record {seq}", **more)


def test_the_migrations_build_the_schema_and_writes_are_durable(address):
    engine = Database(address).engine
    durable = {
        "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA fullfsync": 1},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        assert {sql: db.exec_driver_sql(sql).scalar() for sql in durable[engine.name]} == durable[
            engine.name
        ]
    engine.dispose()


def test_only_a_parameter_is_taken_for_one(address):
    sql = "SELECT '100%', '12:30', :word, :word"
    with closing(Database(address)) as database, database.session() as db:
        row = db.run(sql, word=":word %(word)s ?").fetchone()
        assert row == ("100%", "12:30", ":word %(word)s ?", ":word %(word)s ?")
        if db.is_postgres:
            assert db.column("SELECT '4'::integer + :n", n=1) == [5]


def test_a_place_and_a_key_are_taken_once_and_a_failed_move_leaves_no_trace(store):
    append(store, "T", entry(1, events=[EventRow(1, "one", True, 1)]))
    repeat, clash = (
        LogEntry(2, "key 1", "{}", "again"),
        entry(2, events=[EventRow(1, "again", True, 2)]),
    )
    for refused in (entry(1), entry(3), repeat, clash):
        with pytest.raises(Conflict):
            append(store, "T", refused)
    with pytest.raises(Conflict):
        store.create("T", "second")
    assert (store.seq("T"), store.load("T").record) == (1, "record 1")
    assert store.logged_at("T", "key 2") is None


def test_writes_that_share_a_commit_succeed_or_fail_alone(store):
    codes, together = [f"T{n}" for n in range(12)], threading.Barrier(12)
    for code in codes:
        store.create(code, "first", history=[EventRow(1, "one", True, 0)])

    def write(n):
        together.wait()
        try:
            append(store, codes[n], entry(1, events=[EventRow(2 if n % 3 else 1, "two", True, 1)]))
        except Conflict:
            return 0
        return 1

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(write, range(12))) == list(map(store.seq, codes)) == [0, 1, 1] * 4


def test_at_least_the_last_200_saves_are_kept_with_all_events(store):
    for seq in range(1, 256):
        events = [EventRow(seq, str(seq), True, seq)]
        append(store, "T", entry(seq, save=Save("label", f"before {seq}"), events=events))
    assert list(store.load("T", most_saves=1000).saves) == list(range(255, 50, -1))
    assert store.position_before("T", 51) == "before 51"
    assert len(store.events("T")) == 255
    assert store.events("T", before=10, most=2) == ["8", "9"]


def test_undo_takes_out_the_story_but_not_the_talk(store):
    for seq, in_story in enumerate([True, True, False], 1):
        append(store, "T", entry(seq, events=[EventRow(seq, str(seq), in_story, seq)]))
    append(store, "T", entry(4, undo_from=2))
    assert store.events("T") == ["1", "3"]
    assert store.logged_at("T", "key 2") == 2


def test_deleting_a_table_leaves_nothing_of_it(store, address):
    whole = {"events": [EventRow(1, "one", True, 1)], "save": Save("a", "b"), "random_table": "c"}
    append(store, "T", entry(1, **whole, notes={Note.WEBHOOK: "d"}))
    store.delete("T")
    with closing(Store(address)) as other, other._database.session() as db:
        assert [db.column(f"SELECT count(*) FROM {name}") for name in metadata.tables] == [[0]] * 8


def test_a_copy_is_of_one_moment_however_busy_the_database_is(store, address, tmp_path):
    stop = threading.Event()

    def keep_moving():
        for seq in iter(lambda: stop.is_set() or store.seq("T") + 1, True):
            append(store, "T", entry(seq, events=[EventRow(seq, "100% é :x", True, seq)]))

    append(store, "T", entry(1, events=[EventRow(1, "100% é :x", True, 1)]))
    with ThreadPoolExecutor(1) as pool:
        moving = pool.submit(keep_moving)
        eventually(lambda: store.seq("T") > 1)
        copied = copy_database(address, str(tmp_path / "copy.db"))
        stop.set()
        moving.result()
    with closing(Store(str(tmp_path / "copy.db"))) as copy:
        assert (copied, copy.events("T")) == (1, ["100% é :x"] * copy.seq("T"))
        assert copy.seq("T") > 1
    with pytest.raises(StoreError, match="already holds tables"):
        copy_database(address, str(tmp_path / "copy.db"))


def test_a_database_from_a_newer_version_is_refused_without_its_password(address):
    database = Database(address)
    with database.writing() as db:
        db.run("UPDATE alembic_version SET version_num = '9999'")
    database.engine.dispose()
    with pytest.raises(StoreError, match="newer version") as refused:
        Store(address)
    assert "hunter2" not in str(refused.value)


def test_a_newer_file_is_left_untouched(tmp_path):
    file = tmp_path / "tables.db"
    with closing(sqlite3.connect(file)) as db:
        db.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    with pytest.raises(StoreError, match="newer version"):
        Store(str(file))
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_a_read_only_database_is_refused(tmp_path):
    file = tmp_path / "tables.db"
    Store(str(file)).close()
    with pytest.raises(StoreError, match="readonly"):
        Store(f"sqlite:///file:{file}?mode=ro&uri=true")
