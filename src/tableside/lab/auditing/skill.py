"""Does skill matter? Random play is set against a weak search, and both against a strong one."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot
from statistics import fmean

from tableside.bots import RANDOM
from tableside.engine import listed
from tableside.lab.auditing.bench import AuditTrial, Bench, estimate
from tableside.lab.auditing.finding import Example, Finding, Verdict, figure, is_above, is_below
from tableside.lab.auditing.watching import Notes
from tableside.lab.estimates import TOO_FEW_GAMES, Estimate
from tableside.lab.figures import shown

MOST_OWN_BOTS = 3
SLIGHT = 0.1
"""An edge below this is hardly one."""


@dataclass(frozen=True)
class Duel:
    """One bot among others, beside a table of only those. Where all win together, all are it."""

    bench: Bench
    trial: AuditTrial
    level: AuditTrial

    @staticmethod
    def of(bench: Bench, one: str, others: str, effort: float, *, briefly: bool = False) -> "Duel":
        level = bench.trial(others, others, effort / 8)

        def is_clear(trial: AuditTrial) -> bool:
            return Duel(bench, trial, level).is_clear

        # Where all share one fate, one good player among bad ones says little of the game.
        beside = one if bench.aim.together else others
        return Duel(bench, bench.trial(one, beside, effort, None if briefly else is_clear), level)

    def own(self, game: Notes) -> float:
        return self.bench.results(game)[game.bots.index(self.trial.plan.bots[0])]

    @property
    def result(self) -> Estimate:
        return estimate(map(self.own, self.trial.finished), self.bench.aim.to_win)

    @property
    def even(self) -> Estimate:
        """What one of the others gets among its own kind."""
        return estimate((fmean(self.bench.results(it)) for it in self.level.finished), False)

    @property
    def edge(self) -> Estimate:
        """0 is doing as the others do, and 1 is winning every game."""
        (own, low, high), (even, _, above), aim = self.result, self.even, self.bench.aim
        if len(self.trial.finished) < TOO_FEW_GAMES or low is None or high is None or above is None:
            return Estimate(0, None, None)
        whole = (
            max(1 - even, 0.5)
            if aim.to_win
            else self.bench.sign * self.bench.spread(self.level) / 2
        )
        doubt = above - even if self.bench.aim.together or not aim.to_win else 0
        ends = own - even - hypot(own - low, doubt), own - even + hypot(high - own, doubt)
        return Estimate((own - even) / whole, *sorted(end / whole for end in ends))

    @property
    def is_clear(self) -> bool:
        return is_above(self.edge, SLIGHT) or is_below(self.edge, SLIGHT)

    @property
    def words(self) -> str:
        """As in `a good bot wins 61.0% (55.2% to 66.4%)`."""
        to_win, one = self.bench.aim.to_win, self.bench.called(self.trial.plan.bots[0])
        if self.bench.aim.together and self.trial.plan.players > 1:
            return f"{one} bots win {figure(self.result, to_win)}"
        return f"a {one} bot {'wins' if to_win else 'scores'} {figure(self.result, to_win)}"

    @property
    def setting(self) -> str:
        """As in `Among random bots, where an even share is 25.0%`."""
        to_win, others = self.bench.aim.to_win, self.bench.called(self.level.plan.bots[0])
        even, does = shown(self.even.mean, to_win), "win" if to_win else "score"
        if self.bench.is_a_contest and to_win:
            return f"Among {others} bots, where an even share is {even}"
        if self.trial.plan.players > 1 and not self.bench.aim.together:
            return f"Among {others} bots, which by themselves {does} {even}"
        return f"Where {others} bots {does} {even}"

    @property
    def sentence(self) -> str:
        return f"{self.setting}, {self.words}."

    def example(self, *, of_a_win: bool) -> Example:
        sign = self.bench.sign if of_a_win else -self.bench.sign
        return self.trial.example(lambda it: it.is_over and sign * self.own(it))


def findings(bench: Bench, effort: float) -> Iterator[Finding]:
    good, weak = bench.good, bench.weak
    duels = [Duel.of(bench, good, RANDOM, (0.5 if bench.plays_itself else 0.75) * effort)]
    if weak:
        duels.append(Duel.of(bench, weak, RANDOM, 0.1 * effort, briefly=True))
    names = [name for name in bench.kind.bots if name not in (RANDOM, good)][:MOST_OWN_BOTS]
    own = [Duel.of(bench, name, RANDOM, 0.02 * effort, briefly=True) for name in names]
    if own:
        duels.append(best := max(own, key=lambda it: it.edge.mean))
        bench.stand_in = best.trial.plan.bots[0] if is_above(best.edge, 0) else bench.stand_in
    if not (duels := [it for it in duels if it.trial.finished and it.level.finished]):
        return
    figures = f"{duels[0].setting}, {listed(it.words for it in duels)}."
    if weak and bench.plays_itself and not bench.aim.together:
        closer = Duel.of(bench, good, weak, 0.35 * effort, briefly=True)
        figures += f" {closer.sentence}" if closer.trial.finished else ""

    # Any bot that beats random play shows that it can be beaten.
    telling = next((it for it in duels if is_above(it.edge, SLIGHT)), duels[0])
    verdict: Verdict
    if is_above(telling.edge, SLIGHT / 2) and telling.edge.mean > SLIGHT:
        verdict, told = "fine", "Skill matters."
    elif is_below(telling.edge, SLIGHT):
        verdict, told = "alarm", "Luck decides this game: thinking ahead gains next to nothing."
    elif is_above(telling.edge, 0):
        verdict, told = "look", "Skill matters, but perhaps only a little."
    else:
        verdict, told = "unsure", "Does skill matter?"
    games, example = len(telling.trial.finished), telling.example(of_a_win=verdict != "alarm")
    yield Finding("skill", verdict, told, figures, telling.result, games, example)
