"""`tableside`, which prints how long each collection of garbage stopped it for."""

import gc
import time

from tableside.cli import main

_began = 0.0


def _time(phase: str, _: object) -> None:
    global _began
    if phase == "start":
        _began = time.perf_counter()
    else:
        print(f"Paused for {1000 * (time.perf_counter() - _began):.1f} ms", flush=True)


gc.callbacks.append(_time)
main()
