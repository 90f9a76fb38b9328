"""`tableside simulate`, `odds` and `compare`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tableside.cli.files import refuse_to_replace, write_file
from tableside.cli.options import GameName, Json, PresetId, Sets, options_in
from tableside.cli.output import prints_aside
from tableside.engine.refusal import Malformed, Refusal
from tableside.engine.text import quoted

if TYPE_CHECKING:
    from tableside.lab import Comparison, Odds, Simulation

Games = Annotated[int, typer.Option(metavar="N", help="How many games to play.")]
Players = Annotated[int | None, typer.Option(metavar="N", help="Besides any GM.  [default: 4]")]
Seed = Annotated[int | None, typer.Option(metavar="S", help="Makes the run repeatable.")]
Bots = Annotated[
    list[str] | None, typer.Option(metavar="NAME,…", help="Repeated to fill the seats.")
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="[default: one for each core]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")]
StepLimit = Annotated[int, typer.Option(metavar="N", help="The moves at which a game is given up.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report, in HTML.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")]
INTERRUPTED = 130


def simulate(
    game: GameName,
    games: Games = 1000,
    players: Players = None,
    seed: Seed = None,
    preset: PresetId = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    cluster: Cluster = None,
    step_limit: StepLimit = 10_000,
    report: Report = None,
    csv: Csv = None,
    story: Annotated[
        str | None,
        typer.Option(metavar="WHICH", help="Tell one game instead: longest, shortest or a number."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Have bots play a game many times, and say how it goes."""
    from tableside import lab

    _can_write(game, report, csv)
    with prints_aside(), _progress(games) as progress, _beside(csv) as rows:
        run = lab.simulate(
            game, games, players=players, options=options_in(sets), bots=",".join(bots or ()),
            seed=seed, step_limit=step_limit, workers=workers, cluster=cluster, csv=rows,
            progress=progress, preset=preset,
        )  # fmt: skip
    with prints_aside():
        told = run.story(story) if story and run.games else ""
    _give(run, report, as_json, told)
    raise typer.Exit(INTERRUPTED if run.games < games else 0)


def compare(
    game: GameName,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=V1,V2,…",
            help="A house rule and its values. 1..5 is a sweep. Repeat it for every combination.",
        ),
    ],
    games: Games = 1000,
    players: Players = None,
    seed: Seed = None,
    preset: PresetId = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    cluster: Cluster = None,
    step_limit: StepLimit = 10_000,
    report: Report = None,
    csv: Csv = None,
    as_json: Json = False,
) -> None:
    """Set values of house rules side by side, on the same seeds."""
    from tableside import lab

    _can_write(game, report, csv)
    with prints_aside(), _progress(games) as progress, _beside(csv) as rows:
        found = lab.compare(
            game, options_in(vary, "--vary"), games=games, players=players,
            options=options_in(sets), bots=",".join(bots or ()), seed=seed, step_limit=step_limit,
            workers=workers, cluster=cluster, csv=rows, progress=progress, preset=preset,
        )  # fmt: skip
    _give(found, report, as_json)
    raise typer.Exit(INTERRUPTED if found.first.games < games else 0)


def odds(
    game: GameName,
    preset: PresetId = None,
    sets: Sets = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Work out a game's exact odds, from its rules."""
    from tableside import lab

    _can_write(game, report)
    with prints_aside():
        found = lab.odds(game, preset=preset, options=options_in(sets))
    _give(found, report, as_json)


def _can_write(game: str, report: Path | None, csv: Path | None = None) -> None:
    """Found out before a long run, and without harming a report that is there."""
    files = {"The game": game.endswith(".py") and Path(game), "--csv": csv, "--report": report}
    for (one, a), (other, b) in combinations(files.items(), 2):
        if a and b and _are_one(a, b):
            raise Malformed(f"{one} and {other} are both {quoted(b)}. Give each its own file.")
    for file in filter(None, (csv, report)):
        refuse_to_replace(file.resolve())
    if report and (
        report.is_dir() or not os.access(report if report.exists() else report.parent, os.W_OK)
    ):
        raise Malformed(
            f"Cannot write the report to {quoted(report)}. Check that its folder exists."
        )


def _are_one(a: Path, b: Path) -> bool:
    try:
        # A device, such as /dev/null, can take both.
        return a.is_file() and a.samefile(b) if a.exists() else a.resolve() == b.resolve()
    except (OSError, RuntimeError):
        return False


def _can_replace(file: Path) -> bool:
    """A file in a read-only folder can only be written over."""
    return all(os.access(path, os.W_OK) for path in (file, file.resolve().parent))


@contextmanager
def _beside(csv: Path | None) -> Iterator[Path | None]:
    """Where to write the rows, so that a run that fails leaves an earlier run's as they were."""
    if not (csv and csv.is_file() and _can_replace(csv)):
        yield csv
        return
    from tableside.store.copying import in_place_of

    with in_place_of(csv.resolve()) as new:
        try:
            yield new
        except Refusal as refusal:
            raise type(refusal)(str(refusal).replace(quoted(new.name), quoted(csv.name))) from None


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Playing (Ctrl-C stops)", total=games)
        yield lambda done: bar.update(task, completed=done)


def _give(
    result: "Simulation | Comparison | Odds", report: Path | None, as_json: bool, story: str = ""
) -> None:
    from tableside.cli.lab_tables import show

    with prints_aside():
        figures, page = result.as_json(), result.report() if report else ""
    if as_json:
        print(json.dumps(figures | ({"story": story} if story else {}), indent=2))
    elif story:
        print(story, end="")
    else:
        show(result)
    if report and (not report.exists() or _can_replace(report)):
        write_file(report.absolute(), page.encode())
    elif report:
        try:
            report.write_text(page, encoding="utf-8")
        except OSError as error:
            raise Malformed(f"Cannot write the report: {error.strerror}.") from None
