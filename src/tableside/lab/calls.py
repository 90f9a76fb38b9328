"""The lab's three calls. Each raises a Refusal, which lists what is valid, for anything unknown."""

import re
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import islice, product
from math import prod
from os import PathLike, fspath

from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.lab import reruns
from tableside.lab import workers as sharing
from tableside.lab.plan import STEP_LIMIT, Plan, Setup
from tableside.lab.playout import Playout, true_to_a_table
from tableside.lab.questions import answered, unread
from tableside.lab.readings import Reader
from tableside.lab.results import Comparison, Odds, Simulation
from tableside.lab.tally import Totals
from tableside.story.spreadsheet import csv_file

MOST_GAMES = 100_000_000
MOST_VALUES = 20
MOST_COMBINATIONS = 100
File = str | PathLike[str]
Varied = Mapping[str, Iterable[object]]
Progress = Callable[[int], object]


def odds(
    game: File, *, preset: str | None = None, options: Mapping[str, object] | None = None
) -> Odds:
    """Exact figures for a game, which is named by its id or its file."""
    setup = Setup.of(fspath(game), options or {}, preset)
    groups = answered(setup)
    reruns.confirm(setup, groups)
    return Odds(setup, groups, unread(setup, groups))


def simulate(
    game: File,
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
    plan = Plan.of(
        Setup.of(fspath(game), options or {}, preset), players, _names(bots), seed, step_limit
    )
    return _run({"": plan}, [], games, workers, cluster, csv, progress)[""]


def compare(
    game: File,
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
    setup = Setup.of(fspath(game), options or {}, preset)
    # Varying a rule overrides the preset, as setting it does.
    kept = {n: it for n, it in setup.options.items() if n not in varied or n in (options or {})}
    plan = Plan.of(replace(setup, options=kept), players, _names(bots), seed, step_limit)
    runs = _run(variants(plan, varied), list(varied), games, workers, cluster, csv, progress)
    return Comparison(",".join(varied), runs)


def values_in(text: str) -> Iterator[object]:
    """`1,2,5..8`, as it is typed."""
    for word in filter(None, map(str.strip, text.split(","))):
        sweep = re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", word)
        yield from range(int(sweep[1]), int(sweep[2]) + 1) if sweep else [word]


def variants(plan: Plan, varied: Varied) -> dict[str, Plan]:
    """A plan for each combination of values, by its name in the comparison."""
    spelled = [_values(plan.setup, name, values) for name, values in varied.items()]
    if not 2 <= (count := prod(map(len, spelled))) <= MOST_COMBINATIONS:
        raise Malformed(f"Compare 2 to {MOST_COMBINATIONS} combinations of values, not {count:,}.")
    plans = {}
    for values in product(*spelled):
        options = dict(zip(varied, values, strict=True))
        named = ",".join(f"{name}={value}" for name, value in options.items())
        plans[named if len(values) > 1 else str(values[0])] = replace(
            plan, setup=plan.setup.changed(options)
        )
    return plans


def _values(setup: Setup, vary: str, values: Iterable[object]) -> list[object]:
    """Each once, as the game spells it."""
    if vary in setup.options:
        raise Malformed(f"{quoted(vary)} cannot be both set and varied.")
    if vary in setup.kind.study.for_odds:
        raise Malformed(f"The setting {quoted(vary)} is only for exact odds.")
    values = values_in(values) if isinstance(values, str) else values
    given = [setup.changed({vary: it}).options[vary] for it in islice(values, MOST_VALUES + 1)]
    different = list(dict.fromkeys(given))
    if not 2 <= len(different) <= len(given) <= MOST_VALUES:
        raise Malformed(f"Give 2 to {MOST_VALUES} different values to compare for {quoted(vary)}.")
    return different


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
    if not isinstance(games, int) or not 1 <= games <= MOST_GAMES:
        raise Malformed(f"The games must number 1 to {MOST_GAMES:,}.")
    columns = Reader(Playout(next(iter(plans.values())))).columns
    tallies = [Totals() for _ in plans]
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        write = stack.enter_context(csv_file(csv)) if csv is not None else None
        if write:
            write([[*varied, "game", "finished", "bots", *columns]])
        plans = {value: true_to_a_table(plan, games) for value, plan in plans.items()}
        batches = sharing.played(list(plans.values()), games, csv is not None, workers, cluster)
        for more, rows in stack.enter_context(closing(batches)):
            with _uninterrupted():
                tallies = [tally.plus(later) for tally, later in zip(tallies, more, strict=True)]
                if write:
                    for plan, theirs in zip(plans.values(), rows, strict=True):
                        values = [str(plan.setup.options[name]) for name in varied]
                        write([*values, *row] for row in theirs)
            for tally in tallies:
                tally.check_shares(columns)
            if progress:
                progress(tallies[0].games)
    return {
        value: Simulation(plan, games, columns, tally)
        for (value, plan), tally in zip(plans.items(), tallies, strict=True)
    }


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
