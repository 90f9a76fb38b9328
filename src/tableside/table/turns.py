"""How a table changes: one change at a time, checked, then stored, and only then shown."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tableside.engine import Chance, Refusal
from tableside.engine.game import AnyGame
from tableside.store import Conflict, Store
from tableside.table.autopilot import Autopilot
from tableside.table.draft import Draft
from tableside.table.errors import (
    NoSuchTable,
    OnHold,
    Unavailable,
    reaching_the_store,
    running_a_game,
)
from tableside.table.keys import hashed
from tableside.table.presence import Presence
from tableside.table.record import Record
from tableside.table.snapshot import Snapshot

TRIES = 100
"""How often a change is made again, on finding that another server got there first."""
PATIENCE = 5.0
"""For how many seconds one change can hold the table before others are turned away."""
BUSY = "The table is too busy to take that just now. Try again."


class Turns:
    def __init__(
        self,
        store: Store,
        snapshot: Snapshot,
        open_table: Callable[[Record, str], str],
        bot_pace: float | None,
        presence: Presence,
    ) -> None:
        self.code, self.presence = snapshot.code, presence
        self.watchers: set[Callable[[], object]] = set()
        """Called after each change, on the thread that made it."""
        self.last_used = time.monotonic()
        self.is_deleted = False
        self._store = store
        self._open_table = open_table
        self._lock = threading.Lock()
        self._taken_at: float | None = None
        self._autopilot = Autopilot(self._change, bot_pace)
        self._company: object = None
        with self._lock:
            self._publish(snapshot)

    def close(self) -> None:
        # Not under the lock, which a game that loops may be holding.
        self._autopilot.stop()

    @property
    def seq(self) -> int:
        return self._snapshot.seq

    @property
    def is_test(self) -> bool:
        return self._snapshot.record.is_test

    @property
    def game(self) -> type[AnyGame]:
        return type(self._snapshot.game)

    @property
    def names(self) -> list[str]:
        return list(self._snapshot.record.names.values())

    @property
    def misfit(self) -> str:
        """Why it is on hold, if it is."""
        return self._snapshot.misfit

    @property
    def position(self) -> object:
        """Another one after each change."""
        return self._snapshot

    @property
    def company(self) -> object:
        """Changes whenever someone comes or goes."""
        return self._company

    @contextmanager
    def visited_by(self, tokens: Iterable[str], watcher: Callable[[], object]) -> Iterator[None]:
        """For as long as a socket is open. Call it from one thread only."""
        keys = [hashed(token) for token in tokens]
        self.presence.count(keys, 1)
        self.pass_time(0)
        self.watchers.add(watcher)
        try:
            yield
        finally:
            self.watchers.discard(watcher)
            self.presence.count(keys, -1)
            self.pass_time(0)
            self.last_used = time.monotonic()

    def pass_time(self, seconds: float) -> None:
        record, presence = self._snapshot.record, self.presence
        presence.pass_time(record, seconds)
        if (company := presence.company(record).in_brief) != self._company:
            self._company = company
            self._wake()

    def catch_up(self) -> None:
        """Notice what another process has stored."""
        with self._held():
            self._refresh()

    def reopen(self) -> None:
        """Under its game's code as that now is."""
        with self._lock, reaching_the_store():
            if snapshot := Snapshot.read(self._store, self.code):
                self._publish(snapshot)

    @contextmanager
    def _held(self) -> Iterator[None]:
        """Each who waits has one of the server's threads, so none waits behind a stuck move."""
        taken = self._taken_at
        patience = PATIENCE if taken is None else taken + PATIENCE - time.monotonic()
        if not self._lock.acquire(timeout=max(0, patience)):
            raise Unavailable(BUSY)
        self._taken_at = time.monotonic()
        try:
            with reaching_the_store():
                yield
        finally:
            self._taken_at = None
            self._lock.release()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._held():
            self._refresh()
            self._must_exist()
            yield

    def _change(self, make: Callable[[Draft], None]) -> int:
        """Gives the move that it stands on. The store is read only when something is amiss."""
        with self._held(), running_a_game():
            for _ in range(TRIES):
                if self.misfit:
                    self._refresh()
                self._must_be_playable(self._snapshot)
                draft = Draft(self._snapshot, self._store, Chance())
                try:
                    make(draft)
                    if draft.logged:
                        self._publish(draft.commit())
                    return draft.stands_on
                except (Refusal, Conflict):
                    was_behind = self._refresh()
                    if draft.key and (made := self._store.logged_at(self.code, draft.key)):
                        # It may have been stored elsewhere since the refresh.
                        self._refresh()
                        return made
                    if not was_behind:
                        raise
        raise Unavailable(BUSY)

    def _refresh(self) -> bool:
        """Whether the table was behind."""
        if self._store.seq(self.code) == self.seq:
            return False
        if snapshot := Snapshot.read(self._store, self.code, self._snapshot.steady):
            self._publish(snapshot)
        else:
            self.is_deleted = True
            self._autopilot.stop()
            self._wake()
        return True

    def _must_exist(self) -> None:
        if self.is_deleted:
            raise NoSuchTable("The host has deleted this table.")

    def _must_be_playable(self, snapshot: Snapshot) -> None:
        self._must_exist()
        if snapshot.misfit:
            raise OnHold(snapshot.misfit)

    def _publish(self, snapshot: Snapshot) -> None:
        self._autopilot.plan(snapshot)
        self._snapshot, self.last_used = snapshot, time.monotonic()
        self._wake()

    def _wake(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()
