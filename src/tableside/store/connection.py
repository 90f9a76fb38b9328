"""Lends out connections to a database, and notes how it fares."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import PoolProxiedConnection

from tableside.store import sqlite
from tableside.store.errors import Conflict, StoreError
from tableside.store.health import DAMAGED, SILENT, Health
from tableside.store.opening import Access, opened

# Often, so that each is brief: moves wait for it.
CHECKPOINT_SECONDS = 1.0
_SLOW_SECONDS = 1.0


def _compiled(dialect: sa.Dialect, sql: str) -> str:
    """From SQLAlchemy's `:name` parameters to the driver's own."""
    return str(sa.text(sql).compile(dialect=dialect))


class Session:
    """Runs SQL straight on the driver: SQLAlchemy's `execute` costs more than the query does."""

    def __init__(self, connection: Any, is_postgres: bool, compiled: Callable[[str], str]) -> None:
        self._cursor, self.is_postgres, self._compiled = connection.cursor(), is_postgres, compiled
        self.erases = False
        """It deletes something that must not linger in SQLite's log file."""

    def run(self, sql: str, **values: object) -> Any:
        return self._cursor.execute(self._compiled(sql), values)

    def run_many(self, sql: str, rows: list[dict[str, object]]) -> None:
        self._cursor.executemany(self._compiled(sql), rows)

    def column(self, sql: str, **values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, **values).fetchall()]


class Database:
    def __init__(self, address: str, access: Access = "create") -> None:
        self.engine = opened(address, access)
        self.is_postgres = self.engine.name == "postgresql"
        self.health = Health()
        self._driver = self.engine.dialect.loaded_dbapi
        self._compiled = cache(partial(_compiled, self.engine.dialect))
        self._frozen = threading.Lock()
        """Held while it fails slowly. Requests queue for a table, so their waits would add up."""
        self._is_closed = False
        self._kept = deque[PoolProxiedConnection]()
        """SQLite's writer, between commits. Borrowing it from the pool costs more than one does."""
        with self.session() as db:
            self._file = (
                None if db.is_postgres else Path(db.run("PRAGMA database_list").fetchone()[2])
            )
        self._inode = self._file.stat().st_ino if self._file else None
        self._checkpointed = time.monotonic()
        # The last server may have been killed just after erasing something.
        self.has_erased = bool(self._file) and access != "read"

    def close(self) -> None:
        """When its last connection closes, SQLite empties its log into the file and removes it."""
        self._is_closed = True
        self._let_go()
        self.engine.dispose()

    def _let_go(self) -> None:
        with suppress(IndexError):
            self._kept.pop().invalidate()

    def _writer(self) -> PoolProxiedConnection:
        try:
            return self._kept.pop()
        except IndexError:
            return self.engine.raw_connection()

    @contextmanager
    def session(self, *, keep: bool = False) -> Iterator[Session]:
        """Each statement stands alone."""
        if self._is_closed or self._frozen.locked():
            raise StoreError("the server is stopping" if self._is_closed else SILENT)
        began = time.monotonic()
        try:
            pooled, is_kept = self._writer() if keep else self.engine.raw_connection(), False
            connection: Any = pooled.driver_connection
            try:
                yield Session(connection, self.is_postgres, self._compiled)
                is_kept = keep
            finally:
                if is_kept:
                    self._kept.append(pooled)
                    if self._is_closed:
                        self._let_go()
                elif self._is_closed or (self.is_postgres and connection.closed):
                    pooled.invalidate()
                else:
                    pooled.close()
        except self._driver.IntegrityError as error:
            raise Conflict("another server has changed this table") from error
        except self._driver.DataError as error:
            raise StoreError("it refused the data") from error
        except (self._driver.Error, DBAPIError) as error:
            cause = self._cause(getattr(error, "orig", error))
            is_slow = cause == SILENT and time.monotonic() - began > _SLOW_SECONDS
            if is_slow and self._frozen.acquire(blocking=False):
                threading.Thread(target=self._await_thaw, daemon=True).start()
            raise self._failure(cause) from error
        except sa.exc.TimeoutError as error:
            raise self._failure(SILENT) from error

    def _await_thaw(self) -> None:
        """Until it answers, if only to say no."""
        while not self._is_closed:
            began = time.monotonic()
            try:
                self.engine.raw_connection().close()
                break
            except (self._driver.Error, sa.exc.SQLAlchemyError):
                if time.monotonic() - began < _SLOW_SECONDS:
                    break
        self._frozen.release()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Every statement sees the same moment."""
        with self.session() as db:
            db.run("BEGIN ISOLATION LEVEL REPEATABLE READ" if db.is_postgres else "BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """For one thread at a time. Without the commit at the end, the pool rolls it back."""
        self.check_file()
        with self.session(keep=not self.is_postgres) as db:
            db.run("BEGIN" if db.is_postgres else "BEGIN IMMEDIATE")
            yield db
            db.run("COMMIT")
        self.health.wrote()
        if self._file:
            self.has_erased |= db.erases
            if self.has_erased or time.monotonic() - self._checkpointed > CHECKPOINT_SECONDS:
                self._checkpoint()

    def examine(self) -> None:
        """Notes damage that no request has met yet. It reads the whole of a SQLite file."""
        if self._file:
            try:
                with self.engine.begin() as db:
                    is_sound = sqlite.is_sound(db)
            except DBAPIError:
                is_sound = False
            if not is_sound:
                self.health.failed(DAMAGED)

    def check_file(self) -> None:
        """SQLite would go on writing to a file that has been deleted, and lose it all."""
        with suppress(OSError):
            if self._file is None or self._file.stat().st_ino == self._inode:
                return
        raise self._failure("its file has been moved, replaced or deleted")

    def _checkpoint(self) -> None:
        """What was committed is safe in the log, so a failure here refuses no move."""
        with suppress(StoreError), self.session() as locker, self.session() as db:
            if sqlite.checkpoint(locker, db, wipe=self.has_erased):
                self.has_erased = False
        self._checkpointed = time.monotonic()

    def _cause(self, error: Exception) -> str:
        if not self.is_postgres:
            return sqlite.cause(error)
        from tableside.store import postgres

        return postgres.cause(error)

    def _failure(self, cause: str) -> StoreError:
        self.health.failed(cause)
        return StoreError(cause)
