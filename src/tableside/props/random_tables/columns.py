"""What each column of a table is for: its rolls, its chances, or its results."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tableside.engine.text import quoted, tidy
from tableside.props.dice.terms import DIGIT_DICE
from tableside.props.random_tables import headings, weights
from tableside.props.random_tables.found import Rolls, some
from tableside.props.random_tables.questions import Questions
from tableside.props.random_tables.rolls import is_a_run, rolls_down
from tableside.props.random_tables.table import LONGEST_TITLE

NEVER, MAYBE, COUNTED, WEIGHED, SURELY = range(5)
"""How good a column's claim is to give the odds."""

_PRICE = re.compile(r"[$£€]\d.*|\d[\d.,]* ?(?:[a-z]{1,2}|gold|silver|[$£€])\.?", re.IGNORECASE)


@dataclass
class GridColumn:
    number: int
    """From 1."""
    name: str
    cells: list[str]

    @property
    def label(self) -> str:
        return tidy(self.name[:LONGEST_TITLE]) or f"Column {self.number}"

    @cached_property
    def rolls(self) -> list[Rolls]:
        return rolls_down(self.cells)

    @cached_property
    def filled(self) -> list[str]:
        """A dash is how a row is left out of a column."""
        return [cell for cell in self.cells if cell.strip("-–—")]

    @cached_property
    def has_rolls(self) -> bool:
        return 2 * sum(map(bool, self.rolls)) >= max(1, len(self.filled))

    @cached_property
    def has_amounts(self) -> bool:
        amounts = sum(weights.amount_in(cell) is not None for cell in self.filled)
        return 2 * amounts >= max(1, len(self.filled))

    @property
    def names_rolls(self) -> bool:
        return headings.names_rolls(self.name)

    @cached_property
    def names_chances(self) -> bool:
        in_percent = "%" in self.name and weights.are_shares([f"{cell}%" for cell in self.filled])
        return in_percent or self.is_cumulative or bool(headings.CHANCES.fullmatch(self.name))

    @property
    def names_weights(self) -> bool:
        return bool(headings.WEIGHTS.fullmatch(self.name))

    @cached_property
    def is_cumulative(self) -> bool:
        """Whether each chance includes those above it, as in 50, 80, 100."""
        is_named = bool(headings.RUNNING.search(self.name))
        if not (is_named or headings.CHANCES.fullmatch(self.name)):
            return False
        amounts = [amount for cell in self.cells if (amount := weights.amount_in(cell))]
        if not 1 < len(amounts) == len(self.cells) or amounts != sorted(set(amounts)):
            return False
        is_of_chance = re.search(r"%|prob|chance|weight|freq|odds|^\S+$", self.name, re.IGNORECASE)
        return (is_named and bool(is_of_chance)) or amounts[-1] == 100

    @property
    def shares(self) -> list[str]:
        """Each row's own weight."""
        if not self.is_cumulative:
            return self.cells
        tops = [weights.amount_in(cell) or 0 for cell in self.cells]
        return [f"{float(top - below):.6f}" for below, top in pairwise([0, *tops])]

    @property
    def has_prices(self) -> bool:
        priced = sum(bool(_PRICE.fullmatch(cell)) for cell in self.filled)
        return bool(headings.PRICES.fullmatch(self.name)) or 2 * priced > len(self.filled)

    def is_within(self, outer: "GridColumn") -> bool:
        """Whether it is a second roll, which starts again beside each of `outer`'s rolls."""
        firsts = [own for own, its in zip(self.rolls, outer.rolls, strict=True) if its and own]
        has_more_rows = len(self.filled) > len(firsts) > 1
        return has_more_rows and len({rolls[0][0] for rolls in firsts}) == 1

    @cached_property
    def gives_weights(self) -> bool:
        """Rather than rolls, if it is the one that gives the odds."""
        if self.names_rolls and self.has_rolls:
            return False
        if self.names_chances or self.names_weights:
            return self.has_amounts and not self.has_ranges
        if self.has_amounts and weights.are_shares(self.filled):
            return True
        rises = self.number == 1 and self.is_in_order
        return not (self.has_rolls and (is_a_run(self.rolls) or rises or self.has_ranges))

    @cached_property
    def claim(self) -> int:
        if not (self.has_rolls or self.has_amounts):
            return NEVER
        if self.gives_weights:
            is_named = self.names_chances or self.names_weights
            return WEIGHED if is_named or weights.are_shares(self.filled) else MAYBE
        if self.names_rolls or (self.has_ranges and (is_a_run(self.rolls) or self.is_in_order)):
            return SURELY
        if is_a_run(self.rolls):
            return COUNTED if self.number == 1 or (self.is_a_count and self.is_in_order) else MAYBE
        return COUNTED if self.is_a_count and self.number == 1 else MAYBE

    @property
    def is_a_count(self) -> bool:
        """Whether its name leaves it free to be the rows' numbers."""
        return not self.name or bool(headings.COUNTS.fullmatch(self.name))

    @cached_property
    def has_ranges(self) -> bool:
        return any(
            rolls and rolls[0][0] != rolls[-1][1] and weights.amount_in(cell) is None
            for cell, rolls in zip(self.cells, self.rolls, strict=True)
        )

    @property
    def is_in_order(self) -> bool:
        return all(a[-1][1] <= b[0][0] for a, b in pairwise(filter(None, self.rolls)))


def with_rolls_joined(columns: list[GridColumn]) -> list[GridColumn]:
    """Where one column starts each range and its neighbour ends it, or each has a d66's digit."""
    for n, (left, right) in enumerate(pairwise(columns) if len(columns) > 2 else ()):
        if left.has_rolls and right.has_rolls:
            one = _as_d66(left, right) or _as_ranges(left, right) or _as_ranges(right, left)
            if one:
                return [*columns[:n], one, *columns[n + 2 :]]
    return columns


def _as_d66(tens: GridColumn, units: GridColumn) -> GridColumn | None:
    cells = [ten + unit for ten, unit in zip(tens.cells, units.cells, strict=True)]
    return (
        GridColumn(tens.number, "d66", cells) if cells == list(map(str, DIGIT_DICE["66"])) else None
    )


def _as_ranges(lows: GridColumn, highs: GridColumn) -> GridColumn | None:
    cells = [
        f"{low[0][0]} to {high[0][0]}" if low and high else cell
        for cell, low, high in zip(lows.cells, lows.rolls, highs.rolls, strict=True)
    ]
    joined = GridColumn(min(lows.number, highs.number), lows.name, cells)
    # A d10's last range may end in 0.
    rise = all(low <= high or not high for rolls in joined.rolls for low, high in rolls)
    if any(c.has_ranges or c.names_weights for c in (lows, highs)):
        return None
    is_named = not highs.name or headings.HIGHS.fullmatch(highs.name)
    are_ends = is_named or (lows.rolls != highs.rolls and joined.is_in_order)
    return joined if are_ends and rise and is_a_run(joined.rolls) else None


def for_the_odds(columns: list[GridColumn], questions: Questions) -> GridColumn | None:
    able = [column for column in columns if column.claim] if columns[1:] else []
    best = max(able, key=lambda column: column.claim, default=None)
    usual = best if best and best.claim > MAYBE else None
    options = {str(column.number): column.label for column in able}
    options["none"] = "None: every row is as likely"
    taken = str(usual.number) if usual else "none"
    answer = questions.ask("column", options, taken, _doubt(usual, columns, able))
    return next((column for column in able if str(column.number) == answer), None)


def _doubt(usual: GridColumn | None, columns: list[GridColumn], able: list[GridColumn]) -> str:
    if not usual:
        column = next((c for c in columns if _may_be_meant(c, able)), None)
        said = "was read as part of the results, so every row is as likely"
        return f"The column {quoted(column.label)} {said}." if column else ""
    taken = f"The odds come from the column {quoted(usual.label)}"
    # A count of the rows is no rival, and beside rolls, a column of chances says the same again.
    if rivals := [
        quoted(column.label)
        for column in able
        if (is_a_rival(column, usual) or column.claim == WEIGHED)
        and column is not usual
        and not (column.is_a_count and column.claim == COUNTED)
        and (usual.gives_weights or not column.names_chances)
    ]:
        return f"{taken}, and not from {some(rivals)}."
    if usual.is_cumulative and not headings.RUNNING.search(usual.name):
        return f"{taken}. It rises to 100, so each chance was taken to include those above it."
    has_other_figures = any(c is not usual and not c.is_a_count for c in able)
    has_other_figures |= any(column.has_prices for column in columns)
    if has_other_figures and usual.names_weights:
        return f"{taken}. Or is that how heavy each thing is?"
    return ""


def is_a_rival(column: GridColumn, odds: GridColumn) -> bool:
    """Whether it is another way of giving the odds, as Night is beside Day, and so no result."""
    if column is odds or not column.claim or column.is_within(odds):
        return False
    is_its_like = odds.has_ranges and not odds.names_rolls and is_a_run(column.rolls)
    return column.claim in (COUNTED, SURELY) or column.names_chances or is_its_like


def _may_be_meant(column: GridColumn, able: list[GridColumn]) -> bool:
    if column.names_chances or column.names_rolls or column.names_weights:
        return True
    # Weights go by many names, so a lone column of bare amounts may always be them.
    is_lone = (
        len(able) == 1 and column.has_amounts and not (column.has_prices or "(" in column.name)
    )
    is_likely = is_lone or not column.name or "%" in column.name or is_a_run(column.rolls)
    return bool(column.claim) and is_likely


def for_the_results(
    columns: list[GridColumn], odds: GridColumn | None, questions: Questions
) -> list[GridColumn]:
    others = [column for column in columns if column is not odds and any(column.cells)]
    others = [column for column in others if not (odds and is_a_rival(column, odds))] or others
    options = {"all": "All of them, joined"} | {str(c.number): c.label for c in others}
    if len(others) == 1:
        options = {"all": others[0].label}
    elif not odds:
        options["each"] = "Any: each cell is an entry"
    named = [c for c in others if c.name and not (c.claim or headings.names_a_column(c.name))]
    doubt = f"The columns {some([quoted(c.label) for c in others])} were joined into one result."
    answer = questions.ask("result", options, "all", doubt if odds and len(named) > 1 else "")
    return [column for column in others if answer in ("all", "each", str(column.number))]
