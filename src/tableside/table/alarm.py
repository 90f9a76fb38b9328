"""The table's clock, for the moves that nobody sends: a bot's, and a countdown's."""

import threading
import time
from collections.abc import Callable


class Alarm:
    """Rings once for a key. Set again for the same key, it keeps the time that it had."""

    def __init__(self, ring: Callable[[object], None]) -> None:
        self.key: object = None
        self._ring = ring
        self._due = 0.0
        self._timer: threading.Timer | None = None

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._due - time.monotonic())

    def set(self, key: object, seconds: float) -> None:
        if key != self.key:
            self.clear()
            self.key, self._due = key, time.monotonic() + seconds
            self._timer = threading.Timer(seconds, self._ring, [key])
            self._timer.daemon = True
            self._timer.start()

    def clear(self) -> None:
        self.key = None
        if self._timer:
            self._timer.cancel()
