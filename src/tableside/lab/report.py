"""A result as HTML: its findings, then its charts, then how it was made."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from tableside.bots import habit_of
from tableside.engine import house_rules
from tableside.lab import charts, figures
from tableside.lab.charts import Bar, templates
from tableside.lab.readings import BOT, MOMENT, SCORE, SEAT, SEAT_SCORE, USED
from tableside.story import html

if TYPE_CHECKING:
    from tableside.lab.questions import FigureGroup
    from tableside.lab.results import Comparison, Odds, Simulation


class Chart(NamedTuple):
    title: str
    svg: Markup


@cache
def stylesheet() -> str:
    return (resources.files(__package__) / "report.css").read_text(encoding="utf-8")


class Reported:
    """A result. Its template has its class's name."""

    def report(self) -> str:
        """One HTML file that needs nothing else."""
        return whole(self, body(self))

    def _repr_html_(self) -> str:
        # In a frame, so that its styles stay out of the notebook's.
        page = escape(self.report())
        return f'<iframe title="Lab report" width="100%" height="640" srcdoc="{page}"></iframe>'


def body(result: Any) -> Markup:
    kind = type(result).__name__.lower()
    run = result.first if kind == "comparison" else result
    setup = run.setup if kind == "odds" else run.plan.setup
    drawn = {"odds": _of_odds, "simulation": _of_a_simulation, "comparison": _of_a_comparison}
    page = templates.get_template(f"{kind}.html").render(
        result=result,
        run=run,
        game=setup.kind,
        rules=house_rules.choices(setup.rules),
        settings=house_rules.choices(setup.settings),
        charts=list(drawn[kind](result)) if kind in drawn else [],  # type: ignore[operator]
        figures=figures,
        habit=lambda bot: habit_of(setup.kind, bot),
    )
    return Markup(page)


def whole(result: Any, body: Markup) -> str:
    css = html.stylesheet() + stylesheet()
    return templates.get_template("whole.html").render(body=body, css=css, command=result.command)


def bar_of(run: "Simulation", name: str, label: str = "") -> Bar:
    (mean, low, high), column = run.metrics[name], run.columns[name]
    return Bar(label or column.label, mean, figures.shown(mean, column.share), low, high)


def bars_of(group: "FigureGroup") -> list[Bar]:
    return [Bar(last, float(it.value), figures.exactly(it)) for last, it in group.figures.items()]


def _bars(title: str, rows: Iterable[Bar]) -> list[Chart]:
    listed = list(rows)
    return [Chart(title, charts.bars(title, listed))] if len(listed) > 1 else []


def _of_a_simulation(run: "Simulation") -> Iterator[Chart]:
    def starting(prefix: str) -> list[Bar]:
        return [bar_of(run, name) for name in run.metrics if name.startswith(prefix)]

    own = [n for n in run.metrics if not n.startswith((SEAT, SEAT_SCORE, BOT, USED, MOMENT))]
    yield from _bars("Share of games won, by seat", starting(SEAT))
    yield from _bars("Games won by one bot of each kind", starting(BOT))
    yield from _bars("Scores, by seat", starting(SEAT_SCORE))
    yield from _bars("How the bots did", starting(SCORE))
    yield from _bars("How often", (bar_of(run, name) for name in own if run.columns[name].share))
    for name in own:
        values = run.tally.series[name].values
        if values and len(values) > 1 and not run.columns[name].share:
            title = f"{run.columns[name].label}: the share of games with each number"
            yield Chart(title, charts.spread(title, values))
    came_up = [bar for bar in starting(USED) + starting(MOMENT) if bar.value]
    yield from _bars("Times in a game, on average", sorted(came_up, key=lambda bar: -bar.value))


def _of_a_comparison(comparison: "Comparison") -> Iterator[Chart]:
    for name, column in comparison.first.columns.items():
        if not name.startswith((SEAT, SEAT_SCORE, USED, MOMENT)):
            runs = {value: run for value, run in comparison.runs.items() if name in run.metrics}
            yield from _bars(
                column.label, (bar_of(run, name, value) for value, run in runs.items())
            )
    gaps = [(value, run.gap) for value, run in comparison.runs.items() if run.gap]
    yield from _bars(
        "How far the best seat is ahead of the worst",
        (
            Bar(v, it.size.mean, figures.shown(it.size.mean, it.is_a_share), *it.size[1:])
            for v, it in gaps
        ),
    )


def _of_odds(odds: "Odds") -> Iterator[Chart]:
    for table in odds.tables:
        # A large table says it better than that many charts would.
        for group in table if len(table) <= 6 else table[:2]:
            yield from _bars(group.title, bars_of(group))
