"""Lines with no number among numbered rows: the rest of a row, a row of their own, or a footer."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tableside.engine.text import quoted
from tableside.props.random_tables.die import totals_of
from tableside.props.random_tables.found import Found, FoundRow, Rolls, some
from tableside.props.random_tables.questions import Questions

_PAGE = re.compile(r"\W*(?:page |p\. ?)?\d+(?: ?(?:of|/) ?\d+)?\W*|.*(?:©|copyright\b).*", re.I)
_FOOTER = re.compile(
    r"\d+\W+[A-Z].{0,80}|[A-Z].{0,80}\s\d+|(?i:(?:source|notes?): .*|page \d.*|.*(?:www\.|://).*)"
)
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_SHORT = 30
"""A line with fewer characters is unlikely to have wrapped."""
_FATES = {
    "join": ("The rest of the row above", "Joined to the row above, having no number: {}."),
    "rows": ("Rows of their own", "Given the next number, having no number: {}."),
    "drop": ("No part of the table", "Left out as a footer, having no number: {}."),
}


@dataclass
class Stray:
    text: str
    after_a_blank: bool = False
    in_a_cell: bool = False
    fate: str = ""
    """The likeliest of `_FATES`. Empty where it is surely the rest of its row."""

    @property
    def is_fresh(self) -> bool:
        """Rather than in mid-sentence."""
        return not self.text[0].islower()

    @property
    def is_of_the_page(self) -> bool:
        return not self.in_a_cell and bool(_PAGE.fullmatch(self.text))

    @property
    def is_like_a_footer(self) -> bool:
        return not self.in_a_cell and bool(_FOOTER.fullmatch(self.text))


@dataclass
class NumberedRow:
    """A row, and the lines under it."""

    rolls: Rolls
    text: str
    strays: list[Stray] = field(default_factory=list)

    @cached_property
    def fresh_lines(self) -> int:
        return sum(stray.is_fresh and not stray.is_of_the_page for stray in self.strays)


def settle(found: Found, rows: list[NumberedRow], questions: Questions) -> None:
    """Gives `found` its entries."""
    for row in rows:
        if not row.text and row.strays:  # The number had a line to itself.
            row.text = row.strays.pop(0).text
    if strays := [stray for row in rows for stray in row.strays]:
        _judge(rows, found.die)
        _ask_about(strays, questions)
    for row in rows:
        pieces = [(row.rolls, [row.text])]
        for stray in row.strays:
            if stray.fate == "rows":
                number = pieces[-1][0][-1][1] + 1
                pieces.append((((number, number),), [stray.text]))
            elif stray.fate != "drop":
                pieces[-1][1].append(stray.text)
        found.entries += [FoundRow(rolls, unwrapped(lines)) for rolls, lines in pieces]


def _ask_about(strays: list[Stray], questions: Questions) -> None:
    named = {fate: [quoted(each.text) for each in strays if each.fate == fate] for fate in _FATES}
    doubt = " ".join(_FATES[fate][1].format(some(texts)) for fate, texts in named.items() if texts)
    options = {fate: label for fate, (label, _) in _FATES.items()}
    answer = questions.ask("strays", options, max(named, key=lambda fate: len(named[fate])), doubt)
    if questions.is_answered("strays"):
        # A choice is about the doubtful lines, or if there are none, about them all.
        for stray in [each for each in strays if each.fate] or strays:
            stray.fate = answer


def _judge(rows: list[NumberedRow], die: str) -> None:
    wraps = [stray for row in rows[:-1] for stray in row.strays if not stray.is_of_the_page]
    # Where most rows go on with a new sentence, that is no surprise in any.
    is_usual = 2 * sum(stray.is_fresh for stray in wraps) >= max(3, len(rows) - 1)
    for row, after in pairwise(rows):
        for stray in row.strays:
            stray.fate = _fate_between(stray, row, after.rolls[0][0] - 1, is_usual)
    _judge_the_last(rows[-1], die, wraps, is_usual)


def _fate_between(stray: Stray, row: NumberedRow, top: int, is_usual: bool) -> str:
    """`top` is the last number that is free after the row's own."""
    if stray.is_of_the_page:
        return "drop"
    if not stray.is_fresh:
        return ""
    if row.fresh_lines == top - row.rolls[-1][1]:
        return "rows"
    is_odd = stray.after_a_blank or stray.in_a_cell or stray.is_like_a_footer
    is_odd |= len(row.text) < _SHORT and stray.text[0].isupper()
    return "join" if is_odd and not is_usual else ""


def _judge_the_last(row: NumberedRow, die: str, wraps: list[Stray], is_usual: bool) -> None:
    high = row.rolls[-1][1]
    top = max(totals_of(die)[-1:], default=next((n for n in _USUAL_DICE if n >= high), 0))
    room = top - high
    has_paragraphs = any(stray.after_a_blank for stray in wraps)
    # Nothing else wraps, and this row was too short to, or came to a stop.
    is_over = not wraps and (len(row.text) < _SHORT or row.text.endswith((".", "!", "?")))
    has_ended = False
    for stray in row.strays:
        is_apart = (stray.after_a_blank and not has_paragraphs) or (is_over and not stray.in_a_cell)
        are_all_rows = die and is_over and len(row.strays) == room
        fills_the_die = row.fresh_lines == room if stray.is_fresh else are_all_rows
        if stray.is_of_the_page or has_ended:
            stray.fate = "drop"
        elif fills_the_die and not stray.is_like_a_footer and (die or not stray.after_a_blank):
            stray.fate = "rows"
        elif stray.is_like_a_footer or (is_apart and stray.text[0].isupper()):
            has_ended = True
            stray.fate = "drop"
        else:
            is_over = False
            stray.fate = "join" if stray.is_fresh and not is_usual else ""


def unwrapped(lines: list[str]) -> str:
    # A hyphen at the end of a line may be part of the word, so it stays. A soft one goes.
    ends = ("" if re.search(r"\w[-\xad]$", line[-2:]) else " " for line in lines)
    pieces = (line.removesuffix("\xad") + end for line, end in zip(lines, ends, strict=True))
    return "".join(pieces).strip()
