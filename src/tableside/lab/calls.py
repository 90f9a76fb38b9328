"""The lab's calls. Each raises a Refusal, which lists what is valid, for anything unknown."""

import re
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from typing import Any

from tableside.engine.refusal import Malformed
from tableside.lab import reruns
from tableside.lab.auditing import findings_at
from tableside.lab.auditing.bench import Bench
from tableside.lab.auditing.result import Audit
from tableside.lab.idle_habits import with_idle_habit
from tableside.lab.plan import STEP_LIMIT, AGame, Plan, Setup
from tableside.lab.playout import GAMES_LOOKED_AT, true_to_a_table
from tableside.lab.playtests import Playtests
from tableside.lab.questions import answered, unread
from tableside.lab.readings import Reader
from tableside.lab.results import Comparison, Odds, Simulation
from tableside.lab.tally import Totals, play_batch
from tableside.lab.tuning.goals import goals_for
from tableside.lab.tuning.race import Race
from tableside.lab.tuning.result import Tuning
from tableside.lab.varying import Space, Varied, value_of
from tableside.lab.workers import batches, hired
from tableside.story.history import History
from tableside.story.spreadsheet import csv_file

MOST_GAMES, MOST_AUDITED, MOST_EFFORT = 100_000_000, 20_000, 1000
MOST_TUNED = 1000
"""Values of one house rule."""
LARGEST_AUDITED = 6
"""In players, unless more are asked for."""
File = str | PathLike[str]
Progress = Callable[[int], object]


def odds(
    game: AGame, *, preset: str | None = None, options: Mapping[str, object] | None = None
) -> Odds:
    """Exact figures for a game, which is named by its id or its file."""
    setup = Setup.of(game, options or {}, preset)
    groups = answered(setup)
    reruns.confirm(setup, groups)
    return Odds(setup, groups, unread(setup, groups))


def simulate(
    game: AGame,
    games: int = 1000,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    bots: Sequence[str] = (),
    seed: int | None = None,
    step_limit: int = STEP_LIMIT,
    workers: int | None = None,
    cluster: str | None = None,
    csv: File | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Have bots play a game many times.

    `bots` are repeated to fill the seats. `progress` is told how many games are done, and can
    raise KeyboardInterrupt, which like Ctrl-C gives the results so far.
    """
    plan = Plan.of(Setup.of(game, options or {}, preset), players, _names(bots), seed, step_limit)
    return _run({"": plan}, [], games, workers, cluster, csv, progress)[""]


def one_game(
    game: str,
    number: str,
    games: int,
    *,
    preset: str | None,
    options: Mapping[str, object],
    bots: str,
    **how: Any,
) -> str:
    """What `story` gives for a number, with no need to play the rest of the run."""
    _check_games(games)
    plan = Plan.of(Setup.of(game, options, preset), bots=_names(bots), **how)
    run = Simulation(true_to_a_table(plan, games), games, {}, Totals(games))
    return run.story(number)


def compare(
    game: AGame,
    vary: str | Varied,
    values: Iterable[object] | None = None,
    games: int = 1000,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    bots: Sequence[str] = (),
    seed: int | None = None,
    step_limit: int = STEP_LIMIT,
    workers: int | None = None,
    cluster: str | None = None,
    csv: File | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Simulate each value of a house rule on the same seeds, and set each against the first.

    For every combination of several rules, give `vary` as their values by name.
    """
    if isinstance(vary, str) == (values is None):
        raise Malformed("Give a house rule and its values, or a dict of values by house rule.")
    varied = {vary: () if values is None else values} if isinstance(vary, str) else vary
    space = Space.of(
        game, varied, preset=preset, options=options, players=players, bots=_names(bots),
        seed=seed, step_limit=step_limit,
    )  # fmt: skip
    runs = _run(space.to_compare(), list(varied), games, workers, cluster, csv, progress)
    return Comparison(",".join(varied), runs)


def audit(
    game: AGame,
    games: int | None = None,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    bots: Sequence[str] = (),
    seed: int | None = None,
    step_limit: int = STEP_LIMIT,
    workers: int | None = None,
    cluster: str | None = None,
    csv: File | None = None,
    progress: Progress | None = None,
    effort: float = 1,
) -> Audit:
    """Have good bots play a game, and say what is wrong with it, worst first.

    Each question gets `games`, or else as many as settle it within the `effort`. `bots` names the
    one that stands for good play. `progress` is told a percentage.
    """
    setup, good = Setup.of(game, options or {}, preset), _names(bots)
    if len(set(good)) > 1:
        raise Malformed("An audit takes one bot, to stand for good play. It chooses the others.")
    if not 0 < effort <= MOST_EFFORT:
        raise Malformed(f"The effort must be above 0, and at most {MOST_EFFORT:,}.")
    if games is not None:
        _check_games(games, MOST_AUDITED)
    plan = Plan.of(setup, players, good[:1], seed, step_limit)
    Reader(setup.kind, plan.bots)  # It vets the study.
    given = {
        "--games": games,
        "--players": players,
        "--seed": plan.seed,
        "--bots": ",".join(good[:1]),
    }
    given |= {"--effort": None if effort == 1 else f"{effort:g}"}
    given |= {"--step-limit": None if step_limit == STEP_LIMIT else step_limit}
    flags = [word for pair in given.items() if pair[1] not in (None, "") for word in pair]
    with ExitStack() as stack:
        write = stack.enter_context(csv_file(csv)) if csv is not None else None
        bench = Bench(
            true_to_a_table(plan, GAMES_LOOKED_AT), stack.enter_context(hired(workers, cluster)),
            good="".join(good[:1]), sizes=[] if players else _other_sizes(plan), games=games,
            effort=effort, progress=progress,
        )  # fmt: skip
        found = Audit.of(bench, findings_at(bench), flags)
        if write:
            write(found.rows())
    return found


def tune(
    game: AGame,
    vary: Varied,
    goals: Sequence[str],
    games: int = 1000,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    bots: Sequence[str] = (),
    seed: int | None = None,
    step_limit: int = STEP_LIMIT,
    workers: int | None = None,
    cluster: str | None = None,
    csv: File | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Find values of house rules that meet goals such as `ties<0.25` and `works=12`.

    A finalist plays `games`, and as many again on fresh seeds. `progress` is told a percentage.
    """
    _check_games(games)
    space = Space.of(
        game, vary, most=MOST_TUNED, preset=preset, options=options, players=players,
        bots=_names(bots), seed=seed, step_limit=step_limit,
    )  # fmt: skip
    wanted = goals_for(space, [goals] if isinstance(goals, str) else goals)
    with ExitStack() as stack:
        write = stack.enter_context(csv_file(csv)) if csv is not None else None
        race = Race(space, wanted, games, stack.enter_context(hired(workers, cluster)), progress)
        race.run()
        found = Tuning.of(race)
        if write:
            write(found.rows())
    return found


def playtests(
    game: AGame, tables: Iterable[History], games: int, *, bots: str, seed: int | None
) -> Playtests:
    """For the operator's command, which has the tables."""
    _check_games(games, MOST_AUDITED)
    if len(set(names := _names(bots))) > 1:
        raise Malformed("Name one bot, to set beside people.")
    plan = Plan.of(Setup.of(game, {}), None, names[:1], seed)
    flags = "--games", games, "--bots", plan.bots[0], "--seed", plan.seed
    return Playtests.of(plan, tables, games, plan.setup.command("playtests", *flags))


def _other_sizes(plan: Plan) -> list[int]:
    """They are tried for fairness, which cannot be at stake where all win together."""
    kind = plan.setup.kind
    if kind.study.together:
        return []
    sizes = range(max(kind.min_players, 2), min(kind.max_players, LARGEST_AUDITED) + 1)
    return [players for players in sizes if players != plan.players]


def _names(bots: Sequence[str]) -> Sequence[str]:
    return re.findall(r"[^,\s]+", bots) if isinstance(bots, str) else bots


def _run(
    plans: Mapping[str, Plan],
    varied: Sequence[str],
    games: int,
    workers: int | None,
    cluster: str | None,
    csv: File | None,
    progress: Progress | None,
) -> dict[str, Simulation]:
    _check_games(games)
    columns = [Reader(plan.setup.kind, plan.bots).columns for plan in plans.values()]
    # The largest table has every column.
    widest, tallies = max(columns, key=len), [Totals() for _ in plans]
    thinks = any(plan.thinks for plan in plans.values())
    is_short = games * len(plans) <= (4 if thinks else 200)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        write = stack.enter_context(csv_file(csv)) if csv is not None else None
        if write:
            write([[*varied, "game", "finished", "bots", *widest]])
        plans = {n: with_idle_habit(true_to_a_table(plan, games)) for n, plan in plans.items()}
        hands = stack.enter_context(hired(workers, cluster, is_short=is_short))
        header = list(widest) if write else None
        jobs = ((list(plans.values()), it, header) for it in batches(games, thinks=thinks))
        for more, rows in hands.each(play_batch, jobs):
            with _uninterrupted():
                tallies = [tally.plus(later) for tally, later in zip(tallies, more, strict=True)]
                if write:
                    for plan, theirs in zip(plans.values(), rows, strict=True):
                        values = [str(value_of(plan, name)) for name in varied]
                        write([*values, *row] for row in theirs)
            for tally in tallies:
                tally.check_shares(widest)
            if progress:
                progress(tallies[0].games)
    return {
        value: Simulation(plan, games, own, tally)
        for (value, plan), own, tally in zip(plans.items(), columns, tallies, strict=True)
    }


def _check_games(games: int, most: int = MOST_GAMES) -> None:
    if not isinstance(games, int) or not 1 <= games <= most:
        raise Malformed(f"The games must number 1 to {most:,}.")


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits, so that the rows and the tallies are of the same games."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
