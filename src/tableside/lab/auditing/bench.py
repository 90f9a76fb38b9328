"""Runs an audit's trials, each until it has an answer or has had its share of the effort."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import pstdev

from tableside.bots import RANDOM, SEARCH, Search, bot_named
from tableside.bots.aims import Aim, has_an_aim
from tableside.bots.experience import experience_of
from tableside.engine import counted
from tableside.engine.study import Reading
from tableside.engine.traits import traits_of
from tableside.lab import estimates
from tableside.lab.auditing.finding import Example
from tableside.lab.auditing.pilot import Cost
from tableside.lab.auditing.watching import FORECAST, STAGES, Notes, watch
from tableside.lab.blame import blaming
from tableside.lab.estimates import Estimate, Sums, as_pairs
from tableside.lab.plan import Plan
from tableside.lab.playout import Playout
from tableside.lab.workers import Workers, batches

USUAL_EFFORT = 420e6
"""In calls. That is about two minutes of one core."""
STRENGTHS = (200, 100, 50, 24)
SELF_PLAY_SHARE, GAMES_OF_SELF_PLAY, FEWEST_OF_SELF_PLAY = 0.35, 300, 100
MOST_FORECASTS = 400
FIRST_GAMES, USUAL_GAMES, MOST_GAMES = 6, 200, 3200
"""Of a trial: to learn its cost, before any answer is trusted, and at the most."""


@dataclass
class AuditTrial:
    """The games of one seating of bots."""

    plan: Plan
    played: list[Notes] = field(default_factory=list)
    cost: float = 0

    @property
    def finished(self) -> list[Notes]:
        return [game for game in self.played if game.is_over]

    def example(self, shows: Callable[[Notes], float]) -> Example:
        """The game that shows it best."""
        return Example(self.plan, max(self.finished or self.played, key=shows).number)


def estimate(readings: Iterable[Reading], share: bool, confidence: float = 0.95) -> Estimate:
    pairs = as_pairs(list(readings))
    if not (each := [x / y for x, y in zip(*pairs, strict=True) if y]):
        return Estimate(0, None, None)
    of = estimates.of_a_share if share else estimates.of_a_mean
    return of(Sums.of(pairs), min(each), max(each), confidence)


class Bench:
    def __init__(
        self,
        plan: Plan,
        workers: Workers,
        *,
        good: str = "",
        sizes: Sequence[int] = (),
        games: int | None = None,
        effort: float = 1,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        """`good` stands in for the search bot. `progress` is told a percentage."""
        self.plan, self.kind, self.sizes = plan, plan.setup.kind, sizes
        self.trials: dict[tuple[str, ...], AuditTrial] = {}
        self.tables: dict[int, AuditTrial] = {}
        """The trials that fairness is judged by, for each number of players."""
        self.is_done = False
        self._workers, self.games, self._progress = workers, games, progress
        self._cost, self._effort, self._spent = Cost.of(plan), USUAL_EFFORT * effort, 0.0

        self.can_be_won = has_an_aim(self.kind) and not traits_of(self.kind).open_ended
        self.usual = next(iter(self.kind.bots))
        afforded = {
            n: SELF_PLAY_SHARE * self._effort / self._cost.of_playing_itself(n) for n in STRENGTHS
        }
        wanted = games or GAMES_OF_SELF_PLAY
        strength = next((n for n in STRENGTHS if afforded[n] >= wanted), STRENGTHS[-1])
        self.good = good or (f"{SEARCH}:{strength}" if self.can_be_won else self.usual)
        bot = bot_named(self.kind, self.good)
        self.weak = f"{SEARCH}:{max(2, bot.games // 8)}" if isinstance(bot, Search) else ""
        self._is_told = bool(good or games)
        self.plays_itself = self._is_told or afforded[strength] >= FEWEST_OF_SELF_PLAY
        self.stand_in = self.weak
        """Fills a table where good bots would be too slow. One of the game's own may be better."""

    @cached_property
    def aim(self) -> Aim:
        with blaming(self.kind):
            game, _ = Playout(replace(self.plan, bots=self._all(RANDOM), step_limit=1)).play(1)
            return experience_of(game).aim

    @property
    def is_a_contest(self) -> bool:
        return self.can_be_won and self.plan.players > 1 and not self.aim.together

    def called(self, bot: str) -> str:
        """As in `a good bot`."""
        own = {self.weak: "weak", self.good: "good" if self.weak else self.good}
        return own.get(bot, bot if bot in (RANDOM, *self.kind.bots) else "one-habit")

    def at(self, trial: AuditTrial) -> str:
        """As in `3 good bots`."""
        return counted(trial.plan.players, f"{self.called(trial.plan.bots[0])} bot")

    def results(self, game: Notes) -> list[float]:
        """What each seat played for: its share of the win, or its score."""
        if not self.aim.to_win:
            return game.scores
        return [float(it > 0) for it in game.wins] if self.aim.together else game.wins

    @property
    def sign(self) -> int:
        """−1 where the seats play for a low score."""
        return 1 if self.aim.to_win or self.aim.a_point > 0 else -1

    def merits(self, game: Notes) -> list[float]:
        """The results, so that more is better."""
        return [self.sign * it for it in self.results(game)]

    def spread(self, trial: AuditTrial) -> float:
        """What counts as a whole win. For scores, two standard deviations."""
        every = [it for game in trial.finished for it in game.scores]
        return 1 if self.aim.to_win or not every else 2 * pstdev(every) or 1

    def to_fill(self, players: int, effort: float) -> str:
        """The best bot of which a whole table can play enough games."""
        games = FEWEST_OF_SELF_PLAY if players == self.plan.players else GAMES_OF_SELF_PLAY

        def is_afforded(name: str) -> bool:
            bot = bot_named(self.kind, name)
            cost = self._cost.of_playing_itself(bot.games if isinstance(bot, Search) else 0)
            return effort / cost >= games * (players / self.plan.players) ** 2

        if self._is_told or not self.can_be_won:
            return self.good
        return next(filter(is_afforded, (self.good, self.stand_in)), RANDOM)

    def forecasts(self, effort: float) -> int:
        """In how many games a favourite can be picked, for a third of this."""
        cost = len(STAGES) * FORECAST * self._cost.of_imagining
        return self.games or min(MOST_FORECASTS, int(effort / 3 / cost))

    def part(self, share: float) -> float:
        """Of the effort that is left."""
        return share * max(0.0, self._effort - self._spent)

    def trial(
        self,
        one: str,
        others: str,
        effort: float,
        is_clear: Callable[[AuditTrial], bool] | None = None,
        *,
        players: int = 0,
        forecasts: int = 0,
    ) -> AuditTrial:
        """One bot among others. Games that the same bots have played already are kept.

        With `is_clear`, it goes on while games are cheap, and then until that holds.
        """
        bots = (one, *self._all(others, players)[1:])
        plan = replace(self.plan, players=len(bots), bots=bots)
        trial = self.trials.setdefault(bots, AuditTrial(plan))
        cheap, allowed = trial.cost + effort / 5, trial.cost + effort

        def is_enough(trial: AuditTrial) -> bool:
            return not is_clear or (trial.cost > cheap and is_clear(trial))

        while more := self._next_games(trial, allowed, is_enough):
            numbers = batches(more, thinks=plan.thinks, after=len(trial.played))
            jobs = ((plan, it, self.good, forecasts) for it in numbers)
            for played in self._workers.each(watch, jobs):
                self._add(trial, played)
        return trial

    def _all(self, bot: str, players: int = 0) -> tuple[str, ...]:
        return (bot,) * (players or self.plan.players)

    def _next_games(
        self, trial: AuditTrial, allowed: float, is_enough: Callable[[AuditTrial], bool]
    ) -> int:
        played, seats = len(trial.played), trial.plan.players
        if self.games:
            return self.games - played
        if played >= MOST_GAMES or (played >= USUAL_GAMES and is_enough(trial)):
            return 0
        afforded = int((allowed - trial.cost) / (trial.cost / played or 1)) if played else 0
        more = min(afforded, max(played, USUAL_GAMES - played), MOST_GAMES - played)
        # Whole rounds, so that the one bot has had each seat as often.
        return max(0, more - more % seats) if played else FIRST_GAMES + -FIRST_GAMES % seats

    def _add(self, trial: AuditTrial, played: list[Notes]) -> None:
        each = self._cost
        cost = sum(
            it.moves * each.a_move + (1 + it.imagined) * each.an_imagined_game for it in played
        )
        trial.played += played
        trial.cost, self._spent = trial.cost + cost, self._spent + cost
        if self._progress:
            # A small game needs little of the effort, and a given number of games may need more.
            by_trials = 100 * (len(self.trials) - 1) / (len(self.trials) + 6 + len(self.sizes))
            by_effort = 0 if self.games else 100 * self._spent / self._effort
            self._progress(int(min(99, max(by_trials, by_effort))))
