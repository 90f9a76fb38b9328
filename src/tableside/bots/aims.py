"""What a game's ending is worth to each seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from tableside.bots.scores import Score, score_in
from tableside.engine import Game, Seat
from tableside.engine.game import AnyGame

DRAW = 0.8
"""Of an even share: better than losing, and worse than an even chance of winning."""
HASTE = 1e-5
"""For each move: a bot that is sure to win gets on with it, and one that must lose holds out."""
SCORE_BESIDE_A_WIN = 0.5
Worth = dict[Seat, float]


def has_winners(kind: type[AnyGame]) -> bool:
    return kind.winners is not Game.winners


def has_an_aim(kind: type[AnyGame]) -> bool:
    return has_winners(kind) or kind.study.score is not None


@dataclass(frozen=True)
class Aim:
    seats: tuple[Seat, ...]
    to_win: bool
    together: bool = False
    """They all win or all lose, as one who plays alone does."""
    a_point: float = 0
    """What one of the score is worth. It is below 0 where the low scorers win."""
    score: Score | None = None

    @staticmethod
    def of(seats: Sequence[Seat], games: Sequence[AnyGame], *, is_certain: bool) -> "Aim":
        """Learnt from games that were imagined. A score that only changes hands is the aim."""
        kind, seats = type(games[0]), tuple(seats)
        endings = [(it, set(it.winners()) & set(seats)) for it in games if it.status == "over"]
        sizes = {len(won) for _, won in endings} - {0}
        together = has_winners(kind) and (len(seats) == 1 or sizes == {len(seats)})
        declared = kind.study.score and kind.study.score[1]
        # Where a win can be proved, any win will do, and a score would only prolong the proof.
        if not (score := declared or (None if is_certain else score_in(endings, seats))):
            return Aim(seats, True, together)

        scores = [[(float(score(it, seat)), seat in won) for seat in seats] for it, won in endings]
        won, lost = (
            [it for each in scores for it, is_won in each if is_won is side]
            for side in (True, False)
        )
        a_point = 1 / (max(won + lost, default=0) - min(won + lost, default=0) or 1)
        if won and lost and fmean(won) < fmean(lost):
            a_point = -a_point
        totals = {round(sum(it for it, _ in each), 9) for each in scores}
        is_at_stake = declared and len(totals) == 1 < len({*won, *lost})
        if is_at_stake or not has_winners(kind):
            return Aim(seats, False, False, a_point, score)
        return Aim(seats, True, together, SCORE_BESIDE_A_WIN * a_point, score)

    def worth(self, game: AnyGame, moves: int) -> Worth:
        """Of a game as it ended after that many moves, or as it stood when it was given up."""
        winners = game.winners() if self.to_win and game.status == "over" else ()
        worth = dict.fromkeys(self.seats, HASTE * moves) if winners else self.undecided()
        for seat in winners:
            worth[seat] = (1 if self.together else 1 / len(winners)) - HASTE * moves
        if self.score:
            scores = {seat: self.a_point * self.score(game, seat) for seat in self.seats}
            # In a contest, it is the lead that counts.
            field = fmean(scores.values()) if self.to_win and not self.together else 0
            for seat, own in scores.items():
                worth[seat] += own - field
        return worth

    def undecided(self) -> Worth:
        is_a_contest = self.to_win and not self.together
        return dict.fromkeys(self.seats, DRAW / len(self.seats) if is_a_contest else 0.0)

    def is_the_best(self, worth: float) -> bool:
        return not self.score and worth > 0.75
