"""Roll until a 1. Everything about it is known exactly, so the lab can be checked against it."""

from typing import Annotated

from msgspec import Struct

from tableside.engine import Game, HouseRule, Metric, Study, move


class State(Struct):
    rolls: int = 0
    twos: int = 0


class Rules(Struct, frozen=True):
    sides: Annotated[int, HouseRule("The die", {4: "d4", 6: "d6"})] = 6
    fault: Annotated[str, HouseRule("A fault", {"none": "None", "crash": "A crash"})] = "none"


class UntilOne(Game[State, Rules]):
    id = "until-one"
    title = "<Until> one"
    max_players = 1
    study = Study(
        metrics={
            "twos": Metric("Twos", lambda game: (game.state.twos, game.state.rolls), share=True),
            "long": Metric("Ten rolls or more", lambda game: game.state.rolls >= 10, share=True),
        },
        moments={"seven": "A seven"},
    )

    @move("Roll")
    def roll(self, seat):
        die = self.chance.roll(self.rules.sides)
        self.state.rolls += 1
        self.state.twos += die.shows(2)
        self.count("seven", die.shows(7))
        self.say(f"A {die.face}.")
        if self.rules.fault == "crash":
            raise KeyError("oops")
        if die.shows(1):
            self.finish()
