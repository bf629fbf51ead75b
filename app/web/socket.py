"""A table's socket, in plain ASGI, since every move passes here. See docs/socket.md."""

import asyncio
from contextlib import suppress

from msgspec import DecodeError, Struct, json
from msgspec.structs import astuple
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from app.rules.engine import Refusal
from app.store import StoreError
from app.tables import actions
from app.tables.table import Table
from app.tables.viewers import Viewer, error_frame
from app.web import assets
from app.web.callers import Callers, caller_of
from app.web.context import hall_of
from app.web.problems import STATUSES, as_refusal

#: A viewer this many frames behind is dropped. Its page reconnects, and gets one `state`.
MOST_FRAMES_BEHIND = 256
#: Closes the socket of a page that was loaded before an upgrade, which then reloads itself.
PAGE_OUTDATED = 4426


class Move(Struct, tag="move", gc=False):
    prompt: str
    option: str
    text: list[str] | None = None


class Back(Struct, tag="back", gc=False):
    prompt: str


class Ping(Struct, tag="ping", gc=False):
    pass


class Hint(Struct, tag="hint", gc=False):
    prompt: str


class Chat(Struct, tag="chat", gc=False):
    text: str | None = None
    reaction: str | None = None


class Pause(Struct, tag="pause", gc=False):
    on: bool = True


class StandIn(Struct, tag="stand_in", gc=False):
    seat: int


class Resign(Struct, tag="resign", gc=False):
    match: str


class Abandon(Struct, tag="abandon", gc=False):
    on: bool = True


class Again(Struct, tag="again", gc=False):
    pass


#: What a seated person may ask for. A frame's fields are the action's last arguments.
_ACTIONS: dict[type, actions.Action] = {
    Back: actions.take_back,
    Chat: actions.remark,
    Pause: actions.pause,
    StandIn: actions.hand_to_bot,
    Resign: actions.resign,
    Abandon: actions.vote_to_abandon,
    Again: actions.vote_for_rematch,
}
Frame = Move | Back | Ping | Hint | Chat | Pause | StandIn | Resign | Abandon | Again
_decode_frame = json.Decoder(Frame).decode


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
    def __init__(self, callers: Callers) -> None:
        self._callers = callers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        # Accepted even to be refused, since a browser cannot read a failed handshake.
        await send({"type": "websocket.accept"})
        request = HTTPConnection(scope)
        if request.query_params.get("page", assets.version()) != assets.version():
            await send({"type": "websocket.close", "code": PAGE_OUTDATED})
            return
        try:
            caller = await caller_of(request)
            who = caller.player if caller else None
            table = await hall_of(request).table(scope["path_params"]["code"], who)
        except (Refusal, StoreError) as error:
            refusal = as_refusal(error)
            await send({"type": "websocket.send", "text": error_frame(refusal).decode()})
            await send({"type": "websocket.close", "code": 4000 + STATUSES[refusal.code]})
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as cutoff:
                outbox = Outbox(cutoff)
                viewer = Viewer(outbox, None if "watch" in request.query_params else who)
                delivery = asyncio.create_task(outbox.deliver(send))
                if caller:
                    self._callers.add(caller, outbox.hang_up)
                try:
                    table.join(viewer)
                    while (message := await receive())["type"] == "websocket.receive":
                        _act(table, viewer, message.get("text") or "")
                finally:
                    outbox.close()
                    delivery.cancel()
                    table.leave(viewer)
                    if caller:
                        self._callers.remove(caller)
        if caller and caller.signed_out:
            with suppress(OSError, RuntimeError):
                await send({"type": "websocket.close", "code": 4000 + STATUSES["bad_token"]})


def _act(table: Table, viewer: Viewer, text: str) -> None:
    try:
        frame = _decode_frame(text)
    except (DecodeError, RecursionError, UnicodeError):
        viewer.refuse(
            Refusal("malformed_frame", "That is not a frame of this socket, as JSON text.")
        )
        return
    if type(frame) is Move:
        table.play(viewer, frame.prompt, frame.option, frame.text)
    elif type(frame) is Ping:
        viewer.line.send(b'{"type":"pong"}')
    elif type(frame) is Hint:
        table.hint(viewer, frame.prompt)
    else:
        table.act(viewer, _ACTIONS[type(frame)], *astuple(frame))
