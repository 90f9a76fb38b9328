"""Shares a run out in batches: in this process, over this machine's cores, or over a cluster.

The batches do not depend on the workers and are added up in order, so neither does the result.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from tableside.engine import Refusal
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.loading.helpers import serve

MOST_WORKERS = 256
Pool = tuple[Executor, int]
"""With how many batches it can play at once."""
T = TypeVar("T")


def batches(games: int, *, thinks: bool = False, after: int = 0) -> Iterator[range]:
    """The numbers of that many games. A bot that `thinks` takes a thousand times as long."""
    size = min(max(games // 200, 2), 25) if thinks else min(max(games // 40, 25), 250)
    numbers = range(after + 1, after + games + 1)
    return (numbers[first : first + size] for first in range(0, games, size))


@dataclass(frozen=True)
class Workers:
    pool: Pool | None

    def each(self, function: Callable[..., T], jobs: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """What it gives for each job's arguments, in their order."""
        if self.pool is None:
            yield from (function(*job) for job in jobs)
            return
        (executor, width), ahead = self.pool, deque[Future[T]]()
        try:
            for job in jobs:
                ahead.append(executor.submit(function, *job))
                if len(ahead) > 3 * width:
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
        except BrokenExecutor:
            raise Refusal(
                "A worker was stopped, for lack of memory or by the game itself. Try fewer "
                "--workers. With 1, a game that exits is named with its line."
            ) from None


@contextmanager
def hired(workers: int | None, cluster: str | None, *, is_short: bool = False) -> Iterator[Workers]:
    """Leaving stops them. Starting them takes longer than a short run does."""
    if not cluster and workers is not None and not 1 <= workers <= MOST_WORKERS:
        raise Malformed(f"The workers must number 1 to {MOST_WORKERS}.")
    if not cluster and (workers == 1 or (workers is None and is_short)):
        yield Workers(None)
        return
    with _on_a_cluster(cluster) if cluster else _on_this_machine(workers) as pool:
        yield Workers(pool)


@contextmanager
def _on_this_machine(workers: int | None) -> Iterator[Pool]:
    # Unlike the standard library's, loky's workers do not run the caller's script again.
    import loky

    width = workers or min(loky.cpu_count(), MOST_WORKERS)
    executor = loky.ProcessPoolExecutor(width, initializer=serve, initargs=(os.getpid(),))
    try:
        yield executor, width
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _on_a_cluster(address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise Refusal("A cluster needs Dask. Install Tableside with its `cluster` extra.") from None
    connect: Callable[..., Any] = distributed.Client
    try:
        client = connect(address, timeout=5, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refusal(
            f"No Dask scheduler answers at {quoted(address)}: {tidy(str(error))}"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=10)
        except TimeoutError:
            raise Refusal(f"The scheduler at {quoted(address)} has no workers.") from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (ImportError, CancelledError, distributed.KilledWorker) as error:
            raise Refusal(
                f"The cluster could not finish ({type(error).__name__}). "
                "Its scheduler and workers each need this version of Tableside."
            ) from None
