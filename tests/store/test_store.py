import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tableside.store import Conflict, Entry, EventRow, Save, Store, StoreError
from tableside.store.connection import connect
from tableside.store.schema import metadata


@pytest.fixture
def store(tmp_path):
    with closing(Store(str(tmp_path / "new folder" / "täbles?.db"))) as opened:
        opened.create("T", "first")
        yield opened


def entry(seq, **more):
    return Entry(seq, f"key {seq}", "{}", f"record {seq}", **more)


def test_the_migrations_build_the_schema_and_writes_are_durable(tmp_path):
    engine = connect(str(tmp_path / "tables.db"))
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()


def test_a_place_in_the_log_is_taken_once_and_a_failed_move_leaves_no_trace(store):
    store.append("T", entry(1, events=[EventRow(1, "one", True, 1)]))
    with pytest.raises(Conflict):
        store.append("T", entry(1))
    with pytest.raises(Conflict):
        store.append("T", entry(2, events=[EventRow(1, "again", True, 2)]))
    assert store.load("T") == (1, "record 1")
    assert not store.has_logged("T", "key 2")


def test_the_last_200_saves_are_kept_with_all_events(store):
    for seq in range(1, 206):
        events = [EventRow(seq, str(seq), True, seq)]
        store.append("T", entry(seq, save=Save("label", f"before {seq}"), events=events))
    assert list(store.saves("T", 1000)) == list(range(205, 5, -1))
    assert store.position_before("T", 6) == "before 6"
    assert len(store.events("T")) == 205
    assert store.events("T", before=10, most=2) == ["8", "9"]


def test_undo_takes_out_the_story_but_not_the_talk(store):
    for seq, in_story in enumerate([True, True, False], 1):
        store.append("T", entry(seq, events=[EventRow(seq, str(seq), in_story, seq)]))
    store.append("T", entry(4, undo_from=2))
    assert store.events("T") == ["1", "3"]
    assert store.has_logged("T", "key 2")


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    file = tmp_path / "tables.db"
    Store(str(file)).close()
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer version"):
        Store(str(file))


def test_a_read_only_database_is_refused(tmp_path):
    file = tmp_path / "tables.db"
    Store(str(file)).close()
    with pytest.raises(StoreError, match="readonly"):
        Store(f"sqlite:///file:{file}?mode=ro&uri=true")
