"""What is kept for a table beside its record, and can change without a move."""

from collections.abc import Callable, Mapping
from enum import Enum

from tableside.store.connection import Session


class Note(Enum):
    BOOKMARKS = "bookmarks"
    WEBHOOK = "webhook"
    """A copy of the database leaves it out."""
    POSTED = "posted"
    SHEET = "sheet"
    """The cells of the table's game, as they were when it was made."""


Rewrite = Callable[[int, str | None], str | None]
"""Takes the table's `seq` and the note, and gives the new one, or None to leave it be."""

_THAT_ONE = "FROM notes WHERE code = :code AND name = :name"
_PUT = """INSERT INTO notes (code, name, body) VALUES (:code, :name, :body)
    ON CONFLICT (code, name) DO UPDATE SET body = :body"""


def read(db: Session, code: str, note: Note) -> str | None:
    return next(iter(db.column(f"SELECT body {_THAT_ONE}", code=code, name=note.value)), None)


def codes_with(db: Session, note: Note) -> list[str]:
    return db.column("SELECT code FROM notes WHERE name = :name", name=note.value)


def put(db: Session, code: str, notes: Mapping[Note, str | None]) -> None:
    for note, body in notes.items():
        sql = f"DELETE {_THAT_ONE}" if body is None else _PUT
        db.run(sql, code=code, name=note.value, body=body)


def rewrite(code: str, note: Note, change: Rewrite, db: Session) -> bool:
    # SQLite's writer has the whole database to itself.
    lock = "FOR UPDATE" if db.is_postgres else ""
    seqs = db.column(f"SELECT seq FROM tables WHERE code = :code {lock}", code=code)
    if not seqs or (body := change(seqs[0], read(db, code, note))) is None:
        return False
    put(db, code, {note: body})
    return True
