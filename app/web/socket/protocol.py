"""A short cut for a socket's frames, beside the ASGI calls that open and close it.

By ASGI, each frame in costs a queue, a task switch, and pausing and resuming the transport. Each
frame out needs a task to await it.
"""

import asyncio
from struct import Struct
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import OPEN

from app.web.socket.outlets import EXTENSION, MOST_BYTES_BEHIND, Listener

#: From RFC 6455: the bits of a frame's first two bytes, and a short frame's bytes before its text.
_FINAL, _MASKED, _LONG, _HEAD = 0x80, 0x80, 126, 6
_WHOLE_TEXT = _FINAL | Opcode.TEXT
_SHORT_HEAD, _LONG_HEAD, _HUGE_HEAD = (Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


class _Inbox:
    """What uvicorn uses of `asyncio.Queue`, for one reader. A real one takes 3 KB a socket."""

    __slots__ = ("_arrival", "messages")

    def __init__(self) -> None:
        self.messages: list[Any] = []
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self.messages

    def put_nowait(self, message: Any) -> None:
        self.messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Any:
        while not self.messages:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self.messages.pop(0)


class SocketProtocol(WebSocketsSansIOProtocol):
    """It is a viewer's `Outlet`: neither call waits, however slowly the other end reads."""

    _listener: Listener | None = None
    _hung_up = False
    #: Whether every packet so far was one whole frame. If not, the parser may hold part of one.
    _between_frames = True

    def listen(self, listener: Listener) -> None:
        """Have most text frames handed over as they arrive. The rest still come by `receive`."""
        self._listener = listener
        # The handshake's headers would stay in memory for as long as the socket.
        self.request.headers.clear()
        del self.request, self.response

    def write(self, frame: bytes) -> None:
        if self.conn.state is OPEN and not (self._hung_up or self.transport.is_closing()):
            self.transport.write(_head_for(len(frame)) + frame)

    def hang_up(self) -> None:
        """Send and hear no more, and let `receive` say that the socket has closed."""
        self._hung_up, self._listener = True, None
        cast(_Inbox, self.queue).messages.clear()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1006})

    # uvicorn calls these

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = cast("asyncio.Queue[Any]", _Inbox())

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.transport.set_write_buffer_limits(MOST_BYTES_BEHIND)
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[EXTENSION] = {"wire": self}

    def data_received(self, data: bytes) -> None:
        """A move comes as one short frame in one packet, which needs no parser of streams."""
        if self.handshake_initiated and self._between_frames:
            self._between_frames = _is_one_short_frame(data)
            # Nothing overtakes a message that waits for `receive`.
            listener = None if self.read_paused else self._listener
            if self._between_frames and listener and data[0] == _WHOLE_TEXT:
                text = apply_mask(data[_HEAD:], data[2:_HEAD])
                if text.isascii():
                    return listener(text.decode())
        return super().data_received(data)

    def pause_writing(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # A generator that refers to its owner: only the cycle collector would free them.
        self.conn.parser.close()


def _head_for(size: int) -> bytes:
    """What comes before a text of this many bytes."""
    if size < _LONG:
        return _SHORT_HEAD(_WHOLE_TEXT, size)
    if size < 1 << 16:
        return _LONG_HEAD(_WHOLE_TEXT, _LONG, size)
    return _HUGE_HEAD(_WHOLE_TEXT, _LONG + 1, size)


def _is_one_short_frame(data: bytes) -> bool:
    size = len(data) - _HEAD
    return 0 <= size < _LONG and data[0] >= _FINAL and data[1] == _MASKED | size
