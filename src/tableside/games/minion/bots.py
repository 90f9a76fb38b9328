"""A bot makes a minion and chooses a coin, which is all that the table waits for a player to do."""

from collections.abc import Sequence

from tableside.engine import Bot, Chance, Choice, Seat
from tableside.engine.bots import described
from tableside.games.minion.dilemma import Dilemma

SHEET = {"limits": "Takes things literally", "stats": "Brawn 2, Wits 1, Nerve 3"}


def _choosing(sides: Sequence[str], habit: str) -> Bot:
    def bot(game: Dilemma, seat: Seat, chance: Chance) -> Choice:
        if game.has_a_coin(seat):
            return Choice("flip", {"side": chance.choose(sides)})
        return Choice("make_character", {"name": game.players[seat], **SHEET})

    return described(bot, habit)


BOTS = {
    "random": _choosing(("heads", "tails"), "Tosses its coin."),
    "loyal": _choosing(("heads",), "Always stays loyal."),
    "traitor": _choosing(("tails",), "Always sells the others out."),
}
