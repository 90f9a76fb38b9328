"""Pig: roll as often as you dare, but a 1 loses all that you have rolled this turn."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Chance, Choice, Game, HouseRule, Seat, Wait, at_random, guard, move


class State(Struct):
    scores: list[int] = []
    turn: Seat = 0
    at_stake: int = 0


class Rules(Struct, frozen=True):
    goal: Annotated[int, HouseRule("Play to", {n: f"{n} points" for n in range(2, 101)})] = 100


def careful(game: "Pig", seat: Seat, chance: Chance) -> Choice:
    """Holds at 20, or as soon as that would win."""
    return Choice("roll" if game.state.at_stake < 20 and game.may(seat, "roll") else "hold")


class Pig(Game[State, Rules]):
    id = "pig"
    title = "Pig"
    min_players = 2
    max_players = 6
    bots = {"random": at_random, "careful": careful}

    def begin(self) -> None:
        self.state.scores = [0] * len(self.players)

    @guard("It is not your turn.")
    def has_the_die(self, seat: Seat) -> bool:
        return seat == self.state.turn

    @guard("You have enough to win. Hold.")
    def is_short(self, seat: Seat) -> bool:
        return self.state.scores[seat] + self.state.at_stake < self.rules.goal

    @move("Roll", has_the_die, is_short)
    def roll(self, seat: Seat) -> None:
        die = self.chance.roll(6)
        if die.shows(1):
            self.say(f"{self.players[seat]} rolls a 1.")
            self.pass_the_die()
        else:
            self.state.at_stake += die.face
            self.say(f"{self.players[seat]} rolls a {die.face}.")

    @move("Hold", has_the_die)
    def hold(self, seat: Seat) -> None:
        scores = self.state.scores
        scores[seat] += self.state.at_stake
        self.say(f"{self.players[seat]} holds, on {scores[seat]}.")
        if scores[seat] >= self.rules.goal:
            self.finish()
        else:
            self.pass_the_die()

    def pass_the_die(self) -> None:
        self.state.turn = (self.state.turn + 1) % len(self.players)
        self.state.at_stake = 0

    def waits(self) -> list[Wait]:
        return [Wait([self.state.turn], "to roll or hold")] if self.status == "playing" else []

    def winners(self) -> list[Seat]:
        return [self.state.turn]
