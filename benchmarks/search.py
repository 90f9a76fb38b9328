"""The search bot: scripts/uv run --group bench python benchmarks/search.py [speed] [strength]"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tableside import games, lab
from tableside.bots import Search
from tableside.engine import Chance
from tableside.lab import figures

EXAMPLES = Path(__file__).parent.parent / "examples"
IMAGINED, ROUNDS = 200, 7
DUELS = (
    (EXAMPLES / "tic_tac_toe.py", 2, "random", 2000),
    (EXAMPLES / "pig.py", 2, "careful", 60),
    (EXAMPLES / "return_to_sender.py", 4, "random", 100),
    ("brofessionals", 4, "random", 120),
    ("brofessionals", 4, "sensible", 200),
    ("brofessionals-panic", 4, "random", 48),
    ("brofessionals-panic", 4, "sensible", 80),
)


def ours(seed: int) -> int:
    """The games imagined in some whole games against itself. Both sides stop at a proof."""
    kind, chance, imagined = games.load(str(EXAMPLES / "tic_tac_toe.py")), Chance(seed), 0
    for _ in range(24):
        game = kind({0: "Ann", 1: "Bo"})
        game.start()
        while game.status != "over":
            thought = Search(IMAGINED).think(game, seat := game.awaited[0], chance)
            game.make(seat, thought.choice.move, thought.choice.args)
            imagined += thought.games
    return imagined


def theirs(seed: int) -> int:
    import numpy as np
    import open_spiel.python.games  # noqa: F401 (it registers the games that are written in Python)
    import pyspiel
    from open_spiel.python.algorithms import mcts

    game, chance, imagined = pyspiel.load_game("python_tic_tac_toe"), np.random.RandomState(seed), 0
    evaluator = mcts.RandomRolloutEvaluator(1, chance)
    bot = mcts.MCTSBot(game, 2, IMAGINED, evaluator, random_state=chance)
    for _ in range(4):
        state = game.new_initial_state()
        while not state.is_terminal():
            root = bot.mcts_search(state)
            state.apply_action(root.best_child().action)
            imagined += root.explore_count
    return imagined


def rate(play: Callable[[int], int], seed: int) -> float:
    began = time.process_time()
    return play(seed) / (time.process_time() - began)


def speed() -> None:
    theirs(0)  # Its imports are not timed.
    rounds = [(rate(ours, seed), rate(theirs, seed)) for seed in range(ROUNDS)]
    own, rival = map(statistics.median, zip(*rounds, strict=True))
    ratio = statistics.median(one / other for one, other in rounds)
    print(f"Imagined games of tic-tac-toe a CPU second. The median of {ROUNDS} rounds, in turn.")
    print(f"OpenSpiel's MCTSBot {rival:,.0f}; search {own:,.0f}; {ratio:.2f} times")


def strength() -> None:
    for game, players, rival, count in DUELS:
        bots = ["search", *[rival] * (players - 1)]
        run = lab.simulate(game, count, players=players, bots=bots, seed=1)
        wins = (
            f"{bot} {figures.shown(run.metrics[name].mean, True)} ({run.range_of(name)})"
            for bot in bots[:2]
            for name in [f"wins.bot.{bot}"]
        )
        print(f"{Path(game).stem}, {count:,} games of {players}: {'; '.join(wins)}", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or ("speed", "strength"):
        {"speed": speed, "strength": strength}[name]()
