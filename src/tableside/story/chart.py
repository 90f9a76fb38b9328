"""Lays lifelines out for SVG. A long story is cut into strips, like lines of music."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from tableside.engine import Lifeline, Lifelines

WIDTH, LEFT, RIGHT, TOP, ROW = 420, 88, 14, 30, 32
STEPS_A_STRIP = 24
COLOURS = 8
LETTER = 7.2


@dataclass(frozen=True)
class Stroke:
    line: Lifeline
    colour: int | None
    path: str
    start: tuple[float, float]
    end: tuple[float, float]
    ends_here: bool
    label: tuple[float, float] | None
    """Where its name begins."""


@dataclass(frozen=True)
class Strip:
    height: int
    levels: list[tuple[str, float]]
    ticks: list[tuple[int, float]]
    strokes: list[Stroke]
    ending_at: float | None


def named(chart: Lifelines) -> list[tuple[Lifeline, int]]:
    """The lines that have a name, each with its colour."""
    found, free_from = [], [-1] * COLOURS
    for line in sorted((line for line in chart.lines if line.name), key=lambda line: line.start):
        # A line that is nobody's has the colour that has been out of use for longest.
        colour = free_from.index(min(free_from)) if line.seat is None else line.seat % COLOURS
        free_from[colour] = line.start + len(line.levels)
        found.append((line, colour))
    return found


def last_step(chart: Lifelines) -> int:
    return max(line.start + len(line.levels) - 1 for line in chart.lines)


def strips(chart: Lifelines) -> list[Strip]:
    steps = max(last_step(chart), 1)
    each = ceil(steps / ceil(steps / STEPS_A_STRIP))
    return [_strip(chart, first, min(first + each, steps), each) for first in range(0, steps, each)]


def _strip(chart: Lifelines, first: int, last: int, span: int) -> Strip:
    def x(step: int) -> float:
        return round(LEFT + (step - first) * (WIDTH - LEFT - RIGHT) / span, 1)

    def y(level: int) -> float:
        return TOP + level * ROW

    strokes, taken = [], list[tuple[float, float, float]]()
    background = [(line, None) for line in chart.lines if not line.name]
    for line, colour in [*background, *named(chart)]:
        walked = enumerate(line.levels, line.start)
        points = [(x(step), y(level)) for step, level in walked if first <= step <= last]
        if len(points) > 1 or (points and line.start == last == last_step(chart)):
            ends_here = line.cut_short and line.start + len(line.levels) - 1 <= last
            strokes.append(
                Stroke(
                    line,
                    colour,
                    _path(points),
                    points[0],
                    points[-1],
                    ends_here,
                    _room_for(line.name, points[0], taken),
                )
            )

    every = 1 if span <= 12 else 2 if span <= 18 else 5
    return Strip(
        height=TOP + len(chart.levels) * ROW,
        levels=[(name, y(level)) for level, name in enumerate(chart.levels)],
        ticks=[(step, x(step)) for step in range(first, last + 1) if step % every == 0],
        strokes=strokes,
        ending_at=x(last) if chart.ending and last == last_step(chart) else None,
    )


def _path(points: list[tuple[float, float]]) -> str:
    path = "M{:g} {:g}h0".format(*points[0])
    for (x0, y0), (x1, y1) in pairwise(points):
        middle = (x0 + x1) / 2
        path += f"H{x1:g}" if y0 == y1 else f"C{middle:g} {y0:g} {middle:g} {y1:g} {x1:g} {y1:g}"
    return path


def _room_for(
    name: str, start: tuple[float, float], taken: list[tuple[float, float, float]]
) -> tuple[float, float] | None:
    """Over the start of its line, or else under it. With no room, it is only in the chart's key."""
    width = LETTER * len(name)
    left = max(0, min(start[0], WIDTH - width))
    for y in (start[1] - 7, start[1] + 14) if name else ():
        if not any(y == at and left < to and since < left + width for at, since, to in taken):
            taken.append((y, left, left + width))
            return left, y
    return None
