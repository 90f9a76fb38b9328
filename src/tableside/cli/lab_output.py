"""Where a command of the lab's puts its progress and its results."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import Any

from tableside.cli.files import refuse_to_replace, write_file
from tableside.cli.output import prints_aside
from tableside.engine.refusal import Malformed, Refusal
from tableside.engine.text import quoted
from tableside.games import is_a_file


def can_write(game: str, report: Path | None, csv: Path | None = None) -> None:
    """Found out before a long run, and without harming a report that is there."""
    files = {"The game": is_a_file(game) and Path(game), "--csv": csv, "--report": report}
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
def beside(csv: Path | None) -> Iterator[Path | None]:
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
def progress_bar(games: int | None) -> Iterator[Callable[[int], None]]:
    """With no number of games, it is told a percentage."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), *([MofNCompleteColumn()] if games else []))
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Playing (Ctrl-C stops)", total=games or 100)
        yield lambda done: bar.update(task, completed=done)


def give(result: Any, report: Path | None, as_json: bool, story: str = "") -> None:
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
