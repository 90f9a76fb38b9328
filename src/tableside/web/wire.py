"""A WebSocket that is read and written without waiting, so that one pass can serve a whole table.

Through ASGI each message would take a task's turn, and cost more than it took to make.
"""

import asyncio
from typing import Any, Protocol, cast

from litestar.exceptions import WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_KEY = "tableside.wire"


class Follower(Protocol):
    def hear(self, message: str | bytes) -> None:
        """No other message comes until it has said `go_on`."""

    def catch_up(self) -> None:
        """The wire has cleared."""


class Wire(WebSocketsSansIOProtocol):
    is_clear = False
    """Whether it is being followed, and the client has taken nearly all that was written."""
    _follower: Follower | None = None
    _is_wanted = False

    @staticmethod
    def of(scope: Any) -> "Wire":
        # Taken out, so that the two make no cycle.
        return cast(Wire, scope["extensions"].pop(_KEY))

    async def read(self) -> str | bytes:
        """Before it is followed."""
        if (message := _content(await self.receive())) is None:
            raise WebSocketDisconnect(detail="The client left.")
        return message

    async def followed_by(self, follower: Follower) -> None:
        """Until the client leaves. Raises whatever it is ended with."""
        self._ended: asyncio.Future[None] = self.loop.create_future()
        self._follower, self.is_clear = follower, self.writable.is_set()
        try:
            follower.catch_up()
            self.go_on()
            await self._ended
        finally:
            self._follower, self.is_clear = None, False
            del self._ended

    def go_on(self) -> None:
        self._is_wanted = True
        if not self.queue.empty():
            # Not at once, or a flood would never let anyone else run.
            self.loop.call_soon(self._hand_over)
        elif self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()

    def end(self, error: Exception | None = None) -> None:
        if self._follower and not self._ended.done():
            self._follower, self.is_clear = None, False
            if error:
                self._ended.set_exception(error)
            else:
                self._ended.set_result(None)

    def write(self, text: bytes) -> None:
        """UTF-8. To a client that has left, it does nothing."""
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(_header(len(text)) + text)

    def write_soon(self, text: bytes) -> None:
        """After the other messages that are being made. Mixing the two slows both."""
        self.loop.call_soon(self.write, text)

    def _hand_over(self) -> None:
        if self._follower and self._is_wanted and not self.queue.empty():
            self._is_wanted = False
            try:
                if (message := _content(self.queue.get_nowait())) is None:
                    self.end()
                else:
                    self._follower.hear(message)
            except Exception as error:
                self.end(error)

    # What uvicorn calls.

    async def run_asgi(self) -> None:
        cast(Any, self.scope)["extensions"][_KEY] = self
        try:
            await super().run_asgi()
        finally:
            # The framework ties these in cycles, and a busy server seldom looks for old ones.
            cast(Any, self.scope).clear()

    def data_received(self, data: bytes) -> None:
        # uvicorn would stop reading at every message. That is needed only if one has to wait.
        self.read_paused = True
        super().data_received(data)
        self.read_paused = False
        self._hand_over()
        if not (self.queue.empty() or self.close_sent or self.transport.is_closing()):
            self.read_paused = True
            self.transport.pause_reading()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.is_clear = False

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._follower:
            self.is_clear = True
            self._follower.catch_up()

    def shutdown(self) -> None:
        super().shutdown()
        self.end()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # Another cycle.
        # What the client sent before it left is still heard, with the news of its leaving last.
        self.resume_writing()
        self._hand_over()


def _content(event: Any) -> str | bytes | None:
    if event["type"] == "websocket.disconnect":
        return None
    return cast(str | bytes, event.get("text") or event.get("bytes") or "")


def _header(length: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, section 5.2)."""
    if length < 126:
        return bytes((0x81, length))
    if length < 2**16:
        return b"\x81\x7e" + length.to_bytes(2)
    return b"\x81\x7f" + length.to_bytes(8)
