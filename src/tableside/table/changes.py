"""How a table changes: one change at a time, checked, then stored, and only then shown."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tableside.engine import Chance, Refusal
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
from tableside.table.queue import Steps, make_alone
from tableside.table.snapshot import Snapshot

TRIES = 100
"""How often a change is made again, on finding that another server got there first."""
PATIENCE = 5.0
"""For how many seconds one change can hold the table before others are turned away."""
BUSY = "The table is too busy to take that just now. Try again."


class Taken(Exception):
    """Another change holds the table, and this one was not to wait."""


class _Hold(reaching_the_store):
    """Of a table, by one change at a time."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._since: float | None = None

    def taken(self, *, waits: bool = True) -> "_Hold":
        """Each who waits has one of the server's threads, so none waits behind a stuck move."""
        if not self.lock.acquire(blocking=False):
            if not waits:
                raise Taken
            since = self._since
            patience = PATIENCE if since is None else since + PATIENCE - time.monotonic()
            if not self.lock.acquire(timeout=max(0, patience)):
                raise Unavailable(BUSY)
        self._since = time.monotonic()
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._since = None
        self.lock.release()
        super().__exit__(kind, error, traceback)


class Changes:
    """Holds a table's latest snapshot, and is the only thing that replaces it."""

    def __init__(self, store: Store, snapshot: Snapshot, bot_pace: float | None) -> None:
        self.watchers: set[Callable[[], object]] = set()
        self.last_used = time.monotonic()
        self.is_deleted = False
        self.autopilot = Autopilot(self.make, bot_pace)
        self._store, self._code = store, snapshot.code
        self._hold = _Hold()
        with self._hold.taken():
            self._publish(snapshot)

    def catch_up(self, to: int | None) -> None:
        """Notice what another process has stored. `to` is a move that is known of."""
        with self._hold.taken():
            # It is often one of this server's own, which had been stored but not yet shown.
            if to is None or to > self.latest.seq:
                self.refresh()

    def reopen(self) -> None:
        """Under its game's code as that now is."""
        with self._hold.lock, reaching_the_store():
            if snapshot := Snapshot.read(self._store, self._code):
                self._publish(snapshot)

    @contextmanager
    def frozen(self) -> Iterator[Snapshot]:
        """The table as it is stored. This process makes no change meanwhile."""
        with self._hold.taken():
            self.refresh()
            self._must_exist()
            yield self.latest

    def make(self, change: Callable[[Draft], None]) -> int:
        """Gives the move that it stands on."""
        return make_alone(self._store, self.steps(change, waits=True))

    def steps(self, change: Callable[[Draft], None], *, waits: bool) -> Steps:
        """The table is read again only if something is amiss."""
        with self._hold.taken(waits=waits):
            for _ in range(TRIES):
                if self.latest.misfit:
                    self.refresh()
                draft = Draft(self.playable(), self._store, Chance())
                try:
                    with running_a_game():
                        change(draft)
                        if not draft.logged:
                            return draft.stands_on
                        entry, after = draft.finished()
                    yield self._code, entry
                    # An undo brings older events and saves into reach, and only the store has them.
                    self._publish(
                        (draft.undoes and Snapshot.read(self._store, self._code)) or after
                    )
                    return draft.stands_on
                except (Refusal, Conflict):
                    was_behind = self.refresh()
                    if draft.key and (made := self._store.logged_at(self._code, draft.key)):
                        # It may have been stored elsewhere since the refresh.
                        self.refresh()
                        return made
                    if not was_behind:
                        raise
        raise Unavailable(BUSY)

    def refresh(self) -> bool:
        """Whether the table was behind. Only for one who holds it."""
        if self._store.seq(self._code) == self.latest.seq:
            return False
        if snapshot := Snapshot.read(self._store, self._code):
            self._publish(snapshot)
        else:
            self.is_deleted = True
            self.autopilot.stop()
            self.wake()
        return True

    def _must_exist(self) -> None:
        if self.is_deleted:
            raise NoSuchTable("The host has deleted this table.")

    def playable(self) -> Snapshot:
        """The latest snapshot, unless the table is deleted or on hold."""
        if (snapshot := self.latest).misfit or self.is_deleted:
            self._must_exist()
            raise OnHold(snapshot.misfit)
        return snapshot

    def _publish(self, snapshot: Snapshot) -> None:
        self.autopilot.plan(snapshot)
        self.latest, self.last_used = snapshot, time.monotonic()
        self.wake()

    def wake(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()
