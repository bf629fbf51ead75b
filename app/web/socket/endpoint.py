"""A table's socket, in plain ASGI, since every move passes here. See docs/socket.md."""

from functools import partial

from msgspec import DecodeError, Struct, json
from msgspec.structs import astuple
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from app.rules.engine import Refusal
from app.settings import Settings
from app.store import StoreError
from app.tables.live.table import Table
from app.tables.live.viewers import Viewer
from app.tables.model import actions
from app.web import assets
from app.web.context import cache_of
from app.web.guards.frames import FrameGuard, close_socket, refuse_socket
from app.web.problems import as_refusal
from app.web.socket.callers import Callers, caller_of
from app.web.socket.protocol import wire_of

#: Closes the socket of a page that was loaded before an upgrade, which then reloads itself.
PAGE_OUTDATED = 4426


class MoveFrame(Struct, tag="move", gc=False):
    prompt: str
    option: str
    text: list[str] | None = None


class BackFrame(Struct, tag="back", gc=False):
    prompt: str


class PingFrame(Struct, tag="ping", gc=False):
    pass


class HintFrame(Struct, tag="hint", gc=False):
    prompt: str


class ChatFrame(Struct, tag="chat", gc=False):
    text: str | None = None
    reaction: str | None = None


class PauseFrame(Struct, tag="pause", gc=False):
    on: bool = True


class StandInFrame(Struct, tag="stand_in", gc=False):
    seat: int


class ResignFrame(Struct, tag="resign", gc=False):
    match: str


class AbandonFrame(Struct, tag="abandon", gc=False):
    on: bool = True


class AgainFrame(Struct, tag="again", gc=False):
    pass


#: What a seated person may ask for. A frame's fields are the action's last arguments.
_ACTIONS: dict[type, actions.Action] = {
    BackFrame: actions.take_back,
    ChatFrame: actions.remark,
    PauseFrame: actions.pause,
    StandInFrame: actions.hand_to_bot,
    ResignFrame: actions.resign,
    AbandonFrame: actions.vote_to_abandon,
    AgainFrame: actions.vote_for_rematch,
}
Frame = (
    MoveFrame
    | BackFrame
    | PingFrame
    | HintFrame
    | ChatFrame
    | PauseFrame
    | StandInFrame
    | ResignFrame
    | AbandonFrame
    | AgainFrame
)
_decode_frame = json.Decoder(Frame).decode


class TableSocket:
    def __init__(self, callers: Callers, settings: Settings) -> None:
        self._callers = callers
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        # Accepted even to be refused, since a browser cannot read a failed handshake.
        await send({"type": "websocket.accept"})
        request, wire = HTTPConnection(scope), wire_of(scope)
        if request.query_params.get("page", assets.version()) != assets.version():
            await send({"type": "websocket.close", "code": PAGE_OUTDATED})
            return
        try:
            caller = await caller_of(request)
            who = caller.player if caller else None
            table = await cache_of(request).table(scope["path_params"]["code"], who)
        except (Refusal, StoreError) as error:
            await refuse_socket(send, as_refusal(error))
            return
        viewer = Viewer(wire, None if "watch" in request.query_params else who)
        guard = FrameGuard(self._settings)
        hear = partial(_hear, table, viewer, guard)
        if caller:
            self._callers.add(caller, wire.hang_up)
        try:
            wire.listen(hear)
            table.join(viewer)
            while (message := await receive())["type"] == "websocket.receive":
                hear(message.get("text") or "")
        finally:
            wire.hang_up()
            table.leave(viewer)
            if caller:
                self._callers.remove(caller)
        if guard.flooded:
            await close_socket(send, "too_fast")
        elif caller and caller.signed_out:
            await close_socket(send, "bad_token")


def _hear(table: Table, viewer: Viewer, guard: FrameGuard, text: str) -> None:
    try:
        guard.check(text)
        frame = _decode_frame(text)
    except Refusal as refusal:
        viewer.refuse(refusal)
        if guard.flooded:
            viewer.line.hang_up()
        return
    except (DecodeError, RecursionError, UnicodeError):
        viewer.refuse(
            Refusal("malformed_frame", "That is not a frame of this socket, as JSON text.")
        )
        return
    if type(frame) is MoveFrame:
        table.play(viewer, frame.prompt, frame.option, frame.text)
    elif type(frame) is PingFrame:
        viewer.line.write(b'{"type":"pong"}')
    elif type(frame) is HintFrame:
        table.hint(viewer, frame.prompt)
    else:
        table.act(viewer, _ACTIONS[type(frame)], *astuple(frame))
