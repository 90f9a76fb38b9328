"""The benchmark's game, as rival.js also has it: play a secret card, roll a die, say a line."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import (
    Counters,
    Game,
    NoRules,
    OneOf,
    Scene,
    Seat,
    Secret,
    Tally,
    Text,
    Wait,
    guard,
    move,
    owner,
)


class Player(Struct):
    seat: Seat
    hand: Annotated[list[int], Secret(owner, counted=True)]
    score: int = 0


class State(Struct):
    players: list[Player] = []
    turn: Seat = 0


class Banter(Game[State, NoRules]):
    id = "banter"
    title = "Banter"
    max_players = 6

    def draw(self) -> int:
        return self.chance.roll(52).face

    def begin(self) -> None:
        self.state.players = [
            Player(seat, [self.draw() for _ in range(5)]) for seat in self.players
        ]

    @guard("It is not your turn.")
    def is_next(self, seat: Seat) -> bool:
        return seat == self.state.turn

    def a_card(self, seat: Seat) -> OneOf:
        return OneOf("Which card?", self.state.players[seat].hand)

    @move("Play", is_next)
    def play(
        self, seat: Seat, line: Annotated[str, Text("Say", 200)], card: Annotated[int, a_card]
    ) -> None:
        player, roll = self.state.players[seat], self.chance.roll(6).face
        player.hand[player.hand.index(card)] = self.draw()
        player.score += card + roll
        self.state.turn = (seat + 1) % len(self.players)
        self.say(f"{self.players[seat]} plays {card} and rolls {roll}: {line}")

    def waits(self) -> list[Wait]:
        return [Wait([self.state.turn], "to play")]

    def scene(self, viewer: Seat | None) -> Scene:
        rows = [Tally(self.players[p.seat], p.seat, [p.score]) for p in self.state.players]
        return Scene("Banter", [Counters("Scores", ["Points"], rows)])
