"""A table's socket, in plain ASGI, since every move passes here. See docs/socket.md."""

import asyncio
from contextlib import suppress

from msgspec import DecodeError, Struct, json
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from app.rules.engine import Refusal
from app.store import StoreError
from app.tables.table import Table
from app.tables.viewers import Viewer, error_frame
from app.web.context import current_player, hall_of
from app.web.problems import STATUSES, as_refusal

#: A viewer this many frames behind is dropped. Its page reconnects, and gets one `state`.
MOST_FRAMES_BEHIND = 256


class Move(Struct, tag="move", gc=False):
    prompt: str
    option: str
    text: list[str] | None = None


class Back(Struct, tag="back", gc=False):
    prompt: str


class Ping(Struct, tag="ping", gc=False):
    pass


_decode_frame = json.Decoder(Move | Back | Ping).decode


class Outbox:
    """The frames on their way to one viewer, so that a table never waits for a reader."""

    __slots__ = ("_cutoff", "_frames", "_open", "_wake")

    def __init__(self, cutoff: asyncio.Timeout) -> None:
        self._cutoff = cutoff
        self._frames: list[bytes] = []
        self._wake: asyncio.Future[None] | None = None
        self._open = True

    def send(self, frame: bytes) -> None:
        if not self._open:
            return
        self._frames.append(frame)
        if self._wake:
            self._wake.set_result(None)
            self._wake = None
        elif len(self._frames) > MOST_FRAMES_BEHIND:
            self.hang_up()

    def hang_up(self) -> None:
        if self._open:
            self._open = False
            self._cutoff.reschedule(0)

    def close(self) -> None:
        self._open = False

    async def deliver(self, send: Send) -> None:
        loop = asyncio.get_running_loop()
        # Sending fails once the viewer has gone, which the reading side learns by itself.
        with suppress(OSError, RuntimeError):
            while True:
                while self._frames:
                    await send({"type": "websocket.send", "text": self._frames.pop(0).decode()})
                self._wake = loop.create_future()
                await self._wake


class TableSocket:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        # Accepted even to be refused, since a browser cannot read a failed handshake.
        await send({"type": "websocket.accept"})
        try:
            player = await current_player(HTTPConnection(scope))
            table = await hall_of(HTTPConnection(scope)).table(scope["path_params"]["code"])
        except (Refusal, StoreError) as error:
            refusal = as_refusal(error)
            await send({"type": "websocket.send", "text": error_frame(refusal).decode()})
            await send({"type": "websocket.close", "code": 4000 + STATUSES[refusal.code]})
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as cutoff:
                outbox = Outbox(cutoff)
                viewer = Viewer(outbox, player.id if player else None)
                delivery = asyncio.create_task(outbox.deliver(send))
                try:
                    table.join(viewer)
                    while (message := await receive())["type"] == "websocket.receive":
                        _act(table, viewer, message.get("text") or "")
                finally:
                    outbox.close()
                    delivery.cancel()
                    table.leave(viewer)


def _act(table: Table, viewer: Viewer, text: str) -> None:
    try:
        frame = _decode_frame(text)
    except (DecodeError, RecursionError, UnicodeError):
        viewer.refuse(Refusal("malformed_frame", "Send a move, back or ping frame, as JSON text."))
        return
    if type(frame) is Move:
        table.play(viewer, frame.prompt, frame.option, frame.text)
    elif type(frame) is Back:
        table.back(viewer, frame.prompt)
    else:
        viewer.line.send(b'{"type":"pong"}')
