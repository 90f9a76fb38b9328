"""A game whose figures are known for every setting, so that tuning can be checked."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Game, HouseRule, Metric, Study, move


class State(Struct):
    total: int = 0
    won: list[int] = []


class Rules(Struct, frozen=True):
    a: Annotated[int, HouseRule("A", range(101))] = 50
    b: Annotated[int, HouseRule("B", range(101))] = 50
    tied: Annotated[int, HouseRule("The chance of a tie", range(101))] = 50
    first: Annotated[int, HouseRule("The first seat's extra chance", range(101))] = 0
    stalls: Annotated[bool, HouseRule("It never ends")] = False
    name: Annotated[str, HouseRule("Name", {"plain": "Plain", 'say "hi"': "Quoted"})] = "plain"


class Dials(Game[State, Rules]):
    id, title, min_players, max_players = "dials", "Dials", 2, 4
    study = Study(
        metrics={
            "sum": Metric("A and B, and a d6", lambda game: game.state.total),
            "gap": Metric("A less B", lambda game: game.rules.a - game.rules.b),
        },
        score=("Chips", lambda game, seat: (9 if seat else 1) * (game.state.won == [seat])),
    )

    @move("Play")
    def play(self, seat):
        rules, chance = self.rules, self.chance
        self.state.total = rules.a + rules.b + chance.roll(6).face
        if not chance.happens(rules.tied):
            self.state.won = [0 if chance.happens(rules.first) else chance.choose(self.playing)]
        if not rules.stalls or chance.happens(5):
            self.finish()

    @move("Wait", passes=True)
    def wait(self, seat):
        pass

    def winners(self):
        return self.state.won
