"""Counts Brofessionals' cards after every move: scripts/uv run python scripts/soak.py [GAMES]

The games are random ones, under random house rules.
"""

import sys
from collections import Counter
from multiprocessing import get_context

from tableside.engine import Chance
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout
from tableside.props.cards import pack

EDITIONS = ("brofessionals", "brofessionals-panic")
LENGTHS = ("rounds", "wraths", "panic_limit")


def soak(game_id: str, games: int) -> Counter[str]:
    seen = Counter[str]()
    for seed in range(games):
        seen.update(one_game(game_id, seed))
    return seen


def one_game(game_id: str, seed: int) -> Counter[str]:
    pick, seen = Chance(seed), Counter(games=1)
    options = {name: rule.sample(pick) for name, rule in Setup.of(game_id, {}).choices.items()}
    # Short games find as much, for less. Only one in ten keeps its random length.
    options = {name: it for name, it in options.items() if name not in LENGTHS or not seed % 10}
    plan = Plan.of(Setup.of(game_id, options), pick.choose(range(2, 7)), ["random"], seed, 20_000)

    def watch(game, seat, choice) -> None:
        prompt = game.prompt(game.moves[choice.move], seat)
        game.seen_by(seat).check(seat, choice.move, prompt, choice.args, hosting=False)
        assert every_card(game) == sorted(pack(game.rules.jokers)), f"{game_id}, seed {seed}"
        deck = game.state.deck
        seen["moves"] += 1
        seen["pile emptied"] |= not deck.pile
        seen["discards empty too"] |= deck.is_dry

    playout = Playout(plan)

    # Random play seldom empties the discards too, so one game in ten deals most of the deck.
    class DealtOut(playout.kind):
        def start(self) -> None:
            super().start()
            for _ in range(len(self.state.deck.pile) - pick.choose(range(4))):
                self.deal(pick.choose(self.playing))

    playout.kind = DealtOut if seed % 10 == 1 else playout.kind
    game, _ = playout.play(1, watch=watch)
    assert game.status == "over", f"{game_id}, seed {seed}, does not end"
    assert every_card(game) == sorted(pack(game.rules.jokers)), f"{game_id}, seed {seed}"
    return seen


def on_the_table(state):
    """The cards in no hand, and in neither pile."""
    wrath = getattr(state, "wrath", None)
    ordeal = [wrath.target, *wrath.revealed] if wrath and wrath.target else []
    return (state.work.cards() if state.work else []) + ordeal


def every_card(game) -> list[str]:
    hands = [card for bro in game.state.bros.values() for card in bro.hand]
    return sorted(
        game.state.deck.pile + game.state.deck.discards + hands + on_the_table(game.state)
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with get_context("spawn").Pool() as pool:
        print(
            *zip(EDITIONS, pool.starmap(soak, [(g, count) for g in EDITIONS]), strict=True),
            sep="\n",
        )
