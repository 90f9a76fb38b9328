"""What is particular to SQLite."""

import os
import sqlite3
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tableside.store import health
from tableside.store.errors import StoreError

_PRAGMAS = (
    "synchronous = FULL",
    # On macOS, a plain fsync leaves what was written in the drive's own cache.
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    # See `checkpoint`.
    "wal_autocheckpoint = 0",
)


def log_of(file: Path) -> Path:
    return Path(f"{file}-wal")


def engine(url: sa.URL, *, to_read: bool) -> sa.Engine:
    file = Path(url.database or "").absolute()
    if to_read and file.is_file() and not all(os.access(p, os.W_OK) for p in (file, file.parent)):
        # Reading in WAL mode means making files beside it, unless it is said never to change.
        at_rest = {} if log_of(file).exists() else {"immutable": "1"}
        if not at_rest and not Path(f"{file}-shm").exists():
            raise StoreError(
                f"SQLite must write beside {log_of(file).name} to read it. "
                "Copy both files to a folder that can be written to"
            )
        url = url.set(database=file.as_uri(), query={"uri": "true", "mode": "ro", **at_rest})
    # By name, as psycopg takes them, so that a session hands either driver the same values.
    # The latest connection is lent first, since its cache is the freshest.
    made = sa.create_engine(url, paramstyle="named", pool_use_lifo=True)
    sa.event.listen(made, "connect", _tune)
    return made


def _tune(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def checkpoint(locker: Any, db: Any, *, wipe: bool) -> bool:
    """Moves the log into the database, and with `wipe` empties it. True if all was done.

    Up to 3.51.2, SQLite can lose commits if anyone writes while a checkpoint begins (its
    "WAL-reset bug"). So one session holds the write lock, against other processes too.
    """
    locker.run("BEGIN IMMEDIATE")
    _, frames, moved = db.run("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    locker.run("ROLLBACK")
    if not wipe or moved != frames:
        return bool(moved == frames)
    # This kind takes the write lock for itself, and holds up every move while it waits on readers.
    (patience,) = db.column("PRAGMA busy_timeout")
    db.column("PRAGMA busy_timeout = 1000")
    try:
        return not db.column("PRAGMA wal_checkpoint(TRUNCATE)")[0]
    finally:
        db.column(f"PRAGMA busy_timeout = {patience}")


def refuse_if_cut_short(db: sa.Connection) -> None:
    """SQLite would read the missing end of a page as zeros. A log can make it whole again."""
    page = db.exec_driver_sql("PRAGMA page_size").scalar_one()
    file = Path(db.exec_driver_sql("PRAGMA database_list").all()[0].file)
    if file.stat().st_size % page and not (log_of(file).exists() and log_of(file).stat().st_size):
        raise StoreError("it has been cut short")


def is_sound(db: sa.Connection) -> bool:
    return bool(db.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok")


def cause(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:
        # Such as text that is not UTF-8. The message would quote it.
        return health.DAMAGED if isinstance(error, sqlite3.OperationalError) else "it is closed"
    known = {
        sqlite3.SQLITE_CORRUPT: health.DAMAGED,
        sqlite3.SQLITE_NOTADB: health.DAMAGED,
        sqlite3.SQLITE_FULL: health.FULL,
    }
    return known.get(code & 0xFF, str(error))
