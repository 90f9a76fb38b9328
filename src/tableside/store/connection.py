"""Opens a database, brings it up to date, and proves that it can be written."""

from pathlib import Path
from sqlite3 import Connection

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, DBAPIError


class StoreError(Exception):
    """The database cannot be used. The message is one line that names the cause."""


def connect(database: str) -> sa.Engine:
    """`database` is the path of a SQLite file, or a `sqlite:` URL."""
    try:
        engine = sa.create_engine(_url(database))
        sa.event.listen(engine, "connect", _tune)
        # sqlite3 begins no transaction before DDL, which would leave a migration half done.
        sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        with engine.begin() as connection:
            _migrate(connection)
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except DBAPIError as error:
        cause = str(error.orig)
    except OSError as error:
        cause = f"its folder cannot be made ({error.strerror})"
    except ArgumentError:
        cause = "that is neither a file's path nor a sqlite: URL"
    except CommandError:
        cause = "it was made by a newer version of Tableside"
    else:
        return engine
    raise StoreError(f"Cannot write to the database {_shown(database)}: {cause}.")


def _url(database: str) -> sa.URL:
    if "://" not in database:
        file = Path(database).expanduser().absolute()
        file.parent.mkdir(parents=True, exist_ok=True)
        return sa.URL.create("sqlite", database=str(file))
    url = sa.make_url(database)
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise ArgumentError(database)
    return url


def _shown(database: str) -> str:
    """Without a password that a URL may hold."""
    scheme, mark, rest = database.partition("://")
    return scheme + mark + (rest if scheme == "sqlite" else rest.rpartition("@")[2])


def _tune(connection: Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tableside.store:migrations")
    command.upgrade(config, "head")
