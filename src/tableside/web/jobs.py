"""The lab page's runs. Each is another process, so that it cannot hold up a table."""

import asyncio
import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from tableside.lab.job import MOST_SECONDS, Order, Progress
from tableside.table.keys import new_token
from tableside.web.limits import TooMany

MOST_UNFINISHED = 4
MOST_KEPT = 20
LONGEST_NEWS = 2**24


@dataclass
class Job:
    order: Order
    progress: Progress = field(default_factory=Progress)
    running: bool = False
    task: "asyncio.Task[None] | None" = None

    @property
    def is_over(self) -> bool:
        return bool(self.progress.body or self.progress.error)

    def cancel(self) -> None:
        if self.task and not self.is_over:
            self.task.cancel()
            self.progress = Progress(error="This run was cancelled.")


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        # A core is left for the tables.
        self._cores = asyncio.Semaphore(max(1, min(2, (os.cpu_count() or 1) - 1)))

    def find(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def start(self, order: Order) -> str:
        order.check()
        over = [job_id for job_id, job in self._jobs.items() if job.is_over]
        if len(self._jobs) - len(over) >= MOST_UNFINISHED:
            raise TooMany(
                f"The lab already has {MOST_UNFINISHED} runs in hand. Try again in a minute."
            )
        for job_id in over[:-MOST_KEPT]:
            del self._jobs[job_id]
        job_id = new_token()
        job = self._jobs[job_id] = Job(order)
        job.task = asyncio.create_task(self._run(job))
        return job_id

    async def close(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        await asyncio.gather(
            *(job.task for job in self._jobs.values() if job.task), return_exceptions=True
        )

    async def _run(self, job: Job) -> None:
        async with self._cores:
            job.running = True
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(_follow(job), MOST_SECONDS + 30)
            finally:
                if not job.is_over:
                    job.progress = Progress(error="The run stopped before it had anything to show.")


async def _follow(job: Job) -> None:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tableside.lab.job", stdin=pipe, stdout=pipe, limit=LONGEST_NEWS
    )
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(msgspec.json.encode(job.order))
        process.stdin.close()
        async for line in process.stdout:
            # A line is cut short if the process is killed.
            with suppress(msgspec.DecodeError):
                job.progress = msgspec.json.decode(line, type=Progress)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
