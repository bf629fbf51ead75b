"""A short cut for a socket's frames, beside the ASGI calls that open and close it.

By ASGI, each frame in costs a queue, a task switch, and pausing and resuming the transport. Each
frame out needs a task to await it.
"""

from collections.abc import Callable
from typing import Any

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import OPEN

#: A reader this many bytes behind is dropped. Its page reconnects, and gets one `state`.
MOST_BYTES_BEHIND = 1 << 20

_EXTENSION = "tavolata.wire"

Listener = Callable[[str], None]


class Wire(WebSocketsSansIOProtocol):
    """It is a viewer's `Line`: neither call waits, however slowly the other end reads."""

    _listener: Listener | None = None
    _hung_up = False

    def listen(self, listener: Listener) -> None:
        """Have text frames handed over as they arrive. Any others still come by `receive`."""
        self._listener = listener
        # The handshake's headers would stay in memory for as long as the socket.
        del self.request, self.response

    def write(self, frame: bytes) -> None:
        if self.conn.state is OPEN and not (self._hung_up or self.transport.is_closing()):
            self.conn.send_text(frame)
            self.transport.writelines(self.conn.data_to_send())

    def hang_up(self) -> None:
        """Send and hear no more, and let `receive` say that the socket has closed."""
        self._hung_up, self._listener = True, None
        while not self.queue.empty():
            self.queue.get_nowait()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1006})

    # uvicorn calls these

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.transport.set_write_buffer_limits(MOST_BYTES_BEHIND)
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[_EXTENSION] = {"wire": self}

    def handle_text(self, event: Frame) -> None:
        # Nothing overtakes a message that waits for `receive`.
        if self._listener and event.fin and not self.read_paused:
            try:
                text = str(event.data, "utf-8")
            except UnicodeDecodeError:
                return super().handle_text(event)
            return self._listener(text)
        return super().handle_text(event)

    def pause_writing(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # A generator that refers to its owner: only the cycle collector would free them.
        self.conn.parser.close()


def wire_of(scope: Scope) -> Wire:
    wire: Wire = scope["extensions"].pop(_EXTENSION)["wire"]
    return wire
