import pytest

TINY = """
import copy
from decimal import Decimal
from fractions import Fraction
from typing import Annotated
from msgspec import Struct
from tableside.engine import *

class Pawn(Struct):
    at: int = 0

class State(Struct):
    face: int = 0
    turns: int = 0
    piles: list[list[int]] = []
    pawns: dict[str, tuple[int, Pawn]] = dict()

class Rules(Struct, frozen=True):
    v: Annotated[int, HouseRule("V", dict(enumerate("abc")))] = 0

{top}

class Tiny(Game[State, Rules], traits=Traits({traits})):
    id, title, min_players, max_players = "tiny", "Tiny", 2, 2
    study = Study({study})

    def begin(self):
        state = self.state
        state.face = self.chance.roll(6).face
        {begin}

    @guard("Not now.")
    def can(self, seat):
        return seat == 0 and {guard}

    @move("Go", can, {how})
    def go(self, seat, {takes}):
        state = self.state
        state.turns += 1
        {go}
        if {ends}:
            self.finish()

    def waits(self):
        return [Wait([0] * (self.status == "playing"), "to go")]

    def winners(self):
        return [0 if {wins} else 1]

    {more}
"""


@pytest.fixture
def tiny(tmp_path):
    """Writes a game in which seat 1 has one move, with these parts filled in."""

    def written(**parts):
        usual = dict.fromkeys(("top", "traits", "study", "begin", "how", "takes", "go", "more"), "")
        usual |= dict.fromkeys(("guard", "ends", "wins"), "True")
        (file := tmp_path / "tiny.py").write_text(TINY.format(**usual | parts))
        return file

    return written
