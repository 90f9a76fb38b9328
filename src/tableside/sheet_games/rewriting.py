"""Gives a maker their sheet back: whole in itself, and perhaps with numbers from the lab."""

from collections.abc import Mapping

from tableside.engine.text import alike, bare
from tableside.sheet_games.cells import Cells


def rows_of(cells: Cells, starts: Mapping[str, int] | None = None) -> list[list[str]]:
    """With the format and the title that were given beside it, so that it reads the same again.

    `starts` are new numbers for counters, by name. A `counter` row overrules `plusMinus`.
    """
    indent = min(next(n for n, it in enumerate(row) if it) for row in cells.rows if any(row))
    width = max(3 + indent, *map(len, cells.rows))
    rows = [[*row, *[""] * (width - len(row))] for row in cells.rows]

    def rows_for(kind: str, name: str) -> list[list[str]]:
        named = (row for row in rows if bare(row[indent + 1]) == bare(name))
        return [row for row in named if row[indent].lower() == kind]

    def add(kind: str, name: str, value: str) -> None:
        rows.append([*[""] * indent, kind, name, value, *[""] * (width - indent - 3)])

    if cells.format:
        for row in (said := rows_for("option", "format")):
            row[indent + 2] = cells.format
        if not said:
            add("option", "format", cells.format)
    if cells.name and not any(row[indent + 2] for row in rows_for("option", "gameTitle")):
        add("option", "gameTitle", cells.name)
    for name, start in (starts or {}).items():
        if own := [row for row in rows_for("counter", name) if alike(row[indent + 1], name)]:
            own[0][indent + 2] = str(start)
        else:
            add("counter", name, str(start))
    return rows
