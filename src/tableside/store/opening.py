"""Opens a database and brings it up to date, or says in one line why it cannot."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import ArgumentError, DBAPIError

from tableside.store import sqlite
from tableside.store.errors import StoreError

Access = Literal["read", "write", "create"]
"""Only with the last is a database made where there is none."""

_READ_AS_IT_IS = ("0003", "0004")
"""The older revisions that have all that a reader needs. One may be on a read-only disk."""
_MIGRATING = 7461626
"""The advisory lock under which one server migrates while the others wait."""


def opened(address: str, access: Access) -> sa.Engine:
    """`address` is the path of a SQLite file, or a `sqlite:` or `postgresql:` URL."""
    verb = "read" if access == "read" else "write to"
    with explained(f"Cannot {verb} the database {shown(address)}"):
        engine = engine_for(address, access)
        try:
            _prepare(engine, access)
        except BaseException:
            engine.dispose()
            raise
    return engine


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = " ".join(str(getattr(error, "orig", error)).splitlines()[0].split())[:200]
    except OSError as error:
        cause = f"its folder cannot be made or written to ({error.strerror})"
    except StoreError as error:
        cause = str(error)
    else:
        return
    raise StoreError(f"{failure}: {cause}.")


def shown(address: str) -> str:
    """Without a password that a URL may hold."""
    scheme, mark, rest = address.partition("://")
    return (
        scheme + mark + (rest if scheme == "sqlite" else rest.rpartition("@")[2].partition("?")[0])
    )


def file_at(address: str) -> Path | None:
    """None for PostgreSQL, and for SQLite's own `file:` URIs."""
    url = _url(address)
    is_plain = url.drivername == "sqlite" and "uri" not in url.query
    return Path(url.database or "") if is_plain else None


def engine_for(address: str, access: Access) -> sa.Engine:
    url = _url(address)
    if file := file_at(address):
        if access == "create":
            file.parent.mkdir(parents=True, exist_ok=True)
        elif not file.is_file():
            raise StoreError("there is no database there. Name the server’s with --db")
    if url.drivername == "sqlite":
        engine = sqlite.engine(url, to_read=access == "read")
    else:
        try:
            from tableside.store import postgres
        except ImportError:
            need = "PostgreSQL needs Tableside to be installed with its `postgres` extra"
            raise StoreError(need) from None
        engine = postgres.engine(url)
    # Neither driver begins a transaction by itself, so that we say what kind each one is.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _url(address: str) -> sa.URL:
    if "://" not in address:
        return sa.URL.create("sqlite", database=str(Path(address).expanduser().absolute()))
    try:
        url = sa.make_url(address)
        is_a_file = url.drivername == "sqlite" and url.database not in (None, "", ":memory:")
        if is_a_file or url.get_backend_name() in ("postgres", "postgresql"):
            return url
    except (ArgumentError, ValueError):
        pass
    raise StoreError("that is neither a file's path nor a sqlite: or postgresql: URL")


def _prepare(engine: sa.Engine, access: Access) -> None:
    with engine.begin() as connection:
        if engine.name == "sqlite":
            sqlite.refuse_if_cut_short(connection)
        migrate(connection, access)
    if access == "read":
        return
    # Apart, since SQLite does not wait its turn to write once a transaction has read.
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    if engine.name == "sqlite":
        # Only now, so that a database that is refused is left just as it was.
        with closing(engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA journal_mode = WAL")


def migrate(connection: sa.Connection, access: Access) -> None:
    """One that is up to date is not written to, and nor is one that is only to be read."""
    is_postgres = connection.engine.name == "postgresql"
    if is_postgres and access != "read":
        _refuse_other_encodings(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tableside.store:migrations")
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None and access != "create":
        raise StoreError("it is empty, or is not Tableside’s")
    if revision not in (None, *known):
        raise StoreError("it was made by a newer version of Tableside")
    if revision == known[0] or (access == "read" and revision in _READ_AS_IT_IS):
        return
    if not is_postgres:
        command.upgrade(config, "head")
        return
    # A migration, ours or another server's, may rightly be silent for a long time.
    driver: Any = connection.connection.driver_connection
    driver.patience = math.inf
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATING})")
    command.upgrade(config, "head")
    del driver.patience


def _refuse_other_encodings(connection: sa.Connection) -> None:
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        raise StoreError(
            f"its encoding is {encoding}, and players’ words need UTF8. Make another with "
            "`createdb -E UTF8 -T template0 NAME`. `tableside backup` can copy any tables to it"
        )
