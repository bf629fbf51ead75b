"""The way from a table to one socket: the server's own protocol if it has one, or else ASGI."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from starlette.types import Message, Receive, Scope, Send

from app.tables.live.viewers import Outlet

#: A reader this many bytes behind is dropped. Its page reconnects, and gets one `state`.
MOST_BYTES_BEHIND = 1 << 20
#: Where `SocketProtocol` puts itself among a scope's extensions.
EXTENSION = "tavolata.wire"

Listener = Callable[[str], None]


class FastOutlet(Outlet, Protocol):
    def listen(self, listener: Listener) -> None: ...


def fast_outlet(scope: Scope) -> FastOutlet | None:
    outlet: FastOutlet | None = (scope.get("extensions") or {}).pop(EXTENSION, {}).get("wire")
    return outlet


class AsgiOutlet:
    """It works under any ASGI server. A queue and a task keep the table from waiting."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._frames: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._bytes_behind = 0
        self._hung_up = False
        self._sending = asyncio.create_task(self._keep_sending())

    def write(self, frame: bytes) -> None:
        if self._bytes_behind > MOST_BYTES_BEHIND:
            self._sending.cancel()
        elif not self._hung_up:
            self._bytes_behind += len(frame)
            self._frames.put_nowait(frame)

    def hang_up(self) -> None:
        """Once the frames so far are sent, `receive` says that the socket has closed."""
        self._hung_up = True
        self._frames.put_nowait(None)

    async def receive(self) -> Message:
        if not self._hung_up:
            receiving = asyncio.ensure_future(self._receive())
            try:
                await asyncio.wait([receiving, self._sending], return_when="FIRST_COMPLETED")
                if receiving.done() and not self._hung_up:
                    return receiving.result()
            finally:
                receiving.cancel()
        await asyncio.wait([self._sending])
        return {"type": "websocket.disconnect", "code": 1006}

    async def _keep_sending(self) -> None:
        # Sending fails once the client has gone.
        with suppress(OSError, RuntimeError):
            while (frame := await self._frames.get()) is not None:
                await self._send({"type": "websocket.send", "text": frame.decode()})
                self._bytes_behind -= len(frame)
