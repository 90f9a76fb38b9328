"""The lab's results, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tableside.engine import house_rules
from tableside.lab import Comparison, Odds, Simulation, figures

COLUMNS_AT_ONCE = 6


def show(result: Simulation | Comparison | Odds) -> None:
    # Wide when piped, so that a row stays on its line.
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = console.width if console.is_terminal else 160
    for finding in result.findings:
        console.print(Text(f"• {finding}"), soft_wrap=True)
    if isinstance(result, Odds):
        tables, note = _odds(result), "All of these are exact. --json gives them as fractions."
    elif isinstance(result, Simulation):
        tables, note = _simulation(result), _method(result)
    else:
        method = _method(result.first, result.varied, result.unfinished_by_value)
        tables, note = _comparison(result), f"{figures.LUCK}\n{method}"
    for table in tables:
        console.print(table)
    console.print(f"{note}\nTo repeat it: {result.command}", soft_wrap=True)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    columns = (
        Column(Text(title), justify="right" if n else "left", overflow="fold")
        for n, title in enumerate(header)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_header=any(header), pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def _method(run: Simulation, varied: Sequence[str] = (), by_value: str = "") -> str:
    settings = house_rules.options(run.plan.setup.settings)
    policy = ", ".join(f"{name}={value}" for name, value in settings.items() if name not in varied)
    count, which = ("some", f" ({by_value})") if by_value else (f"{run.unfinished:,}", "")
    method = (
        f"{run.games:,} played, {count} unfinished after {run.plan.step_limit:,} moves{which}. "
        "Ranges are 95% intervals. This describes these bots, not people."
    )
    return f"{method}\nThe GM’s policy: {policy}" if policy else method


def _simulation(run: Simulation) -> Iterator[Table]:
    rows = []
    for name, estimate in run.metrics.items():
        label, share = run.columns[name]
        if name not in run.never:
            rows.append([label, figures.shown(estimate.mean, share), run.range_of(name)])
    yield _table(["In a game", "Average", "Likely range"], rows)


def _comparison(comparison: Comparison) -> Iterator[Table]:
    first = comparison.first
    for value, differences in comparison.differences.items():
        rows = []
        for name in differences:
            label, share = first.columns[name]
            means = [run.metrics[name].mean for run in (first, comparison.runs[value])]
            if any(means):
                shown = [figures.shown(mean, share) for mean in means]
                rows.append([label, *shown, comparison.change_in(value, name)])
        yield _table([comparison.vary, next(iter(comparison.runs)), value, "Difference"], rows)


def _odds(odds: Odds) -> Iterator[Table]:
    for table in odds.tables:
        heads = list(table[0].figures)
        if heads == [""]:
            continue
        for first in range(0, len(heads), COLUMNS_AT_ONCE):
            some = heads[first : first + COLUMNS_AT_ONCE]
            rows = (
                [group.title, *(figures.exactly(group.figures[head]) for head in some)]
                for group in table
            )
            yield _table([table[0].legend, *some], rows)
