"""A table's socket, in plain ASGI, since every move passes here. See docs/socket.md."""

from functools import partial

from msgspec import DecodeError
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from app.rules.engine import Refusal
from app.settings import Settings
from app.store import StoreError
from app.tables.live.table import Table
from app.tables.live.viewers import Viewer
from app.web import assets
from app.web.context import cache_of
from app.web.guards.frames import ChatGuard, FrameGuard, close_socket, refuse_socket
from app.web.problems import as_refusal
from app.web.socket import borrowers
from app.web.socket.callers import Callers, caller_of
from app.web.socket.frames import GESTURES, ChatFrame, decode_frame, deliver
from app.web.socket.outlets import AsgiOutlet, fast_outlet

#: Closes the socket of a page that was loaded before an upgrade, which then reloads itself.
PAGE_OUTDATED = 4426


class TableSocket:
    def __init__(self, callers: Callers, settings: Settings) -> None:
        self._callers = callers
        self._settings = settings
        self._chat = ChatGuard(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        # Accepted even to be refused, since a browser cannot read a failed handshake.
        await send({"type": "websocket.accept"})
        request, fast = HTTPConnection(scope), fast_outlet(scope)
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
        outlet = fast or AsgiOutlet(receive, send)
        flags = request.query_params
        viewer = Viewer(outlet, None if "watch" in flags else who, reading="reading" in flags)
        guard = FrameGuard(self._settings)
        hear = partial(_hear, table, viewer, guard, self._chat)
        if caller:
            self._callers.add(caller, outlet.hang_up)
        try:
            if isinstance(outlet, AsgiOutlet):
                receive = outlet.receive
            else:
                outlet.listen(hear)
            table.join(viewer)
            while (message := await receive())["type"] == "websocket.receive":
                hear(message.get("text") or "")
        finally:
            outlet.hang_up()
            table.leave(viewer)
            if caller:
                self._callers.remove(caller)
        if guard.flooded:
            await close_socket(send, "too_fast")
        elif caller and caller.signed_out:
            await close_socket(send, "bad_token")


def _hear(table: Table, viewer: Viewer, guard: FrameGuard, chat: ChatGuard, text: str) -> None:
    try:
        guard.check(text)
        frame = decode_frame(text)
        # Only those with a seat can use up the table's allowance.
        if type(frame) is ChatFrame and viewer.player and viewer.seat is not None:
            chat.check(viewer.player, table.id)
        elif type(frame) in GESTURES and viewer.player:
            chat.check_gesture(viewer.player)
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
    if not borrowers.deal_with(frame, table, viewer):
        deliver(frame, table, viewer)
