"""How tables are laid out on a sheet: one under another, side by side, or across the page."""

import re
from itertools import pairwise, takewhile, zip_longest

from tableside.props.random_tables import respelling
from tableside.props.random_tables.found import Grid, Lines, Rolls
from tableside.props.random_tables.headings import die_over, names_a_column, names_rolls
from tableside.props.random_tables.rolls import (
    carries_on,
    in_tens,
    is_a_run,
    rolls_down,
    starts_again,
)
from tableside.props.random_tables.weights import are_shares, is_a_number
from tableside.props.sheets import Rows

HEADING_ROWS = 10


def split(grid: Grid) -> list[Grid | Lines]:
    """Each table in it, with its rolls running down one column and no blank row or column."""
    firsts = respelling.in_numbers([row[0] if row else "" for row in grid.rows])
    rows = [[first, *row[1:]] for first, row in zip(firsts, grid.rows, strict=True)]
    if len(columns := transposed(rows)) == 1:
        cells = ["".join(row) for row in rows]
        if grid.has_header:
            return [Lines(cells[1:], above=[*grid.above, cells[0]])]
        comments = list(takewhile(lambda cell: cell.startswith("# "), cells))
        return [Lines(cells[len(comments) :], from_a_sheet=True, above=grid.above + comments)]
    filled = [cell for column in columns for cell in column if cell]
    if 3 * sum(bool(re.match(r"\d+[.)] \S", cell)) for cell in filled) > 2 * len(filled):
        return [Lines(filled, above=grid.above)]  # Each cell is a row, with its own number.
    parts: list[Grid | Lines] = []
    for n, stacked in enumerate([rows] if grid.has_header else _stacked(rows)):
        beside = _side_by_side(_upright(_without_blanks(stacked)))
        above = [] if n or beside[1:] else grid.above
        parts += [
            Grid(_without_blanks(each), grid.has_header, above=above) for each in beside if each
        ]
    return parts


def transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip_longest(*rows, fillvalue="") if any(column)]


def _without_blanks(rows: Rows) -> Rows:
    return transposed(transposed(rows))


def _stacked(rows: Rows) -> list[Rows]:
    """A table starts where the rolls begin again, or at a new header after a blank row."""
    first_column = next(iter(transposed(rows)), [])
    rolls = [(n, each) for n, each in enumerate(rolls_down(first_column)) if each]
    cuts: list[int] = []
    earlier: list[Rolls] = []
    before = 0
    for (n, first), (_, second) in pairwise(rolls):
        if starts_again(earlier, first, second) and (n > before + 1 or is_a_run(earlier[:100])):
            blank = (m for m in range(before + 1, n) if not any(rows[m]))
            cuts.append(next(blank, before + 1))
            earlier = []
        earlier.append(first)
        before = n
    if 2 * len(rolls) < sum(map(any, rows)):
        headers = [n for n, row in enumerate(rows) if sum(map(names_a_column, row)) and row[1:]]
        cuts = [n for n in headers[1:] if not any(rows[n - 1])]
    return [rows[start:end] for start, end in pairwise([0, *cuts, len(rows)])]


def _upright(rows: Rows) -> Rows:
    """Where the odds run across the page, and not down the side as well."""
    top = next((n for n, row in enumerate(rows[:HEADING_ROWS]) if sum(map(bool, row)) > 2), None)
    if top is None or top == len(rows) - 1:
        return rows
    across = rolls_down(rows[top])
    down = rolls_down(row[0] for row in rows[top + 1 : top + 100])
    has_numbers_below = 2 * sum(map(bool, rolls_down(rows[top + 1][1:]))) >= len(across) - 1
    has_rolls_above = all(across[1:]) and is_a_run(across) and not is_a_run(in_tens(down))
    has_rolls_above &= not has_numbers_below or names_rolls(rows[top][0])
    name, *odds = last = rows[-1]
    has_odds_below = top == len(rows) - 2 and all(map(is_a_number, odds))
    has_odds_below &= names_a_column(name) or names_rolls(name) or are_shares(last)
    if not (has_rolls_above or has_odds_below):
        return rows
    return [[cell for cell in row if cell] for row in rows[:top]] + transposed(rows[top:])


def _side_by_side(rows: Rows) -> list[Rows]:
    """Columns that carry on one count are one table. Those that start again are several."""
    columns = transposed(rows)
    rolls = [rolls_down(column) for column in columns]
    starts = [n for n, column in enumerate(columns) if _has_only_rolls(column, rolls[n])]
    bounds = list(pairwise([*starts, len(columns)]))
    if len(starts) < 2 or starts[0] or any(end - start < 2 for start, end in bounds):
        return [rows]
    blocks = [[row[start:end] for row in rows] for start, end in bounds]
    counts = [[each for each in rolls[n] if each] for n in starts]
    top = min(next(n for n, each in enumerate(rolls[start]) if each) for start in starts)
    goes_down = all(carries_on(left[-1], right[0]) for left, right in pairwise(counts))
    goes_across = all(carries_on(left[0], right[0]) for left, right in pairwise(counts))
    if goes_down:
        return [blocks[0] + [row for block in blocks[1:] for row in block[top:]]]
    if goes_across and is_a_run([each for count in counts for each in count]):
        return [blocks[0][:top] + [block[n] for n in range(top, len(rows)) for block in blocks]]
    return blocks if all(map(is_a_run, counts)) else [rows]


def _has_only_rolls(column: list[str], rolls: list[Rolls]) -> bool:
    first = next((n for n, each in enumerate(rolls[:HEADING_ROWS]) if each), None)
    if first is None:
        return False
    header = column[first - 1] if first else ""
    words = sum(bool(cell and not each) for cell, each in zip(column, rolls, strict=True))
    is_named = not header or bool(die_over(header)) or names_a_column(header)
    return words <= first + 1 and (is_named or is_a_run(rolls))
