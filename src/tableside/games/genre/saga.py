"""Arcs, Episodes and Operations (G1), and what happens to points when they end."""

from typing import Annotated

from tableside.engine import Number, OneOf, Seat, Text, counted, guard
from tableside.games.genre.points import MOST_POINTS, Points
from tableside.games.genre.state import POWERS, PROGRESS, TEMPORARY, Stretch
from tableside.props.campaign import gm_move

TITLE = Text("Its title (optional)", 80)
RESULTS = {"won": "Won", "lost": "Lost"}
STORY = "Arcs and Episodes"


def named(kind: str, stretch: Stretch) -> str:
    return f"{kind} {stretch.count}" + f", “{stretch.title}”," * bool(stretch.title)


class Saga(Points):
    @guard("That has to wait until the Operation is over.")
    def is_peace(self, seat: Seat) -> bool:
        return not self.state.operation.open

    @guard("No Operation is under way.")
    def is_war(self, seat: Seat) -> bool:
        return self.state.operation.open or self.state.operation.undecided

    @guard("An Episode is already open.")
    def no_episode(self, seat: Seat) -> bool:
        return not self.state.episode.open

    @guard("No Episode is open.")
    def in_episode(self, seat: Seat) -> bool:
        return self.state.episode.open

    @guard("An Arc is already open.")
    def no_arc(self, seat: Seat) -> bool:
        return not self.state.arc.open

    @guard("No Arc is open.")
    def in_arc(self, seat: Seat) -> bool:
        return self.state.arc.open or self.state.arc.undecided

    def rules_can_change(self) -> bool:
        return not self.state.operation.open  # G9

    def _open(self, kind: str, stretch: Stretch, title: str) -> None:
        stretch.count, stretch.open, stretch.title = stretch.count + 1, True, title
        stretch.undecided = False
        self.say(f"{named(kind, stretch)} begins.", mark=kind.lower())

    # Operations

    def _too_soon(self, seat: Seat) -> str:
        """G7."""
        episode, last = self.state.episode, self.state.fought_in
        if self.terms.awards == "victory" and episode.open and last and episode.count - last <= 1:
            return f"Episode {last} had an Operation, and the designer advises one only every few."
        return ""

    @gm_move("Start an Operation", Points.is_evening, is_peace, hint=_too_soon, likely=False)
    def start_operation(self, seat: Seat, title: Annotated[str, TITLE] = "") -> None:
        state = self.state
        if state.operation.undecided:
            left = f"{named('Operation', state.operation)} is left without a result."
            self.say(left + self._close_operation(), mark="unfinished")
        self._open("Operation", state.operation, title)
        if advice := self._too_soon(seat):
            self.remind(advice)
        state.fought_in = state.episode.count if state.episode.open else None
        state.fought, state.fought_this_arc = [], True
        for pilot in self.characters.values():
            pilot.expiring, pilot.lately = pilot[TEMPORARY], 0  # G6

    def _close_operation(self) -> str:
        """G6: the temporary points that were brought to it vanish. Gives the words for that."""
        operation, lost = self.state.operation, 0
        operation.open = operation.undecided = False
        for pilot in self.characters.values():
            reason = f"Vanished when Operation {operation.count} ended"
            self.post(pilot, TEMPORARY, -pilot.expiring, reason)
            self.count("vanished", pilot.expiring)
            lost += pilot.expiring
            pilot.expiring, pilot.praised = 0, False
        return f" Unspent, and gone: {counted(lost, 'temporary point')}." if lost else ""

    def its_xp(self, seat: Seat) -> Number | None:
        counts = self.terms.awards == "operation" or self.terms.power_from == "xp"
        return Number("XP, by how hard it was", 0, MOST_POINTS) if counts else None

    def its_points(self, seat: Seat) -> Number | None:
        label = "Points each, if not the same as the XP"
        return Number(label, 0, MOST_POINTS) if self.terms.awards == "operation" else None

    @gm_move("End the Operation", Points.is_evening, is_war, likely=False)
    def end_operation(
        self,
        seat: Seat,
        *,
        xp: Annotated[int | None, its_xp],
        points: Annotated[int | None, its_points] = None,
        result: Annotated[str, OneOf("It was", list(RESULTS), RESULTS.__getitem__)],
    ) -> None:
        operation, awards = self.state.operation, self.terms.awards
        here = [pilot.number for pilot in self.present]
        fought = self.state.fought = self.state.fought or here
        name, gone = f"Operation {operation.count}", self._close_operation()

        if awards == "operation":  # G5
            each = (xp or 0) if points is None else points
        else:  # G7
            each = int(awards == "victory" and result == "won")
        progress = (xp or 0) if self.terms.power_from == "xp" else 0
        for pilot in self.characters.values():
            if pilot.number in fought:
                self.give(pilot, each, f"{name} {result}")
                self.post(pilot, PROGRESS, progress, f"XP for {name}")

        gains = [counted(each, "point")] * bool(each) + [f"{progress} XP"] * bool(progress)
        who = "Everyone here" if fought == here else "Everyone who was there"
        self.say(
            f"{named('Operation', operation)} is {result}."
            + f" {who} gets {' and '.join(gains)}." * bool(gains)
            + gone,
            mark=result,
        )

    # Episodes and Arcs

    @gm_move("Start an Episode", Points.is_evening, no_episode, is_peace, group=STORY)
    def start_episode(self, seat: Seat, title: Annotated[str, TITLE] = "") -> None:
        self._open("Episode", self.state.episode, title)

    @gm_move("End the Episode", Points.is_evening, in_episode, is_peace, group=STORY)
    def end_episode(self, seat: Seat) -> None:
        self.state.episode.open = False
        self.say(f"{named('Episode', self.state.episode)} ends.")

    @gm_move("Start an Arc", Points.is_evening, no_arc, is_peace, group=STORY)
    def start_arc(self, seat: Seat, title: Annotated[str, TITLE] = "") -> None:
        self._open("Arc", self.state.arc, title)

    def last_awards(self, seat: Seat) -> OneOf | None:
        if not (self.terms.reset and any(pilot.lately for pilot in self.characters.values())):
            return None
        words = {"reset": "Reset them too", "stand": "Let them stand"}
        return OneOf("Awards since the last Operation began", list(words), words.__getitem__)

    def _what_an_arc_brings(self, seat: Seat) -> str:
        powers = self.rules.powers_per_arc * (self.terms.power_from == "arc")
        effects = [f"Points are reset to {self.rules.starting_points}."] * self.terms.reset
        effects += [f"Everyone gains {counted(powers, 'Power')}."] * bool(powers)
        return " ".join(effects)

    @gm_move(
        "End the Arc", Points.is_evening, in_arc, is_peace, group=STORY, hint=_what_an_arc_brings
    )
    def end_arc(self, seat: Seat, awards: Annotated[str, last_awards] = "reset") -> None:
        """G4."""
        state, reason = self.state, f"End of Arc {self.state.arc.count}"
        if state.episode.open:
            self.end_episode(seat)
        state.arc.open = state.arc.undecided = state.fought_this_arc = False
        start, stand = self.rules.starting_points, awards == "stand"
        for pilot in self.characters.values():
            if self.terms.reset:
                for account, points in pilot.after_a_reset(start, stand).items():
                    self.post_to(pilot, account, points, reason)
            if self.terms.power_from == "arc":
                self.post(pilot, POWERS, self.rules.powers_per_arc, reason, "power")
            pilot.lately = 0
        standing = " What is left of the last Operation’s awards is kept on top." if stand else ""
        facts = {"reset_to": start if self.terms.reset else None, "awards_stand": stand}
        ending = f"{named('Arc', state.arc)} ends. {self._what_an_arc_brings(seat)}{standing}"
        self.say(ending.strip(), mark="arc-end", facts=facts)
