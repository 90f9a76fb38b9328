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
from tableside.props.campaign.reversal import LAPSES, Recount, Reversal

RESULTS = ("won", "lost")
ENDINGS = {"operation": RESULTS, "arc": ("arc-end",)}
BY_THEMSELVES = ("", "restart", "power", "unfinished")
"""The marks of acts that nobody chose: they follow from the house rules, or from moving on."""
RECAPPED = "Set against the cap"


@dataclass
class Points(Recount):
    expiring: int = 0
    cap: int | None = None
    on_the_sheet: int = 0
    """The lasting points that were really held, mistakes and all."""
    freed: int = 0
    """How many more of the points awarded are lasting than were at the time."""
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
                self._free(-max(0, min(self.freed, -self.held[TEMPORARY])))
            if line.mark == "award" and self.fought_this_arc:
                self.lately += line.change
            self.praised |= event.mark == "award"
        self._divide({line.account: line.change for line in lines if line.mark == "award"})
        for line in lines:
            if (line.reason, line.account) == (OVER_THE_CAP, TEMPORARY):  # G9
                self._free(min(line.change, self.on_the_sheet - self.held[LASTING]))
        self.expiring = max(0, min(self.expiring, self.held[TEMPORARY]))

    def _divide(self, award: dict[str, int]) -> None:
        """G6: as the cap would have. If the award went over it, the sheet shows what it was."""
        if TEMPORARY in award:
            room = self.on_the_sheet - self.held[LASTING]
        elif self.cap is not None:
            room = max(self.cap, self.on_the_sheet) - self.held[LASTING]
        else:
            return
        self._free(max(-award.get(LASTING, 0), min(room, award.get(TEMPORARY, 0))))

    def keep_to_the_cap(self) -> None:
        """G9."""
        if self.cap is not None:
            self._free(min(0, self.cap - self.held[LASTING]))

    def _free(self, points: int) -> None:
        self.freed += points
        self.held.update({LASTING: points, TEMPORARY: -points})

    def _end_operation(self) -> None:
        self.clear(TEMPORARY, max(0, self.held[TEMPORARY] - self.expiring))
        self.expiring, self.praised, self.fighting = 0, False, False

    def _end_arc(self, event: Event) -> None:
        start, awards_stand = _reset_at(event)
        if start is not None:
            pilot = Pilot(number=0, seat=0, name="", numbers=+self.held, lately=self.lately)
            for account, points in pilot.after_a_reset(start, awards_stand).items():
                self.clear(account, points)
            self.freed = 0
        self.lately, self.fought_this_arc = 0, False


def _reset_at(ending: Event) -> tuple[int | None, bool]:
    if ending.facts:
        return ending.facts["reset_to"], ending.facts["awards_stand"]
    # One that was stored without facts has only its words.
    reset = re.search(r"Points are reset to (\d+)\.", ending.text)
    return int(reset[1]) if reset else None, ending.text.endswith("kept on top.")


def _recount(past: Past, number: int | None, cap: int | None) -> Points:
    points = Points(cap=cap)
    for event in past.events:
        if event.id == past.births.get(number):
            points.held.clear()  # Earlier resets gave them nothing.
        theirs = [line for line in event.lines if line.character == number]
        for line in theirs:
            if line.account == LASTING:
                points.on_the_sheet = line.balance
        if not past.is_void(event):
            points.hear(event, list(past.standing(theirs)))
    points.keep_to_the_cap()
    return points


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
        was, now = (_recount(past, number, cap) for past in (reversal.before, after))
        reasons = LAPSES if now.freed == was.freed else (RECAPPED, RECAPPED)
        reversal.follow(number, (LASTING, TEMPORARY), was, now, reasons)
        reversal.follow(number, (PROGRESS,), was, now)


def restore(state: State, reversal: Reversal, cap: int | None) -> None:
    after = reversal.after()
    for pilot in state.characters.values():
        was, now = (_recount(past, pilot.number, cap) for past in (reversal.before, after))
        pilot.expiring = max(0, pilot.expiring + now.expiring - was.expiring)
        pilot.lately, pilot.praised = now.lately, now.praised
        theirs = (entry for entry in reversal.entries if entry.whose == pilot.number)
        pilot.awarded += sum(entry.change for entry in theirs if entry.mark == "award")
    state.fought_this_arc = _recount(after, None, cap).fought_this_arc
    for kind, stretch in (("operation", state.operation), ("arc", state.arc)):
        stretch.undecided = not stretch.open and after.endings(kind, ENDINGS[kind])[-1:] == [0]
    if state.operation.undecided and not state.fought and reversal.origin.mark in RESULTS:
        # One that was stored without its pilots has only its lines.
        paid = (line for line in reversal.origin.lines if line.change > 0)
        state.fought = sorted({line.character for line in paid if line.character})
