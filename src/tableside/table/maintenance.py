"""Each second: counts time at the open tables, syncs them with other servers, closes idle ones.

It also saves the bookmarks that are due.
"""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from tableside.store import Store, StoreError
from tableside.table.bookmarks import Bookmarks
from tableside.table.errors import Unavailable
from tableside.table.keys import new_token
from tableside.table.table import Table

TICK_SECONDS = 1.0
PRESENCE_LASTS = 8.0
log = logging.getLogger(__name__)


class Maintenance:
    def __init__(
        self,
        store: Store,
        tables: Mapping[str, Table],
        close_if_idle: Callable[[Table], None],
        bookmarks: Bookmarks,
    ) -> None:
        self._bookmarks = bookmarks
        self._store, self._tables, self._close_if_idle = store, tables, close_if_idle
        self._server = new_token()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="maintenance", daemon=True)
        store.examine()
        with suppress(StoreError):
            store.moves_since_last_asked()
        self._thread.start()
        store.listen(self._changed, self._missed)

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(5)

    def _changed(self, code: str, seq: int) -> None:
        if (table := self._tables.get(code)) and seq > table.seq:
            table.catch_up(to=seq)

    def _missed(self) -> None:
        for table in list(self._tables.values()):
            table.catch_up()

    def _run(self) -> None:
        while not self._stopping.wait(TICK_SECONDS):
            tables = list(self._tables.values())
            try:
                with suppress(StoreError, Unavailable):
                    self._store.check_health()
                    for code, seq in self._store.moves_since_last_asked().items():
                        self._changed(code, seq)
                    if self._store.is_shared:
                        self._exchange_presence(tables)
                    self._bookmarks.save()
                for table in tables:
                    # By ticks and not by the clock, so that a laptop's sleep is not time played.
                    table.pass_time(TICK_SECONDS)
                    self._close_if_idle(table)
            except Exception:
                log.exception("The open tables could not all be maintained.")

    def _exchange_presence(self, tables: list[Table]) -> None:
        ours = {table.code: list(table.presence.local) for table in tables if table.presence.local}
        theirs: dict[str, set[str]] = defaultdict(set)
        for presence_json in self._store.exchange_presence(
            self._server, msgspec.json.encode(ours).decode(), PRESENCE_LASTS
        ):
            for code, short_keys in msgspec.json.decode(
                presence_json, type=dict[str, list[str]]
            ).items():
                theirs[code].update(short_keys)
        for table in tables:
            table.presence.count_elsewhere(frozenset(theirs.get(table.code, ())))
