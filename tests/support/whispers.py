"""A tiny game with a hidden hand and a secret vote, to try the engine's secrets on."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Game, NoRules, OneOf, Secret, guard, move, owner


def owner_or_revealed(holder, viewer, game):
    return holder.seat == viewer or game.status == "over"


class Whisperer(Struct):
    seat: int
    hand: Annotated[list[int], Secret(owner, counted=True)]
    vote: Annotated[int | None, Secret(owner_or_revealed)] = None


class State(Struct):
    whisperers: list[Whisperer] = []
    awaited: list[int] = []
    nods: int = 0


class Whispers(Game[State, NoRules]):
    id = "whispers"
    title = "Whispers"
    min_players = 2
    max_players = 4

    def begin(self):
        for seat in self.players:
            hand = [1000 + self.chance.roll(8999).face for _ in range(2)]
            self.state.whisperers.append(Whisperer(seat, hand))
            self.say(f"You hold {hand}.", audience=(seat,))
        self.state.awaited = list(self.players)

    @guard("You have voted.")
    def is_awaited(self, seat):
        return seat in self.state.awaited

    def a_card(self, seat):
        return OneOf("Card", self.state.whisperers[seat].hand)

    @move("Vote", is_awaited)
    def vote(self, seat, card: Annotated[int, a_card]):
        self.state.whisperers[seat].vote = card
        self.state.awaited.remove(seat)

    @move("Nod", is_awaited, public=True)
    def nod(self, seat):
        self.state.nods += 1

    @move("Abstain", is_awaited, stand_in="Abstain for {name}")
    def abstain(self, seat):
        self.state.awaited.remove(seat)

    def settle(self):
        if self.status == "playing" and not self.state.awaited:
            self.finish()
