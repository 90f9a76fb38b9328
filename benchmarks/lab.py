"""Times the lab against OpenSpiel: scripts/uv run --group bench python benchmarks/lab.py"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import open_spiel.python.games  # noqa: F401 (it registers the games that are written in Python)
import pyspiel

from tableside import games, lab
from tableside.engine.traits import traits_of
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout

EXAMPLES = Path(__file__).parent.parent / "examples"
ROUNDS = 7


def theirs(name: str, count: int) -> int:
    """As quickly as Python can drive it: a die's faces are equally likely, so none is weighed."""
    game, moves, pick = pyspiel.load_game(name), 0, random.Random(1).random
    for _ in range(count):
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            actions = state.legal_actions()
            state.apply_action(actions[int(pick() * len(actions))])
    return moves


def ours(file: Path, count: int) -> int:
    playout = Playout(Plan.of(Setup.of(str(file), {}), 2, ["random"], 1))
    return sum(sum(playout.play(number)[1].values()) for number in range(1, count + 1))


def ours_with_statistics(file: Path, count: int) -> int:
    return lab.simulate(file, count, players=2, bots=["random"], seed=1, workers=1).tally.moves


def rate(play: Callable[[], int]) -> float:
    began = time.process_time()
    return play() / (time.process_time() - began)


def seconds(game: str, workers: int) -> float:
    began = time.perf_counter()
    assert lab.simulate(game, 10_000, players=4, seed=1, workers=workers).unfinished == 0
    return time.perf_counter() - began


def main() -> None:
    print(f"Player moves per CPU second of random play. The median of {ROUNDS} rounds, in turn.")
    for file, rival, count in (
        ("tic_tac_toe.py", "python_tic_tac_toe", 4000),
        ("pig.py", "pig", 600),
    ):
        plays = {
            f"OpenSpiel {rival}": partial(theirs, rival, count),
            file: partial(ours, EXAMPLES / file, count),
            f"{file}, by simulate": partial(ours_with_statistics, EXAMPLES / file, count),
        }
        rounds = [[rate(play) for play in plays.values()] for _ in range(ROUNDS)]
        rates = [statistics.median(each) for each in zip(*rounds, strict=True)]
        for name, moves in zip(plays, rates, strict=True):
            print(f"{name:30} {moves:9,.0f} {moves / rates[0]:6.2f} times")

    print("\n10,000 games of four players, in seconds, starting the workers included.")
    for game in games.installed().values():
        if not traits_of(game).open_ended:
            one, two = seconds(game.id, 1), seconds(game.id, 2)
            print(f"{game.id:22} one worker {one:5.1f}, two {two:5.1f}: {one / two:.2f} times")


if __name__ == "__main__":
    main()
