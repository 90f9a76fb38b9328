"""Plays a game through the referee, with no table."""

from tableside.engine import house_rules, referee
from tableside.engine.chance import Scripted
from tableside.engine.events import Chronicle


class Play:
    def __init__(self, kind, players, **options):
        names = {seat: f"Player {seat}" for seat in range(players)}
        self.game = kind(names, house_rules.changed(kind.rules_type(), options))
        self.game.chronicle = Chronicle()

    @property
    def state(self):
        return self.game.state

    @property
    def events(self):
        return self.game.chronicle.events

    def said(self, mark):
        return [event.text for event in self.events if event.mark == mark]

    def offers(self, seat):
        return {o.move: o for o in referee.sight(self.game, seat, hosting=seat == 0).offers}

    def do(self, seat, move, /, *outcomes, **args):
        """Send a move, offered or not. Chance gives these outcomes, and no others."""
        played = self.send(seat, move, Scripted(outcomes), args)
        assert len(self.game.chance.draws) == len(outcomes)
        return played

    def send(self, seat, move, chance, args):
        self.game.chance = chance
        offer = self.offers(seat).get(move)
        prompt = (
            offer.prompt if offer else self.game.seen_by(seat).prompt(self.game.moves[move], seat)
        )
        return referee.play(self.game, seat, move, prompt, args, hosting=seat == 0)
