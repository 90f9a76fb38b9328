"""The conversation on a socket: moves come in, and views go out."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import msgspec
from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect

from tableside.engine import Refusal
from tableside.engine.refusal import Malformed, TooLate
from tableside.table import Sent, Table, View
from tableside.web.common import OUR_FAULT, status_of

T = TypeVar("T")
Socket = WebSocket[Any, Any, Any]
log = logging.getLogger(__name__)


async def receive(socket: Socket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(detail="The client left.")
    return cast(str | bytes, message.get("text") or message.get("bytes") or "")


def decoded(message: str | bytes, expected: type[T]) -> T:
    try:
        return msgspec.json.decode(message, type=expected)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"That message cannot be read: {error}.") from error


async def send(socket: Socket, message: object) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())


async def turn_away(socket: Socket, refusal: Refusal) -> None:
    await send(socket, {"error": str(refusal)})
    await socket.close(code=4000 + status_of(refusal))


class Conversation:
    """`present` turns a view into a message. The reply to a move also carries the move's `id`."""

    def __init__(
        self,
        socket: Socket,
        table: Table,
        token: str | None,
        present: Callable[[View], dict[str, Any]],
    ) -> None:
        self._socket, self._table, self._token, self._present = socket, table, token, present
        self._shown: int | None = None
        # A flag and not a queue: a slow client skips to the latest view.
        self._changed = asyncio.Event()
        self._speaking = asyncio.Lock()

    async def hold(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            loop.call_soon_threadsafe(self._changed.set)

        self._table.watchers.add(wake)
        self._changed.set()
        tasks = [asyncio.create_task(self._watch()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # Sending to a client that has just left raises an OSError.
            with suppress(WebSocketDisconnect, OSError):
                await asyncio.gather(*done)
        except Refusal as refusal:
            await turn_away(self._socket, refusal)
        finally:
            self._table.watchers.discard(wake)
            for task in tasks:
                task.cancel()

    async def _watch(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            async with self._speaking:
                if self._table.seq != self._shown:
                    await self._show()

    async def _listen(self) -> None:
        while True:
            message = await receive(self._socket)
            async with self._speaking:
                await self._answer(message)

    async def _answer(self, message: str | bytes) -> None:
        reply: dict[str, object] = {}
        try:
            sent = decoded(message, Sent)
            reply["id"] = sent.id
            await asyncio.to_thread(self._table.act, self._token, sent)
        except Refusal as refusal:
            reply |= {"error": str(refusal), "late": isinstance(refusal, TooLate)}
        except Exception:
            log.exception("A move failed at table %s.", self._table.code)
            reply["error"] = OUR_FAULT
        await (send(self._socket, reply) if "error" in reply else self._show(**reply))

    async def _show(self, **reply: object) -> None:
        view = self._table.view(self._token)
        self._shown = view.seq
        await send(self._socket, self._present(view) | reply)
