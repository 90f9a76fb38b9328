"""Brofessionals with a stacked deck. Cards are given as one string: "AS 7H JOKER"."""

from tableside.engine import Chance, referee
from tableside.testing import Play


class Stacked(Chance):
    def __init__(self, cards):
        super().__init__(0)
        self.cards = cards.split()

    def choose(self, among):
        assert self.cards, "a card was drawn that the test did not expect"
        assert self.cards[0] in among
        self.draws.append((1, len(among)))
        return self.cards.pop(0)

    def _outcome(self, out_of):
        return out_of


class Flat(Play):
    """Players hold these hands. A human Landlord sits in the seat after them."""

    def __init__(self, kind, *hands, **options):
        super().__init__(kind, len(hands) + 1, **options)
        self.landlord = len(hands)
        self.do(self.landlord, "become_landlord")
        self.game.chance = Chance(0)
        self.game.start()
        self.game.close_cues()
        for bro in self.bros:
            self.deck.pile += bro.hand
            bro.hand = []
        for seat, hand in enumerate(hands):
            self.hold(seat, hand)

    @property
    def bros(self):
        return list(self.state.bros.values())

    @property
    def deck(self):
        return self.state.deck

    @property
    def work(self):
        return self.state.work

    def hold(self, seat, cards):
        for card in cards.split():
            self.deck.pile.remove(card)
            self.game.give(seat, [card])

    def hand(self, seat):
        return " ".join(self.state.bros[seat].hand)

    def scores(self, name):
        return [getattr(bro, name) for bro in self.bros]

    def set(self, name, *values):
        for bro, value in zip(self.bros, values, strict=True):
            setattr(bro, name, value)

    def targets(self):
        return [target.value for target in self.work.unmatched]

    def seen_by(self, viewer, seat):
        return referee.sight(self.game, viewer).state["bros"][str(seat)]

    def do(self, seat, move, draws="", /, **args):
        """Exactly these cards must be drawn."""
        if isinstance(args.get("cards"), str):
            args["cards"] = args["cards"].split()
        played = self.send(seat, move, Stacked(draws), args)
        assert not self.game.chance.cards
        return played

    def leave_in_deck(self, cards):
        """The rest of the pile goes into the last player's hand."""
        self.hold(self.landlord - 1, " ".join(c for c in self.deck.pile if c not in cards.split()))
