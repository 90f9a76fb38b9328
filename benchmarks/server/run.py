"""Times the server against boardgame.io: scripts/uv run python -m benchmarks.server.run [PART…]

The parts are `saturated`, `paced`, `crowd` and `age`. It needs Linux, Node.js and npm.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import Server

HERE = Path(__file__).parent
CLIENTS = ("boardgame.io", "json", "page")
LOADS = {
    "saturated": {"tables": 50, "seats": 6, "rate": 0, "seconds": 10},
    "paced": {"tables": 50, "seats": 6, "rate": 100, "seconds": 10},
    "crowd": {"tables": 1000, "seats": 5, "rate": 200, "seconds": 30},
}


@contextmanager
def serving(client: str) -> Iterator[tuple[int, int]]:
    """A fresh server's port and process."""
    if client == "boardgame.io":
        environment = os.environ | {"NODE_ENV": "production"}
        command = ["node", HERE / "rival.js"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as rival:
            try:
                address = json.loads(rival.stdout.readline())
                assert address["address"] == "127.0.0.1"
                yield address["port"], rival.pid
            finally:
                rival.kill()
        return
    lifted = [f"--limit={name}=0" for name in ("moves", "tables", "chores", "sockets")]
    # Beside this file, since a temporary folder may be in memory.
    with (
        tempfile.TemporaryDirectory(dir=HERE) as folder,
        Server(Path(folder), "--game", HERE / "banter.py", *lifted) as server,
    ):
        yield server.port, server.process.pid


def measured(client: str, **load: object) -> dict:
    with serving(client) as (port, pid):
        order = json.dumps({"client": client, "port": port, "pid": pid, **load})
        return json.loads(subprocess.check_output(["node", HERE / "load.js", order]))


def main(parts: list[str]) -> None:
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=HERE, check=True)
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    for part in (part for part in parts if part in LOADS):
        print(f"\n{part}: {LOADS[part]}")
        found = {client: measured(client, **LOADS[part]) for client in CLIENTS}
        for client, it in found.items():
            times = it["perCpuSecond"] / found["boardgame.io"]["perCpuSecond"]
            print(
                f"{client:13} {it['perSecond']:5.0f} moves/s, "
                f"{it['perCpuSecond']:5.0f} a CPU second "
                f"({times:.2f} times), p50 {it['p50']:.1f} ms, p99 {it['p99']:.1f} ms, "
                f"{it['megabytes']:.0f} MB, {it['kbASocket']:.0f} KB a socket"
            )
    for client in CLIENTS[1:] if "age" in parts else ():
        for age, cost in measured(client, seats=6, ages=[20, 100, 5000]).items():
            print(client, f"at move {age}:", *(f"{what} {ms:.2f} ms" for what, ms in cost.items()))


if __name__ == "__main__":
    main(sys.argv[1:] or [*LOADS, "age"])
