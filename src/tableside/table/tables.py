"""All the tables in one database."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from tableside import games
from tableside.engine import house_rules
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.store import Conflict, Store, StoreError
from tableside.table import backup
from tableside.table.autopilot import USUAL_PACE
from tableside.table.errors import NoSuchTable, Unavailable, reaching_the_store
from tableside.table.keys import hashed, new_code, new_token, read_code
from tableside.table.record import NAME, Player, Record
from tableside.table.snapshot import Snapshot
from tableside.table.table import Table

T = TypeVar("T")


class Tables:
    def __init__(self, store: Store, bot_pace: float | None) -> None:
        self._bot_pace = bot_pace
        self._store = store
        self._open: dict[str, Table] = {}
        self._lock = threading.Lock()

    @classmethod
    def open(cls, database: str, bot_pace: float | None = USUAL_PACE) -> "Tables":
        """The tables in a SQLite file, which is made if need be."""
        try:
            return cls(Store(database), bot_pace)
        except StoreError as error:
            raise Unavailable(str(error)) from error

    def close(self) -> None:
        for table in self._open.values():
            table.close()
        self._store.close()

    def create(
        self, game_id: str, name: object, options: Mapping[str, object]
    ) -> tuple[Table, str]:
        """A new table, and the token of its host."""
        game, token = games.find(game_id), new_token()
        rules = house_rules.changed(game.rules_type(), options)
        record = Record.in_lobby(game({}, rules), [Player(NAME.read(name), hashed(token))])
        with reaching_the_store():
            return self.find(self._store_new(record)), token

    def restore(self, sound: backup.Backup) -> tuple[Table, str]:
        """A new table from a backup, and the token of its host."""
        with reaching_the_store():
            code, token = _under_a_new_code(lambda code: backup.restore(self._store, code, sound))
            return self.find(code), token

    def restore_campaign(self, data: bytes) -> tuple[Table, str]:
        """From a file that anyone may have sent."""
        if len(data) > backup.LARGEST_UPLOAD:
            raise Malformed("An uploaded backup can be at most 30 MB.")
        sound = backup.read(data)
        if not games.find(sound.record.game).campaign:
            raise Malformed(
                "That is not a campaign. The operator can restore it with `tableside import`."
            )
        return self.restore(sound)

    def find(self, typed_code: str) -> Table:
        code = read_code(typed_code)
        with self._lock, reaching_the_store():
            if code not in self._open:
                snapshot = Snapshot.read(self._store, code)
                if snapshot is None:
                    raise NoSuchTable(
                        f"No table has the code {quoted(typed_code)}. Check it with the host."
                    )
                self._open[code] = Table(self._store, snapshot, self._store_new, self._bot_pace)
            return self._open[code]

    def _store_new(self, record: Record, shelf_from: str = "") -> str:
        shelf = {n: self._store.random_table(shelf_from, n) for n in record.shelf}
        # A random table's id is the move that added it, so the count starts above them all.
        seq = max(shelf, default=0)
        return _under_a_new_code(
            lambda code: self._store.create(code, record.encoded(), seq, shelf=shelf)
        )[0]


def _under_a_new_code(create: Callable[[str], T]) -> tuple[str, T]:
    for _ in range(20):
        with suppress(Conflict):
            return (code := new_code()), create(code)
    raise Unavailable("That table could not be stored under any code.")
