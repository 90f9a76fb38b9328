"""Tables with columns: finds the header, and makes an entry of each row."""

import re

from tableside.engine.text import quoted
from tableside.props.random_tables import columns, strays, weights
from tableside.props.random_tables.columns import GridColumn
from tableside.props.random_tables.found import Found, FoundRow, Grid, Rolls, joined
from tableside.props.random_tables.headings import (
    NOTES,
    die_over,
    names_a_column,
    take_headings,
    take_instruction,
)
from tableside.props.random_tables.layouts import HEADING_ROWS, transposed
from tableside.props.random_tables.questions import Questions
from tableside.props.random_tables.rolls import carries_on, in_tens, is_a_run, rolls_down
from tableside.props.random_tables.strays import NumberedRow, Stray
from tableside.props.random_tables.table import refuse_too_many
from tableside.props.sheets import Rows


def read(grid: Grid, questions: Questions) -> Found:
    refuse_too_many(len(grid.rows) - HEADING_ROWS)
    titles, header, body = _headed(grid, questions)
    found = Found()
    take_headings(found, grid.above + [joined(row) for row in titles])
    every = _columns(header, body)
    if _is_two_way(every):
        options = {"all": "Any: a second die picks it"}
        options |= {str(column.number): column.label for column in every[1:]}
        if questions.ask("result", options, "all") == "all":
            _read_two_way(found, every)
            return found

    every = columns.with_rolls_joined(every)
    odds = columns.for_the_odds(every, questions)
    results = columns.for_the_results(every, odds, questions)
    texts = [joined([column.cells[n] for column in results]) for n in range(len(body))]
    if len(results) == 1 and odds and not names_a_column(results[0].name):
        found.title = found.title or results[0].name
    if titles and not any(header) and (not odds or odds.gives_weights):
        found.warnings.append(f"{quoted(joined(titles[0]))} was taken for the title.")
    if questions.asked["result"].taken == "each":
        texts = [cell for column in results for cell in column.cells]
    if not odds:
        found.entries = [FoundRow((), text) for text in texts]
    elif odds.gives_weights:
        weights.share_out(found, list(zip(odds.shares, texts, strict=True)))
    else:
        found.die = die_over(odds.name) or found.die
        take_instruction(found, odds.name)
        strays.settle(found, _numbered_rows(found, odds, every, texts, questions), questions)
    return found


def _headed(grid: Grid, questions: Questions) -> tuple[Rows, list[str], Rows]:
    """The rows above the header, the header, which may be blank, and the rows below."""
    rows = grid.rows
    at, is_one, is_sure = _header_of(grid)
    doubt = "was taken for a header." if is_one else "was read as an entry. Is it a header?"
    doubt = "" if is_sure else f"{quoted(joined(rows[at]))} {doubt}"
    if not questions.whether("header", is_one, doubt):
        return rows[:at], [""] * len(rows[0]), rows[at:]
    # A header comes round again on a new page, and may have a row of units under it.
    body = [row for row in rows[at + 1 :] if row != rows[at] and re.search(r"[^-–—]", "".join(row))]
    return rows[:at], [cell.rstrip(":") for cell in rows[at]], body


def _header_of(grid: Grid) -> tuple[int, bool, bool]:
    """The row that is the header or else the first entry; whether it is a header; and if surely."""
    rows, top = grid.rows, grid.rows[:HEADING_ROWS]
    if grid.has_header:
        first, second = rolls_down(row[0] for row in [*rows, [""]][:2])
        is_a_row = bool(first and second) and carries_on(first, second)
        is_a_row |= any(weights.amount_in(c[0]) and weights.are_shares(c) for c in transposed(rows))
        return 0, not is_a_row, True

    wide = [n for n, row in enumerate(top) if sum(map(bool, row)) > 1] or [0]
    if two_way := [n for n in wide if _is_two_way(_columns(rows[n], rows[n + 1 : n + 100]))]:
        return two_way[0], True, True
    with_numbers = [n for n, row in enumerate(rows[:100]) if any(map(weights.is_a_number, row))]
    below = rows[with_numbers[0] : 100] if with_numbers else []
    has_numbers = 2 * len(with_numbers) > sum(sum(map(bool, row)) > 1 for row in below)
    end = with_numbers[:2][-1] if has_numbers else len(top)
    in_words = [n for n in wide if n < end and n not in with_numbers]

    def names(n: int) -> int:
        return sum(1 for cell in top[n] if names_a_column(cell) or (has_numbers and die_over(cell)))

    if any(map(names, in_words)):
        at = max(reversed(in_words) if has_numbers else in_words, key=names)
        only_notes = names(at) == sum(bool(NOTES.fullmatch(cell)) for cell in top[at])
        return at, True, at == wide[0] and not only_notes
    if not has_numbers:
        last_words = [cell.split()[-1] for cell in top[wide[0]] if cell]
        return wide[0], any(names_a_column(word) or word[-1] == ":" for word in last_words), False
    if above := [n for n in in_words if n < with_numbers[0]]:
        # Over rolls that start at 1, there is no room for another row.
        starts_at_one = any(re.match(r"0*1\b", cell) for cell in rows[with_numbers[0]])
        return above[-1], True, starts_at_one and not re.search(r"\d", "".join(top[above[-1]]))
    return wide[0], False, True


def _columns(header: list[str], body: Rows) -> list[GridColumn]:
    return [GridColumn(n + 1, name, [row[n] for row in body]) for n, name in enumerate(header)]


def _numbered_rows(
    found: Found, odds: GridColumn, every: list[GridColumn], texts: list[str], questions: Questions
) -> list[NumberedRow]:
    has_rivals = any(columns.is_a_rival(c, odds) and not c.gives_weights for c in every)
    inner = next((c for c in every if c.is_within(odds) and c.names_rolls), None)
    if inner:
        found.warnings.append(
            f"The column {quoted(inner.label)} is a second roll, which is left for you to make. "
            "Its rows were joined to the row that they belong to."
        )
    rows: list[NumberedRow] = []
    left_out = []
    for cell, rolls, text in zip(odds.cells, odds.rolls, texts, strict=True):
        if rolls:
            rows.append(NumberedRow(rolls, text))
        elif inner and rows and text and not cell:
            rows[-1].text += f"; {text}"
        elif has_rivals and not cell.strip("-–—"):
            # It comes up in another column. A dash says so, but a blank may be a slip.
            if text and not cell and not questions.is_answered("column"):
                left_out.append(quoted(text))
        elif rows and text and not cell:
            rows[-1].strays.append(Stray(text, in_a_cell=True))
        elif cell or text:
            left_out.append(quoted(joined([cell, text])))
    found.warn("Rows with no number were left out: {}.", left_out)
    return rows


def _is_two_way(every: list[GridColumn]) -> bool:
    """Whether one die picks the row, and another the column."""
    side, *others = every
    edges = rolls_down(column.name for column in others), in_tens(side.rolls)
    are_dice = all(all(edge) and is_a_run(edge) and edge[0][0][0] in (0, 1, 100) for edge in edges)
    return are_dice and not any(column.has_rolls for column in others)


def _read_two_way(found: Found, every: list[GridColumn]) -> None:
    side, *others = every
    across, down = rolls_down(column.name for column in others), in_tens(side.rolls)
    cells = [
        (row, rolls, column.cells[n])
        for n, row in enumerate(down)
        for rolls, column in zip(across, others, strict=True)
    ]
    refuse_too_many(len(cells))
    found.instructions = []
    if across == down == [((n, n),) for n in range(1, 7)]:
        found.die = "d66"
        numbers = (10 * row[0][0] + column[0][0] for row, column, _ in cells)
        found.entries = [
            FoundRow(((n, n),), cell[2]) for n, cell in zip(numbers, cells, strict=True)
        ]
        return
    found.warnings.append("One die was taken to pick the row, and another the column.")
    weights.share_out(found, [(str(_width(row) * _width(top)), text) for row, top, text in cells])


def _width(rolls: Rolls) -> int:
    return sum(abs(high - low) + 1 for low, high in rolls)
