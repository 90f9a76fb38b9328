"""The lab's results, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import fill, indent

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tableside.engine import house_rules
from tableside.lab import Audit, Comparison, Odds, Simulation, Tuning, figures
from tableside.lab.playtests import Playtests
from tableside.lab.readings import BOT

COLUMNS_AT_ONCE = 6
COLOURS = {"alarm": "bold red", "look": "bold yellow", "unsure": "bold", "fine": "bold green"}
Result = Simulation | Comparison | Odds | Audit | Tuning | Playtests


def console() -> Console:
    # Wide when piped, so that a row stays on its line.
    made = Console(highlight=False, markup=False, emoji=False)
    made.width = made.width if made.is_terminal else 160
    return made


def show(result: Result) -> None:
    out = console()
    if isinstance(result, Audit):
        _show_an_audit(result, out)
    else:
        for finding in result.findings:
            out.print(Text(f"• {finding}"), soft_wrap=True)
    if isinstance(result, Odds):
        tables, note = _odds(result), "All of these are exact. --json gives them as fractions."
    elif isinstance(result, Simulation):
        tables, note = _simulation(result), _method(result)
    elif isinstance(result, Comparison):
        method = _method(result.first, result.varied, result.unfinished_by_value)
        tables, note = _comparison(result), f"{figures.LUCK}\n{method}"
    else:
        heads, *rows = result.table
        tables, note = iter([table_of(heads, rows)] if rows else []), result.method
    for table in tables:
        out.print(table)
    if isinstance(result, Tuning) and result.met and result.preset:
        out.print(f"{result.how_to_paste}\n\n    {result.preset}\n", soft_wrap=True)
    out.print(f"{note}\nTo repeat it: {result.command}", soft_wrap=True)


def _show_an_audit(audit: Audit, out: Console) -> None:
    for verdict, heading, findings in audit.sections:
        out.print(Text(heading, COLOURS[verdict]))
        for number, it in findings:
            out.print(Text.assemble(f"{number:>2}. ", (it.headline, "bold")), soft_wrap=True)
            out.print(indent(fill(it.evidence, min(out.width, 100) - 4), "    "), soft_wrap=True)
            out.print(Text(f"    Read one: {it.example.command}", "dim"), soft_wrap=True)
        out.print()
    for caveat in audit.caveats:
        out.print(caveat, soft_wrap=True)


def table_of(header: Sequence[str], rows: Iterable[Sequence[str]], on_the_left: int = 1) -> Table:
    columns = (
        Column(Text(title), justify="left" if n < on_the_left else "right", overflow="fold")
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
    yield table_of(["In a game", "Average", "Likely range"], rows)


def _comparison(comparison: Comparison) -> Iterator[Table]:
    first = comparison.first
    for value, differences in comparison.differences.items():
        rows = []
        later = comparison.runs[value]
        for name in differences:
            if name.startswith(BOT) and later.plan.players != first.plan.players:
                continue
            label, share = first.columns[name]
            means = [run.metrics[name].mean for run in (first, comparison.runs[value])]
            if any(means):
                shown = [figures.shown(mean, share) for mean in means]
                rows.append([label, *shown, comparison.change_in(value, name)])
        for name in (it for it in later.metrics if it not in first.columns):
            label, share = later.columns[name]
            rows.append([label, "", figures.shown(later.metrics[name].mean, share), ""])
        yield table_of([comparison.vary, next(iter(comparison.runs)), value, "Difference"], rows)


def _odds(odds: Odds) -> Iterator[Table]:
    for table in odds.tables:
        heads = list(table[0].figures)
        # A lone figure is among the findings.
        if heads == [""] and len(table) == 1:
            continue
        for first in range(0, len(heads), COLUMNS_AT_ONCE):
            some = heads[first : first + COLUMNS_AT_ONCE]
            rows = (
                [group.title, *(figures.exactly(group.figures[head]) for head in some)]
                for group in table
            )
            yield table_of([table[0].legend, *some], rows)
