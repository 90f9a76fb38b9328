"""Against a real Dask scheduler and two workers, each a process of its own on loopback."""

import json
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest

from tableside import lab

pytestmark = pytest.mark.slow

PIG = Path(__file__).parents[2] / "examples" / "pig.py"


@pytest.fixture
def cluster(tmp_path):
    file, processes = tmp_path / "scheduler.json", []

    def start(role, *flags):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--scheduler-file", file]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(
            subprocess.Popen([*command, *flags], cwd=tmp_path, stderr=subprocess.DEVNULL)
        )

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        for _ in range(600):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=30)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_result_even_if_a_worker_dies_midway(cluster):
    address, workers = cluster

    def run(**how):
        return lab.simulate(PIG, 500, players=2, seed=1, **how).as_json()

    def kill_one(done):
        if done >= 100:
            workers[0].kill()

    local = run(workers=1)
    assert run(cluster=address) == local
    assert run(cluster=address, progress=kill_one) == local
    assert workers[0].wait() == -9


def test_tune_and_audit_give_the_local_result_on_a_cluster(cluster):
    def tuned(**how):
        return lab.tune(
            PIG, {"goal": "10..20"}, ["moves=20"], 100, players=2, seed=1, **how
        ).as_json()

    def audited(**how):
        how |= {"players": 2, "options": {"goal": 10}, "bots": ["search:8"], "seed": 1}
        return lab.audit(PIG, 10, **how).as_json()

    assert tuned(cluster=cluster[0]) == tuned(workers=1)
    assert audited(cluster=cluster[0]) == audited(workers=1)
