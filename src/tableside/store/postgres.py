"""What is particular to PostgreSQL. Its driver is an extra, so import this only when it is used."""

import os
import time
from collections.abc import Generator
from typing import Any

import psycopg
import sqlalchemy as sa

from tableside.store import health

# A silent network must end in a refusal, not in a table that hangs. The URL can overrule these.
_USUAL = {"tcp_user_timeout": "5000", "keepalives_idle": "5"}
_CONNECT_SECONDS = "3"
PATIENCE = 6.0


class TimedConnection(psycopg.Connection[Any]):
    """A frozen server's kernel still answers TCP, and it enforces no timeout of its own."""

    patience: float = PATIENCE

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().wait(self._watched(gen), *args, **kwargs)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError(health.SILENT) from None

    def _watched(self, gen: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        heard = time.monotonic()
        try:
            wanted = next(gen)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.patience:
                    raise TimeoutError
                wanted = gen.send(ready)
        except StopIteration as done:
            return done.value


def engine(url: sa.URL) -> sa.Engine:
    usual = _USUAL | {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS)}
    made = sa.create_engine(
        url.set(drivername="postgresql+psycopg", query={**usual, **url.query}),
        connect_args={"autocommit": True, "client_encoding": "utf8"},
        pool_pre_ping=True,
    )
    sa.event.listen(
        made, "do_connect", lambda _, __, args, how: TimedConnection.connect(*args, **how)
    )
    return made


def cause(error: Exception) -> str:
    """For players to read, so without a server's address or any of the data."""
    state = getattr(error, "sqlstate", None) or "08"
    # A lost connection, or a server that is starting or stopping.
    if state.startswith(("08", "57P")):
        return health.SILENT
    known = {"53100": health.FULL, "XX001": health.DAMAGED, "XX002": health.DAMAGED}
    return known.get(state, f"it refuses, with SQLSTATE {state}")
