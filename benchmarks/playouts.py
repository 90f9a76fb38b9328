"""Times playouts beside those of another commit: python benchmarks/playouts.py COMMIT

Each side is a process that lasts the whole run. They take turns in short windows, since a
machine's speed drifts by more than the two differ.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent
WINDOWS = 41
CASES = [
    ("ladder", "random", 200),
    ("ladder-48", "random", 200),
    ("brofessionals", "sensible", 30),
    ("brofessionals", "random", 30),
    ("brofessionals-panic", "sensible", 30),
    ("brofessionals-panic", "random", 30),
    ("minion", "random", 15),
    ("genre", "random", 30),
    ("examples/pig.py", "random", 200),
    ("examples/tic_tac_toe.py", "random", 1500),
]


def play() -> None:
    """Answers each case on standard input with its CPU seconds and its moves."""
    from tableside.lab.plan import Plan, Setup
    from tableside.lab.playout import Playout

    for line in sys.stdin:
        game, bot, count = json.loads(line)
        players = 2 if game.endswith(".py") else 4
        playout = Playout(Plan.of(Setup.of(game, {}), players, [bot], 1))
        began = time.process_time()
        moves = sum(sum(playout.play(n)[1].values()) for n in range(1, count + 1))
        print(json.dumps([time.process_time() - began, moves]), flush=True)


def started(tree: Path) -> subprocess.Popen[str]:
    env = {**os.environ, "PYTHONPATH": str(tree / "src")}
    command = [sys.executable, "-P", str(ROOT / "benchmarks" / "playouts.py"), "--play"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env, cwd=tree
    )


def window(side: subprocess.Popen[str], case: tuple[str, str, int]) -> tuple[float, int]:
    assert side.stdin
    assert side.stdout
    print(json.dumps(case), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def main(commit: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src", "examples"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with started(Path(folder)) as old, started(ROOT) as new:
            print(f"| Game | Bots | {commit}, ms a game | Now | Ratio | Same number of moves |")
            for case in CASES:
                # The first warms the caches.
                pairs = [(window(old, case), window(new, case)) for _ in range(WINDOWS + 1)][1:]
                then, now = (
                    statistics.median(pair[side][0] for pair in pairs) * 1000 / case[2]
                    for side in (0, 1)
                )
                ratio = statistics.median(b[0] / a[0] for a, b in pairs)
                same = all(a[1] == b[1] for a, b in pairs)
                print(f"| {case[0]} | {case[1]} | {then:.3g} | {now:.3g} | {ratio:.2f} | {same} |")


if __name__ == "__main__":
    play() if sys.argv[1:] == ["--play"] else main(sys.argv[1])
