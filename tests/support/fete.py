"""A sound little game, in which a house rule plants one flaw at a time for an audit to find.

In each round a prize is rolled, and everyone then picks in secret how to go for it. Whoever has
the most after the last round wins.
"""

from typing import Annotated

from msgspec import Struct, field

from tableside.engine import Asked, Card, Deck, Game, Hand, HouseRule, OneOf, Seat, asking, move

# Each suits one weather, and is of some use in the next.
WEATHERS = ("sun", "wind", "rain")
ICES, KITES, TEA = STALLS = Card("Ices"), Card("Kites"), Card("Tea")
TOMBOLA = Card("Tombola")
FLAWS = ("none", "first-seat", "dominant-move", "dead-card", "unplayable-card", "luck", "runaway")


class Stallholder(Struct):
    seat: Seat
    hand: Hand
    takings: int = 0


class State(Struct):
    round: int = 0
    weather: int = 0
    holders: list[Stallholder] = []
    deck: Deck[Card] = field(default_factory=Deck)
    opening: Asked[bool] = field(default_factory=Asked)


class Rules(Struct, frozen=True):
    flaw: Annotated[str, HouseRule("The flaw", {it: it for it in FLAWS})] = "none"


class Fete(Game[State, Rules]):
    id, title, min_players, max_players = "fete", "The Fete", 2, 3

    def begin(self):
        state, flaw = self.state, self.rules.flaw
        state.deck = Deck.of(dict.fromkeys([*STALLS, *[TOMBOLA] * flaw.endswith("card")], 9))
        state.holders = [Stallholder(s, state.deck.deal(self.chance, 3)) for s in self.playing]
        state.holders[0].takings = 5 * (flaw == "first-seat")
        self.next_round()

    def next_round(self):
        self.state.round += 1
        self.state.weather = self.chance.roll(3).face - 1
        self.state.opening.ask(self.playing)
        self.say(f"Round {self.state.round}: {WEATHERS[self.state.weather]}", chapter=True)

    @asking("to open a stall")
    def opening(self):
        return self.state.opening

    def a_stall(self, seat):
        hand = self.state.holders[seat].hand
        barred = TOMBOLA if self.rules.flaw == "unplayable-card" else None
        return OneOf("Which?", [card for card in hand if card != barred])

    @move("Open a stall", opening)
    def open_stall(self, seat, stall: Annotated[Card, a_stall]):
        holder = self.state.holders[seat]
        holder.hand.remove(stall)
        self.state.deck.discard(stall)
        holder.hand += self.state.deck.deal(self.chance, 1)
        suits = 0 if stall == TOMBOLA else (6, 2, 0)[STALLS.index(stall) - self.state.weather]
        self.take(seat, f"opens {stall}", suits)

    @move("Busk", opening)
    def busk(self, seat):
        self.take(seat, "busks", 9 if self.rules.flaw == "dominant-move" else 3)

    def take(self, seat, deed, amount):
        holders, flaw = self.state.holders, self.rules.flaw
        amount = (3 if flaw == "luck" else amount) + self.chance.roll(4).face
        holders[seat].takings += amount
        self.say(f"{self.players[seat]} {deed}, and takes {amount}.")
        self.state.opening.answer(seat, True)

    def settle(self):
        state = self.state
        if not state.opening.all_in:
            return
        state.opening.close()
        if self.rules.flaw == "runaway":
            for seat in self.winners():
                state.holders[seat].takings += 8
        if state.round == 4:
            self.finish()
        else:
            self.next_round()

    def winners(self):
        most = max(it.takings for it in self.state.holders)
        return [it.seat for it in self.state.holders if it.takings == most]
