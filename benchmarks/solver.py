"""Times the solver at its worst, with empty caches: scripts/uv run python benchmarks/solver.py"""

import random
import time
from collections.abc import Callable
from typing import get_args

from tableside.props import cards, solver
from tableside.props.sums import Division

HANDS = 400


def cold(
    solve: Callable[..., object], numbers: list[int], target: int, division: Division
) -> float:
    """Milliseconds of CPU."""
    for cached in (solver._using_all, solver._using_some, solver._splits):
        cached.cache_clear()
    solver._SEARCHES[division].values.cache_clear()
    began = time.process_time()
    solve(numbers, target, division)
    return 1000 * (time.process_time() - began)


def main() -> None:
    pick = random.Random(1)
    deck = [cards.height(card) for card in cards.pack(0) if cards.is_number(card)]
    sizes = [7, 8, 9, 10, 12, 20, 40]
    # Each with its highest target. A large one is mostly out of reach, so the search is whole.
    cases = {
        "six cards": (solver.using_all, lambda: pick.sample(deck, 6), 99),
        "six cards, two of them wild": (
            solver.using_all,
            lambda: [*pick.sample(deck, 4), 0, 0],
            13,
        ),
        "some of 7 to 40 cards": (
            solver.using_some,
            lambda: pick.sample(deck, pick.choice(sizes)),
            99,
        ),
        "six cards, large target": (solver.using_some, lambda: pick.sample(deck, 6), 10**4),
        "six values to 99, large target": (
            solver.using_some,
            lambda: pick.sample(range(1, 100), 6),
            10**8,
        ),
    }
    print(f"Slowest of {HANDS} hands, in ms".ljust(30), *(f"{d:>11}" for d in get_args(Division)))
    for name, (solve, deal, highest) in cases.items():
        hands = [(deal(), pick.randint(1, highest)) for _ in range(HANDS)]
        worst = (
            max(cold(solve, *hand, division) for hand in hands) for division in get_args(Division)
        )
        print(name.ljust(30), *(f"{ms:11.1f}" for ms in worst))


if __name__ == "__main__":
    main()
