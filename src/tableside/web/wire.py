"""A WebSocket that can be written to without waiting, so that one pass can serve a whole table.

Through ASGI each message would take a task's turn, and cost more than it took to make.
"""

from typing import Any, cast

from litestar.exceptions import WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

_KEY = "tableside.wire"


class Wire(WebSocketsSansIOProtocol):
    @staticmethod
    def of(scope: Any) -> "Wire":
        # Taken out, so that the two make no cycle.
        return cast(Wire, scope["extensions"].pop(_KEY))

    async def run_asgi(self) -> None:
        cast(Any, self.scope)["extensions"][_KEY] = self
        try:
            await super().run_asgi()
        finally:
            # The framework ties these in cycles, and a busy server seldom looks for old ones.
            cast(Any, self.scope).clear()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # Another cycle.

    @property
    def is_clear(self) -> bool:
        """Whether the client has taken nearly all that was written."""
        return self.writable.is_set()

    async def cleared(self) -> None:
        await self.writable.wait()

    def write(self, text: bytes) -> None:
        """UTF-8. To a client that has left, it does nothing."""
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_text(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    async def read(self) -> str | bytes:
        message: Any = await self.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect(detail="The client left.")
        return cast(str | bytes, message.get("text") or message.get("bytes") or "")
