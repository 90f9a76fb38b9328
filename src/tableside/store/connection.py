"""Opens a database, brings it up to date, and lends out connections to it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import ArgumentError, DBAPIError

# A silent network must end in a refusal, not in a table that hangs.
_POSTGRES = {
    "autocommit": True,
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
}
# A checkpoint that a commit sets off holds up every move, so a server does its own, to one side.
_BACKSTOP = "wal_autocheckpoint = 10000"
_MIGRATING = 7461626
"""The advisory lock under which one server migrates while the others wait."""


class StoreError(Exception):
    """The database cannot be used. The message is one line that names the cause."""


class Conflict(StoreError):
    """That code, that place in a table's log, or that move's key is taken."""


@cache
def _for_psycopg(sql: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", sql)


class Session:
    """Runs SQL straight on the driver: going through SQLAlchemy costs more than the query does."""

    def __init__(self, connection: Any, is_postgres: bool) -> None:
        self._cursor, self.is_postgres = connection.cursor(), is_postgres

    def run(self, sql: str, **values: object) -> Any:
        return self._cursor.execute(_for_psycopg(sql) if self.is_postgres else sql, values)

    def run_many(self, sql: str, rows: list[dict[str, object]]) -> None:
        self._cursor.executemany(_for_psycopg(sql) if self.is_postgres else sql, rows)

    def column(self, sql: str, **values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, **values).fetchall()]


class Database:
    def __init__(self, address: str) -> None:
        """`address` is the path of a SQLite file, or a `sqlite:` or `postgresql:` URL."""
        self.engine = _opened(address)
        self.is_postgres = self.engine.name == "postgresql"
        self._driver = self.engine.dialect.loaded_dbapi
        with self.session() as db:
            self._file = (
                None if db.is_postgres else Path(db.run("PRAGMA database_list").fetchone()[2])
            )
        self._inode = self._file.stat().st_ino if self._file else None

    @contextmanager
    def session(self) -> Iterator[Session]:
        """Each statement stands alone."""
        try:
            with closing(self.engine.raw_connection()) as connection:
                yield Session(connection.driver_connection, self.is_postgres)
        except self._driver.IntegrityError as error:
            raise Conflict("another server has changed this table") from error
        except (self._driver.Error, DBAPIError, sa.exc.TimeoutError) as error:
            raise StoreError(self._cause(error)) from error

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Every statement sees the same moment."""
        with self.session() as db:
            db.run("BEGIN ISOLATION LEVEL REPEATABLE READ" if db.is_postgres else "BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Without the commit at the end, the pool rolls it back."""
        # SQLite would go on writing to a file that has been deleted, and lose it all.
        if self._file and not _is_there(self._file, self._inode):
            raise StoreError("its file has been moved, replaced or deleted")
        with self.session() as db:
            db.run("BEGIN" if db.is_postgres else "BEGIN IMMEDIATE")
            yield db
            db.run("COMMIT")

    def _cause(self, error: Exception) -> str:
        """For players to read, so without a server's address or any of the data."""
        if not self.is_postgres:
            return str(getattr(error, "orig", error))
        return (
            "its disk is full"
            if getattr(error, "sqlstate", "") == "53100"
            else "it does not answer"
        )


def _is_there(file: Path, inode: int | None) -> bool:
    try:
        return file.stat().st_ino == inode
    except OSError:
        return False


def _opened(address: str) -> sa.Engine:
    try:
        engine = _engine(_url(address))
        with engine.begin() as connection:
            _migrate(connection)
        # Apart, since SQLite does not wait its turn to write once a transaction has read.
        with engine.begin() as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        if engine.name == "sqlite":
            # Only now, so that a database that is refused is left just as it was.
            with closing(engine.raw_connection()) as raw:
                raw.cursor().execute("PRAGMA journal_mode = WAL")
    except (DBAPIError, sqlite3.Error) as error:
        cause = " ".join(str(getattr(error, "orig", error)).splitlines()[0].split())
    except ImportError:
        cause = "PostgreSQL needs Tableside to be installed with its `postgres` extra"
    except OSError as error:
        cause = f"its folder cannot be made ({error.strerror})"
    except (ArgumentError, ValueError):
        cause = "that is neither a file's path nor a sqlite: or postgresql: URL"
    except StoreError as error:
        engine.dispose()
        cause = str(error)
    else:
        return engine
    raise StoreError(f"Cannot write to the database {shown(address)}: {cause}.")


def _url(address: str) -> sa.URL:
    if "://" not in address:
        file = Path(address).expanduser().absolute()
        file.parent.mkdir(parents=True, exist_ok=True)
        return sa.URL.create("sqlite", database=str(file))
    url = sa.make_url(address)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise ArgumentError(address)
    return url


def _engine(url: sa.URL) -> sa.Engine:
    if url.drivername == "sqlite":
        engine = sa.create_engine(url)
        sa.event.listen(engine, "connect", _tune)
    else:
        engine = sa.create_engine(url, connect_args=_POSTGRES, pool_pre_ping=True)
    # Neither driver begins a transaction by itself, so that we say what kind each one is.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def shown(address: str) -> str:
    """Without a password that a URL may hold."""
    scheme, mark, rest = address.partition("://")
    return (
        scheme + mark + (rest if scheme == "sqlite" else rest.rpartition("@")[2].partition("?")[0])
    )


def _tune(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", _BACKSTOP):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: sa.Connection) -> None:
    if connection.engine.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATING})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tableside.store:migrations")
    known = {
        None,
        *(script.revision for script in ScriptDirectory.from_config(config).walk_revisions()),
    }
    if MigrationContext.configure(connection).get_current_revision() not in known:
        raise StoreError("it was made by a newer version of Tableside")
    command.upgrade(config, "head")
