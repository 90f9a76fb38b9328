"""Group commit: whatever is written while the disk is busy shares its next flush."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tableside.store.connection import Database, Session
from tableside.store.errors import Conflict, StoreError

Write = Callable[[Session], bool]
"""Says False, having changed nothing, if the table is not as it expected."""


@dataclass
class _Ticket:
    code: str
    write: Write
    done: bool = False
    error: StoreError | None = None


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = threading.Condition()
        self._waiting: list[_Ticket] = []
        self._busy = False

    def commit(self, code: str, write: Write) -> None:
        """Returns once it is on disk."""
        if failure := self.commit_each([(code, write)])[0]:
            raise failure

    def commit_each(self, writes: Iterable[tuple[str, Write]]) -> list[StoreError | None]:
        """Gives how each failed. The first to find the disk free commits for all who wait."""
        if not (tickets := [_Ticket(code, write) for code, write in writes]):
            return []
        batch = list[_Ticket]()
        with self._turn:
            self._waiting += tickets
            while self._busy and not tickets[0].done:
                self._turn.wait()
            if not tickets[0].done:
                batch, self._waiting, self._busy = self._waiting, [], True
        if batch:
            try:
                # In one order everywhere, so that two servers cannot deadlock.
                self._commit(sorted(batch, key=lambda each: each.code))
            finally:
                with self._turn:
                    for each in batch:
                        each.done = True
                    self._busy = False
                    self._turn.notify_all()
        return [ticket.error for ticket in tickets]

    def _commit(self, batch: list[_Ticket]) -> None:
        try:
            with self._database.writing() as db:
                written = [ticket.write(db) for ticket in batch]
        except Exception as error:
            # One bad write must not cost the others theirs. A lost database fails them all alike.
            if len(batch) > 1 and type(error) is not StoreError:
                for ticket in batch:
                    self._commit([ticket])
                return
            for ticket in batch:
                ticket.error = (
                    error if isinstance(error, StoreError) else StoreError("it refused the data")
                )
        else:
            for ticket, was_written in zip(batch, written, strict=True):
                ticket.error = (
                    None if was_written else Conflict("another server has changed this table")
                )
