"""The one place that decides what a viewer is given. Pages and the API both start from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tableside.engine import Countdown, Event, OneOf, Scene, Seat, Wait, house_rules
from tableside.engine.events import OpenCue
from tableside.engine.game import AnyGame
from tableside.engine.moves import Offer, Status
from tableside.engine.seats import Viewer
from tableside.table import seating
from tableside.table.all_tools import AllTools
from tableside.table.draft import is_off_limits
from tableside.table.record import VACANT
from tableside.table.snapshot import Feed, Snapshot, Steady


@dataclass
class View:
    code: str
    seq: int
    game: type[AnyGame]
    status: Status
    seat: Viewer
    host: Seat
    players: Mapping[Seat, str]
    names: list[str]
    """By seat, with those who have been removed."""
    here: list[Seat]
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
    feed: Feed
    steady: Steady
    is_test: bool
    locked: bool
    no_spectators: bool
    may_delete: bool
    closed: str | None
    """Why nobody can join."""
    next_table: str | None

    @property
    def offers(self) -> list[Offer]:
        return self.tools if self.paused else self.moves + self.tools

    @property
    def story(self) -> list[Event]:
        return self.feed.story

    @property
    def talk(self) -> list[Event]:
        return self.feed.talk

    @property
    def events(self) -> list[Event]:
        return self.feed.events

    @property
    def awaited(self) -> list[Seat]:
        return sorted({seat for wait in self.waits for seat in wait.seats})


def _tools(snapshot: Snapshot, seat: Seat, host_is_gone: bool) -> list[Offer]:
    tools, kept, hosting = (
        AllTools(snapshot, host_is_gone),
        snapshot.steady.tools,
        seat == snapshot.record.host,
    )
    if seat not in kept:
        kept[seat] = [
            o for o in tools.offers(seat, hosting=hosting) if o.move not in tools.CHANGING
        ]
    changing = [m for m in map(tools.moves.__getitem__, tools.CHANGING) if hosting or not m.host]
    return kept[seat] + [offer for move in changing if (offer := tools.offer(move, seat))]


def view_of(
    snapshot: Snapshot,
    seat: Viewer,
    seconds_left: float = 0,
    here: Sequence[Seat] = (),
    host_is_gone: bool = False,
) -> View:
    record, game = snapshot.record, snapshot.game
    sight = snapshot.sight(seat)
    bots = {seat: player.bot for seat, player in enumerate(record.players) if player.bot}
    moves = [
        offer
        for offer in sight.offers
        if offer.for_seat not in bots and not (seat in bots and offer.kind == "game")
        if offer.for_seat is None or not is_off_limits(snapshot, offer.for_seat)
    ]
    return View(
        code=snapshot.code,
        seq=snapshot.seq,
        game=type(game),
        status=game.status,
        seat=seat,
        host=record.host,
        players=game.players,
        names=[player.name for player in record.players],
        here=list(here),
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
        tools=[] if seat is None else _tools(snapshot, seat, host_is_gone),
        feed=snapshot.feed(seat),
        steady=snapshot.steady,
        is_test=record.is_test,
        locked=record.locked,
        no_spectators=record.no_spectators,
        may_delete=seat == record.host and not (game.campaign and seat != game.master),
        closed=seating.why_closed(game, record),
        next_table=record.next_table,
    )
