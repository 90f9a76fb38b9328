"""The table's clock, for the moves that nobody sends: a bot's, and a countdown's."""

import threading
import time
from collections.abc import Callable


class Alarm:
    """Rings once for a key. Set again for the same key, it keeps the time that it had."""

    def __init__(self) -> None:
        self.key: object = None
        self._due = 0.0
        self._timer: threading.Timer | None = None

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._due - time.monotonic())

    def set(self, key: object, seconds: float, ring: Callable[[], None]) -> None:
        if key != self.key:
            self.clear()
            self.key, self._due = key, time.monotonic() + seconds
            timer = self._timer = threading.Timer(seconds, ring)
            timer.daemon = True
            timer.start()

    def clear(self) -> None:
        self.key = None
        if timer := self._timer:
            timer.cancel()
            self._timer = None
