"""One thread makes every table's moves, and those that come together share a commit.

A thread for each move would cost more in switching than the move does. The event loop would be
cheapest, but then a game that loops would stop every table. Here a new thread takes over instead.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from queue import Empty, SimpleQueue

from tableside import loading
from tableside.store import LogEntry, Store

Steps = Generator[tuple[str, LogEntry], None, int]
"""A change. It yields what must be stored before it goes on, and has any failure thrown into it."""
Done = Callable[[int | Exception], object]
Waiting = tuple[Steps, Done]

LARGEST_BATCH = 64
STUCK_SECONDS = 0.1
MOST_THREADS = 32
CLOSING_SECONDS = 1


def make_alone(store: Store, steps: Steps) -> int:
    """On the caller's thread."""
    try:
        entry = next(steps)
        while True:
            [failure] = store.append_each([entry])
            entry = steps.throw(failure) if failure else next(steps)
    except StopIteration as end:
        return int(end.value)
    finally:
        steps.close()


class MoveQueue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._sent = SimpleQueue[Waiting | None]()
        self._drafted = deque[tuple[Steps, Done, tuple[str, LogEntry]]]()
        self._threads: list[threading.Thread] = []
        """The last is at work. Any others are finishing what they were stuck in."""
        self._busy_since = 0.0
        self._has_work = threading.Event()
        self._is_closed = False

    def put(self, steps: Steps, done: Done) -> None:
        """Call it from one thread only. `done` is called on another, with the result or error."""
        if not self._threads:
            self._start_a_thread()
            threading.Thread(target=self._watch, name="standby", daemon=True).start()
        self._sent.put((steps, done))
        if not self._has_work.is_set():
            self._has_work.set()

    def close(self) -> None:
        """Waits for a commit that is under way, but not for a game that loops."""
        self._is_closed = True
        self._sent.put(None)
        self._has_work.set()
        if self._threads:
            self._threads[-1].join(CLOSING_SECONDS)

    def _start_a_thread(self) -> None:
        thread = threading.Thread(target=self._work, name="moves", daemon=True)
        self._threads, self._busy_since = [*self._threads, thread], time.monotonic()
        thread.start()

    def _watch(self) -> None:
        while self._has_work.wait() and not self._is_closed:
            time.sleep(STUCK_SECONDS)
            self._has_work.clear()
            if self._drafted or not self._sent.empty():
                self._has_work.set()
                self._threads = [it for it in self._threads if it.is_alive()]
                is_stuck = time.monotonic() - self._busy_since > STUCK_SECONDS
                if is_stuck and len(self._threads) < MOST_THREADS:
                    self._start_a_thread()

    def _work(self) -> None:
        me = threading.current_thread()
        while self._threads[-1] is me and not self._is_closed:
            if change := self._next(waits=not self._drafted):
                # One watch for the batch, which each move's own then costs little to join.
                with loading.watched():
                    self._draft_from(change, me)
            self._commit()
        while self._drafted:
            self._commit()

    def _next(self, *, waits: bool = False) -> Waiting | None:
        try:
            return self._sent.get(waits)
        except Empty:
            return None

    def _draft_from(self, change: Waiting | None, me: threading.Thread) -> None:
        while change:
            self._busy_since = time.monotonic()
            self._advance(*change)
            has_room = len(self._drafted) < LARGEST_BATCH and self._threads[-1] is me
            change = self._next() if has_room else None

    def _advance(self, steps: Steps, done: Done, failure: Exception | None = None) -> None:
        try:
            self._drafted.append((steps, done, steps.throw(failure) if failure else next(steps)))
        except StopIteration as end:
            done(end.value)
        except Exception as error:
            done(error)

    def _commit(self) -> None:
        self._busy_since, batch = time.monotonic(), []
        with suppress(IndexError):
            while True:
                batch.append(self._drafted.popleft())
        failures = self._store.append_each([entry for _, _, entry in batch])
        for (steps, done, _), failure in zip(batch, failures, strict=True):
            self._advance(steps, done, failure)
