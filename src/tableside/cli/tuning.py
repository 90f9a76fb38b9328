"""Settings of the server's process, for holding thousands of sockets."""

import gc
import sys
import threading
import time
from contextlib import suppress
from itertools import count

SWEEP_SECONDS = 1
FULL_SWEEP_EVERY = 600


def tune_for_many_sockets() -> None:
    gc.freeze()
    gc.disable()
    threading.Thread(target=_collect_by_the_clock, name="collector", daemon=True).start()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _collect_by_the_clock() -> None:
    """Python collects when objects have grown in number. A move frees as many as it makes, so the
    young ones would pile up unnoticed, and then stop every table while they were gone through."""
    for sweep in count(1):
        time.sleep(SWEEP_SECONDS)
        gc.collect(1 if sweep % FULL_SWEEP_EVERY else 2)
