"""What a reversal does besides its lines (G2).

Points expire, so a pilot's are counted again from the start, with the act and without it. The
reversal makes up the difference.
"""

import re
from dataclasses import dataclass

from tableside.engine import Event, Refusal
from tableside.games.genre.points import OVER_THE_CAP, RESTARTED, STARTING
from tableside.games.genre.schemes import terms
from tableside.games.genre.state import LASTING, PROGRESS, TEMPORARY, Operation, Pilot, Squad
from tableside.props.campaign import Line, Past, Recount, Reversal

BY_THEMSELVES = ("", "restart", "power", "unfinished")
"""The marks of acts that nobody chose: they follow from the house rules, or from moving on."""
RECAPPED = "Set against the cap"


@dataclass
class Holdings(Recount):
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
        if event.mark in Operation.endings or (event.mark == "unfinished" and self.fighting):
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
                self.free(-max(0, min(self.freed, -self.held[TEMPORARY])))
            if line.mark == "award" and self.fought_this_arc:
                self.lately += line.change
            self.praised |= event.mark == "award"
        self._divide({line.account: line.change for line in lines if line.mark == "award"})
        for line in lines:
            if (line.reason, line.account) == (OVER_THE_CAP, TEMPORARY):  # G9
                self.free(min(line.change, self.on_the_sheet - self.held[LASTING]))
        self.expiring = max(0, min(self.expiring, self.held[TEMPORARY]))

    def _divide(self, award: dict[str, int]) -> None:
        """G6: as the cap would have. If the award went over it, the sheet shows what it was."""
        if TEMPORARY in award:
            room = self.on_the_sheet - self.held[LASTING]
        elif self.cap is not None:
            room = max(self.cap, self.on_the_sheet) - self.held[LASTING]
        else:
            return
        self.free(max(-award.get(LASTING, 0), min(room, award.get(TEMPORARY, 0))))

    def free(self, points: int) -> None:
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


def _recount(past: Past, number: int | None, game: Squad) -> Holdings:
    points = Holdings(cap=terms(game.rules).cap)
    for event in past.events:
        if event.id == past.births.get(number):
            points.held.clear()  # Earlier resets gave them nothing.
        for line in event.lines:
            if (line.character, line.account) == (number, LASTING):
                points.on_the_sheet = line.balance
        if not past.is_void(event):
            points.hear(event, past.lines_of(number, event))
    if points.cap is not None:  # G9
        points.free(min(0, points.cap - points.held[LASTING]))
    return points


def foresee(game: Squad, reversal: Reversal) -> None:
    """Points that come back keep their expiry and their cap, and stay gone if they would be."""
    act = reversal.act
    if act is reversal.origin and act.mark in BY_THEMSELVES and act.reason != STARTING:
        raise Refusal(
            "That followed from the rules in force, and not from anyone’s act. "
            "Correct the number instead."
        )
    for number in reversal.touched:
        was, now = reversal.recounts(_recount, number, game)
        reasons = None if now.freed == was.freed else (RECAPPED, RECAPPED)
        reversal.follow(number, (LASTING, TEMPORARY), was, now, reasons)
        reversal.follow(number, (PROGRESS,), was, now)


def restore(game: Squad, reversal: Reversal) -> None:
    """What a pilot's sheet remembers of awards and Operations is put right too."""
    state = game.state
    for pilot in state.characters.values():
        was, now = reversal.recounts(_recount, pilot.number, game)
        pilot.expiring = max(0, pilot.expiring + now.expiring - was.expiring)
        pilot.lately, pilot.praised = now.lately, now.praised
        theirs = (entry for entry in reversal.entries if entry.whose == pilot.number)
        pilot.awarded += sum(entry.change for entry in theirs if entry.mark == "award")
    state.fought_this_arc = _recount(reversal.after, None, game).fought_this_arc
    if state.operation.undecided and not state.fought and reversal.origin.mark in Operation.endings:
        # One that was stored without its pilots has only its lines.
        paid = (line for line in reversal.origin.lines if line.change > 0)
        state.fought = sorted({line.character for line in paid if line.character})
