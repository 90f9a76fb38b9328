"""Post a parcel, and say what is in it. You may lie.

On your turn, wrap a card, address it, and label it as any card you like. Everyone else then says
in secret whether the label is true, and scores 1 if they are right. A true label scores you 2.

If the one it is addressed to believes the label, they open it. If not, it comes back, and you
must. Whoever opens a parcel scores its number and does what it says, and "the other" is the one
who did not. After the last round, the most points win.
"""

from typing import Annotated

from msgspec import Struct, field

from tableside import engine
from tableside.engine import Asked, Card, Cards, Deck, Hand, OneOf, Seat, Turns, asking, move

HONEY = Card("Honey", "Sweet, and no catch. Send it to anyone.", 3)
WASPS = Card("Wasps", "They are not pleased. Send it to anyone.", -3)
CHEQUE = Card("Cheque", "The other loses 2. Send it to your poorest rival.", 2)
BILL = Card("Bill", "The other gains 2. Send it to your richest rival.", -2)
HAMPER = Card("Hamper", "All but the other gain 1 more. Send it to anyone.", 1)
GLITTER = Card("Glitter", "It sticks: the other loses 1 too. Send it next door.", -1)
DIARY = Card("Diary", "Read the other’s hand. Send it next door.", 1)
MIX_UP = Card("Mix-up", "Swap hands with the other. Send it to the next player.", 0)
COPIES = {HONEY: 5, WASPS: 5, CHEQUE: 3, BILL: 3, HAMPER: 2, GLITTER: 2, DIARY: 2, MIX_UP: 2}
LABELS = OneOf("Label it as…", {card: f"{card} {card.number:+}" for card in COPIES})
GUESS = OneOf("Is the label true?", {"true": "I believe it", "false": "It’s a lie"})


class Player(Struct):
    seat: Seat
    hand: Hand
    points: int = 0


class Parcel(Struct):
    seat: Seat
    to: Seat
    label: Card
    inside: Annotated[Card, engine.Secret(engine.owner, deck="deck")]


class State(Struct):
    round: int = 1
    players: list[Player] = []
    deck: Deck[Card] = field(default_factory=Deck)
    turns: Turns = field(default_factory=Turns)
    parcel: Parcel | None = None
    guesses: Asked[str] = field(default_factory=Asked)


class Rules(Struct, frozen=True):
    rounds: Annotated[int, engine.HouseRule("Length", range(1, 9), unit="round")] = 4


@asking("to post a parcel", "It is not your turn.")
def on_turn(game: "ReturnToSender") -> Turns | None:
    return None if game.state.parcel else game.state.turns


@asking("to judge the label", "There is no label for you to judge.")
def judging(game: "ReturnToSender") -> Asked[str]:
    return game.state.guesses


class ReturnToSender(engine.Game[State, Rules], traits=engine.Traits(real_dice=False)):
    id, title = "return-to-sender", "Return to Sender"
    blurb = "Post your friends honey or wasps, and lie on the label."
    min_players, max_players = 2, 6
    study = engine.Study(score=("Points", lambda game, seat: game.state.players[seat].points))

    def begin(self) -> None:
        state = self.state
        state.deck, state.turns = Deck.of(COPIES), Turns(self.playing)
        state.players = [Player(seat, state.deck.deal(self.chance, 3)) for seat in self.playing]
        self.say("Round 1", chapter=True)

    def a_card(self, seat: Seat) -> OneOf:
        return OneOf("Wrap a card", self.state.players[seat].hand)

    def an_address(self, seat: Seat, card: Card) -> OneOf:
        rivals = self.state.players[seat + 1 :] + self.state.players[:seat]
        if card in (CHEQUE, BILL):
            points = (min if card == CHEQUE else max)(rival.points for rival in rivals)
            rivals = [rival for rival in rivals if rival.points == points]
        elif card in (GLITTER, DIARY, MIX_UP):
            rivals = rivals[:1] if card == MIX_UP else rivals[:1] + rivals[1:][-1:]
        return OneOf("Send it to", [rival.seat for rival in rivals])

    @move("Post a parcel", on_turn)
    def post(
        self,
        seat: Seat,
        card: Annotated[Card, a_card],
        label: Annotated[Card, LABELS],
        to: Annotated[Seat, an_address],
    ) -> None:
        self.state.players[seat].hand.remove(card)
        self.state.parcel = Parcel(seat, to, label, card)
        self.state.guesses.ask(other for other in self.playing if other != seat)
        self.say(f"{self.players[seat]} posts {self.players[to]} a parcel labelled “{label}”.")

    @move("Judge the label", judging)
    def judge(self, seat: Seat, guess: Annotated[str, GUESS]) -> None:
        self.state.guesses.answer(seat, guess)

    def settle(self) -> None:
        state, parcel = self.state, self.state.parcel
        if not (parcel and state.guesses.all_in):
            return
        guesses, truth = state.guesses.close(), "true" if parcel.inside == parcel.label else "false"
        right = [seat for seat in guesses if guesses[seat] == truth]
        for seat in right:
            state.players[seat].points += 1
        names = engine.listed(self.players[seat] for seat in right) or "Nobody"
        self.say(f"The label was {truth}. {names} guessed right.")
        sender, addressee = state.players[parcel.seat], state.players[parcel.to]
        if truth == "true":
            sender.points += 2
        pair = (addressee, sender) if guesses.get(parcel.to) == "true" else (sender, addressee)
        self.unwrap(parcel.inside, *pair)
        state.parcel = None
        state.deck.discard(parcel.inside)
        for player in pair:
            player.hand += state.deck.deal(self.chance, 3 - len(player.hand))
        if state.turns.next() == 0 and state.round == self.rules.rounds:
            self.finish()
        elif state.turns.now == 0:
            state.round += 1
            self.say(f"Round {state.round}", chapter=True)

    def unwrap(self, card: Card, opener: Player, other: Player) -> None:
        self.say(f"{self.players[opener.seat]} opens it: {card}.", widget=Cards("Inside", [card]))
        opener.points += card.number or 0
        other.points += {CHEQUE: -2, BILL: 2, GLITTER: -1, HAMPER: -1}.get(card, 0)
        if card == HAMPER:
            for player in self.state.players:
                player.points += 1
        elif card == DIARY:
            held = engine.listed(map(str, other.hand))
            self.say(f"{self.players[other.seat]} holds {held}.", audience=(opener.seat,))
        elif card == MIX_UP:
            opener.hand, other.hand = other.hand, opener.hand

    def winners(self) -> list[Seat]:
        most = max(player.points for player in self.state.players)
        return [player.seat for player in self.state.players if player.points == most]
