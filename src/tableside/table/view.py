"""The one place that decides what a viewer is given. Pages and the API both start from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tableside.engine import Countdown, Event, Game, OneOf, Scene, Seat, Wait, house_rules
from tableside.engine.events import OpenCue
from tableside.engine.game import AnyGame
from tableside.engine.mover import Offer
from tableside.engine.moves import Status
from tableside.engine.seats import Viewer
from tableside.engine.traits import Traits, table_owner, traits_of
from tableside.table import playing, seating
from tableside.table.claims import ClaimStatus, status_of
from tableside.table.presence import Absence, Attendance
from tableside.table.record import VACANT
from tableside.table.snapshot import Cache, Feed, Snapshot
from tableside.table.tools import Tools

NOBODY = Attendance()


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
    host_away: Absence | None
    bot_votes: dict[Seat, list[Seat]]
    claims: dict[int, ClaimStatus]
    """By number. A number is only for whoever asks with it, and those who have a say."""
    given_by: dict[Seat, str]
    """Who gave each seat that has changed device."""
    sharing: list[Seat]
    """The seats that are on a shared phone."""
    needs_link: bool
    """Nobody at the table could give this seat back, and its player has yet to keep their link."""
    playing: list[Seat]
    master: Seat | None
    owner: Seat | None
    """The GM, if the table is theirs whoever is hosting it."""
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
    cache: Cache
    is_test: bool
    locked: bool
    no_spectators: bool
    may_delete: bool
    may_back_up: bool
    closed: str | None
    """Why nobody can join."""
    next_table: str | None

    @property
    def traits(self) -> Traits:
        return traits_of(self.game)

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
    def is_plain(self) -> bool:
        """The game has no scene of its own."""
        return self.game.scene is Game.scene

    @property
    def awaited(self) -> list[Seat]:
        return sorted({seat for wait in self.waits for seat in wait.seats})


def view_of(
    snapshot: Snapshot, seat: Viewer, seconds_left: float = 0, attendance: Attendance = NOBODY
) -> View:
    record, game = snapshot.record, snapshot.game
    sight = snapshot.sight(seat)
    bots = {seat: player.bot for seat, player in enumerate(record.players) if player.bot}
    return View(
        code=snapshot.code,
        seq=snapshot.seq,
        game=type(game),
        status=game.status,
        seat=seat,
        host=record.host,
        players=game.players,
        names=[player.name for player in record.players],
        here=list(attendance.here),
        host_away=attendance.host_away,
        bot_votes=record.bot_votes,
        claims={claim.number: status_of(record, game, claim) for claim in record.claims},
        given_by={n: player.given_by for n, player in enumerate(record.players) if player.given_by},
        sharing=[seat for seat, player in enumerate(record.players) if player.shares_phone],
        needs_link=seat is not None and seat == game.master and not record.players[seat].has_link,
        playing=game.playing,
        master=game.master,
        owner=table_owner(game),
        vacant=[player.name for player in record.players if player.key == VACANT],
        bots=bots,
        house_rules=house_rules.choices(game.rules),
        replaced={name: record.shelf[table].title for name, table in record.replacing.items()},
        paused=record.is_paused,
        state=sight.state,
        scene=sight.scene,
        waits=sight.waits,
        countdown=snapshot.countdown(seat),
        seconds_left=seconds_left,
        cue=None if seat is None or seat in bots else game.open_cue(seat),
        moves=[] if seat is None else playing.offers(snapshot, seat),
        tools=[] if seat is None else Tools(snapshot, attendance).offered_to(seat),
        feed=snapshot.feed(seat),
        cache=snapshot.cache,
        is_test=record.is_test,
        locked=record.locked,
        no_spectators=record.no_spectators,
        may_delete=snapshot.may_delete(seat),
        may_back_up=snapshot.may_back_up(seat),
        closed=seating.why_closed(game, record),
        next_table=record.next_table,
    )
