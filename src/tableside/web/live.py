"""The conversation on a socket: moves come in, and views go out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import msgspec
from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect

from tableside import loading
from tableside.engine import Refusal
from tableside.engine.refusal import Malformed, TooLate
from tableside.table import Sent, Table, View
from tableside.table.keys import hashed
from tableside.table.tools import UNNAMED
from tableside.web.common import apology_for, status_of
from tableside.web.door import Barred, Sender, client, limits
from tableside.web.limits import refuse_deep
from tableside.web.wire import Wire

T = TypeVar("T")
Socket = WebSocket[Any, Any, Any]
Reply = dict[str, object]
"""What a message says besides the view, such as the `id` of the move that it answers."""
Present = Callable[[View, Reply], bytes]
log = logging.getLogger(__name__)

BEAT = "beat"
"""A page is sent this every few seconds, and says it back. A script cannot see a real ping."""
BEAT_SECONDS = 3
SILENT_SECONDS = 6.5


def decoded(message: str | bytes, expected: type[T]) -> T:
    refuse_deep(message)
    try:
        return msgspec.json.decode(message, type=expected)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"That message cannot be read: {error}.") from error


async def attend(socket: Socket, converse: Callable[[Wire], Awaitable[None]]) -> None:
    """A Refusal closes the socket, with the reason."""
    wire = Wire.of(socket.scope)
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            with limits(socket).socket_for(client(socket)):
                await converse(wire)
        except Refusal as refusal:
            wire.write(msgspec.json.encode({"error": str(refusal), "closing": True}))
            with suppress(OSError, RuntimeError):  # The client has left.
                async with asyncio.timeout(SILENT_SECONDS):
                    await socket.close(4000 + status_of(refusal))
        finally:
            del socket.send, socket.receive  # Each is in a cycle with it.


class Audience:
    """The sockets at one table. After a change, they are all brought up to date in one pass."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._members: dict[Conversation, None] = {}
        self._is_due = False

    @staticmethod
    @contextmanager
    def joined(member: "Conversation", table: Table) -> Iterator["Audience"]:
        audience = _audiences[table] = _audiences.get(table) or Audience()
        audience._members[member] = None
        table.watchers.add(audience.wake)
        try:
            yield audience
        finally:
            del audience._members[member]
            if not audience._members:
                table.watchers.discard(audience.wake)
                del _audiences[table]

    def wake(self) -> None:
        """From any thread."""
        if not self._is_due:
            self._is_due = True
            try:  # noqa: SIM105 (every move comes this way)
                self._loop.call_soon_threadsafe(self._show_all)
            except RuntimeError:
                pass  # The server has stopped.

    def _show_all(self) -> None:
        self._is_due = False
        for member in self._members:
            member.catch_up()


_audiences: dict[Table, Audience] = {}


class Conversation:
    """One client's. It has no queue: a slow client skips to the latest view."""

    def __init__(
        self,
        socket: Socket,
        wire: Wire,
        table: Table,
        token: str | None,
        present: Present,
        page_holds: Sequence[str] | None = None,
        aside: Callable[[str | bytes], Reply | None] = lambda message: None,
        as_a_beat: Callable[[str | bytes], bool] = lambda message: False,
    ) -> None:
        """A page gives all the tokens that it holds, and is told when people come and go.

        `aside` is given each message first. If it has a reply, that message was no move.
        `as_a_beat` says whether it has taken one that needs no reply.
        """
        self._wire, self._table, self._token = wire, table, token
        self._sender = Sender(socket, table)
        self._key = hashed(token) if token else None
        self._present, self._aside, self._as_a_beat = present, aside, as_a_beat
        self._is_a_page = page_holds is not None
        self._tokens = ([token] if token else []) if page_holds is None else page_holds
        self._shown: object = None
        self._heard = time.monotonic()
        self._is_answering = False
        self._reply: Reply | None = None
        """Ready, and yet to be sent."""
        self._next_beat: asyncio.TimerHandle | None = None

    async def hold(self) -> None:
        with (
            Audience.joined(self, self._table) as self._audience,
            self._table.visited_by(self._tokens),
        ):
            if self._is_a_page:
                self._next_beat = self._wire.loop.call_later(BEAT_SECONDS, self._beat)
            try:
                await self._wire.followed_by(self)
            finally:
                if self._next_beat:
                    self._next_beat.cancel()

    def hear(self, message: str | bytes) -> None:
        if self._is_a_page and (message == BEAT or self._as_a_beat(message)):
            self._listen_again()
            return
        self._is_answering = True
        if (reply := self._aside(message)) is not None:
            self._answer(reply)
            return
        reply = {}
        try:
            sent = decoded(message, Sent)
            reply["id"] = sent.id
            self._sender.send(self._token or self._mover(sent), sent, partial(self._made, reply))
        except Exception as error:
            self._made(reply, error)

    def catch_up(self) -> None:
        """One who is being answered will have the news with the answer."""
        wire, reply = self._wire, self._reply
        if not wire.is_clear or (self._is_answering and reply is None):
            return
        try:
            if reply is not None:
                self._reply = None
                self._listen_again()
                if "error" in reply:
                    wire.write_soon(msgspec.json.encode(reply))
                    reply = None
            now = self._table.stamp(with_attendance=self._is_a_page)
            if reply or now != self._shown:
                self._shown, view = now, self._table.view_for(self._key)
                if view.room.seat is None:
                    self._check_the_onlooker(view)
                wire.write_soon(self._present(view, reply or {}))
        except Exception as error:
            wire.end(error)

    def _check_the_onlooker(self, view: View) -> None:
        if view.room.no_spectators and not self._table.seats_any(self._tokens):
            raise Barred
        if self._token and not self._is_a_page:
            self._table.seated(self._token)

    def _listen_again(self) -> None:
        self._is_answering, self._heard = False, time.monotonic()
        self._wire.go_on()

    def _beat(self) -> None:
        is_moving = self._is_answering and self._reply is None
        if not is_moving and time.monotonic() - self._heard > SILENT_SECONDS:
            self._wire.end(Refusal("The link fell silent."))
        elif self._wire.is_clear:
            self._wire.write(BEAT.encode())
        self._next_beat = self._wire.loop.call_later(BEAT_SECONDS, self._beat)

    def _answer(self, reply: Reply) -> None:
        """From any thread."""
        self._reply = reply
        self._audience.wake()

    def _made(self, reply: Reply, outcome: int | Exception) -> None:
        if isinstance(outcome, Refusal):
            reply |= {"error": str(outcome), "late": isinstance(outcome, TooLate)}
        elif isinstance(outcome, Exception):
            log.error("A move failed.", exc_info=outcome)
            game = self._table.game
            for_the_author = self._table.is_test and loading.is_a_draft(game)
            reply["error"] = (
                loading.blamed(outcome, game) if for_the_author else apology_for(outcome)
            )
        elif self._is_a_page:
            reply["stands_on"] = outcome
        self._answer(reply)

    def _mover(self, sent: Sent) -> str | None:
        """A shared phone's cover screen is nobody's, but can make the moves that name nobody."""
        if sent.move not in UNNAMED:
            return None
        return next((it for it in self._tokens if self._table.seat_of(it) is not None), None)
