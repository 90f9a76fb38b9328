"""A game with no view of its own that has every kind of field, a GM, and a secret role."""

from typing import Annotated

from msgspec import Struct, field

from tableside.engine import (
    Card,
    Deck,
    Game,
    Hand,
    HouseRule,
    Number,
    OneOf,
    Seat,
    Secret,
    SomeOf,
    Turns,
    asking,
    move,
    owner,
)

THIEF = Card("Thief", "Take a coin from a <b>rival</b>.", 1)
NAP = Card("Long nap", "Nothing happens.")
GIFT = Card("Gift", "Give the GM a coin.", 2)
STONE = Card("Stone", "It cannot be played.", 0)


class Trader(Struct):
    seat: Seat
    hand: Hand
    role: Annotated[str, Secret(owner)]
    debt: Annotated[int, Secret(owner)] = 7
    coins: int = 5
    partner: Seat | None = None


class State(Struct):
    gm: Seat = 0
    traders: dict[Seat, Trader] = {}
    deck: Deck = field(default_factory=Deck)
    turns: Turns = field(default_factory=Turns)


class Rules(Struct, frozen=True):
    haggling: Annotated[bool, HouseRule("Haggling")] = True
    purse: Annotated[int, HouseRule("Purse", range(3, 9), unit="coin", folded=True)] = 5


@asking("to trade")
def on_turn(game):
    return game.state.turns


def a_card(game, seat):
    return OneOf("Which card?", [card for card in game.state.traders[seat].hand if card != STONE])


def a_target(game, seat, card):
    seats = {THIEF: [other for other in game.playing if other != seat], GIFT: [game.master]}
    return OneOf("Whom?", seats[card]) if card in seats else None


def some_cards(game, seat):
    return SomeOf("Which cards?", game.state.traders[seat].hand, 1, 2)


def a_partner(game, seat):
    return OneOf("With whom?", [other for other in game.playing if other != seat])


class Bazaar(Game[State, Rules]):
    id, title = "bazaar", "Bazaar"
    min_players, max_players = 2, 4

    @property
    def master(self):
        return self.state.gm

    def begin(self):
        self.state.deck, self.state.turns = Deck.of({NAP: 3}), Turns(self.playing)
        for seat in self.playing:
            hand = [THIEF, NAP, GIFT, STONE, NAP]
            self.state.traders[seat] = Trader(
                seat, hand, f"Smuggler {seat}", coins=self.rules.purse
            )

    @move("Play a card", on_turn, public=True)
    def play(self, seat, card: Annotated[Card, a_card], whom: Annotated[Seat | None, a_target]):
        self.state.traders[seat].hand.remove(card)
        self.state.deck.discard(card)

    @move("Discard", on_turn, public=True)
    def discard(self, seat, cards: Annotated[list[Card], some_cards]):
        for card in cards:
            self.state.traders[seat].hand.remove(card)
        self.state.deck.discard(*cards)

    @move("Set up a stall", on_turn, public=True)
    def stall(
        self,
        seat,
        where: Annotated[str, OneOf("Where?", ["the gate"])],
        wares: Annotated[list[str], SomeOf("Wares", ["dried figs", "salt"], 0, 2)],
        price: Annotated[int, Number("Price", 2, 50)],
        partner: Annotated[Seat | None, a_partner] = None,
    ):
        self.state.traders[seat].partner = partner

    @move("Tip", on_turn, public=True)
    def tip(self, seat, coins: Annotated[int, Number("How much?", 1, 3)] = 0):
        self.state.traders[seat].coins -= coins

    @move("Go home", on_turn, likely=False)
    def go_home(self, seat):
        self.finish()

    def winners(self):
        return self.playing[-1:]
