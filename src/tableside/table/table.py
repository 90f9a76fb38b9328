"""One table. Every change is checked, then stored, and only then shown."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from msgspec import Meta, Struct

from tableside.engine import Chance, Event, Line, Refusal, Seat
from tableside.engine.refusal import NotYours
from tableside.engine.seats import Viewer
from tableside.props.random_tables import RandomTable
from tableside.store import Store
from tableside.story import Story
from tableside.table import backup, dice_tools, seating
from tableside.table.all_tools import AllTools
from tableside.table.autopilot import Autopilot
from tableside.table.draft import Draft
from tableside.table.errors import NotSeated, reaching_the_store
from tableside.table.keys import hashed, new_token
from tableside.table.record import Claim, Record
from tableside.table.snapshot import Snapshot, decoded_events
from tableside.table.view import View, view_of

Short = Annotated[str, Meta(min_length=1, max_length=200)]


class Sent(Struct, forbid_unknown_fields=True):
    """A move, as a client sends it. `id` is the client's own, and new for each move."""

    id: Short | int
    move: Short
    prompt: Short
    args: dict[str, Any] = {}


class Table:
    """Safe to use from any thread. `view` and `seat_of` never wait; the rest may, for the disk."""

    def __init__(
        self,
        store: Store,
        snapshot: Snapshot,
        open_table: Callable[[Record, str], str],
        bot_pace: float | None,
    ) -> None:
        self.code = snapshot.code
        self.watchers: set[Callable[[], object]] = set()
        """Called after each change, on the thread that made it."""
        self._store = store
        self._open_table = open_table
        self._lock = threading.Lock()
        self._autopilot = Autopilot(self._drafting, bot_pace)
        with self._lock:
            self._publish(snapshot)

    def close(self) -> None:
        with self._lock:
            self._autopilot.stop()

    @property
    def seq(self) -> int:
        return self._snapshot.seq

    def view(self, token: str | None) -> View:
        """The table as this token's seat sees it, or as a spectator does."""
        snapshot = self._snapshot
        seat = snapshot.record.seat_of(hashed(token)) if token else None
        return view_of(snapshot, seat, self._autopilot.countdown.seconds_left)

    def seat_of(self, token: str | None) -> Viewer:
        return self._snapshot.record.seat_of(hashed(token)) if token else None

    def claim_of(self, token: str) -> Claim | None:
        return self._snapshot.record.claim_of(hashed(token))

    def seated(self, token: str | None) -> Seat:
        """The token's seat. Raises NotSeated, saying why it has none."""
        if (seat := self.seat_of(token)) is not None:
            return seat
        if not token:
            raise NotSeated("Take a seat first. Spectators can only watch.")
        if self.claim_of(token):
            raise NotSeated("The host has not given you that seat yet.")
        raise NotSeated("That token opens no seat at this table. Ask the host for your seat back.")

    def join(self, name: object) -> tuple[Seat, str]:
        token = new_token()
        with self._drafting() as draft:
            seat = seating.join(draft, name, hashed(token))
            draft.log(move="join", seat=seat)
        return seat, token

    def ask_for(self, seat: Seat) -> tuple[int, str]:
        """A number to read out to the host, and a token that opens the seat once they agree."""
        token = new_token()
        with self._drafting() as draft:
            claim = seating.claim(draft, seat, hashed(token))
            draft.log(move="claim", seat=seat)
        return claim.number, token

    def stop_asking(self, token: str) -> None:
        with self._drafting() as draft:
            if claim := self.claim_of(token):
                draft.record.claims.remove(claim)
                draft.log(move="unclaim", seat=claim.seat)

    def new_host_token(self) -> str:
        """For the operator, since nobody at the table can give the host their seat back."""
        token = new_token()
        with self._drafting() as draft:
            seating.hand_over(draft, draft.record.host, hashed(token), by="The server’s operator")
            draft.log(move="host", seat=draft.record.host)
        return token

    def shelve(self, token: str | None, random_table: RandomTable) -> int:
        """Keep one of the group's own random tables. Gives its id."""
        with self._drafting() as draft:
            seat = self.seated(token)
            table_id = dice_tools.shelve(draft, seat, random_table)
            draft.log(move="shelve", seat=seat)
        return table_id

    def backup(self) -> bytes:
        with self._turn():
            return backup.written(self._store, self._snapshot)

    def backup_for(self, token: str | None) -> bytes:
        """Only a campaign's master may see all that a backup holds."""
        game = self._snapshot.game
        if self.seated(token) != game.master or not game.campaign:
            raise NotYours("A backup holds every secret, so only a campaign’s GM can have one.")
        return self.backup()

    def catch_up(self) -> None:
        """Notice what another process, such as `tableside host`, has stored."""
        with self._turn():
            pass

    def act(self, token: str | None, sent: Sent) -> None:
        """Make a move, unless it has been made already. A Refusal changes nothing."""
        with self._drafting() as draft:
            seat = self.seated(token)
            draft.key = hashed(f"{seat}/{sent.id}")
            if self._store.has_logged(self.code, draft.key):
                return
            if sent.move in AllTools.moves:
                self._use_tool(draft, seat, sent)
            elif self._is_the_bots(seat, sent.move):
                raise Refusal("A bot is playing for you. Take your seat back first.")
            else:
                draft.play(seat, sent.move, sent.prompt, sent.args)
            # Not even the log says who wanted a pause, or who ended it.
            named = None if sent.move in ("pause", "resume") else seat
            draft.log(move=sent.move, seat=named, args=sent.args)

    def _is_the_bots(self, seat: Seat, name: str) -> bool:
        move = self._snapshot.game.moves.get(name)
        return bool(self._snapshot.record.players[seat].bot and move and move.kind == "game")

    def use(self, token: str | None, tool: str, **args: object) -> None:
        """Use a tool that answers no particular decision, such as `start`."""
        self.act(token, Sent(new_token(), tool, AllTools.ANY_TIME, args))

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
        with self._turn():
            game, seat = self._snapshot.game, self.seat_of(token)
            bodies = self._store.events(self.code, story=True)
        return Story.of(game.seen_by(seat), [e for e in decoded_events(bodies) if e.reaches(seat)])

    def ledger(self) -> list[Line]:
        """Oldest first. Every line is public."""
        with self._turn():
            bodies = self._store.events(self.code, story=True)
        return [line for event in decoded_events(bodies) for line in event.lines]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock, reaching_the_store():
            if self._store.seq(self.code) != self.seq:
                self._publish(Snapshot.read(self._store, self.code) or self._snapshot)
            yield

    @contextmanager
    def _drafting(self) -> Iterator[Draft]:
        with self._turn():
            draft = Draft(self._snapshot, self._store, Chance())
            yield draft
            if draft.logged:
                self._store.append(self.code, draft.entry())
                self._publish(draft.stored())

    def _use_tool(self, draft: Draft, seat: Seat, sent: Sent) -> None:
        tools = AllTools(self._snapshot)
        args = tools.check(
            seat, sent.move, sent.prompt, sent.args, hosting=seat == draft.record.host
        )
        tools.draft, tools.open_table = draft, self._open_table
        tools.moves[sent.move].make(tools, seat, args)

    def _publish(self, snapshot: Snapshot) -> None:
        self._autopilot.plan(snapshot)
        self._snapshot = snapshot
        for watcher in tuple(self.watchers):
            watcher()
