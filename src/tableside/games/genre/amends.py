"""What a reversal does besides its lines (G2).

Points expire, so a pilot's are counted again from the start, with the act and without it. The
reversal makes up the difference.
"""

import re
from dataclasses import dataclass

from tableside.engine import Event, Refusal
from tableside.engine.events import Line
from tableside.games.genre.state import (
    LASTING,
    OVER_THE_CAP,
    PROGRESS,
    RESTARTED,
    STARTING,
    TEMPORARY,
    Pilot,
    State,
)
from tableside.props.campaign.past import Past
from tableside.props.campaign.reversal import Entry, Recount, Reversal

RESULTS = ("won", "lost")
ENDINGS = {"operation": RESULTS, "arc": ("arc-end",)}
BY_THEMSELVES = ("", "restart", "power", "unfinished")
"""The marks of acts that nobody chose: they follow from the house rules, or from moving on."""
SPILL = "spill"
"""The mark of a line that moves a refund back from over the cap."""


@dataclass
class Points(Recount):
    expiring: int = 0
    spilled: int = 0
    """Temporary points that would be lasting, had a refund not gone over the cap."""
    spilled_expiring: int = 0
    lately: int = 0
    praised: bool = False
    fighting: bool = False
    fought_this_arc: bool = False

    def hear(self, event: Event, lines: list[Line]) -> None:
        """An event that stands, with this pilot's lines in it."""
        if event.mark in RESULTS or (event.mark == "unfinished" and self.fighting):
            self._end_operation()
            lines = [line for line in lines if line.mark or line.account != TEMPORARY]
        elif event.mark == "operation":
            # The last one's ending may have been reversed too late to be made again.
            if self.fighting:
                self._end_operation()
            self.fighting = self.fought_this_arc = True
            self.expiring, self.lately = max(0, self.held[TEMPORARY]), 0
            self.spilled_expiring = max(0, self.spilled)
        elif event.mark == "arc-end":
            self._end_arc(event)
            lines = []
        elif event.mark == "restart" or any(line.reason == RESTARTED for line in event.lines):
            self.clear(PROGRESS)
            lines = [line for line in lines if line.reason != RESTARTED]
        for line in lines:
            self.held[line.account] += line.change
            if (line.mark, line.account) == ("spend", TEMPORARY):
                self.expiring += line.change
            if line.mark == "award" and self.fought_this_arc:
                self.lately += line.change
            self.praised |= event.mark == "award"
        self.expiring = max(0, min(self.expiring, self.held[TEMPORARY]))

    def spill(self, change: int) -> None:
        self.spilled += change
        back = min(self.spilled_expiring, max(0, -change))
        self.spilled_expiring -= back
        self.expiring -= back

    def _end_operation(self) -> None:
        self.spilled, self.spilled_expiring = self.spilled - self.spilled_expiring, 0
        self.clear(TEMPORARY, max(0, self.held[TEMPORARY] - self.expiring))
        self.expiring, self.praised, self.fighting = 0, False, False

    def _end_arc(self, event: Event) -> None:
        start, awards_stand = _reset_at(event)
        if start is not None:
            pilot = Pilot(number=0, seat=0, name="", numbers=+self.held, lately=self.lately)
            for account, points in pilot.after_a_reset(start, awards_stand).items():
                self.clear(account, points)
            self.spilled = self.spilled_expiring = 0
        self.lately, self.fought_this_arc = 0, False


def _reset_at(ending: Event) -> tuple[int | None, bool]:
    if ending.facts:
        return ending.facts["reset_to"], ending.facts["awards_stand"]
    # One that was stored without facts has only its words.
    reset = re.search(r"Points are reset to (\d+)\.", ending.text)
    return int(reset[1]) if reset else None, ending.text.endswith("kept on top.")


def _recount(past: Past, number: int | None) -> Points:
    points = Points()
    for event in past.events:
        if event.id == past.births.get(number):
            points.held.clear()  # Earlier resets gave them nothing.
        lines = [line for line in past.standing(event.lines) if line.character == number]
        for line in lines:
            if line.account == TEMPORARY and _is_a_spill(past, line):
                points.spill(line.change)
        if not past.is_void(event):
            points.hear(event, lines)
        points.spilled = min(points.spilled, max(0, points.held[TEMPORARY]))
    return points


def _is_a_spill(past: Past, line: Line) -> bool:
    act = past.act_of(line.number)
    return line.mark == SPILL or (line.reason == OVER_THE_CAP and past.origin(act) is not act)


def foresee(reversal: Reversal, cap: int | None) -> None:
    act, after = reversal.act, reversal.after()
    if act is reversal.origin and act.mark in BY_THEMSELVES and act.lines[0].reason != STARTING:
        raise Refusal(
            "That followed from the rules in force, and not from anyone’s act. "
            "Correct the number instead."
        )
    for kind, marks in ENDINGS.items():
        if max(after.endings(kind, marks), default=0) > 1:
            raise Refusal(f"That {kind.title()} has been ended again since. Reverse that first.")
    for number in reversal.touched:
        was, now = _recount(reversal.before, number), _recount(after, number)
        reversal.follow(number, (LASTING, TEMPORARY, PROGRESS), was, now)
        room = now.spilled if cap is None else max(0, cap - reversal.leaves(number, LASTING))
        if back := min(now.spilled, room):
            for account, change in ((LASTING, back), (TEMPORARY, -back)):
                reversal.entries.append(
                    Entry(number, account, change, "Set against the cap", SPILL)
                )


def restore(state: State, reversal: Reversal) -> None:
    after = reversal.after()
    for pilot in state.characters.values():
        was, now = _recount(reversal.before, pilot.number), _recount(after, pilot.number)
        pilot.expiring = max(0, pilot.expiring + now.expiring - was.expiring)
        pilot.lately, pilot.praised = now.lately, now.praised
        theirs = (entry for entry in reversal.entries if entry.whose == pilot.number)
        pilot.awarded += sum(entry.change for entry in theirs if entry.mark == "award")
    state.fought_this_arc = _recount(after, None).fought_this_arc
    for kind, stretch in (("operation", state.operation), ("arc", state.arc)):
        stretch.undecided = not stretch.open and after.endings(kind, ENDINGS[kind])[-1:] == [0]
