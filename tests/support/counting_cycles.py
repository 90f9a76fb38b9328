"""`tableside`, which on SIGUSR1 prints the kinds of object that only a full collection frees."""

import gc
import signal

from tableside.cli import main


def report(*_):
    gc.collect(1)
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    print("In cycles:", sorted({type(it).__name__ for it in gc.garbage}), flush=True)


def grow_old(*_):
    gc.collect()
    print("All are old.", flush=True)


signal.signal(signal.SIGUSR1, report)
signal.signal(signal.SIGUSR2, grow_old)
main()
