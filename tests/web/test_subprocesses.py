import asyncio
import os
import subprocess
import sys
import time

import psutil
import pytest

from tableside.engine import Refusal
from tableside.props import dice
from tableside.web.limits import TooMany
from tableside.web.subprocesses import MOST_AT_ONCE, Subprocesses
from tests.support.server import eventually


def run(function, *args, **limits):
    return asyncio.run(Subprocesses(**limits).run(function, *args))


def test_a_call_has_a_process_that_ends_with_it():
    pid = run(os.getpid)
    assert not psutil.pid_exists(pid)


def test_a_refusal_comes_back_as_it_was_raised():
    with pytest.raises(Refusal, match="from 1 to 100,000 sides"):
        run(dice.read, "d0")


def test_a_call_is_killed_at_its_time():
    before = psutil.Process().children()
    with pytest.raises(Refusal, match=r"too large.*1 seconds"):
        run(time.sleep, 600, seconds=1)
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory.")
def test_a_call_is_stopped_at_its_memory():
    with pytest.raises(Refusal, match=r"too large.*400 MB"):
        run(bytearray, 500 * 2**20)


def test_a_call_that_dies_is_answered_in_words():
    with pytest.raises(Refusal, match="stopped before it was done"):
        run(os._exit, 1)


def test_only_so_many_may_wait_and_their_places_come_free():
    async def crowd():
        subprocesses = Subprocesses()
        waiting = [
            asyncio.create_task(subprocesses.run(time.sleep, 600)) for _ in range(MOST_AT_ONCE)
        ]
        await asyncio.sleep(0)
        with pytest.raises(TooMany):
            await subprocesses.run(abs, -1)
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        return await subprocesses.run(abs, -1)

    assert asyncio.run(crowd()) == 1


@pytest.mark.slow
def test_a_call_does_not_outlive_a_killed_server():
    script = (
        "import asyncio, time; from tableside.web.subprocesses import Subprocesses; "
        "print(flush=True); asyncio.run(Subprocesses(seconds=600).run(time.sleep, 600))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as server:
        try:
            # Importing may start other programs, which must not be taken for the call's.
            server.stdout.readline()
            [child] = eventually(psutil.Process(server.pid).children)
            eventually(lambda: child.num_threads() == 2)
        finally:
            server.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(has_ended)


def test_the_odds_page_answers_or_says_why_not(server):
    assert "1999/1000000" in server.http.get("/odds", params={"roll": "2d1000kh1"}).text
    refused = server.http.get("/odds", params={"roll": "200d100"})
    assert (refused.status_code, "too large" in refused.text) == (400, True)
