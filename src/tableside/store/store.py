"""Reads and writes tables. A move is stored whole or not at all."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial

from msgspec import Struct, structs

from tableside.store import notes as noting
from tableside.store.connection import Database, Session
from tableside.store.errors import Conflict, StoreError
from tableside.store.health import DAMAGED
from tableside.store.listener import CHANNEL, Listener
from tableside.store.notes import Note, Rewrite
from tableside.store.opening import Access
from tableside.store.uploads import UploadRows
from tableside.store.writer import Writer

SAVES_KEPT = 200
PRUNED_EVERY = 50
_NO_LIMIT = 2**31 - 1


class EventRow(Struct):
    id: int
    body: str
    in_story: bool
    stands_on: int
    """The move whose undoing takes this event out of the story."""
    slot: str | None = None
    """A name by which a later move can take it out."""


class Save(Struct):
    label: str
    position: str


class Erasure(Struct):
    """Every event that has been in a slot, and the log of the moves that put them there."""

    slot: str
    moves: Sequence[int]


class LogEntry(Struct):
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
    erasure: Erasure | None = None
    removed_table: int | None = None
    rewritten: tuple[int, str] | None = None
    """An event's id, and its new body."""
    notes: Mapping[Note, str | None] | None = None
    """None erases one."""


class Stored(Struct):
    """A table, with the latest of its past."""

    seq: int
    record: str
    story: list[str]
    talk: list[str]
    saves: dict[int, str]
    """Labels by sequence number, newest first."""


_LOGGED = "SELECT seq FROM log WHERE code = :code AND key = :key"
_ADVANCE = f"""UPDATE tables SET seq = :seq, record = :record
    WHERE code = :code AND seq = :seq - 1 AND NOT EXISTS ({_LOGGED})"""
_LOG = """INSERT INTO log (code, seq, key, move, made_at)
    VALUES (:code, :seq, :key, :move, CURRENT_TIMESTAMP)"""
_SAVE = "INSERT INTO saves (code, seq, label, position) VALUES (:code, :seq, :label, :position)"
_NEWEST_SAVES = "FROM saves WHERE code = :code ORDER BY seq DESC"
_PRUNE = f"""DELETE FROM saves
    WHERE code = :code AND seq < (SELECT seq {_NEWEST_SAVES} LIMIT 1 OFFSET {SAVES_KEPT - 1})"""
_ADD_EVENT = """INSERT INTO events (code, id, in_story, stands_on, slot, gone, body)
    VALUES (:code, :id, :in_story, :stands_on, :slot, FALSE, :body)"""
_TAKE_OUT = "UPDATE events SET gone = TRUE WHERE code = :code AND NOT gone"
_EVENTS = "SELECT body FROM events WHERE code = :code AND NOT gone"


class Store:
    def __init__(self, address: str, access: Access = "create") -> None:
        self._database = Database(address, access)
        self._writer = Writer(self._database)
        self.uploads = UploadRows(self._database, self._writer)
        self._listener: Listener | None = None
        self._asked_at: int | None = None
        self.is_shared = self._database.is_postgres
        """Other servers may be using it too."""

    def close(self) -> None:
        if self._listener:
            self._listener.stop()
        self._database.close()

    @property
    def trouble(self) -> str:
        """Why the database cannot be relied on just now, if it cannot."""
        return self._database.health.trouble

    def listen(self, changed: Callable[[str, int], None], missed: Callable[[], None]) -> None:
        """`changed` is told of each move anywhere, and `missed` when some may have been lost."""
        if self.is_shared:
            self._listener = Listener(self._database, changed, missed)

    # Writing

    def create(
        self,
        code: str,
        record: str,
        seq: int = 0,
        history: Sequence[EventRow] = (),
        shelf: Mapping[int, str] | None = None,
        notes: Mapping[Note, str] | None = None,
    ) -> None:
        """A new table, which may come with a past."""

        def write(db: Session) -> bool:
            db.run(
                "INSERT INTO tables (code, seq, record, created_at) "
                "VALUES (:code, :seq, :record, CURRENT_TIMESTAMP)",
                code=code, seq=seq, record=record,
            )  # fmt: skip
            _add(db, code, history, shelf or {})
            noting.put(db, code, notes or {})
            return True

        self._writer.commit(code, write)

    def append_each(self, entries: Iterable[tuple[str, LogEntry]]) -> list[StoreError | None]:
        """In one commit. Gives how each failed: by Conflict, if it is out of turn or a repeat."""
        return self._writer.commit_each((code, partial(_append, code, it)) for code, it in entries)

    def rewrite_notes(self, note: Note, changes: Mapping[str, Rewrite]) -> list[StoreError | None]:
        """By table, in one commit. It is a Conflict if a change declines, or its table has gone."""
        writes = ((code, partial(noting.rewrite, code, note, it)) for code, it in changes.items())
        return self._writer.commit_each(writes)

    def delete(self, code: str) -> None:
        def write(db: Session) -> bool:
            db.run("DELETE FROM tables WHERE code = :code", code=code)
            db.erases = True
            _notify(db, code, _NO_LIMIT)
            return True

        self._writer.commit(code, write)

    def examine(self) -> None:
        self._database.examine()

    def check_health(self) -> None:
        """Every second or so: notices trouble and its end, though nobody moves."""
        self._database.check_file()
        if self.trouble not in ("", DAMAGED):
            self._writer.commit("", _try_writing)
        elif self._database.has_erased:
            self._writer.commit("", lambda db: True)

    def moves_since_last_asked(self) -> dict[str, int]:
        """SQLite sends no notices, but an operator's command can write to it too."""
        if self.is_shared:
            return {}
        with self._database.reading() as db:
            (last,) = db.column("SELECT coalesce(max(rowid), 0) FROM log")
            since, self._asked_at = (
                min(last, last if self._asked_at is None else self._asked_at),
                last,
            )
            # With the index, it would read the whole log.
            sql = "SELECT code, max(seq) FROM log NOT INDEXED WHERE rowid > :n GROUP BY code"
            return dict(db.run(sql, n=since).fetchall())

    def exchange_presence(self, server: str, presence: str, good_for: float) -> list[str]:
        """Store who is connected to this server, and give the same of each of the others."""
        with self._database.session() as db:
            db.run("DELETE FROM servers WHERE good_until < :now", now=time.time())
            db.run(
                "INSERT INTO servers (id, news, good_until) VALUES (:id, :news, :until) "
                "ON CONFLICT (id) DO UPDATE SET news = :news, good_until = :until",
                id=server, news=presence, until=time.time() + good_for,
            )  # fmt: skip
            return db.column("SELECT news FROM servers WHERE id <> :id", id=server)

    # Reading

    def load(self, code: str, most_events: int = 0, most_saves: int = 0) -> Stored | None:
        with self._database.reading() as db:
            row = db.run("SELECT seq, record FROM tables WHERE code = :code", code=code).fetchone()
            if row is None:
                return None
            story, talk = (_events(db, code, sort, None, most_events) for sort in (True, False))
            saves = db.run(
                f"SELECT seq, label {_NEWEST_SAVES} LIMIT :most", code=code, most=most_saves
            )
            return Stored(row[0], row[1], story, talk, dict(saves.fetchall()))

    def seq(self, code: str) -> int | None:
        found = self._column("SELECT seq FROM tables WHERE code = :code", code=code)
        return int(found[0]) if found else None

    def latest(self) -> str | None:
        """The code of the table that was played last."""
        newest = "made_at DESC" if self.is_shared else "rowid DESC"
        return next(iter(self._column(f"SELECT code FROM log ORDER BY {newest} LIMIT 1")), None)

    def every_table(self) -> list[tuple[str, str, datetime]]:
        """Each one's code, its record and when it was last played, the latest first."""
        last = "SELECT made_at FROM log WHERE log.code = tables.code ORDER BY log.seq DESC LIMIT 1"
        sql = f"SELECT code, record, coalesce(({last}), created_at) FROM tables ORDER BY 3 DESC, 1"
        with self._database.reading() as db:
            return [(code, record, _moment(at)) for code, record, at in db.run(sql).fetchall()]

    def log(self, code: str) -> list[tuple[int, str, datetime]]:
        sql = "SELECT seq, move, made_at FROM log WHERE code = :code ORDER BY seq"
        with self._database.reading() as db:
            return [(seq, move, _moment(at)) for seq, move, at in db.run(sql, code=code).fetchall()]

    def logged_at(self, code: str, key: str) -> int | None:
        """The place in the log of the move with that key, if it has been made."""
        return next(map(int, self._column(_LOGGED, code=code, key=key)), None)

    def ever_in(self, code: str, slot: str) -> list[str]:
        """With the events that have been taken out of it."""
        sql = "SELECT body FROM events WHERE code = :code AND slot = :slot"
        return self._column(sql, code=code, slot=slot)

    def now_in(self, code: str, slot: str) -> list[str]:
        return self._column(f"{_EVENTS} AND slot = :slot", code=code, slot=slot)

    def position_before(self, code: str, seq: int) -> str:
        return self._one("SELECT position FROM saves WHERE code = :code AND seq = :n", code, seq)

    def random_table(self, code: str, table_id: int) -> str:
        return self._one(
            "SELECT body FROM random_tables WHERE code = :code AND id = :n", code, table_id
        )

    def note(self, code: str, note: Note) -> str | None:
        with self._database.session() as db:
            return noting.read(db, code, note)

    def codes_with(self, note: Note) -> list[str]:
        with self._database.session() as db:
            return noting.codes_with(db, note)

    def event(self, code: str, event_id: int) -> str | None:
        return next(iter(self._column(f"{_EVENTS} AND id = :id", code=code, id=event_id)), None)

    def events(
        self,
        code: str,
        *,
        story: bool | None = None,
        before: int | None = None,
        most: int = _NO_LIMIT,
        after: int = 0,
    ) -> list[str]:
        """The latest events between two ids, oldest first. `story` picks those in it, or not."""
        with self._database.session() as db:
            return _events(db, code, story, before, most, after)

    def _column(self, sql: str, **values: object) -> list[str]:
        with self._database.session() as db:
            return db.column(sql, **values)

    def _one(self, sql: str, code: str, n: int) -> str:
        if found := self._column(sql, code=code, n=n):
            return found[0]
        raise Conflict("another server has changed this table")


def _moment(stored: datetime | str) -> datetime:
    """SQLite's is text, in UTC."""
    moment = datetime.fromisoformat(stored) if isinstance(stored, str) else stored
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _try_writing(db: Session) -> bool:
    """As much as a move might."""
    db.run("INSERT INTO servers (id, news, good_until) VALUES ('', :news, 0)", news="." * 50_000)
    db.run("DELETE FROM servers WHERE id = ''")
    return True


def _events(
    db: Session, code: str, story: bool | None, before: int | None, most: int, after: int = 0
) -> list[str]:
    sort = "" if story is None else "AND in_story = :story"
    sql = f"{_EVENTS} {sort} AND id < :before AND id > :after ORDER BY id DESC LIMIT :most"
    before = before or _NO_LIMIT
    return db.column(sql, code=code, story=story, before=before, after=after, most=most)[::-1]


def _append(code: str, entry: LogEntry, db: Session) -> bool:
    if not db.run(_ADVANCE, code=code, seq=entry.seq, key=entry.key, record=entry.record).rowcount:
        return False
    db.run(_LOG, code=code, seq=entry.seq, key=entry.key, move=entry.move)
    if (undone := entry.undo_from) is not None:
        db.run("DELETE FROM saves WHERE code = :code AND seq >= :seq", code=code, seq=undone)
        db.run(f"{_TAKE_OUT} AND in_story AND stands_on >= :seq", code=code, seq=undone)
    if entry.save:
        db.run(
            _SAVE, code=code, seq=entry.seq, label=entry.save.label, position=entry.save.position
        )
    if entry.seq % PRUNED_EVERY == 0:
        db.run(_PRUNE, code=code)
    for slot in entry.emptied_slots:
        db.run(f"{_TAKE_OUT} AND slot = :slot", code=code, slot=slot)
    if entry.rewritten:
        sql = "UPDATE events SET body = :body WHERE code = :code AND id = :id"
        db.run(sql, code=code, id=entry.rewritten[0], body=entry.rewritten[1])
    if entry.erasure:
        _erase(db, code, entry.erasure)
    if entry.removed_table is not None:
        sql = "DELETE FROM random_tables WHERE code = :code AND id = :id"
        db.run(sql, code=code, id=entry.removed_table)
        db.erases = True
    if entry.notes:
        noting.put(db, code, entry.notes)
        db.erases = True
    _add(db, code, entry.events, {entry.seq: entry.random_table} if entry.random_table else {})
    _notify(db, code, entry.seq)
    return True


def _erase(db: Session, code: str, erasure: Erasure) -> None:
    db.run("DELETE FROM events WHERE code = :code AND slot = :slot", code=code, slot=erasure.slot)
    for seq in erasure.moves:
        db.run("UPDATE log SET move = '{}' WHERE code = :code AND seq = :seq", code=code, seq=seq)
    db.erases = True


def _add(db: Session, code: str, new: Sequence[EventRow], shelf: Mapping[int, str]) -> None:
    if new:
        db.run_many(_ADD_EVENT, [structs.asdict(event) | {"code": code} for event in new])
    for table_id, body in shelf.items():
        sql = "INSERT INTO random_tables (code, id, body) VALUES (:code, :id, :body)"
        db.run(sql, code=code, id=table_id, body=body)


def _notify(db: Session, code: str, seq: int) -> None:
    if db.is_postgres:
        db.run(f"SELECT pg_notify('{CHANNEL}', :notice)", notice=f"{code} {seq}")
