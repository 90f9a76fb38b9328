"""The one game that every sheet is. `making` gives it a sheet's playbook."""

from typing import Any, ClassVar

from msgspec import structs

from tableside.engine import Game, NoRules, Seat, Wait
from tableside.sheet_games import counting, drawing, roles, scene, words
from tableside.sheet_games.cells import Cells
from tableside.sheet_games.playbook import Playbook, SheetDeck, Slip
from tableside.sheet_games.state import Tabletop


class SheetGame(Game[Tabletop, NoRules], parts=[drawing, counting, roles]):
    cells: ClassVar[Cells]
    playbook: ClassVar[Playbook]
    narrated = True

    scene = scene.scene
    keepsake = words.keepsake

    @property
    def deck(self) -> SheetDeck:
        return self.playbook.decks[self.state.deck]

    @property
    def slip(self) -> Slip:
        """Of the card that is face up."""
        assert self.state.card
        return self.playbook.slips[self.state.card.cells[0]]

    @property
    def is_choosing(self) -> bool:
        return self.state.card is not None and self.state.card.is_choosing

    @property
    def ended_badly(self) -> bool:
        return self.playbook.is_bad(self.state.ending)

    def after(self, seat: Seat) -> Seat:
        """Round the table, with anyone who has sat down since it began."""
        return next((other for other in self.players if other > seat), min(self.players))

    def begin(self) -> None:
        # A house rule for each counter says what it starts at.
        starts: tuple[Any, ...] = structs.astuple(self.rules)
        self.state.counters = dict(zip(self.playbook.counters, starts, strict=True))
        self.state.items, self.state.turn = list(self.playbook.items or ()), min(self.players)
        drawing.take_up_deck(self, 0)
        roles.deal(self)
        self.narrate(words.opening)

    def decision(self, seat: Seat) -> str:
        return f"{self.state.deck}-{self.state.drawn}-{len(self.state.passed)}"

    def waits(self) -> list[Wait]:
        if self.status == "lobby":
            return [Wait(roles.without_one(self), "to take a role")]
        if self.state.card and self.is_choosing:
            return [Wait([self.state.card.drawer], "to choose")]
        if self.cues:
            # The last card is for everyone. They answer in turn, though any can write meanwhile.
            return [Wait([self.cues[0].cue.seat], "to answer")]
        return [Wait([self.state.turn], "to draw")]

    def settle(self) -> None:
        is_at_rest = self.status == "playing" and not (self.cues or self.is_choosing)
        state = self.state
        if is_at_rest and (state.ending or not drawing.cards_are_left(self)):
            state.ending = state.ending or self.playbook.ending_for(state.counters, at_the_end=True)
            self.count(f"ending.{state.ending}")
            self.finish()
            self.narrate(words.the_end)

    def leave(self, seat: Seat) -> bool:
        state = self.state
        roles.give_up(self, seat)
        self.close_cues(seat)
        if self.status == "playing" and state.turn == seat:
            state.turn = self.after(seat)
        if state.card and state.card.drawer == seat:
            state.card.drawer = state.turn
        return True


def all_or_none(game: SheetGame) -> list[Seat]:
    """The winners, where the sheet says which endings are bad."""
    return [] if game.ended_badly else list(game.players)
