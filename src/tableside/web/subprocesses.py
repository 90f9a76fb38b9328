"""Work whose cost a visitor decides, such as the odds of a roll, done away from the tables.

Each call has a process of its own, so it holds up no move and its memory is all given back.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, cast

from tableside.engine.refusal import Malformed
from tableside.web import runner
from tableside.web.door import Connection
from tableside.web.limits import TooMany

MOST_SECONDS = 30
MOST_MEGABYTES = 400
MOST_AT_ONCE = 16

Result = TypeVar("Result")


class Subprocesses:
    """For the event loop's thread alone."""

    def __init__(self, seconds: int = MOST_SECONDS, megabytes: int = MOST_MEGABYTES) -> None:
        self._seconds, self._megabytes = seconds, megabytes
        # A core is left for the tables.
        self._cores = asyncio.Semaphore(max(1, min(2, (os.cpu_count() or 1) - 1)))
        self._accepted = 0

    async def run(self, function: Callable[..., Result], *args: object) -> Result:
        """What `function(*args)` gives or raises. All of these must be fit to pickle."""
        async with self._turn():
            try:
                async with asyncio.timeout(self._seconds):
                    outcome = await self._in_a_process(pickle.dumps((function, args)))
            except TimeoutError:
                raise _too_large(f"{self._seconds} seconds") from None
        if isinstance(outcome, MemoryError):
            raise _too_large(f"{self._megabytes} MB of memory")
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._accepted >= MOST_AT_ONCE:
            raise TooMany("The server is busy with others’ odds and tables. Try again in a minute.")
        self._accepted += 1
        try:
            async with self._cores:
                yield
        finally:
            self._accepted -= 1

    async def _in_a_process(self, call: bytes) -> object:
        # By its path, since importing this package would take longer than most calls do.
        command = sys.executable, "-P", runner.__file__, str(self._seconds), str(self._megabytes)
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(call)
            answer = await process.stdout.read()
        finally:
            process.stdin.close()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        try:
            return pickle.loads(answer)
        except (EOFError, pickle.UnpicklingError):
            raise Malformed("That was stopped before it was done, perhaps as too large.") from None


def subprocesses(connection: Connection) -> Subprocesses:
    found: Subprocesses = connection.app.state.subprocesses
    return found


def _too_large(limit: str) -> Malformed:
    return Malformed(f"That is too large: the server gives it {limit} at the most.")
