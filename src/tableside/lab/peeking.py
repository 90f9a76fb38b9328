"""Finds out whether the search bot's thoughts depend on what its seat cannot see."""

from tableside.bots import Search
from tableside.bots.aims import has_an_aim
from tableside.engine import Chance, Seat, legal_choices
from tableside.engine.game import AnyGame

BRIEF = Search(6)


def seats_to_try(game: AnyGame) -> list[Seat]:
    if not (game.has_secrets and has_an_aim(type(game)) and game.status == "playing"):
        return []
    seats = (seat for seat in game.playing if seat in game.awaited or not game.awaited)
    return [seat for seat in seats if len(legal_choices(game, seat, most=20)) > 1]


def peeks(game: AnyGame, seat: Seat, altered: AnyGame) -> bool:
    """From one seed it must think the same of `altered`, which has other values in the secrets."""

    def thought(whole: AnyGame) -> object:
        return BRIEF.think(whole.seen_by(seat), seat, Chance(0))

    altered.counts, real = dict.fromkeys(game.counts, 1), thought(game)
    # A game that differs even from itself has another fault, which a replay finds.
    return thought(altered) != real and all(thought(game) == real for _ in range(5))
