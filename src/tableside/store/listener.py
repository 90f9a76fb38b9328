"""Hears of the moves that other servers store in PostgreSQL."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any

from tableside.store.connection import Database

CHANNEL = "tableside"
_PAUSE = 0.5
log = logging.getLogger(__name__)


class Listener:
    """A notice is only a table's code and its sequence number. The move itself is read."""

    def __init__(
        self, database: Database, changed: Callable[[str, int], None], missed: Callable[[], None]
    ) -> None:
        self._database, self._changed, self._missed = database, changed, missed
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_listening, name="listener", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(5)

    def _keep_listening(self) -> None:
        was_lost = False
        while not self._stopping.is_set():
            try:
                pooled = self._database.engine.raw_connection()
                connection: Any = pooled.driver_connection
                # It must not go back to the pool still listening.
                pooled.detach()
                with closing(connection):
                    connection.execute(f"LISTEN {CHANNEL}")
                    self._missed()
                    was_lost = False
                    self._listen(connection)
            except Exception:
                if not was_lost:
                    log.warning("Lost the database’s notices of other servers’ moves. Retrying.")
                was_lost = True
                self._stopping.wait(_PAUSE)

    def _listen(self, connection: Any) -> None:
        while not self._stopping.is_set():
            for notice in connection.notifies(timeout=_PAUSE):
                code, _, seq = notice.payload.partition(" ")
                self._changed(code, int(seq))
