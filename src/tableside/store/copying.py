"""Copies a whole database, as it stands at one moment, while servers go on using it."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from tableside.store.connection import Database, StoreError, shown
from tableside.store.schema import metadata, servers, tables


def copy_database(source: str, target: str) -> int:
    """Either can be SQLite or PostgreSQL. Gives the number of tables."""
    if "://" not in source and not Path(source).expanduser().is_file():
        raise StoreError(f"There is no database at {source}.")
    old, new = Database(source).engine, Database(target).engine
    count = sa.select(sa.func.count()).select_from(tables)
    try:
        with old.begin() as reading, new.begin() as writing:
            if old.name == "postgresql":
                reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            if writing.scalar(count):
                raise StoreError(f"{shown(target)} already holds tables. Name a new file.")
            for table in (table for table in metadata.sorted_tables if table is not servers):
                rows = reading.execute(table.select().execution_options(yield_per=200))
                for some in rows.mappings().partitions():
                    writing.execute(table.insert(), list(map(dict, some)))
            return writing.scalar(count) or 0
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise StoreError(f"Nothing was copied to {shown(target)}: {cause}.") from None
    finally:
        old.dispose()
        new.dispose()
