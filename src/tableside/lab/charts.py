"""The lab's two charts, as SVG with no script or style sheet: bars with intervals, and a spread."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from jinja2 import PackageLoader
from markupsafe import Markup

from tableside.story import html

templates = html.templates.overlay(loader=PackageLoader("tableside.lab"))
MOST_COLUMNS = 24


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    low: float | None = None
    high: float | None = None


def bars(title: str, rows: Sequence[Bar], *, on_paper: bool = False) -> Markup:
    """`on_paper` gives it a title and a background, for a file of its own."""
    ends = [
        0.0,
        *(end for bar in rows for end in (bar.value, bar.low, bar.high) if end is not None),
    ]
    least, span = min(ends), (max(ends) - min(ends)) or 1
    chart = templates.get_template("bars.svg")
    return Markup(
        chart.render(title=title, rows=rows, on_paper=on_paper, share=lambda x: (x - least) / span)
    )


def spread(title: str, values: Counter[int]) -> Markup:
    """How many games had each value. The top game in a hundred shares the last column."""
    ordered, games, seen = sorted(values), values.total(), 0
    first = last = ordered[0]
    for last in ordered:
        if (seen := seen + values[last]) >= 0.99 * games:
            break
    step = ceil((last - first + 1) / MOST_COLUMNS)
    columns = dict.fromkeys(range(first, last + 1, step), 0.0)
    for value, count in values.items():
        columns[min(value, last) - (min(value, last) - first) % step] += count / games
    chart = templates.get_template("spread.svg")
    return Markup(
        chart.render(title=title, columns=columns, step=step, open_ended=ordered[-1] > last)
    )
