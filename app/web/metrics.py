"""`/metrics`, for Prometheus. The figures are this process's alone."""

import hmac
from collections.abc import Sequence
from ipaddress import ip_address

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from app.store.log import MOVE
from app.store.stamps import now
from app.store.writer import Write
from app.tables.hall import Hall
from app.web.context import settings_of

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_PROXIES_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-")


class Metrics:
    def __init__(self, hall: Hall, workers: int) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        for name, meaning, measure in (
            ("tables", "Tables in memory", lambda: len(hall.live)),
            ("sockets", "Open sockets", lambda: sum(len(t.viewers) for t in hall.live.values())),
            ("workers", "Processes on this port. These figures are of one only", lambda: workers),
        ):
            Gauge(f"tavolata_{name}", meaning, registry=registry).set_function(measure)
        self._moves = Counter("tavolata_moves", "Moves stored", registry=registry)
        self._move_seconds = Histogram(
            "tavolata_move_seconds",
            "From accepting a move to telling the table",
            buckets=_SECONDS,
            registry=registry,
        )
        self._commit_seconds = Histogram(
            "tavolata_commit_seconds",
            "One transaction of the writer",
            buckets=_SECONDS,
            registry=registry,
        )

    def committed(self, group: Sequence[Write], seconds: float) -> None:
        self._commit_seconds.observe(seconds)
        told_at = now()
        moves = [entry for write in group for entry in write.entries if entry["kind"] == MOVE]
        self._moves.inc(len(moves))
        for move in moves:
            self._move_seconds.observe(max(0, told_at - move["at"]) / 1000)

    async def serve(self, request: Request) -> Response:
        if not (_is_direct(request) or _has_token(request)):
            return PlainTextResponse(
                "Ask from the server's own machine, or send TAVOLATA_METRICS_TOKEN.\n", 403
            )
        return PlainTextResponse(
            generate_latest(self._registry), media_type="text/plain; version=0.0.4"
        )


def _is_direct(request: Request) -> bool:
    """A proxy or a tunnel connects from this machine too, so any trace of one counts against."""
    own = (request.scope.get("server") or ("",))[0]
    host = request.headers.get("host", "")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return (
        all(_is_own(each, own) for each in (request.client.host if request.client else "", name))
        # It is what nginx speaks, when told to add nothing.
        and request.scope["http_version"] != "1.0"
        and not any(header.startswith(_PROXIES_HEADERS) for header in request.headers)
    )


def _is_own(host: str, own: str) -> bool:
    try:
        return host == own or ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _has_token(request: Request) -> bool:
    token, sent = settings_of(request).metrics_token, request.headers.get("authorization", "")
    return bool(token) and hmac.compare_digest(sent.encode(), f"Bearer {token}".encode())
