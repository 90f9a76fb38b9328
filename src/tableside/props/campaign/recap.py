"""Sums up an evening from its events."""

from collections import Counter
from collections.abc import Collection
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from tableside.engine import Counters, Tally, counted, listed
from tableside.engine.events import Chronicle, Line

if TYPE_CHECKING:
    from tableside.props.campaign.campaign import AnyCampaign


class Column(NamedTuple):
    """Adds up a character's lines that have this mark, in these accounts."""

    accounts: Collection[str]
    mark: str
    sign: int = 1

    def total(self, lines: list[Line]) -> int:
        mine = (line for line in lines if line.mark == self.mark and line.account in self.accounts)
        return self.sign * sum(line.change for line in mine)


def of_the_evening(game: "AnyCampaign", chronicle: Chronicle) -> tuple[str, Counters]:
    tonight = takewhile(lambda event: event.kind != "chapter", chronicle.back())
    events = [event for event in tonight if event.reaches(None)]
    marks = Counter(event.mark for event in events)
    counts = [
        counted(marks[mark], *names) for mark, names in game.recap_counts.items() if marks[mark]
    ]

    lines = [*chronicle.lines, *(line for event in events for line in event.lines)]
    rows = []
    for character in game.characters.values():
        theirs = [line for line in lines if line.character == character.number]
        totals: list[int | None] = [column.total(theirs) for column in game.recap_columns.values()]
        note = "absent" * (character.seat in game.state.absent)
        rows.append(Tally(character.name, character.seat, totals, note))
    text = f"{game.when} is over." + f" It had {listed(counts)}." * bool(counts)
    return text, Counters("Recap", list(game.recap_columns), rows)
