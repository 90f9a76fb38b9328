"""The one place that decides what a viewer is given. Pages and the API both start from here."""

from dataclasses import dataclass
from typing import Any

from tableside.engine import Countdown, Event, Offer, OneOf, Scene, Seat, Wait, house_rules, referee
from tableside.engine.events import OpenCue
from tableside.engine.game import AnyGame
from tableside.engine.moves import Status
from tableside.engine.seats import Viewer
from tableside.table import seating
from tableside.table.all_tools import AllTools
from tableside.table.record import VACANT
from tableside.table.snapshot import LATEST_EVENTS, Snapshot


@dataclass(frozen=True)
class View:
    code: str
    seq: int
    game: type[AnyGame]
    status: Status
    seat: Viewer
    host: Seat
    players: dict[Seat, str]
    playing: list[Seat]
    master: Seat | None
    vacant: list[str]
    """The names of those who have yet to get their seats back, since a backup was restored."""
    bots: dict[Seat, str]
    house_rules: dict[str, OneOf]
    replaced: dict[str, str]
    """The title of the group's own table, for each of the game's that it replaces."""
    paused: bool
    state: Any
    scene: Scene
    waits: list[Wait]
    countdown: Countdown | None
    seconds_left: float
    cue: OpenCue | None
    """What the `tell` move would answer."""
    moves: list[Offer]
    """The game's own offers, which a pause holds back."""
    tools: list[Offer]
    story: list[Event]
    talk: list[Event]
    closed: str | None
    """Why nobody can join."""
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
        return sorted({seat for wait in self.waits for seat in wait.seats})


def view_of(snapshot: Snapshot, seat: Viewer, seconds_left: float) -> View:
    record, game = snapshot.record, snapshot.game
    hosting = seat == record.host
    sight = referee.sight(game, seat, hosting=hosting)
    bots = {seat: player.bot for seat, player in enumerate(record.players) if player.bot}
    moves = [
        offer
        for offer in sight.offers
        if offer.for_seat not in bots and not (seat in bots and offer.kind == "game")
    ]
    return View(
        code=snapshot.code,
        seq=snapshot.seq,
        game=type(game),
        status=game.status,
        seat=seat,
        host=record.host,
        players=record.names,
        playing=game.playing,
        master=game.master,
        vacant=[player.name for player in record.players if player.key == VACANT],
        bots=bots,
        house_rules=house_rules.choices(game.rules),
        replaced={name: record.shelf[table].title for name, table in record.replacing.items()},
        paused=record.paused_at is not None,
        state=sight.state,
        scene=sight.scene,
        waits=sight.waits,
        countdown=None if record.paused_at else game.countdown(),
        seconds_left=seconds_left,
        cue=None if seat is None or seat in bots else game.open_cue(seat),
        moves=moves,
        tools=[] if seat is None else AllTools(snapshot).offers(seat, hosting=hosting),
        story=[event for event in snapshot.story if event.reaches(seat)],
        talk=[event for event in snapshot.talk if event.reaches(seat)],
        closed=seating.why_closed(game),
        next_table=record.next_table,
    )
