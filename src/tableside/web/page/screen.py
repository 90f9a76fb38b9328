"""Decides where one viewer's moves go on the table page, and which of them comes first."""

from tableside.engine import Game, Seat, Widget
from tableside.engine.mover import Offer
from tableside.table import View
from tableside.web.page.controls import fitted
from tableside.web.page.forms import Choosing, Form
from tableside.web.page.fragments import Prompt
from tableside.web.page.presses import Presses
from tableside.web.page.prompts import prompts
from tableside.web.page.scroll import Scroll
from tableside.web.page.spot import Spot


class Screen:
    def __init__(self, view: View, spot: Spot, scroll: Scroll) -> None:
        room, scene = view.room, view.scene
        self.view, self.spot, self.scroll, self.room = view, spot, scroll, room
        self.has_front = scene.front is not None
        awaited = view.public.awaited
        self.is_awaited = room.seat in awaited and room.seat not in room.bots
        self.next_up: list[Seat] = spot.held and [
            seat for seat in spot.held if seat in awaited and seat not in room.bots
        ]
        """The seats on this phone that are awaited."""
        self.is_my_turn = not room.paused and (self.is_awaited or bool(self.next_up))
        self._wanted: list[str] = []
        if room.seat in awaited:
            self._wanted = [wait.move for wait in view.waits if room.seat in wait.seats]

        self._fitted: dict[Offer, Form] = {}
        self._loose = self._less_those_placed() if view.moves else []
        self._plays = [
            self._form(it)
            for it in self._loose
            if it.kind == "game" and it.move != "tell" and not self._is_off_the_desk(it)
        ]
        self._answers = self._asked_for() if room.traits.has_sheets else []
        self.likeliest = self._likeliest()
        """The move that goes under the thumb."""
        self.forms = self._standing_alone() if self._plays else []
        self._foremost = self._first_wanted() if self.forms else None
        is_cued = room.seat in scroll.cued
        self.prompts: list[Prompt] = []
        if is_cued or view.cue:
            self.prompts = prompts(view, scroll.chapters if is_cued else [], self.offer("tell"))

    def offer(self, move: str) -> Form | None:
        found = next((it for it in self.view.moves if it.move == move), None)
        return self._form(found) if found else self.spot.offer(move)

    def presses(self) -> Presses:
        return Presses(self.view, self._form)

    def _form(self, offer: Offer) -> Form:
        """Only of those that are shown."""
        if (form := self._fitted.get(offer)) is None:
            move = self.room.game.moves.get(offer.move)
            form = self._fitted[offer] = fitted(offer, move, self.view.scene)
        return form

    @property
    def title(self) -> str:
        scene = self.view.scene.title
        mine = "Your turn · " if self.is_my_turn and scene != "Your turn" else ""
        return f"{mine}{scene} · {self.room.game.title}"

    def _less_those_placed(self) -> list[Offer]:
        """The scene puts some beside what they are about."""
        placed, moves = self.view.terms, self.view.moves
        if self.view.scene.desk:
            return [it for it in moves if it.move not in placed]
        return [it for it in moves if it.group or it.move not in placed] if placed else moves

    def _is_off_the_desk(self, it: Offer) -> bool:
        """What a desk has no place for goes in the menu, unless the table is waiting for it."""
        if not self.view.scene.desk or it.move not in self.room.game.moves:
            return False
        return it.move not in ("tell", "skip", *self._wanted)

    def _asked_for(self) -> list[str]:
        """The moves that answer what this seat is asked, where no wait names one."""
        moves = self.room.game.moves
        if "" not in self._wanted:
            return []
        return [it.move for it in self._plays if it.move in moves and moves[it.move].asking]

    def _likeliest(self) -> Form | None:
        """The first that asks for nothing."""
        if not self._plays or self.view.scene.taps:
            return self.spot.offer("start")
        likely = [it for it in self._plays if it.likely and not it.group]
        taps = [it for it in likely if not it.fields]
        if wanted := [*filter(None, self._wanted)] or self._answers:
            taps = [it for it in taps if it.move in wanted]
        # With no scene to say which matters most, it would sit under another move's open form.
        is_one_of_many = self.room.is_plain and any(it.fields for it in likely)
        return taps[0] if taps and not is_one_of_many else self.spot.offer("start")

    def _standing_alone(self) -> list[Form]:
        """Those that take cards first."""
        rest = (it for it in self._plays if not it.group and it is not self.likeliest)
        return sorted(
            (it for it in rest if it.move != "skip"),
            key=lambda it: (not it.takes_cards, not it.fields, not it.likely),
        )

    def _first_wanted(self) -> Form | None:
        wanted = [it for it in self.forms if self._is_wanted(it)]
        return next((it for it in wanted if it.taken_up), wanted[0] if wanted else None)

    def _is_wanted(self, form: Form) -> bool:
        game = self.room.game
        if self.view.scene.desk:
            return True
        if game.waits is Game.waits and not (game.__askings__ and self.view.waits):
            # The game does not say whom it waits for, so any move may be the one.
            return True
        if self._answers:
            # A character always has other things to do.
            return form.move in self._answers
        if not (self.view.waits or self.room.traits.open_ended or self.room.status == "lobby"):
            return form.likely
        return "" in self._wanted or form.move in self._wanted

    def is_unfolded(self, form: Form) -> bool:
        """A hand is drawn once, and a game with no scene opens only the first of its long forms."""
        if form is self._foremost:
            return True
        is_long = form.taken_up or (self.room.is_plain and len(form.fields) > 1)
        return self._is_wanted(form) and not is_long

    @property
    def front(self) -> list[Widget]:
        """Less the hand or the board that the open move has taken up."""
        front = self.view.scene.front or []
        taken = self._foremost.taken_up if self._foremost and front else None
        return [widget for widget in front if widget not in taken] if taken else front

    @property
    def must_act_above(self) -> bool:
        """The table waits for a move that is among the things in front."""
        if self.is_awaited and not self.room.traits.has_sheets:
            return True
        return any(move not in [it.move for it in self._loose] for move in self._wanted)

    @property
    def groups(self) -> dict[str, list[Form]]:
        found: dict[str, list[Form]] = {}
        grouped = [it for it in self._loose if it.group and it.for_seat is None]
        if grouped and not self.view.scene.desk:
            for offer in sorted(grouped, key=lambda it: not it.likely):
                found.setdefault(offer.group, []).append(self._form(offer))
        return found

    @property
    def card_taps(self) -> dict[str, tuple[str, str]]:
        """Cards on the table that are a move's last choice, with that move and its field."""
        return {
            choice: (form.move, name)
            for form in self.forms
            for name, last in list(form.fields.items())[-1:]
            if isinstance(last, Choosing) and form.takes_cards
            for choice in last.choices
            if isinstance(choice, str)
        }

    @property
    def game_tools(self) -> list[Form]:
        """The game's own moves of kind "table", which go in the menu."""
        tools = (
            it
            for it in self._loose
            if (it.kind == "table" and not it.group) or self._is_off_the_desk(it)
        )
        return [self._form(it) for it in tools if it.for_seat is None]

    @property
    def stand_ins(self) -> list[Form]:
        return [self._form(it) for it in self.view.moves if it.for_seat is not None]
