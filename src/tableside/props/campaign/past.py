"""A campaign's events, read as acts: which lines go together, and which of them still stand."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from tableside.engine import Event
from tableside.engine.events import Chronicle, Line

LAPSED: Final = "lapsed"
"""The mark of a line that keeps a reversal from touching what has since been cleared away."""
LONGEST_QUOTE = 100


@dataclass(eq=False)
class Act:
    """One move's lines, with whatever followed by itself, and the events that carry them."""

    events: list[Event] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.lines[0].number

    @property
    def mark(self) -> str:
        return self.events[0].mark

    @property
    def reason(self) -> str:
        return self.lines[0].reason

    @property
    def when(self) -> str:
        return self.lines[0].when

    @property
    def span(self) -> str:
        last = self.lines[-1].number
        return f"line {last}" if last == self.number else f"lines {self.number} to {last}"

    @property
    def quoted(self) -> str:
        text = self.events[0].text.removesuffix(".")
        return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE]}…”"


class Past:
    def __init__(self, events: Iterable[Event]) -> None:
        """Oldest first."""
        self.events = [event for event in events if event.reaches(None)]
        self.lines = {line.number: line for event in self.events for line in event.lines}
        self.reversed_by = {n.reverses: n.number for n in self.lines.values() if n.reverses}
        births = (event.id for event in self.events if event.mark == "birth")
        self.births: dict[int | None, int] = dict(enumerate(births, 1))
        """The id of the event that brought in each character, by their number."""
        self._act_of: dict[int, Act] = {}
        acts: dict[tuple[str, int], Act] = {}
        for event in self.events:
            for line in event.lines[:1]:
                key = ("act", line.act) if line.act else ("move", event.seq)
                act = acts.setdefault(key, Act())
                act.events.append(event)
                act.lines += event.lines
                self._act_of |= {each.number: act for each in event.lines}
        self.acts = list(acts.values())

    @staticmethod
    def of(chronicle: Chronicle | None) -> "Past":
        """With the lines that have yet to be said."""
        if chronicle is None:
            return Past(())
        return Past([*reversed(list(chronicle.back())), _carrying(chronicle.lines)])

    def followed_by(self, lines: Sequence[Line]) -> "Past":
        return Past([*self.events, _carrying(lines)])

    def until(self, act: Act) -> "Past":
        """As it stood just before."""
        return Past(self.events[: self.events.index(act.events[0])])

    def act_of(self, number: int) -> Act:
        return self._act_of[number]

    def origin(self, act: Act) -> Act:
        """What a reversal is about, through any chain of them. Other acts are their own."""
        while undone := [line.reverses for line in act.lines if line.reverses]:
            act = self.act_of(min(undone))
        return act

    def reversals_of(self, line: Line) -> list[Line]:
        """The line that reverses it, the one that reverses that, and so on."""
        chain = []
        while line.number in self.reversed_by:
            line = self.lines[self.reversed_by[line.number]]
            chain.append(line)
        return chain

    def is_struck(self, line: Line) -> bool:
        return len(self.reversals_of(line)) % 2 == 1

    def is_void(self, event: Event) -> bool:
        """Whether its act has been reversed as a whole."""
        if not event.lines:
            return False
        lines = self.act_of(event.lines[0].number).lines
        chains = [chain for line in lines if (chain := self.reversals_of(line))]
        # The latest reversal decides, since each passes over whoever has retired by then.
        latest = max(chains, key=lambda chain: chain[-1].number, default=None)
        if latest and latest[-1].act:
            return len(latest) % 2 == 1
        return all(map(self.is_struck, lines))

    def stands(self, act: Act) -> bool:
        return not self.is_void(act.events[0])

    def standing(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Those that would be there had no mistake been made, and none put right."""
        return (n for n in lines if not (n.reverses or n.mark == LAPSED or self.is_struck(n)))

    def lines_of(self, whose: int | None, event: Event) -> list[Line]:
        """Those of the event that stand, and are this character's, or with None the table's."""
        return [line for line in self.standing(event.lines) if line.character == whose]

    def in_and_out_of_play(self) -> Iterator[tuple[Event, bool]]:
        """Each event, and whether it is between evenings, as those that end and begin one are."""
        is_between = True
        for event in self.events:
            begins = event.mark == "company"
            is_between |= begins or (event.mark == "recap" and not self.is_void(event))
            yield event, is_between
            is_between &= not begins

    def acts_since(self, act: Act) -> list[Act]:
        return [later for later in self.acts if later.number > act.number]

    def marks_since(self, act: Act) -> set[str]:
        return {event.mark for event in self.events if event.id > act.events[-1].id}

    def endings(self, opening: str, closing: Collection[str]) -> list[int]:
        """For each stretch that an event with the first mark began, how many endings stand."""
        counts: list[int] = []
        for event in self.events:
            if event.mark == opening:
                counts.append(0)
            elif counts and event.mark in closing and not self.is_void(event):
                counts[-1] += 1
        return counts


def _carrying(lines: Sequence[Line]) -> Event:
    return Event(0, 0, "happening", "", lines=tuple(lines))
