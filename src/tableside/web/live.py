"""The conversation on a socket: moves come in, and views go out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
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
from tableside.web.common import OUR_FAULT, status_of
from tableside.web.door import Barred, client, limits, make_move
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
        try:
            yield audience
        finally:
            del audience._members[member]
            if not audience._members:
                del _audiences[table]

    def wake(self) -> None:
        """From any thread."""
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon_threadsafe(self._show_all)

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
        hear: Callable[[str | bytes], Reply | None] = lambda message: None,
    ) -> None:
        """A page gives all the tokens that it holds, and is told when people come and go.

        `hear` is given each message first. If it has a reply, that message was no move.
        """
        self._socket, self._wire, self._table, self._token = socket, wire, table, token
        self._key = hashed(token) if token else None
        self._present, self._hear = present, hear
        self._is_a_page = page_holds is not None
        self._tokens = ([token] if token else []) if page_holds is None else page_holds
        self._shown: object = None
        self._heard = time.monotonic()
        self._is_answering = False
        self._wants_a_turn = asyncio.Event()
        """Set when it could not be brought up to date in passing."""
        self._fault: Exception | None = None

    async def hold(self) -> None:
        with (
            Audience.joined(self, self._table) as audience,
            self._table.visited_by(self._tokens, lambda: audience.wake()),
        ):
            self._show({})
            duties = [self._listen, self._straggle, *([self._beat] if self._is_a_page else [])]
            tasks = [asyncio.create_task(duty()) for duty in duties]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.gather(*done)
            finally:
                for task in tasks:
                    task.cancel()

    def catch_up(self) -> None:
        """One who is being answered will have the news with the answer."""
        now = self._table.stamp(with_attendance=self._is_a_page)
        if self._is_answering or self._fault or now == self._shown:
            return
        try:
            if self._wire.is_clear:
                self._show({})
                return
        except Exception as error:
            self._fault = error
        self._wants_a_turn.set()

    async def _straggle(self) -> None:
        while await self._wants_a_turn.wait():
            if self._fault:
                raise self._fault
            await self._wire.cleared()
            self._wants_a_turn.clear()
            self.catch_up()

    async def _beat(self) -> None:
        while self._is_answering or time.monotonic() - self._heard < SILENT_SECONDS:
            await asyncio.sleep(BEAT_SECONDS)
            if not self._wire.is_clear:
                await asyncio.wait_for(self._wire.cleared(), BEAT_SECONDS)
            self._wire.write(BEAT.encode())
        raise Refusal("The link fell silent.")

    async def _listen(self) -> None:
        while True:
            message = await self._wire.read()
            if message != BEAT or not self._is_a_page:
                await self._answer(message)
            self._heard = time.monotonic()

    async def _answer(self, message: str | bytes) -> None:
        self._is_answering = True
        heard = self._hear(message)
        reply = await self._moved(message) if heard is None else heard
        if not self._wire.is_clear:
            await self._wire.cleared()
        self._is_answering = False
        if "error" in reply:
            self._wire.write(msgspec.json.encode(reply))
            self.catch_up()
        else:
            self._show(reply)
        # A flood of messages that are answered at once would otherwise never let anyone else run.
        if "error" in reply or heard is not None:
            await asyncio.sleep(0)

    async def _moved(self, message: str | bytes) -> Reply:
        reply: Reply = {}
        try:
            sent = decoded(message, Sent)
            reply["id"] = sent.id
            stands_on = await make_move(self._socket, self._table, self._mover(sent), sent)
            if self._is_a_page:
                reply["stands_on"] = stands_on
        except Refusal as refusal:
            reply |= {"error": str(refusal), "late": isinstance(refusal, TooLate)}
        except Exception as error:
            log.exception("A move failed.")
            game = self._table.game
            for_the_author = self._table.is_test and loading.is_a_draft(game)
            reply["error"] = loading.blamed(error, game) if for_the_author else OUR_FAULT
        return reply

    def _mover(self, sent: Sent) -> str | None:
        """A shared phone's cover screen is nobody's, but can make the moves that name nobody."""
        if self._token or sent.move not in UNNAMED:
            return self._token
        return next((it for it in self._tokens if self._table.seat_of(it) is not None), None)

    def _show(self, reply: Reply) -> None:
        self._shown = self._table.stamp(with_attendance=self._is_a_page)
        view = self._table.view_for(self._key)
        if view.room.no_spectators and not self._table.seats_any(self._tokens):
            raise Barred
        self._wire.write(self._present(view, reply))
