"""Goes round the open tables: it counts the time, and keeps them in step with other servers."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from tableside.store import Store, StoreError
from tableside.table.errors import Unavailable
from tableside.table.keys import new_token
from tableside.table.table import Table

ROUND = 1.0
NEWS_LASTS = 8.0
log = logging.getLogger(__name__)


class Keeper:
    def __init__(
        self, store: Store, tables: Mapping[str, Table], put_away: Callable[[Table], None]
    ) -> None:
        self._store, self._tables, self._put_away = store, tables, put_away
        self._server = new_token()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._go_round, name="keeper", daemon=True)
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
            table.catch_up()

    def _missed(self) -> None:
        for table in list(self._tables.values()):
            table.catch_up()

    def _go_round(self) -> None:
        while not self._stopping.wait(ROUND):
            tables = list(self._tables.values())
            try:
                with suppress(StoreError, Unavailable):
                    self._store.look_after()
                    for code, seq in self._store.moves_since_last_asked().items():
                        self._changed(code, seq)
                    if self._store.is_shared:
                        self._swap_news(tables)
                for table in tables:
                    # By rounds and not by the clock, so that a laptop's sleep is not time played.
                    table.pass_time(ROUND)
                    self._put_away(table)
            except Exception:
                log.exception("The keeper could not finish its round.")

    def _swap_news(self, tables: list[Table]) -> None:
        ours = {table.code: list(table.presence.local) for table in tables if table.presence.local}
        theirs: dict[str, set[str]] = defaultdict(set)
        for news in self._store.swap_news(
            self._server, msgspec.json.encode(ours).decode(), NEWS_LASTS
        ):
            for code, badges in msgspec.json.decode(news, type=dict[str, list[str]]).items():
                theirs[code].update(badges)
        for table in tables:
            table.presence.elsewhere = frozenset(theirs.get(table.code, ()))
