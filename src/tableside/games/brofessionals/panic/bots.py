"""Bots for the Panic edition."""

from dataclasses import dataclass

from tableside.engine import Bot, Chance, Choice, Seat, at_random, described
from tableside.games.brofessionals.panic.bids import NO_BID
from tableside.games.brofessionals.panic.state import Flat
from tableside.games.brofessionals.working import matches
from tableside.props.cards import JOKER, height, is_face, is_number


def _numbers_remain(game: Flat) -> bool:
    """As far as anyone can tell. Otherwise, trading could go on for ever."""
    deck = game.state.deck
    return len(deck.pile) > 12 + game.rules.jokers or any(map(is_number, deck.discards))


@dataclass
class Flatmate:
    """Trades its face cards, matches with as few cards as it can, and faces the Wrath out."""

    teams_with: int = 0
    """It joins or leads a team only while it holds no more cards than this."""
    patience: int = 5
    """It gives a Work up once its Responsibility has reached this."""
    works: bool = True
    hunts_thirteens: bool = False

    def __call__(self, game: Flat, seat: Seat, chance: Chance) -> Choice:
        hand = game.hand(seat)
        if game.state.wrath and game.may(seat, "reveal"):
            return Choice("reveal")
        if game.state.wrath:
            return Choice("bid", {"card": hand[-1] if hand[-1] != JOKER else NO_BID})
        if game.state.work_at("teaming"):
            return self._team_up(game, seat)
        if game.work.rival:
            makeable = [c for c in game.work.rival if game.pool(seat).match(height(c))]
            return Choice("keep", {"card": (makeable or game.work.rival)[0]})
        faces = [card for card in hand if is_face(card)]
        if faces and _numbers_remain(game) and game.may(seat, "trade"):
            return Choice("trade", {"card": faces[0]})
        if game.work.to_show:
            return Choice("show", {"cards": hand[:1]})
        return self._work(game, seat)

    def _team_up(self, game: Flat, seat: Seat) -> Choice:
        willing = len(game.hand(seat)) <= self.teams_with
        if seat == game.work.leader:
            return Choice("accept_help" if willing else "refuse_help")
        return Choice("offer_help" if willing else "decline")

    def _work(self, game: Flat, seat: Seat) -> Choice:
        bro = game.state.bros[seat]
        if self.works and game.may(seat, "lucky_set"):
            return Choice("lucky_set")
        if self.hunts_thirteens and game.may(seat, "unlucky_set"):
            others = (other for other in game.state.bros.values() if other is not bro)
            return Choice("unlucky_set", {"victim": max(others, key=lambda it: it.money).seat})
        if self.works and (found := matches(game, seat)):
            return Choice("match", min(found, key=lambda match: len(match["cards"])))
        if bro.responsibility >= self.patience and game.may(seat, "shirk"):
            return Choice("shirk")
        return Choice(next(move for move in ("pass_turn", "draw", "shirk") if game.may(seat, move)))


def imagine(game: Flat, seen: Flat, chance: Chance) -> None:
    """A bid that the search bot guesses at must come from the hand that it has guessed at."""
    for bro in game.state.bros.values():
        if bro.bid not in bro.hand:
            bro.bid = bro.hand[-1] if bro.bid and bro.hand else None


SENSIBLE = "Works alone while it has cards, trades face cards, and draws until it matches."
THIRTEENS = "As sensible, but lays each unlucky set on the richest rival."
BOTS: dict[str, Bot] = {
    "sensible": described(Flatmate(), SENSIBLE),
    "random": at_random,
    "joiner": described(Flatmate(teams_with=99, patience=8), "Joins every team that it can."),
    "shirker": described(Flatmate(teams_with=-1, patience=0, works=False), "Always shirks."),
    "thirteens": described(Flatmate(hunts_thirteens=True), THIRTEENS),
}
