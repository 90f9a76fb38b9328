"""Every setting gets a few games, and only the promising ones get more."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.lab.plan import Plan
from tableside.lab.playout import true_to_a_table
from tableside.lab.readings import Reader
from tableside.lab.results import Simulation
from tableside.lab.tally import Totals, play_batch
from tableside.lab.tuning.contender import Contender
from tableside.lab.tuning.goals import Goal
from tableside.lab.tuning.optimiser import Optimiser
from tableside.lab.varying import Setting, Space
from tableside.lab.workers import Workers, batches

MOST_SWEPT = 150
AT_ONCE, BETWEEN_RACES, MOST_TRIED = 8, 48, 240
"""Settings, in a space that is too large to sweep."""
FEWEST_GAMES, FIRST_SHARE = 24, 32
"""A first look is of that many games, or one in so many of a finalist's."""
WIDEST, RIVALS = 16, 2
RACE_LENGTH = 12
"""In finalists' worth of games."""


class Race:
    def __init__(
        self,
        space: Space,
        goals: Sequence[Goal],
        games: int,
        workers: Workers,
        progress: Callable[[int], object] | None,
    ) -> None:
        self.space, self.goals, self.games = space, goals, games
        self.tried: dict[Setting, Contender] = {}
        self.checked: list[Contender] = []
        """On fresh seeds, in the order in which they were."""
        self.found: Contender | None = None
        self.played, self.is_done = 0, False
        self._workers, self._progress = workers, progress
        self._first = min(games, max(FEWEST_GAMES, games // FIRST_SHARE))

    def run(self) -> None:
        """Ctrl-C leaves what has been found so far."""
        with suppress(KeyboardInterrupt):
            if not any(self._race() for _ in self._explorations()):
                closest = self._closest()
                if all(it.setting != closest.setting for it in self.checked):
                    self._check(closest)
            self.is_done = True

    @property
    def still_open(self) -> list[Contender]:
        """Those that may yet meet the goals, the most promising first."""
        failed = {it.setting for it in self.checked}
        left = (
            it for it in self.tried.values() if it.setting not in failed and not it.is_ruled_out
        )
        hopeful = (it for it in left if it.meets or it.run.games < self.games)
        return sorted(hopeful, key=lambda it: it.promise)

    def _explorations(self) -> Iterator[None]:
        """Each gives some new settings their first look."""
        if self.space.size <= MOST_SWEPT:
            self._look_at(self.space.settings())
            yield
            return
        optimiser = Optimiser(self.space)
        for _ in range(MOST_TRIED // BETWEEN_RACES):
            for _ in range(BETWEEN_RACES // AT_ONCE):
                self._look_at(settings := optimiser.ask(AT_ONCE))
                optimiser.tell(
                    [it.miss - it.chance / 100 for it in map(self.tried.__getitem__, settings)]
                )
            yield

    def _look_at(self, settings: Iterable[Setting]) -> None:
        new = [it for it in dict.fromkeys(settings) if it not in self.tried]
        self._play([self._contender(it, self.space.plan(it)) for it in new], self._keep)

    def _race(self) -> bool:
        """Whether it found one that also met the goals on fresh seeds."""
        width, until = WIDEST, self.played + RACE_LENGTH * self.games
        while leaders := self.still_open:
            if leaders[0].run.games >= self.games or (self.played > until and leaders[0].meets):
                if self._check(leaders[0]):
                    return True
                until -= self.games
            if self.played > until:
                return False
            self._play([it for it in leaders[:width] if it.run.games < self.games], self._keep)
            width = max(2, width // 2)
        return False

    def _closest(self) -> Contender:
        """After few games, the one that looks nearest may only have been lucky."""
        while True:
            nearest = sorted(self.tried.values(), key=lambda it: (it.miss, -it.run.games))[:RIVALS]
            if not nearest[0].is_sound or 2 * nearest[0].run.games >= self.games:
                return nearest[0]
            self._play([it for it in nearest if 2 * it.run.games < self.games], self._keep)

    def _check(self, contender: Contender) -> bool:
        """Of many settings, the best has been lucky, so its own games would flatter it."""
        plan = contender.run.plan
        fresh = replace(plan, seed=(plan.seed + 1 + len(self.checked)) % 2**63)
        self._play([self._contender(contender.setting, fresh)], self.checked.append, self.games)
        # Each further try is another chance to be lucky, so it must clear the goals by more.
        is_first, checked = contender.meets and not self.checked[1:], self.checked[-1]
        if checked.meets and (is_first or checked.chance >= 1 - 0.1 / len(self.checked)):
            self.found = checked
        return self.found is not None

    def _keep(self, contender: Contender) -> None:
        self.tried[contender.setting] = contender

    def _contender(self, setting: Setting, plan: Plan) -> Contender:
        columns = Reader(plan.setup.kind, plan.bots).columns
        run = Simulation(true_to_a_table(plan, 1), 0, columns, Totals())
        changes = sum(it != now for it, now in zip(setting, self.space.present, strict=True))
        return Contender(setting, run, self.goals, changes)

    def _play(
        self, contenders: Sequence[Contender], keep: Callable[[Contender], object], games: int = 0
    ) -> None:
        """Unless it is told how many, each plays as many games again as it has."""
        jobs = []
        for it in contenders:
            plan, so_far = it.run.plan, it.run.games
            more = games or min(so_far or self._first, self.games - so_far)
            jobs.append(
                [([plan], some) for some in batches(more, thinks=plan.thinks, after=so_far)]
            )
        results = self._workers.each(play_batch, (job for theirs in jobs for job in theirs))
        for contender, theirs in zip(contenders, jobs, strict=True):
            tally = contender.run.tally
            for _, ([more_played], _) in zip(theirs, results, strict=False):
                tally, self.played = tally.plus(more_played), self.played + more_played.games
                self._tell_progress()
            tally.check_shares(contender.run.columns)
            keep(replace(contender, run=replace(contender.run, asked_for=tally.games, tally=tally)))

    def _tell_progress(self) -> None:
        """It cannot know how long it will need, so it slows as it nears the end."""
        usual = min(self.space.size, MOST_SWEPT) * self._first + 4 * self.games
        if self._progress:
            self._progress(int(99 * (1 - 0.2 ** (self.played / usual))))
