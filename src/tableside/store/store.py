"""Reads and writes tables. One move is one transaction."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError

from tableside.store.connection import StoreError, connect
from tableside.store.schema import events, log, random_tables, saves, tables

SAVES_KEPT = 200
_NO_LIMIT = 2**31 - 1


class Conflict(StoreError):
    """That code, or that place in a table's log, is taken."""


@dataclass(frozen=True)
class EventRow:
    id: int
    body: str
    in_story: bool
    stands_on: int
    """The move whose undoing takes this event out of the story."""
    slot: str | None = None
    """A name by which a later move can take it out."""


@dataclass(frozen=True)
class Save:
    label: str
    position: str


@dataclass(frozen=True)
class Entry:
    """One move, and everything that it changes."""

    seq: int
    key: str | None
    """Recognises the move if it is sent again."""
    move: str
    record: str
    events: Sequence[EventRow] = ()
    save: Save | None = None
    undo_from: int | None = None
    emptied_slots: Sequence[str] = ()
    random_table: str | None = None
    """Kept under this entry's `seq`."""


# Built once: building a statement costs more than running it.
_code = sa.bindparam("table", type_=sa.Text)
_live_events = (events.c.code == _code) & ~events.c.gone
_my_saves = saves.c.code == _code

_LOAD = sa.select(tables.c.seq, tables.c.record).where(tables.c.code == _code)
_SEQ = _LOAD.with_only_columns(tables.c.seq)
_ADVANCE = tables.update().where(tables.c.code == _code)
_LOG, _SAVE, _ADD_EVENTS = log.insert(), saves.insert(), events.insert()
_LOGGED = sa.select(log.c.seq).where(log.c.code == _code, log.c.key == sa.bindparam("key"))
_SAVES = sa.select(saves.c.seq, saves.c.label).where(_my_saves).order_by(saves.c.seq.desc())
_POSITION = sa.select(saves.c.position).where(_my_saves, saves.c.seq == sa.bindparam("at"))
_oldest_kept = _SAVES.with_only_columns(saves.c.seq).offset(SAVES_KEPT - 1).limit(1)
_PRUNE = saves.delete().where(
    _my_saves, saves.c.seq < _oldest_kept.correlate(None).scalar_subquery()
)
_UNSAVE = saves.delete().where(_my_saves, saves.c.seq >= sa.bindparam("at"))
_take_out = events.update().where(_live_events).values(gone=True)
_UNDO = _take_out.where(events.c.in_story, events.c.stands_on >= sa.bindparam("at"))
_EMPTY = _take_out.where(events.c.slot == sa.bindparam("name"))
_EVENT = sa.select(events.c.body).where(_live_events, events.c.id == sa.bindparam("event"))
_EVENTS = (
    sa.select(events.c.body)
    .where(_live_events, events.c.id < sa.bindparam("before"))
    .order_by(events.c.id.desc())
    .limit(sa.bindparam("most"))
)
_EVENTS_OF_A_SORT = _EVENTS.where(events.c.in_story == sa.bindparam("story"))


def _add(db: sa.Connection, code: str, new: Sequence[EventRow], shelf: Mapping[int, str]) -> None:
    if new:
        db.execute(_ADD_EVENTS, [{"code": code, "gone": False} | vars(event) for event in new])
    for table_id, body in shelf.items():
        db.execute(random_tables.insert(), {"code": code, "id": table_id, "body": body})


class Store:
    def __init__(self, database: str) -> None:
        self._engine = connect(database)
        # SQLite takes one writer at a time, and makes the others sleep and retry. A lock is fairer.
        self._writer = threading.Lock()

    def close(self) -> None:
        self._engine.dispose()

    def create(
        self,
        code: str,
        record: str,
        seq: int = 0,
        history: Sequence[EventRow] = (),
        shelf: Mapping[int, str] | None = None,
    ) -> None:
        """A new table, which may come with a past."""
        with self._writer, self._transaction() as db:
            row = {"code": code, "seq": seq, "record": record, "created_at": datetime.now(UTC)}
            db.execute(tables.insert(), row)
            _add(db, code, history, shelf or {})

    def append(self, code: str, entry: Entry) -> None:
        table, place = {"table": code}, {"code": code, "seq": entry.seq}
        with self._writer, self._transaction() as db:
            db.execute(
                _LOG, place | {"key": entry.key, "move": entry.move, "made_at": datetime.now(UTC)}
            )
            db.execute(_ADVANCE, {"table": code, "seq": entry.seq, "record": entry.record})
            if entry.undo_from is not None:
                db.execute(_UNSAVE, {"table": code, "at": entry.undo_from})
                db.execute(_UNDO, {"table": code, "at": entry.undo_from})
            if entry.save:
                db.execute(_SAVE, place | vars(entry.save))
                db.execute(_PRUNE, table)
            for slot in entry.emptied_slots:
                db.execute(_EMPTY, table | {"name": slot})
            shelf = {entry.seq: entry.random_table} if entry.random_table else {}
            _add(db, code, entry.events, shelf)

    def load(self, code: str) -> tuple[int, str] | None:
        """A table's sequence number and record."""
        with self._transaction() as db:
            row = db.execute(_LOAD, {"table": code}).first()
        return (row.seq, row.record) if row else None

    def seq(self, code: str) -> int:
        with self._transaction() as db:
            return int(db.execute(_SEQ, {"table": code}).scalar_one())

    def has_logged(self, code: str, key: str) -> bool:
        with self._transaction() as db:
            return db.scalar(_LOGGED, {"table": code, "key": key}) is not None

    def saves(self, code: str, most: int) -> dict[int, str]:
        """The labels of the latest saves by sequence number, newest first."""
        with self._transaction() as db:
            return {row.seq: row.label for row in db.execute(_SAVES.limit(most), {"table": code})}

    def position_before(self, code: str, seq: int) -> str:
        with self._transaction() as db:
            return str(db.execute(_POSITION, {"table": code, "at": seq}).scalar_one())

    def random_table(self, code: str, table_id: int) -> str:
        found = (random_tables.c.code == code) & (random_tables.c.id == table_id)
        with self._transaction() as db:
            return str(db.execute(sa.select(random_tables.c.body).where(found)).scalar_one())

    def event(self, code: str, event_id: int) -> str | None:
        with self._transaction() as db:
            body: str | None = db.scalar(_EVENT, {"table": code, "event": event_id})
        return body

    def events(
        self,
        code: str,
        *,
        story: bool | None = None,
        before: int | None = None,
        most: int = _NO_LIMIT,
    ) -> list[str]:
        """The latest events before an id, oldest first. `story` picks those in it, or the rest."""
        asked = {"table": code, "story": story, "before": before or _NO_LIMIT, "most": most}
        with self._transaction() as db:
            return list(db.scalars(_EVENTS if story is None else _EVENTS_OF_A_SORT, asked))[::-1]

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as db:
                yield db
        except IntegrityError as error:
            raise Conflict("another server has changed this table") from error
        except DBAPIError as error:
            raise StoreError(str(error.orig)) from error
