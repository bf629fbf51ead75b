"""`/metrics`, for Prometheus. The figures are this process's alone."""

import hmac
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from ipaddress import ip_address
from itertools import accumulate

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

from app.store.database.stamps import now
from app.store.database.writer import PendingWrite
from app.store.tables.log import MOVE
from app.tables.live.cache import TableCache
from app.web.context import settings_of

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_PROXIES_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-")


class Times(Collector):
    """A histogram that takes a commit's figures at once, without the library's lock for each."""

    def __init__(self, of: str, meaning: str) -> None:
        self._name, self._meaning = f"tavolata_{of}_seconds", meaning
        self._counts = [0] * (len(_SECONDS) + 1)
        self._sum = 0.0

    def add(self, times: Sequence[float]) -> None:
        self._sum += sum(times)
        for seconds in times:
            self._counts[bisect_left(_SECONDS, seconds)] += 1

    def collect(self) -> Iterator[HistogramMetricFamily]:
        bounds = [*(str(float(bound)) for bound in _SECONDS), "+Inf"]
        buckets = list(zip(bounds, accumulate(self._counts), strict=True))
        yield HistogramMetricFamily(self._name, self._meaning, buckets, self._sum)


class Metrics:
    def __init__(self, cache: TableCache, workers: int) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        for name, meaning, measure in (
            ("tables", "Tables in memory", lambda: len(cache.live)),
            ("sockets", "Open sockets", lambda: sum(len(t.viewers) for t in cache.live.values())),
            ("workers", "Processes on this port. These figures are of one only", lambda: workers),
        ):
            Gauge(f"tavolata_{name}", meaning, registry=registry).set_function(measure)
        self._moves = Counter("tavolata_moves", "Moves stored", registry=registry)
        self._move_seconds = Times("move", "From accepting a move to telling the table")
        self._commit_seconds = Times("commit", "One transaction of the writer")
        registry.register(self._move_seconds)
        registry.register(self._commit_seconds)

    def committed(self, group: Sequence[PendingWrite], seconds: float) -> None:
        self._commit_seconds.add([seconds])
        told_at = now()
        waits = [
            max(0, told_at - entry["at"]) / 1000
            for write in group
            for entry in write.entries
            if entry["kind"] == MOVE
        ]
        self._moves.inc(len(waits))
        self._move_seconds.add(waits)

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
