"""The one place that decides what a viewer is given. Pages and the API both start from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from tableside.engine import Countdown, Event, Game, OneOf, Scene, Seat, Wait, house_rules
from tableside.engine.events import OpenCue
from tableside.engine.game import AnyGame
from tableside.engine.mover import Offer
from tableside.engine.moves import Status
from tableside.engine.referee import TapTerms
from tableside.engine.seats import Viewer
from tableside.engine.secrets import as_json
from tableside.engine.traits import Traits, table_owner, traits_of
from tableside.table import playing, real_dice, seating
from tableside.table.claims import ClaimStatus, status_of
from tableside.table.feed import Feed
from tableside.table.post import deadlines
from tableside.table.presence import Absence, Attendance, Presence
from tableside.table.record import VACANT
from tableside.table.snapshot import Snapshot
from tableside.table.tools import UNDOING, Tools, undo


@dataclass(frozen=True, eq=False)
class Room:
    """The table around the game, as one viewer has it. It is the same object until that changes."""

    code: str
    game: type[AnyGame]
    traits: Traits
    is_plain: bool
    """The game has no scene of its own."""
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
    tools: list[Offer]
    """The table's own moves, but for those that undo."""
    switch: list[Offer]
    """Between real dice and the table's, where the game allows them."""
    is_test: bool
    locked: bool
    no_spectators: bool
    may_delete: bool
    may_back_up: bool
    may_rewind: bool
    closed: str | None
    """Why nobody can join."""
    next_table: str | None
    post_days: int
    """After how many a silent player can be skipped. 0 unless it is played by post."""
    due: dict[Seat, float]
    """By post, when each seat that is awaited can be skipped, in seconds since 1970."""
    is_anyones_move: bool
    """By post, the game waits for nobody in particular, and this seat could move."""
    has_webhook: bool
    webhook_fault: str
    """These two are only for the host."""


class Public(Struct, frozen=True, eq=False, weakref=True):
    """What anyone may know of the game. All the views of one instant have the same object."""

    seq: int
    state: Any
    awaited: list[Seat]


class View(Struct, frozen=True, eq=False):
    room: Room
    public: Public
    redacted: Any
    scene: Scene
    waits: list[Wait]
    countdown: Countdown | None
    seconds_left: float
    cue: OpenCue | None
    """What the `tell` move would answer."""
    moves: list[Offer]
    """The game's own offers, which a pause holds back."""
    terms: dict[str, TapTerms]
    """Of the moves that the scene has taps for."""
    too_dear: list[tuple[str, str]]
    floor: OpenCue | None
    """The question of the one player whom the table is waiting to hear."""
    feed: Feed
    take_back: list[Offer]
    """That offer, if this seat has it."""
    _tools: Tools

    @property
    def seq(self) -> int:
        return self.public.seq

    @property
    def awaited(self) -> list[Seat]:
        return self.public.awaited

    @property
    def seat(self) -> Viewer:
        return self.room.seat

    @property
    def status(self) -> Status:
        return self.room.status

    @property
    def state(self) -> Any:
        return as_json(self.redacted)

    def rewind(self) -> list[Offer]:
        """Worked out only for those who ask, since the list of what to rewind is long."""
        room = self.room
        return self._tools.offered_to(room.host, ["rewind"]) if room.may_rewind else []

    @property
    def saves(self) -> dict[int, str]:
        """The choices of `rewind`, not yet `worded`. While the room lasts, only they change."""
        return self._tools.saves if self.room.may_rewind else {}

    def worded(self, save: str) -> str:
        return undo.worded(save, secretly=self.room.seat == self.room.master)

    @property
    def tools(self) -> list[Offer]:
        return self.room.tools + self.take_back + self.rewind()

    @property
    def offers(self) -> list[Offer]:
        return self.tools if self.room.paused else self.moves + self.tools

    @property
    def story(self) -> list[Event]:
        return self.feed.story

    @property
    def talk(self) -> list[Event]:
        return self.feed.talk

    @property
    def events(self) -> list[Event]:
        return self.feed.events


class Views:
    """Of a table at one instant. They share what they can, with each other and with the last."""

    def __init__(self, snapshot: Snapshot, presence: Presence, last: "Views | None" = None) -> None:
        record = snapshot.record
        self.snapshot, self.stamp = snapshot, presence.stamp
        self._feeds: dict[object, Feed] = {(): snapshot.feed}
        if last and last.snapshot.feed is snapshot.feed:
            self._feeds = last._feeds
        self.attendance: Attendance
        self.seats: dict[str | None, Seat]
        """By key."""
        self._rooms: dict[Viewer, Room]
        is_settled = last and last.stamp is self.stamp and last.snapshot.setting is snapshot.setting
        if last and is_settled and not (last.attendance.host_away or record.claims):
            self.attendance, self.seats, self._rooms = last.attendance, last.seats, last._rooms
        else:
            self.attendance, self._rooms = presence.attendance(record), {}
            self.seats = {it.key: seat for seat, it in reversed([*enumerate(record.players)])}
        self._tools = Tools(snapshot, self.attendance)
        sight = snapshot.sights[None]
        awaited = sorted({seat for it in sight.waits for seat in it.seats})
        self._public = Public(snapshot.seq, sight.redacted, awaited)
        self._floor = _floor(snapshot, awaited) if snapshot.game.cues else None
        self._is_usual = playing.is_usual(snapshot)
        self._is_timed = snapshot.countdown() is not None
        self._undoer = record.last_move.sender if record.last_move else None

    def of(self, seat: Viewer, seconds_left: float = 0) -> View:
        snapshot = self.snapshot
        if (room := self._rooms.get(seat)) is None:
            room = self._rooms[seat] = _room(snapshot, seat, self._tools)
        sight, game = snapshot.sights[seat], snapshot.game
        cue, moves, take_back = None, sight.offers, []
        if seat is not None:
            if game.cues and seat not in room.bots:
                cue = game.open_cue(seat)
            moves = moves + room.switch if self._is_usual else playing.offers(snapshot, seat)
            if seat == self._undoer:
                take_back = self._tools.offered_to(seat, ["take_back"])
        return View(
            room,
            self._public,
            sight.redacted,
            sight.scene,
            sight.waits,
            snapshot.countdown(seat) if self._is_timed else None,
            seconds_left,
            cue,
            moves,
            sight.terms,
            sight.too_dear,
            self._floor,
            self._feed(seat) if snapshot.feed.private else snapshot.feed,
            take_back,
            self._tools,
        )

    def _feed(self, viewer: Viewer) -> Feed:
        if (feed := self._feeds.get(barred := self.snapshot.feed.barred_to(viewer))) is None:
            feed = self._feeds[barred] = self.snapshot.feed.less(barred)
        return feed


def _floor(snapshot: Snapshot, awaited: list[Seat]) -> OpenCue | None:
    asked = [*filter(None, map(snapshot.game.open_cue, awaited))]
    public = (event.id for event in reversed(snapshot.feed.story) if event.audience is None)
    return asked[0] if len(asked) == 1 and asked[0].moment in public else None


def _room(snapshot: Snapshot, seat: Viewer, tools: Tools) -> Room:
    record, game, attendance = snapshot.record, snapshot.game, tools.attendance
    post = record.post
    steady = (name for name in tools.moves if name not in UNDOING)
    return Room(
        code=snapshot.code,
        game=type(game),
        traits=traits_of(game),
        is_plain=type(game).scene is Game.scene,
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
        bots={seat: player.bot for seat, player in enumerate(record.players) if player.bot},
        house_rules=house_rules.choices(game.rules),
        replaced={name: record.shelf[table].title for name, table in record.replacing.items()},
        paused=record.is_paused,
        tools=[] if seat is None else tools.offered_to(seat, steady),
        switch=[] if seat is None else real_dice.switch(snapshot, seat),
        is_test=record.is_test,
        locked=record.locked,
        no_spectators=record.no_spectators,
        may_delete=snapshot.may_delete(seat),
        may_back_up=snapshot.may_back_up(seat),
        may_rewind=seat == record.host and tools.may(record.host, "rewind"),
        closed=seating.why_closed(game, record),
        next_table=record.next_table,
        post_days=post.days if post else 0,
        due=deadlines(post) if post and not record.is_paused else {},
        is_anyones_move=bool(post and any(it.seat == seat and not it.to for it in post.turns)),
        has_webhook=record.has_webhook and seat == record.host,
        webhook_fault=record.webhook_fault if seat == record.host else "",
    )
