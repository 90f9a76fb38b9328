"""Copies a whole database, as it stands at one moment, while servers go on using it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import sqlalchemy as sa

from tableside.store import sqlite
from tableside.store.errors import StoreError
from tableside.store.notes import Note
from tableside.store.opening import engine_for, explained, file_at, migrate, opened, shown
from tableside.store.schema import metadata, notes, servers, tables, uploads


def copy_database(source: str, target: str) -> int:
    """Either can be SQLite or PostgreSQL. Gives the number of tables. A failure leaves nothing."""
    with ExitStack() as stack:
        old = opened(source, "read")
        stack.callback(old.dispose)
        stack.enter_context(explained(f"Nothing was copied to {shown(target)}"))
        reading = stack.enter_context(old.begin())
        if old.name == "postgresql":
            reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        elif not sqlite.is_sound(reading):
            raise StoreError(f"{shown(source)} is damaged")

        if (file := file_at(target)) and not file.exists():
            if sqlite.log_of(file).exists():
                stale = sqlite.log_of(file).name
                raise StoreError(f"{stale} is left from an older database, and would ruin it")
            file.parent.mkdir(parents=True, exist_ok=True)
            target = str(stack.enter_context(in_place_of(file)))
        new = engine_for(target, "create")
        stack.callback(new.dispose)
        # The schema too is made in this one transaction.
        with new.begin() as writing:
            migrate(writing, "create")
            return _copy(reading, writing)


def _copy(reading: sa.Connection, writing: sa.Connection) -> int:
    count = sa.select(sa.func.count()).select_from(tables)
    if writing.scalar(count) or writing.scalar(sa.select(uploads.c.id).limit(1)):
        raise StoreError("it already holds tables. Name a new file")
    # An older source is read as it is, and lacks the newer tables.
    held = set(sa.inspect(reading).get_table_names()) - {servers.name}
    for table in (it for it in metadata.sorted_tables if it.name in held):
        # Whoever has a webhook's address can post with it, and a backup may be handed to anyone.
        wanted = table.c.name != Note.WEBHOOK.value if table is notes else sa.true()
        rows = reading.execute(table.select().where(wanted).execution_options(yield_per=200))
        try:
            for some in rows.mappings().partitions():
                writing.execute(table.insert(), list(map(dict, some)))
        except (ValueError, TypeError):
            raise StoreError(f"a row of {table.name} is damaged") from None
    return writing.scalar(count) or 0


@contextmanager
def in_place_of(file: Path) -> Iterator[Path]:
    """A file to write, which takes the other's name only if all goes well."""
    partial = file.with_name(f"{file.name}.{os.getpid()}.partial")
    try:
        yield partial
        if file.exists():
            shutil.copymode(file, partial)
        partial.replace(file)
    finally:
        for litter in (partial, Path(f"{partial}-journal")):
            litter.unlink(missing_ok=True)
