"""Bots play Brofessionals over and over: scripts/uv run python scripts/soak.py [GAMES]

`cards` plays random games under random house rules, and counts the cards after every move.
`duel` seats one bot among three random ones, in each seat in turn.
"""

import sys
from collections import Counter
from multiprocessing import get_context

from tableside.engine import Chance, house_rules
from tableside.games import find
from tableside.lab.playout import play_out, set_up
from tableside.props.cards import pack

EDITIONS = ("brofessionals", "brofessionals-panic")
LONGEST_GAME = 20_000


def cards(game_id: str, seeds: range) -> Counter[str]:
    kind, seen = find(game_id), Counter[str]()
    for seed in seeds:
        pick = Chance(-seed)
        options = {
            n: rule.sample(pick) for n, rule in house_rules.choices(kind.rules_type()).items()
        }
        # Short games find as much, for less. Only one in ten keeps its random length.
        if seed % 10:
            options = {
                n: v for n, v in options.items() if n not in ("rounds", "wraths", "panic_limit")
            }
        game = set_up(kind, pick.choose(range(2, 7)), seed, options)
        game.start()
        # Random play seldom empties the discards too, so one game in ten deals most of the deck.
        for _ in range(len(game.state.deck.pile) - pick.choose(range(4)) if seed % 10 == 1 else 0):
            game.deal(pick.choose(game.playing))
        whole, met = sorted(pack(game.rules.jokers)), set()
        for moves, (seat, (move, args)) in enumerate(play_out(game, ["random"] * 6, seed)):
            assert moves < LONGEST_GAME, f"{game_id}, seed {seed}, does not end"
            game.seen_by(seat).check(
                seat, move, game.prompt(game.moves[move], seat), args, hosting=False
            )
            assert every_card(game) == whole, f"{game_id}, seed {seed}, before move {moves}"
            deck = game.state.deck
            met |= {"pile emptied"} if not deck.pile else set()
            met |= {"discards empty too"} if deck.is_dry else set()
            seen["moves"] += 1
        assert every_card(game) == whole, f"{game_id}, seed {seed}, at the end"
        seen.update(["games", *met])
    return seen


def every_card(game) -> list[str]:
    hands = [card for bro in game.state.bros.values() for card in bro.hand]
    return sorted(
        game.state.deck.pile + game.state.deck.discards + hands + game.cards_on_the_table()
    )


def duel(game_id: str, bot: str, seeds: range) -> tuple[float, float]:
    """The bot's share of the wins, and a random bot's. A shared win is split."""
    mine = theirs = 0.0
    for seed in seeds:
        bots = [bot if seat == seed % 4 else "random" for seat in range(4)]
        game = set_up(find(game_id), 4, seed, {})
        game.start()
        for _ in play_out(game, bots, seed):
            pass
        for seat in (winners := game.winners()):
            mine += (seat == seed % 4) / len(winners)
            theirs += (seat != seed % 4) / len(winners) / 3
    return mine / len(seeds), theirs / len(seeds)


def main(games: int) -> None:
    with get_context("spawn").Pool() as pool:
        for game_id, seen in zip(
            EDITIONS, pool.starmap(cards, [(g, range(games)) for g in EDITIONS]), strict=True
        ):
            print(game_id, dict(seen))
        duels = [(g, bot, range(games // 5)) for g in EDITIONS for bot in find(g).bots]
        for (game_id, bot, seeds), shares in zip(duels, pool.starmap(duel, duels, 1), strict=True):
            print(
                f"{game_id}, {len(seeds)} games: "
                f"{bot} {shares[0]:.1%}, each random bot {shares[1]:.1%}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
