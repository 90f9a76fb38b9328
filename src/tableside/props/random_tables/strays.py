"""Lines with no number among numbered rows: the rest of a row, a row of their own, or a footer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tableside.engine.text import quoted
from tableside.props.random_tables.found import Entry, Found, Rolls, some
from tableside.props.random_tables.mending import totals_of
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
class Written:
    """A row, and the lines under it."""

    rolls: Rolls
    text: str
    strays: list[Stray] = field(default_factory=list)

    @cached_property
    def fresh_lines(self) -> int:
        return sum(stray.is_fresh and not stray.is_of_the_page for stray in self.strays)


def settle(found: Found, rows: list[Written], questions: Questions) -> None:
    """Gives `found` its entries."""
    for row in rows:
        if not row.text and row.strays:  # The number had a line to itself.
            row.text = row.strays.pop(0).text
    fates = _fates(rows, found.die)
    doubtful = {
        fate: [quoted(stray.text) for each in fates for stray, its in each if its == fate]
        for fate in _FATES
    }
    chosen, is_plain = "", not any(doubtful.values())
    if any(fates):
        usual = max(_FATES, key=lambda fate: len(doubtful[fate]))
        doubts = (_FATES[fate][1].format(some(texts)) for fate, texts in doubtful.items() if texts)
        options = {fate: label for fate, (label, _) in _FATES.items()}
        answer = questions.ask("strays", options, usual, " ".join(doubts))
        chosen = answer if questions.is_answered("strays") else ""

    for row, strays in zip(rows, fates, strict=True):
        pieces = [(row.rolls, [row.text])]
        for stray, fate in strays:
            # A choice is about the doubtful lines, or if there are none, about them all.
            fate = chosen if chosen and (fate or is_plain) else fate
            if fate == "rows":
                number = pieces[-1][0][-1][1] + 1
                pieces.append((((number, number),), [stray.text]))
            elif fate != "drop":
                pieces[-1][1].append(stray.text)
        found.entries += [Entry(rolls, unwrapped(lines)) for rolls, lines in pieces]


def _fates(rows: list[Written], die: str) -> list[list[tuple[Stray, str]]]:
    """For each row's strays, what is likeliest. Empty where one is surely the rest of its row."""
    if not rows:
        return []
    wraps = [stray for row in rows[:-1] for stray in row.strays if not stray.is_of_the_page]
    # Where most rows go on with a new sentence, that is no surprise in any.
    is_usual = 2 * sum(stray.is_fresh for stray in wraps) >= max(3, len(rows) - 1)
    fates = [
        [_between(stray, row, after.rolls[0][0] - 1, is_usual) for stray in row.strays]
        for row, after in pairwise(rows)
    ]
    fates.append(list(_at_the_end(rows[-1], die, wraps, is_usual)))
    return [list(zip(row.strays, its, strict=True)) for row, its in zip(rows, fates, strict=True)]


def _between(stray: Stray, row: Written, top: int, is_usual: bool) -> str:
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


def _at_the_end(row: Written, die: str, wraps: list[Stray], is_usual: bool) -> Iterator[str]:
    high = row.rolls[-1][1]
    top = max(totals_of(die)[-1:], default=next((n for n in _USUAL_DICE if n > high), 0))
    room = top - high if die or high not in _USUAL_DICE else 0
    has_paragraphs = any(stray.after_a_blank for stray in wraps)
    # Nothing else wraps, and this row was too short to, or came to a stop.
    is_over = not wraps and (len(row.text) < _SHORT or row.text.endswith((".", "!", "?")))
    has_ended = False
    for stray in row.strays:
        is_apart = (stray.after_a_blank and not has_paragraphs) or (is_over and not stray.in_a_cell)
        fills_the_die = (
            row.fresh_lines == room
            if stray.is_fresh
            else die and is_over and len(row.strays) == room
        )
        if stray.is_of_the_page or has_ended:
            yield "drop"
        elif fills_the_die and not stray.is_like_a_footer and (die or not stray.after_a_blank):
            yield "rows"
        elif stray.is_like_a_footer or (is_apart and stray.text[0].isupper()):
            has_ended = True
            yield "drop"
        else:
            is_over = False
            yield "join" if stray.is_fresh and not is_usual else ""


def unwrapped(lines: list[str]) -> str:
    # A hyphen at the end of a line may be part of the word, so it stays. A soft one goes.
    ends = ("" if re.search(r"\w[-\xad]$", line[-2:]) else " " for line in lines)
    pieces = (line.removesuffix("\xad") + end for line, end in zip(lines, ends, strict=True))
    return "".join(pieces).strip()
