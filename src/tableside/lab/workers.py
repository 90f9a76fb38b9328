"""Shares a run out in batches: in this process, over this machine's cores, or over a cluster.

The batches do not depend on the workers and are added up in order, so neither does the result.
"""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from tableside.engine import Refusal
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted, tidy
from tableside.lab.plan import Plan
from tableside.lab.tally import Row, Totals, play_batch

MOST_WORKERS = 256
Pool = tuple[Executor, int]
"""With how many batches it can play at once."""


def batches(games: int) -> Iterator[range]:
    size = min(max(games // 40, 25), 250)
    return (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))


def played(
    plans: Sequence[Plan], games: int, with_rows: bool, workers: int | None, cluster: str | None
) -> Generator[tuple[list[Totals], list[list[Row]]], None, None]:
    """Each batch in turn. Closing it stops the workers."""
    pool = _pool(games * len(plans), workers, cluster)
    if pool is None:
        yield from (play_batch(plans, numbers, with_rows) for numbers in batches(games))
        return
    with pool as (executor, width):
        ahead: deque[Future[Any]] = deque()
        try:
            for numbers in batches(games):
                ahead.append(executor.submit(play_batch, plans, numbers, with_rows))
                if len(ahead) > 3 * width:
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
        except BrokenExecutor:
            raise Refusal(
                "A worker was stopped, for lack of memory or by the game itself. Try fewer "
                "--workers. With 1, a game that exits is named with its line."
            ) from None


def _pool(
    games: int, workers: int | None, cluster: str | None
) -> AbstractContextManager[Pool] | None:
    if cluster:
        return _on_a_cluster(cluster)
    if workers is not None and not 1 <= workers <= MOST_WORKERS:
        raise Malformed(f"The workers must number 1 to {MOST_WORKERS}.")
    # Starting workers takes longer than a short run does.
    if workers == 1 or (workers is None and games <= 200):
        return None
    return _on_this_machine(workers)


@contextmanager
def _on_this_machine(workers: int | None) -> Iterator[Pool]:
    # Unlike the standard library's, loky's workers do not run the caller's script again.
    import loky

    width = workers or min(loky.cpu_count(), MOST_WORKERS)
    executor = loky.ProcessPoolExecutor(width, initializer=_serve, initargs=(os.getpid(),))
    try:
        yield executor, width
    finally:
        executor.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    def end_with_the_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    # Ctrl-C reaches the workers too, but it is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=end_with_the_parent, daemon=True).start()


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
