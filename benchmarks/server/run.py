"""Times the server: scripts/uv run python -m benchmarks.server.run [PART…] [--json]

It needs Linux, Node.js and npm. docs/performance.md has the method.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.server import games
from tests.support.server import Server

HERE = Path(__file__).parent
RIVAL = "boardgame.io"
OURS = ("json", "changes", "page")
RELEASE_1 = "da63141"
LOADS = {
    "saturated": {"tables": 50, "seats": 6, "rate": 0, "windows": 21, "seconds": 1},
    "paced": {"tables": 50, "seats": 6, "rate": 100, "windows": 9, "seconds": 2},
}
CROWD = {"tables": 1000, "seats": 5, "rate": 200, "windows": 3, "seconds": 30}
AGES = (100, 5000)
Figures = dict[str, dict[str, float]]


@contextmanager
def ours(**how: Any) -> Iterator[Server]:
    lifted = [f"--limit={name}=0" for name in ("moves", "tables", "chores", "sockets")]
    # Beside this file, since a temporary folder may be in memory.
    with (
        tempfile.TemporaryDirectory(dir=HERE) as folder,
        Server(Path(folder), "--game", HERE / "banter.py", *lifted, **how) as server,
    ):
        yield server


def where(client: str, server: Server) -> dict[str, object]:
    return {"client": client, "port": server.port, "pid": server.process.pid}


@contextmanager
def serving(client: str) -> Iterator[dict[str, object]]:
    """A fresh server for this kind of client."""
    if client != RIVAL:
        with ours() as server:
            yield where(client, server)
        return
    command, environment = ["node", HERE / "rival.js"], os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as rival:
        try:
            address = json.loads(rival.stdout.readline())
            assert address["address"] == "127.0.0.1"
            yield {"client": client, "port": address["port"], "pid": rival.pid}
        finally:
            rival.kill()


def in_turns(clients: Sequence[str], **load: object) -> list[list[dict[str, float]]]:
    with ExitStack() as stack:
        return loaded([stack.enter_context(serving(client)) for client in clients], **load)


def loaded(servers: list[dict[str, object]], **load: object) -> list[list[dict[str, float]]]:
    order = json.dumps({"servers": servers, **load})
    return json.loads(subprocess.check_output(["node", HERE / "load.js", order]))


def medians(windows: list[dict[str, float]]) -> dict[str, float]:
    return {name: median(window[name] for window in windows) for name in windows[0]}


def ratio(these: list[dict[str, float]], those: list[dict[str, float]], name: str) -> float:
    return median(a[name] / b[name] for a, b in zip(these, those, strict=True))


def beside_the_rival(part: str) -> Figures:
    found = dict(zip((RIVAL, *OURS), in_turns((RIVAL, *OURS), **LOADS[part]), strict=True))
    return {
        client: {"ratio": ratio(windows, found[RIVAL], "perCpuSecond"), **medians(windows)}
        for client, windows in found.items()
    }


def crowd(part: str) -> Figures:
    """One at a time, since even an idle crowd takes CPU."""
    found = {RIVAL: medians(in_turns([RIVAL], **CROWD)[0])}
    for client in ("json", "page"):
        with ours(program=[sys.executable, "-P", HERE / "timing_garbage.py"]) as server:
            found[client] = medians(loaded([where(client, server)], **CROWD)[0])
            since_it_opened = server.output.partition("Press Ctrl+C")[2]
            pauses = re.findall(r"Paused for (\S+) ms", since_it_opened)
            found[client]["garbage"] = max(map(float, pauses))
    return found


def age(part: str) -> Figures:
    found = {}
    for client in OURS:
        young, old = in_turns([client], seats=6, windows=41, ages=AGES)
        found[client] = {"ratio": ratio(old, young, "move")}
        for moves, windows in zip(AGES, (young, old), strict=True):
            found[client] |= {f"{what} at {moves}": ms for what, ms in medians(windows).items()}
    return found


def built_in(part: str) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE_1, "src"], cwd=HERE.parents[1])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with ours(PYTHONPATH=f"{folder}/src") as old, ours() as new:
            return {game: games.compared(old, new, game, windows=15) for game in games.OPTIONS}


PARTS = {**dict.fromkeys(LOADS, beside_the_rival), "crowd": crowd, "age": age, "games": built_in}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--json", action="store_true", help="print only each part's ratios")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    install = ["npm", "install", "--silent", "--no-package-lock"]
    subprocess.run(install, cwd=HERE, check=True, stdout=sys.stderr)
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    ratios = {}
    for part in asked.parts or PARTS:
        found = PARTS[part](part)
        ratios[part] = {name: it.get("ratio", it) for name, it in found.items() if name != RIVAL}
        if not asked.json:
            print(f"\n{part}")
            for name, figures in found.items():
                print(f"{name:13}", ", ".join(f"{what} {n:.4g}" for what, n in figures.items()))
    if asked.json:
        print(json.dumps(ratios))


if __name__ == "__main__":
    main()
