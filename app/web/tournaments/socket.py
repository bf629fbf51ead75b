"""A tournament's socket. It sends the whole view whenever that changes, and answers pings."""

from itertools import count

from msgspec import json
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from app.rules.engine import Refusal
from app.settings import Settings
from app.store import StoreError
from app.tables.live.viewers import error_frame
from app.tournaments.shapes import Detail, TournamentView
from app.tournaments.views import Tournament, Visitor
from app.tournaments.watching import Watcher
from app.web import assets
from app.web.context import current_player
from app.web.director import director_of
from app.web.guards.frames import FrameGuard, close_socket, refuse_socket
from app.web.problems import as_refusal
from app.web.socket.callers import Callers, caller_of
from app.web.socket.endpoint import PAGE_OUTDATED
from app.web.socket.outlets import AsgiOutlet
from app.web.tournaments.access import entry_url, watchers_of, with_links

_DETAILS: dict[str | None, Detail] = {"full": "full", "live": "live"}


class TournamentSocket:
    def __init__(self, callers: Callers, settings: Settings) -> None:
        self._callers = callers
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        # Accepted even to be refused, since a browser cannot read a failed handshake.
        await send({"type": "websocket.accept"})
        request = HTTPConnection(scope)
        if request.query_params.get("page", assets.version()) != assets.version():
            await send({"type": "websocket.close", "code": PAGE_OUTDATED})
            return
        try:
            caller, player = await caller_of(request), await current_player(request)
            visitor = Visitor(player.id if player else None, request.query_params.get("key", ""))
            tournament = await director_of(request).snapshots.by_code(scope["path_params"]["code"])
            tournament.check_visible(visitor)
        except (Refusal, StoreError) as error:
            await refuse_socket(send, as_refusal(error))
            return
        outlet = AsgiOutlet(receive, send)
        if caller:
            self._callers.add(caller, outlet.hang_up)
        try:
            refusal = await self._serve(request, outlet, tournament, visitor)
        finally:
            outlet.hang_up()
            if caller:
                self._callers.remove(caller)
        if refusal:
            await refuse_socket(send, refusal)
        elif caller and caller.signed_out:
            await close_socket(send, "bad_token")

    async def _serve(
        self, request: HTTPConnection, outlet: AsgiOutlet, tournament: Tournament, visitor: Visitor
    ) -> Refusal | None:
        """Until the socket closes. Returns why, if it was this end that closed it."""
        entry, seq, guard = entry_url(request, tournament), count(), FrameGuard(self._settings)
        refusals: list[Refusal] = []

        def show(view: TournamentView) -> None:
            with_links(view, entry, tournament)
            outlet.write(json.encode({"type": "state", "seq": next(seq), "view": view}))

        def refuse(refusal: Refusal) -> None:
            refusals.append(refusal)
            outlet.hang_up()

        detail = _DETAILS.get(request.query_params.get("detail"), "brief")
        watchers, watcher = watchers_of(request), Watcher(visitor, detail, show, refuse)
        watchers.add(tournament, watcher)
        try:
            while (message := await outlet.receive())["type"] == "websocket.receive":
                try:
                    guard.check(message.get("text") or "")
                    outlet.write(b'{"type":"pong"}')
                except Refusal as refusal:
                    outlet.write(error_frame(refusal))
                    if guard.flooded:
                        refuse(refusal)
        finally:
            watchers.remove(tournament.snapshot.id, watcher)
        return refusals[0] if refusals else None
