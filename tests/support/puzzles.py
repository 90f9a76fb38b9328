"""Very small games, each of which asks one thing of a bot. Most are written as release 1's were."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct, field

from tableside.engine import (
    Asked,
    Card,
    Deck,
    Game,
    Hand,
    NoRules,
    Number,
    OneOf,
    Seat,
    Secret,
    SomeOf,
    Study,
    Wait,
    asking,
    guard,
    move,
    nobody,
    owner,
)


class Guessed(Struct):
    coin: Annotated[int, Secret(nobody)] = 0
    hint: int = 0
    is_right: bool = False


class Coin(Game[Guessed, NoRules]):
    """Call a hidden coin."""

    id = title = "coin"
    max_players = 1

    def begin(self):
        self.state.coin = self.chance.roll(2).face

    @move("Call it")
    def call(self, seat, side: Annotated[int, OneOf("Side", [1, 2])]):
        self.state.is_right = side == self.state.coin
        self.finish()

    def winners(self):
        return [0] * self.state.is_right


class Hinted(Coin):
    """The hint is wrong nine times in ten."""

    def begin(self):
        super().begin()
        self.state.hint = 3 - self.state.coin if self.chance.happens(90) else self.state.coin


class Holder(Struct):
    seat: Seat
    hand: Hand


class Dealt(Struct):
    holders: list[Holder] = []
    deck: Deck[Card] = field(default_factory=Deck)
    omens: Deck[Card] = field(default_factory=Deck)
    rumour: Card | None = None
    is_right: bool = False


SUSPECTS = [Card(name) for name in ("Cook", "Judge", "Nun", "Poet", "Spy")]


class LastCard(Game[Dealt, NoRules]):
    """Name the other's card, when all the rest are in view. The rumour is no real card."""

    id = title = "last-card"
    min_players = max_players = 2

    def begin(self):
        state = self.state
        state.deck, state.omens = Deck.of(SUSPECTS), Deck.of([Card("Crow"), Card("Comet")])
        state.holders = [Holder(seat, state.deck.deal(self.chance, 1)) for seat in self.playing]
        state.rumour = self.chance.choose(SUSPECTS)
        self.put_aside(state.deck.deal(self.chance, 3))

    def put_aside(self, cards):
        self.state.deck.discard(*cards)

    @move("Accuse", guard("Not you.")(lambda game, seat: seat == 0))
    def accuse(self, seat, card: Annotated[Card, OneOf("Whom?", SUSPECTS)]):
        self.state.is_right = [card] == self.state.holders[1].hand
        self.finish()

    def winners(self):
        return [0 if self.state.is_right else 1]


class Burnt(LastCard):
    """One card is burnt unseen, and kept nowhere. The true secrets, pooled, would give it away."""

    def put_aside(self, cards):
        self.state.deck.discard(*cards[1:])


@dataclass(frozen=True)
class Villager:
    seat: Seat
    role: Annotated[str, Secret(owner)]


class Village(Struct, omit_defaults=True, rename="camel"):
    the_villagers: dict[Seat, Villager] = {}
    is_right: bool = False


class Roles(Game[Village, NoRules]):
    """Name the other's role. There are two, and nothing says that they are a deck."""

    id = title = "roles"
    min_players = max_players = 2

    def begin(self):
        roles = self.chance.choose([("wolf", "seer"), ("seer", "wolf")])
        self.state.the_villagers = {seat: Villager(seat, roles[seat]) for seat in self.playing}

    @move("Name it", guard("Not you.")(lambda game, seat: seat == 0))
    def name_it(self, seat, role: Annotated[str, OneOf("Which?", ["wolf", "seer"])]):
        self.state.is_right = role == self.state.the_villagers[1].role
        self.finish()

    def winners(self):
        return [0 if self.state.is_right else 1]


class Offers(Struct):
    bids: Asked[int] = field(default_factory=Asked)
    last: dict[Seat, int] = {}


class Undercut(Game[Offers, NoRules]):
    """All bid at once, and the lowest bids win."""

    id = title = "undercut"
    min_players, max_players = 2, 6

    def begin(self):
        self.state.bids.ask(self.playing)

    @asking("to bid")
    def bidding(self):
        return self.state.bids

    @move("Bid", bidding)
    def bid(self, seat, amount: Annotated[int, Number("Bid", 1, 4)]):
        self.state.bids.answer(seat, amount)
        if self.state.bids.all_in:
            self.state.last = self.state.bids.close()
            self.finish()

    def winners(self):
        return [
            seat for seat, bid in self.state.last.items() if bid == min(self.state.last.values())
        ]


class Basket(Struct):
    picked: list[int] = []
    tip: int = 0


class Orchard(Game[Basket, NoRules]):
    """Pick five of forty, and a number up to a million. It has a score, and no winner."""

    id = title = "orchard"
    max_players = 1
    study = Study(
        score=("Weight", lambda game, seat: sum(game.state.picked) + game.state.tip / 1e4)
    )

    @move("Pick")
    def pick(
        self,
        seat,
        apples: Annotated[list[int], SomeOf("Apples", range(40), 5, 5)],
        tip: Annotated[int, Number("Tip", 0, 1_000_000)],
    ):
        self.state.picked, self.state.tip = apples, tip
        apples.append(0)
        self.finish()


class Purses(Struct):
    chips: list[int] = []


class Martingale(Game[Purses, NoRules]):
    """Seat 1 wins 1 chip five times in six and else loses 11, or tosses for 1."""

    id = title = "martingale"
    min_players = max_players = 2
    study = Study(score=("Chips", lambda game, seat: game.state.chips[seat]))
    is_first = guard("Not you.")(lambda game, seat: seat == 0)

    def pay(self, chips):
        self.state.chips = [chips, -chips]
        self.finish()

    @move("Double up", is_first)
    def double_up(self, seat):
        self.pay(-11 if self.chance.roll(6).shows(1) else 1)

    @move("Toss", is_first)
    def toss(self, seat):
        self.pay(-1 if self.chance.roll(2).shows(1) else 1)

    def waits(self):
        return [Wait([0], "to bet")] if self.status == "playing" else []

    def winners(self):
        return [self.state.chips.index(max(self.state.chips))]


class Scorecard(Struct):
    strokes: list[int] = []
    turn: int = 0


class Golf(Game[Scorecard, NoRules]):
    """The fewest strokes win, which nothing but `winners` says."""

    id = title = "golf"
    min_players, max_players = 2, 6

    def begin(self):
        self.state.strokes = [0] * len(self.players)

    def waits(self):
        seats = [self.state.turn % len(self.players)] * (self.status == "playing")
        return [Wait(seats, "to swing")]

    @move("Swing", guard("Wait.")(lambda game, seat: seat in game.awaited))
    def swing(self, seat, club: Annotated[int, OneOf("Club", [4, 8, 12])]):
        self.state.strokes[seat] += self.chance.roll(club).face
        self.state.turn += 1
        if self.state.turn == 3 * len(self.players):
            self.finish()

    def winners(self):
        return [s for s, it in enumerate(self.state.strokes) if it == min(self.state.strokes)]


class Bidder(Struct):
    seat: Seat
    hand: Annotated[list[int], Secret(owner, counted=True, deck="cards")]
    bid: Annotated[int | None, Secret(owner)] = None


class Bidders(Struct):
    bidders: list[Bidder] = []
    pile: Annotated[list[int], Secret(nobody, deck="cards")] = []
    turn: int = 0
    won: int = 0


class Pointer(Game[Bidders, NoRules]):
    """A bid stays in its hand until both are in, so a guess at it can be impossible."""

    id = title = "pointer"
    min_players = max_players = 2

    def begin(self):
        pile = self.state.pile = list(range(1, 21))
        for seat in self.playing:
            hand = [pile.pop(self.chance.choose(range(len(pile)))) for _ in range(3)]
            self.state.bidders.append(Bidder(seat, hand))

    @move("Bid", guard("Wait.")(lambda game, seat: seat == game.state.turn))
    def bid(self, seat, card: Annotated[int, lambda g, s: OneOf("Card", g.state.bidders[s].hand)]):
        state = self.state
        state.bidders[seat].bid, state.turn = card, seat + 1
        if seat:
            for it in state.bidders:
                it.hand.remove(it.bid)
            state.won = int(card > state.bidders[0].bid)
            self.finish()

    def winners(self):
        return [self.state.won]
