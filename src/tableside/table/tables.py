"""All the tables in one database."""

import threading
from collections.abc import Mapping
from contextlib import suppress

from tableside import games
from tableside.engine import house_rules
from tableside.engine.text import quoted
from tableside.store import Conflict, Store, StoreError
from tableside.table.autopilot import USUAL_PACE
from tableside.table.errors import NoSuchTable, Unavailable, reaching_the_store
from tableside.table.keys import hashed, new_code, new_token, read_code
from tableside.table.record import NAME, Player, Record
from tableside.table.snapshot import Snapshot
from tableside.table.table import Table


class Tables:
    def __init__(self, store: Store, bot_pace: float) -> None:
        self._bot_pace = bot_pace
        self._store = store
        self._open: dict[str, Table] = {}
        self._lock = threading.Lock()

    @classmethod
    def open(cls, database: str, bot_pace: float = USUAL_PACE) -> "Tables":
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
        record = Record.in_lobby(game, rules, [Player(NAME.read(name), hashed(token))])
        with reaching_the_store():
            return self.find(self._store_new(record)), token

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

    def _store_new(self, record: Record) -> str:
        while True:
            with suppress(Conflict):
                code = new_code()
                self._store.create(code, record.encoded())
                return code
