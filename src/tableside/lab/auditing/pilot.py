"""What a game costs to play, so that an audit can fit its time.

The cost is counted in calls and not timed, so a seed gives the same audit on any machine.
"""

import sys
from dataclasses import replace
from typing import NamedTuple

from tableside.bots import RANDOM
from tableside.engine import Choice, Seat, legal_choices
from tableside.engine.game import AnyGame
from tableside.lab.blame import blaming
from tableside.lab.plan import Plan
from tableside.lab.playout import Playout

GAMES, LONGEST = range(1, 6), 2000
CALLS_TO_IMAGINE, CALLS_TO_GUESS = 120, 500
"""For one imagined game, besides its moves."""


class Cost(NamedTuple):
    a_move: float
    """In calls."""
    an_imagined_game: float
    moves: float
    decisions: float
    """In a game, of all its seats: the moves that had an alternative."""

    @staticmethod
    def of(plan: Plan) -> "Cost":
        kind, counts = plan.setup.kind, {"calls": 0, "moves": 0, "decisions": 0}
        usual = kind.study.imagined_bot
        names = [name for name, bot in kind.bots.items() if bot is usual]
        bots = (names[0] if names else RANDOM,) * plan.players
        playout = Playout(replace(plan, bots=bots, step_limit=min(plan.step_limit, LONGEST)))

        def count_a_move(game: AnyGame, seat: Seat, choice: Choice) -> None:
            counts["moves"] += 1
            counts["decisions"] += len(legal_choices(game, seat, most=20)) > 1

        def count_a_call(frame: object, event: str, arg: object) -> None:
            counts["calls"] += event == "call"

        for number in GAMES:
            with blaming(kind, f"Game {number} of seed {plan.seed}"):
                # The first time through also fills any cache that the game keeps.
                playout.play(number, watch=count_a_move)
                before = sys.getprofile()
                sys.setprofile(count_a_call)
                try:
                    playout.play(number)
                finally:
                    sys.setprofile(before)
        calls, moves, decisions = counts.values()
        to_imagine = CALLS_TO_IMAGINE + CALLS_TO_GUESS * kind.has_secrets
        return Cost(calls / max(1, moves), to_imagine, moves / len(GAMES), decisions / len(GAMES))

    @property
    def of_imagining(self) -> float:
        """One game, from halfway."""
        return self.an_imagined_game + self.a_move * self.moves / 2

    def of_playing_itself(self, strength: int) -> float:
        """One game, with a search bot in every seat."""
        return 2 * self.of_imagining + self.decisions * strength * self.of_imagining
