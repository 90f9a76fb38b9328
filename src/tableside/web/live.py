"""The conversation on a socket: moves come in, and views go out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

import msgspec
from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect

from tableside import loading
from tableside.engine import Refusal
from tableside.engine.refusal import Malformed, TooLate
from tableside.table import Sent, Table, View
from tableside.table.tools import UNNAMED
from tableside.web.common import OUR_FAULT, status_of
from tableside.web.door import Barred, client, limits, make_move
from tableside.web.limits import refuse_deep

T = TypeVar("T")
Socket = WebSocket[Any, Any, Any]
log = logging.getLogger(__name__)

BEAT = "beat"
"""A page is sent this every few seconds, and says it back. A script cannot see a real ping."""
BEAT_SECONDS = 3
SILENT_SECONDS = 6.5


async def receive(socket: Socket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(detail="The client left.")
    return cast(str | bytes, message.get("text") or message.get("bytes") or "")


def decoded(message: str | bytes, expected: type[T]) -> T:
    refuse_deep(message)
    try:
        return msgspec.json.decode(message, type=expected)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"That message cannot be read: {error}.") from error


async def send(socket: Socket, message: object) -> None:
    text = message if isinstance(message, str) else msgspec.json.encode(message).decode()
    await _put(socket, {"type": "websocket.send", "text": text})


async def _put(socket: Socket, event: Any) -> None:
    try:
        await socket.send(event)
    except (OSError, RuntimeError) as error:
        raise WebSocketDisconnect(detail="The client left.") from error


async def attend(socket: Socket, converse: Callable[[], Awaitable[None]]) -> None:
    """A Refusal closes the socket, with the reason."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            with limits(socket).socket_for(client(socket)):
                await converse()
        except Refusal as refusal:
            async with asyncio.timeout(SILENT_SECONDS):
                await send(socket, {"error": str(refusal), "closing": True})
                await _put(socket, {"type": "websocket.close", "code": 4000 + status_of(refusal)})


class Conversation:
    """`present` turns a view into a message. The reply to a move also carries the move's `id`."""

    def __init__(
        self,
        socket: Socket,
        table: Table,
        token: str | None,
        present: Callable[[View], dict[str, Any]],
        page_holds: Sequence[str] | None = None,
    ) -> None:
        """A page gives all the tokens that it holds, and is told when people come and go."""
        self._socket, self._table, self._token, self._present = socket, table, token, present
        self._is_a_page = page_holds is not None
        self._tokens = ([token] if token else []) if page_holds is None else page_holds
        self._shown: object = None
        self._heard = time.monotonic()
        self._answering = False
        # A flag and not a queue: a slow client skips to the latest view.
        self._changed = asyncio.Event()
        self._speaking = asyncio.Lock()

    async def hold(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            loop.call_soon_threadsafe(self._changed.set)

        with self._table.visited_by(self._tokens, wake):
            self._changed.set()
            duties = [self._watch, self._listen]
            if self._is_a_page:
                duties.append(self._beat)
            tasks = [asyncio.create_task(duty()) for duty in duties]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.gather(*done)
            finally:
                for task in tasks:
                    task.cancel()

    @property
    def _now(self) -> object:
        table = self._table
        return table.position, table.is_deleted, self._is_a_page and table.attendance

    async def _watch(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            async with self._speaking:
                if self._now != self._shown:
                    await self._show()

    async def _beat(self) -> None:
        while self._answering or time.monotonic() - self._heard < SILENT_SECONDS:
            await asyncio.sleep(BEAT_SECONDS)
            async with asyncio.timeout(BEAT_SECONDS):
                await send(self._socket, BEAT)
        raise Refusal("The link fell silent.")

    async def _listen(self) -> None:
        while True:
            message = await receive(self._socket)
            if message != BEAT or not self._is_a_page:
                async with self._speaking:
                    await self._answer(message)
            self._heard = time.monotonic()

    async def _answer(self, message: str | bytes) -> None:
        reply: dict[str, object] = {}
        self._answering = True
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
        self._answering = False
        await (send(self._socket, reply) if "error" in reply else self._show(**reply))
        # A flood of messages that are refused at once would otherwise never let anyone else run.
        if "error" in reply:
            await asyncio.sleep(0)

    def _mover(self, sent: Sent) -> str | None:
        """A shared phone's cover screen is nobody's, but can make the moves that name nobody."""
        if self._token or sent.move not in UNNAMED:
            return self._token
        return next((it for it in self._tokens if self._table.seat_of(it) is not None), None)

    async def _show(self, **reply: object) -> None:
        self._shown = self._now
        view = self._table.view(self._token)
        if not self._table.admits(self._tokens):
            raise Barred
        await send(self._socket, self._present(view) | reply)
