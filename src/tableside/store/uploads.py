"""Reads and writes the games that were uploaded."""

from tableside.store.connection import Database, Session
from tableside.store.writer import Writer

_PUT = """INSERT INTO uploads (id, maker, title, cells, updated_at)
    VALUES (:id, :maker, :title, :cells, CURRENT_TIMESTAMP)
    ON CONFLICT (id) DO UPDATE SET title = :title, cells = :cells, updated_at = CURRENT_TIMESTAMP"""


class UploadRows:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database, self._writer = database, writer

    def put(self, upload_id: str, maker: str, title: str, cells: str) -> None:
        """One that is there already keeps its maker."""
        self._write(_PUT, id=upload_id, maker=maker, title=title, cells=cells)

    def remove(self, upload_id: str) -> None:
        self._write("DELETE FROM uploads WHERE id = :id", id=upload_id)

    def _write(self, sql: str, **values: str) -> None:
        def write(db: Session) -> bool:
            db.run(sql, **values)
            db.erases = True
            return True

        self._writer.commit(values["id"], write)

    def find(self, upload_id: str) -> tuple[str, str] | None:
        """Its maker and its cells."""
        with self._database.session() as db:
            row = db.run("SELECT maker, cells FROM uploads WHERE id = :id", id=upload_id).fetchone()
            return (row[0], row[1]) if row else None

    def made_by(self, maker: str) -> dict[str, str]:
        """Titles by id, the latest first."""
        sql = "SELECT id, title FROM uploads WHERE maker = :maker ORDER BY updated_at DESC, id"
        with self._database.session() as db:
            return dict(db.run(sql, maker=maker).fetchall())
