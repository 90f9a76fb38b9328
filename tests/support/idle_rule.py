"""Its house rule changes which dice come up, but no odds, so any difference is a false alarm."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Game, HouseRule, Metric, Study, move


class State(Struct):
    faces: list[int] = []


class Rules(Struct, frozen=True):
    idle: Annotated[
        int, HouseRule("Throws that count for nothing", {n: str(n) for n in range(8)})
    ] = 0


class IdleRule(Game[State, Rules]):
    id = "idle-rule"
    title = "An idle rule"
    max_players = 1
    study = Study(
        metrics={
            "first": Metric("The first die", lambda game: game.state.faces[0]),
            "second": Metric("The second die", lambda game: game.state.faces[1]),
            "third": Metric("The third die", lambda game: game.state.faces[2]),
        }
    )

    @move("Throw")
    def throw(self, seat):
        for _ in range(self.rules.idle + 1):
            self.state.faces = [self.chance.roll(6).face for _ in range(3)]
        self.finish()
