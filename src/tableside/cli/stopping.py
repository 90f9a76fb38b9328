"""Stops when told to, by any signal, with the database closed."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    import uvicorn

    from tableside.table import Tables

GRACE = 3
"""Seconds for what is under way to finish."""
_OTHER_SIGNALS = [
    getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, n)
]


@contextmanager
def _handling(signals: list[int], handle: Callable[[int], object]) -> Iterator[None]:
    # One that is ignored was meant to be, as under nohup.
    before = {n: it for n in signals if (it := signal.getsignal(n)) is not signal.SIG_IGN}
    for number in before:
        signal.signal(number, lambda number, _: handle(number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class _Stopped(BaseException):
    """Not SystemExit, which is taken for a fault if it comes through a game's code."""


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Left alone, these signals end Python at once, with SQLite's log beside its file."""

    def stop(number: int) -> NoReturn:
        raise _Stopped(number)

    try:
        with _handling(_OTHER_SIGNALS, stop):
            yield
    except _Stopped as stopped:
        sys.exit(128 + stopped.args[0])


def run_until_stopped(
    config: "uvicorn.Config", listener: socket.socket, tables: "Tables", greeting: str
) -> None:
    import uvicorn

    # A thread that is in a game's endless loop cannot be ended, and Python would wait for it.
    last_resort = threading.Timer(GRACE + 2, _abandon, [tables])
    last_resort.daemon = True

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: object = None) -> None:
            if not self.should_exit:
                self.should_exit = True
                last_resort.start()

    server = Server(config)
    with _handling([signal.SIGINT, *_OTHER_SIGNALS], server.handle_exit):
        print(greeting)
        server.run([listener])


def _abandon(tables: "Tables") -> NoReturn:
    try:
        tables.close()
        print(
            "Left some work unfinished, such as a game’s endless loop.",
            file=sys.stderr,
        )
    finally:
        os._exit(1)
