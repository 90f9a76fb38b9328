"""Settings of the server's process, for holding thousands of sockets."""

import gc
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

PAUSE = 0.015
"""In seconds. Sweeps come closer together until each takes no longer."""
SHORTEST_GAP, LONGEST_GAP = 0.1, 0.5
SWEEPS_TO_A_LOOK = 20
SWEEPS_ON_TRUST = 7
BLOCKS_A_TABLE = 10_000
"""Of memory. Twice what a table of five pages takes."""


def tune_for_many_sockets(tables_in_memory: Callable[[], int]) -> None:
    gc.freeze()
    gc.disable()
    threading.Thread(target=Collector(tables_in_memory).run, name="collector", daemon=True).start()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


class Collector:
    """Python collects when objects have grown in number. A move frees as many as it makes, so the
    young ones would pile up unnoticed, and then stop every table while they were gone through."""

    def __init__(self, tables_in_memory: Callable[[], int]) -> None:
        self._tables_in_memory = tables_in_memory
        self._allowed = 2 * sys.getallocatedblocks()
        self._resting_until, self._gap, self._on_trust = 0.0, LONGEST_GAP, 0

    def run(self) -> None:
        while True:
            for _ in range(SWEEPS_TO_A_LOOK):
                time.sleep(self._gap)
                self.sweep()
            self.look_for_a_leak()

    def sweep(self) -> None:
        """While a busy server's sweeps find nothing, most of its young objects grow old unseen."""
        if self._on_trust:
            self._on_trust -= 1
            gc.freeze()
            return
        began, found = time.monotonic(), gc.collect(1)
        took = max(time.monotonic() - began, PAUSE / 2)
        self._gap = min(max(self._gap * PAUSE / took, SHORTEST_GAP), LONGEST_GAP)
        self._on_trust = 0 if found or self._gap == LONGEST_GAP else SWEEPS_ON_TRUST

    def look_for_a_leak(self) -> None:
        """Going through every object stops a busy server for long, and finds nothing unless a
        game makes cycles. So it waits for more memory to be in use than the tables account for."""
        allowed = self._allowed + BLOCKS_A_TABLE * self._tables_in_memory()
        if (began := time.monotonic()) > self._resting_until and sys.getallocatedblocks() > allowed:
            gc.unfreeze()
            gc.collect()
            # The tables may just be large, and then this takes a thousandth of their time.
            self._resting_until = began + 1000 * (time.monotonic() - began)
