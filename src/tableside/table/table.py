"""One table, and all that can be asked of it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from tableside.engine import Event, Seat
from tableside.engine.events import Line
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed, NotYours
from tableside.engine.seats import Viewer
from tableside.engine.text import alike, listed, quoted
from tableside.engine.traits import table_owner
from tableside.props.random_tables import RandomTable
from tableside.store import Note, Store
from tableside.story import Story
from tableside.table import backup, claims, playing, seating
from tableside.table.changes import Changes
from tableside.table.draft import Draft, is_unnamed
from tableside.table.errors import NotSeated, reaching_the_store, running_a_game
from tableside.table.keys import hashed, new_token, token_from
from tableside.table.presence import Presence
from tableside.table.queue import Steps
from tableside.table.record import Claim, Player, Record
from tableside.table.snapshot import Snapshot, decoded_events
from tableside.table.tools import UNLOGGED, UNNAMED, OpenTable, Tools, random_tables
from tableside.table.turns import could_move
from tableside.table.view import View, Views

Short = Annotated[str, Meta(min_length=1, max_length=200)]


class Sent(Struct, forbid_unknown_fields=True):
    """A move, as a client sends it. `id` is the client's own, and new for each move."""

    id: Short | int
    move: Short
    prompt: Short
    args: dict[str, Any] = {}


class Table:
    """Safe to use from any thread. Those under "Looking" never wait; the rest may, for the disk."""

    def __init__(
        self,
        store: Store,
        snapshot: Snapshot,
        open_table: OpenTable,
        bot_pace: float | None,
        presence: Presence,
    ) -> None:
        self.code, self.presence = snapshot.code, presence
        self._store, self._open_table = store, open_table
        self._changes = Changes(store, snapshot, bot_pace)
        self._attendance: object = None
        self._at_rest: object = None
        """How things stood, if time alone would change nothing."""
        self._views: Views | None = None
        self._keys: dict[str, str] = {}
        """Of the tokens on open sockets, which would otherwise be hashed at every move."""

    # Looking

    @property
    def snapshot(self) -> Snapshot:
        return self._changes.latest

    @property
    def is_deleted(self) -> bool:
        return self._changes.is_deleted

    @property
    def seq(self) -> int:
        return self.snapshot.seq

    @property
    def is_test(self) -> bool:
        return self.snapshot.record.is_test

    @property
    def game(self) -> type[AnyGame]:
        return type(self.snapshot.game)

    @property
    def names(self) -> list[str]:
        return list(self.snapshot.record.names.values())

    @property
    def misfit(self) -> str:
        """Why it is on hold, if it is."""
        return self.snapshot.misfit

    def stamp(self, *, with_attendance: bool) -> object:
        """Another one after each change, and if so asked, whenever someone comes or goes."""
        changes = self._changes
        return changes.latest, changes.is_deleted, with_attendance and self._attendance

    def view(self, token: str | None) -> View:
        """The table as this token's seat sees it, or as a spectator does."""
        return self.view_for(hashed(token) if token else None)

    def view_for(self, key: str | None) -> View:
        """`view`, for a caller who keeps the token's hash."""
        changes, presence, views = self._changes, self.presence, self._views
        if presence.missed and (record := changes.latest.record).seat_of(key) == record.host:
            presence.saw_the_host()
        if (
            views is None
            or views.snapshot is not changes.latest
            or views.stamp is not presence.stamp
            or changes.is_deleted
        ):
            views = self._views = Views(changes.playable(), presence, views)
        alarm = changes.autopilot.countdown
        return views.of(views.seats.get(key), alarm.seconds_left if alarm.key else 0)

    def is_turn_of(self, seat: Seat) -> bool:
        snapshot = self.snapshot
        if snapshot.misfit or snapshot.record.is_paused or seat not in snapshot.record.people:
            return False
        with running_a_game():
            waits = snapshot.sights[None].waits
            awaited = [it for wait in waits for it in wait.seats]
            is_open = not waits and snapshot.game.status == "playing"
            return seat in (could_move(snapshot.game) if is_open else awaited)

    def seat_of(self, token: str | None) -> Viewer:
        if not token:
            return None
        return self._changes.latest.record.seat_of(self._keys.get(token) or hashed(token))

    def claim_of(self, token: str) -> Claim | None:
        return self.snapshot.record.claim_of(hashed(token))

    def seated(self, token: str | None) -> Seat:
        """The token's seat. Raises NotSeated, saying why it has none."""
        if (seat := self.seat_of(token)) is not None:
            return seat
        if not token:
            raise NotSeated("Take a seat first. Spectators can only watch.")
        if self.claim_of(token):
            raise NotSeated("The table has not given you that seat yet.")
        raise NotSeated(
            "That token opens no seat at this table: the seat may have gone to another device, or "
            "been removed. Ask the host for your seat back."
        )

    def seats_any(self, tokens: Iterable[str]) -> bool:
        return any(self.seat_of(token) is not None for token in tokens)

    def admits(self, tokens: Iterable[str]) -> bool:
        return not self.snapshot.record.no_spectators or self.seats_any(tokens)

    # Staying open

    @property
    def watchers(self) -> set[Callable[[], object]]:
        """Each is called after every change, on the thread that made it."""
        return self._changes.watchers

    @contextmanager
    def visited_by(self, tokens: Iterable[str]) -> Iterator[None]:
        """For as long as a socket is open. Call it from one thread only."""
        keys = {token: hashed(token) for token in tokens}
        self._keys |= keys
        self.presence.count(keys.values(), 1)
        self.pass_time(0)
        try:
            yield
        finally:
            for token in keys:
                self._keys.pop(token, None)
            self.presence.count(keys.values(), -1)
            self.pass_time(0)
            self.touch()

    def pass_time(self, seconds: float) -> None:
        snapshot, presence = self.snapshot, self.presence
        # Every table is told each second, and moves wait meanwhile.
        if (state := (presence.stamp, snapshot.setting)) == self._at_rest:
            return
        presence.pass_time(record := snapshot.record, seconds)
        attendance = presence.attendance(record)
        is_still = not record.post and (record.host in attendance.here or not attendance.here)
        self._at_rest = state if is_still else None
        if attendance.in_brief != self._attendance:
            self._attendance = attendance.in_brief
            self._changes.wake()

    def touch(self) -> None:
        self._changes.last_used = time.monotonic()

    def is_idle(self, seconds: float) -> bool:
        """Whether it has gone unwatched and unused for so long."""
        return not self._changes.watchers and time.monotonic() - self._changes.last_used > seconds

    def catch_up(self, to: int | None = None) -> None:
        self._changes.catch_up(to)

    def reopen(self) -> None:
        self._changes.reopen()

    def close(self) -> None:
        # Not under the lock, which a game that loops may be holding.
        self._changes.autopilot.stop()

    # Seats

    def join(self, name: object, secret: str | None = None) -> tuple[Seat, str]:
        """With the same name and `secret`, it gives the same seat again."""
        token = token_from(secret, self.code, name) if secret else new_token()

        def sit(draft: Draft) -> None:
            if self.seat_of(token) is None:
                draft.log(move="join", seat=seating.join(draft, name, hashed(token)))

        self._changes.make(sit)
        return self.seated(token), token

    def ask_for(self, seat: Seat) -> tuple[int, str]:
        """A number to read out, and a token that opens the seat once the table agrees."""
        token, numbers = new_token(), []

        def ask(draft: Draft) -> None:
            numbers.append(claims.ask(draft, seat, hashed(token)).number)
            draft.log(move="claim", seat=seat)

        self._changes.make(ask)
        return numbers[-1], token

    def stop_asking(self, token: str) -> None:
        def stop(draft: Draft) -> None:
            if claim := self.claim_of(token):
                draft.record.claims.remove(claim)
                draft.log(move="unclaim", seat=claim.seat)

        self._changes.make(stop)

    def new_host_token(self, name: str | None = None) -> str:
        """For the operator, who can give back any seat."""
        token = new_token()

        def appoint(draft: Draft) -> None:
            record, game = draft.record, draft.game
            if name:
                named = [seat for seat, other in record.names.items() if alike(name, other)]
                if not named:
                    names = listed(record.names.values(), "or")
                    raise Malformed(f"Nobody there is called {quoted(name)}. Choose {names}.")
                record.host = named[0]
            elif (owner := table_owner(game)) is not None:
                record.host = owner
            record.took_over &= not name and record.host != game.master
            seating.hand_over(draft, record.host, hashed(token), by="The server’s operator")
            draft.log(move="host", seat=record.host)

        self._changes.make(appoint)
        return token

    def note_phone(self, tokens: Iterable[str]) -> None:
        """One device holds these, and so its seats are on a shared phone if there are several."""
        keys = set(map(hashed, tokens))

        def misnoted(record: Record) -> list[Player]:
            held = [player for player in record.players if player.key in keys]
            return [player for player in held if player.shares_phone != (len(held) > 1)]

        def note(draft: Draft) -> None:
            for player in misnoted(draft.record):
                player.shares_phone = not player.shares_phone
                draft.log(move="phone")
            names = [player.name for player in draft.record.players if player.key in keys]
            if len(names) > 1 and not self.is_test:
                draft.announce(f"{listed(names)} are on one phone.")

        if misnoted(self.snapshot.record):
            self._changes.make(note)

    def note_link_kept(self, token: str | None) -> None:
        def note(draft: Draft) -> None:
            draft.record.players[seat := self.seated(token)].has_link = True
            draft.log(move="link", seat=seat)

        self._changes.make(note)

    def note_posting(self, address: str | None, fault: str, *, is_dead: bool) -> None:
        """How a post to that webhook went. Only the host is told, and of each fault only once."""

        def note(draft: Draft) -> None:
            record = draft.record
            if not record.has_webhook or self._store.note(self.code, Note.WEBHOOK) != address:
                return
            if is_dead:
                draft.keep_webhook(None)
            record.webhook_fault = fault
            if fault:
                draft.chronicle.add("notice", f"Not posted. {fault}", audience=(record.host,))
            draft.log(move="posted")

        if fault != self.snapshot.record.webhook_fault:
            self._changes.make(note)

    def take_every_seat(self) -> dict[Seat, str]:
        """For the operator, at a table in a terminal: a new token for each person."""
        tokens = {
            n: new_token() for n, player in enumerate(self.snapshot.record.players) if player.key
        }

        def rekey(draft: Draft) -> None:
            for seat, token in tokens.items():
                draft.record.players[seat].key = hashed(token)
            draft.log(move="rekey")

        self._changes.make(rekey)
        return tokens

    def may_delete(self, seat: Viewer) -> bool:
        return self.snapshot.may_delete(seat)

    def delete(self, token: str | None) -> None:
        with self._changes.frozen():
            if not self.may_delete(self.seated(token)):
                raise NotYours("Only the host can delete a table, and only its GM a campaign.")
            self._store.delete(self.code)
            self._changes.refresh()

    # Moves

    def act(self, token: str | None, sent: Sent) -> int:
        """Make a move, unless it has been made already. A Refusal changes nothing.

        Gives the `seq` whose undoing would take it back.
        """
        return self._changes.make(self._acting(token, sent))

    def steps_to_act(self, token: str | None, sent: Sent) -> Steps:
        """`act`, for the `MoveQueue`. They end in `Taken` rather than wait for the table."""
        return self._changes.steps(self._acting(token, sent), waits=False)

    def _acting(self, token: str | None, sent: Sent) -> Callable[[Draft], None]:
        def make(draft: Draft) -> None:
            seat = self.seated(token)
            draft.key = hashed(f"{seat}/{sent.id}")
            if sent.move in Tools.moves:
                tools = Tools(draft.before, self.presence.attendance(draft.record))
                tools.use(seat, sent.move, sent.prompt, sent.args, draft, self._open_table)
            else:
                playing.play(draft, seat, sent.move, sent.prompt, sent.args)
            # Not even the log says who wanted a pause, or passed a card over.
            named = None if sent.move in UNNAMED or is_unnamed(draft.game, sent.move) else seat
            draft.log(move=sent.move, seat=named, args={} if sent.move in UNLOGGED else sent.args)

        return make

    def move_a_bot(self) -> bool:
        """Where bots do not move by themselves. False if none has a move."""
        return self._changes.autopilot.move_now(self.snapshot)

    def use(self, token: str | None, tool: str, **args: object) -> int:
        """Use a tool that answers no particular decision, such as `start`."""
        return self.act(token, Sent(new_token(), tool, Tools.ANY_TIME, args))

    def shelve(self, token: str | None, random_table: RandomTable) -> int:
        """Keep one of the group's own random tables. Gives its id."""

        def keep(draft: Draft) -> None:
            seat = self.seated(token)
            random_tables.shelve(draft, seat, random_table)
            draft.log(move="shelve", seat=seat)

        return self._changes.make(keep)

    # The past

    def events(self, token: str | None, before: int | None, most: int) -> list[Event]:
        """The latest events that this token may know of, before an id. Oldest first."""
        seat, found = self.seat_of(token), list[Event]()
        with reaching_the_store():
            while len(found) < most:
                page = decoded_events(self._store.events(self.code, before=before, most=most))
                if not page:
                    break
                found[:0] = [event for event in page if event.reaches(seat)]
                before = page[0].id
        return found[-most:]

    def story(self, token: str | None) -> Story:
        with self._changes.frozen() as snapshot:
            seat = self.seat_of(token)
            bodies = self._store.events(self.code, story=True)
        events = [event for event in decoded_events(bodies) if event.reaches(seat)]
        with running_a_game():
            story = Story.of(snapshot.game.seen_by(seat), events)
        return replace(story, players=snapshot.record.credited)

    def ledger(self) -> list[Line]:
        """Oldest first. Every line is public."""
        with reaching_the_store():
            bodies = self._store.events(self.code, story=True)
        return [line for event in decoded_events(bodies) for line in event.lines]

    def backup(self) -> bytes:
        """For the operator."""
        return self._backup(backup.LARGEST_BACKUP, "copy the database with `tableside backup`")

    def backup_for(self, token: str | None) -> bytes:
        snapshot = self._changes.playable()
        if not snapshot.may_back_up(self.seated(token)):
            raise NotYours("A backup holds every secret, so only a campaign’s GM can have one.")
        otherwise = "ask whoever runs the server to export it"
        return self._backup(backup.LARGEST_UPLOAD, otherwise, for_the_gm=True)

    def _backup(self, most: int, otherwise: str, *, for_the_gm: bool = False) -> bytes:
        """One that could not be restored is worse than none, since it would be relied on."""
        with self._changes.frozen(), running_a_game():
            data = backup.written(self._store, self.snapshot, for_the_gm=for_the_gm)
            # Another server may move while the events are being read.
            while self._changes.refresh():
                data = backup.written(self._store, self.snapshot, for_the_gm=for_the_gm)
        backup.refuse_over(most, data, otherwise)
        if not self.misfit:
            backup.read(data)
        return data
