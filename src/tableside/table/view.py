"""The one place that decides what a viewer is given. Pages and the API both start from here."""

from dataclasses import dataclass
from typing import Any

from tableside.engine import Event, Offer, OneOf, Scene, Seat, house_rules, referee
from tableside.engine.events import OpenCue
from tableside.engine.game import AnyGame
from tableside.engine.moves import Status
from tableside.engine.seats import Viewer
from tableside.table import seating
from tableside.table.snapshot import LATEST_EVENTS, Snapshot
from tableside.table.tools import Tools


@dataclass(frozen=True)
class View:
    code: str
    seq: int
    game: type[AnyGame]
    status: Status
    seat: Viewer
    host: Seat
    players: dict[Seat, str]
    house_rules: dict[str, OneOf]
    paused: bool
    state: Any
    scene: Scene
    cue: OpenCue | None
    """What the `tell` move would answer."""
    moves: list[Offer]
    """The game's own offers, which a pause holds back."""
    tools: list[Offer]
    story: list[Event]
    talk: list[Event]
    closed: str | None
    """Why nobody can join."""
    asking: tuple[Seat, int] | None
    """The seat that this viewer has asked the host for, and their number."""
    next_table: str | None

    @property
    def offers(self) -> list[Offer]:
        return self.tools if self.paused else self.moves + self.tools

    @property
    def events(self) -> list[Event]:
        """The latest events, with none missing between the first and the last."""
        return sorted(self.story + self.talk, key=lambda event: event.id)[-LATEST_EVENTS:]

    @property
    def awaited(self) -> list[Seat]:
        return sorted({seat for wait in self.scene.waits for seat in wait.seats})


def view_of(snapshot: Snapshot, key: str | None) -> View:
    record, game = snapshot.record, snapshot.game
    seat, claim = record.seat_of(key), record.claim_of(key)
    hosting = seat == record.host
    sight = referee.sight(game, seat, hosting=hosting)
    return View(
        code=snapshot.code,
        seq=snapshot.seq,
        game=type(game),
        status=game.status,
        seat=seat,
        host=record.host,
        players=record.names,
        house_rules=house_rules.choices(game.rules),
        paused=record.paused_at is not None,
        state=sight.state,
        scene=sight.scene,
        cue=None if seat is None else game.open_cue(seat),
        moves=sight.offers,
        tools=[] if seat is None else Tools(snapshot).offers(seat, hosting=hosting),
        story=[event for event in snapshot.story if event.reaches(seat)],
        talk=[event for event in snapshot.talk if event.reaches(seat)],
        closed=seating.why_closed(game),
        asking=(claim.seat, claim.number) if claim else None,
        next_table=record.next_table,
    )
