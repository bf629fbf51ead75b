"""Puts the server together."""

import asyncio
import multiprocessing
import signal
import sys
import threading
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal

import uvicorn
from fastapi import Depends, FastAPI, Request
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from app import short_cuts
from app.admin.upkeep import serve_operator
from app.rules.registry import add_games, report_problems
from app.settings import Settings
from app.store import Store
from app.tables.live import identity
from app.tables.live.cache import TableCache
from app.tables.live.listing import TableList
from app.web.api import PREFIX, include_api
from app.web.api.exports import with_an_exporter
from app.web.assets import mount_assets
from app.web.clubs.routes import include_clubs
from app.web.context import store_of
from app.web.garbage_collection import Collector
from app.web.guards.admission import AdmissionGuard
from app.web.guards.middleware import GuardMiddleware
from app.web.logs import log_config
from app.web.metrics import Metrics
from app.web.pages import error_page, router
from app.web.problems import handle_errors
from app.web.push.alerts import Alerts
from app.web.routing import Router, add_routes
from app.web.socket.callers import Callers
from app.web.socket.endpoint import TableSocket
from app.web.tournaments.mounting import mount_tournaments

_server = Router(tags=["server"])


class Application(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        # Not `add_middleware`: the page for a server fault would miss the guards' headers.
        settings = self.state.settings
        for_requests = super().build_middleware_stack()

        def route(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
            if scope.get("method") == "HEAD":
                # FastAPI would refuse it. uvicorn, which keeps the original, drops the body.
                scope = {**scope, "method": "GET"}
            # A socket words its own refusals. Each layer would cost it at every frame.
            handler = self.router if scope["type"] == "websocket" else for_requests
            return handler(scope, receive, send)

        guarded = GuardMiddleware(route, settings, self.state.admission)
        return UnderSubPath(guarded, settings.sub_path) if settings.sub_path else guarded


def create_app(settings: Settings) -> FastAPI:
    """Opens and migrates the database at once, so that a `StoreError` comes before serving."""
    add_games([settings.games] if settings.games else [])
    if settings.workers == 1:
        report_problems()
    store = Store(settings.database)
    cache = TableCache(store.log, settings.pace, store.nodes)
    alerts = Alerts(store, settings)
    cache.alert = alerts.send
    callers = Callers(store.players)
    store.players.listeners.append(partial(identity.follow, store, cache))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        store.start()
        jobs = (
            cache.run(),
            store.players.keep_following(),
            serve_operator(store, cache),
            identity.keep_finishing(store),
            store.packer.run(),
            app.state.director.run(),
        )
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            async with with_an_exporter(app):
                yield
        finally:
            for task in tasks:
                task.cancel()
            cache.close()
            alerts.close()
            await store.close()

    # FastAPI's own docs pages load scripts from another host.
    app = Application(
        title="Tavolata",
        version="1",
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        # Paths hold invite codes, and looking for a collector costs every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    # Given to the constructor, it would be wrapped in a search of every route for dependencies
    # that last as long as the server. There are none, and the search would build the routes.
    app.router.lifespan_context = lifespan
    app.state.settings, app.state.store, app.state.cache = settings, store, cache
    app.state.alerts = alerts
    app.state.hall = cache  # Its released name
    app.state.table_list = TableList(cache, store.directory, settings.listing)
    socket = TableSocket(callers, settings)
    app.router.routes.append(WebSocketRoute(f"{PREFIX}/tables/{{code}}/socket", socket))
    app.state.admission = AdmissionGuard(settings)
    app.state.collector = Collector(cache.live)
    metrics = Metrics(cache, settings.workers)
    store.writer.on_commit = metrics.committed
    app.add_route("/metrics", metrics.serve, include_in_schema=False)
    include_api(app)
    include_clubs(app)
    mount_assets(app)
    add_routes(app.router, _server, router)
    mount_tournaments(app, callers)
    handle_errors(app, error_page)
    return app


def create_worker_app(settings: Settings) -> FastAPI:
    """A worker stops if its supervisor is killed, or it would keep the port for ever."""

    def stop_when_orphaned() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=stop_when_orphaned, daemon=True).start()
    app = create_app(settings)
    app.state.collector.take_over()
    return app


def uvicorn_config(settings: Settings) -> uvicorn.Config:
    several = settings.workers > 1
    return uvicorn.Config(
        partial(create_worker_app, settings) if several else create_app(settings),
        factory=several,
        workers=settings.workers,
        timeout_worker_healthcheck=30,
        host=settings.host,
        port=settings.port,
        # One aborted connection can close the listener of Windows' own loop: CPython issue 93821.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        # That loop can watch 512 sockets.
        limit_concurrency=480 if sys.platform == "win32" else None,
        ws=_socket_protocol(),
        ws_max_size=settings.max_frame_bytes,
        ws_per_message_deflate=False,
        lifespan="on",
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        log_config=log_config(),
        log_level="warning",
        # Paths hold invite codes.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )


def _socket_protocol() -> type[asyncio.Protocol] | Literal["auto"]:
    if "socket" not in short_cuts.IN_USE:
        return "auto"
    # Not at the top: it imports uvicorn's insides, which another version may not have.
    from app.web.socket.protocol import SocketProtocol

    return SocketProtocol


async def _can_store(request: Request) -> None:
    store = store_of(request)
    if store.writer.failing:
        # Only another write can show that the fault is over.
        await store.controls.try_writing()


@_server.get("/healthz", dependencies=[Depends(_can_store)])
async def health() -> dict[str, str]:
    """Answers 200 once the server is ready, and 503 while it cannot store anything."""
    return {"status": "ok"}


class UnderSubPath:
    """Serves the site at a sub-path, whether or not the proxy in front strips it."""

    def __init__(self, app: ASGIApp, sub_path: str) -> None:
        self.app = app
        self.sub_path = sub_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scope["root_path"] = self.sub_path
            if not f"{scope['path']}/".startswith(f"{self.sub_path}/"):
                scope["path"] = self.sub_path + scope["path"]
        await self.app(scope, receive, send)
