"""Bots play a game to its end, in place, with nothing put into words."""

from collections.abc import Iterator, Mapping, Sequence

from tableside.engine import Chance, Choice, Seat, house_rules
from tableside.engine.bots import decide
from tableside.engine.game import AnyGame


def set_up(kind: type[AnyGame], players: int, seed: int, options: Mapping[str, object]) -> AnyGame:
    rules = house_rules.changed(kind.rules_type(), options)
    game = kind({seat: f"Seat {seat + 1}" for seat in range(players)}, rules)
    game.chance = Chance(seed)
    return game


def play_out(game: AnyGame, bots: Sequence[str], seed: int) -> Iterator[tuple[Seat, Choice]]:
    """Gives each move of a begun game just before it is made. `bots` names one for each seat."""
    chance = Chance(seed + 1_000_003)
    while game.status != "over":
        seat = chance.choose(game.awaited or game.playing)
        choice = decide(game, seat, bots[seat], chance)
        yield seat, choice
        game.make(seat, *choice)
