"""How fast records are read from a long history, over HTTP. docs/records.md has the figures.

python -m benchmarks.records [--matches 100000 1000000] [--databases sqlite postgresql]
"""

import argparse
import os
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from app.rules.registry import games
from app.store.database import open_database
from app.store.periods import TIES
from app.store.stamps import as_datetime, now
from benchmarks.history import DAY, MATCHES_A_PLAYER, SPAN, fill
from tests.support.postgresql import PostgreSQL
from tests.support.server import database_in, server_process

API = "/api/v1"
#: An export is timed over the latest matches, at most this many.
EXPORTED = 20_000

Request = tuple[str, dict[str, Any]]


class Visitor:
    """Half of its requests are about the busiest game, and half about the busiest players."""

    def __init__(self, size: int, end: int) -> None:
        self.size, self.end, self.dice = size, end, random.Random(1)
        self._filters = list(product((False, True), repeat=6))

    def game(self) -> str:
        return self.dice.choice([next(iter(games())), self.dice.choice(list(games()))])

    def player(self) -> str:
        return f"p{self.dice.randrange(self.dice.choice([5, self.size // MATCHES_A_PLAYER]))}"

    def period(self) -> dict[str, str]:
        length = DAY * self.dice.choice([1, 7, 30, 90, 365, 730, SPAN // DAY])
        until = self.end - self.dice.randint(0, SPAN - length)
        return {"since": str(as_datetime(until - length)), "until": str(as_datetime(until))}

    def filters(self) -> dict[str, Any]:
        """Every combination, in turn."""
        self._filters.append(used := self._filters.pop(0))
        people = ({name: self.player()} for name in ("player", "opponent", "winner"))
        each = [*people, {"game": self.game()}, {"bots": self.dice.random() < 0.5}, self.period()]
        return {k: v for use, one in zip(used, each, strict=True) if use for k, v in one.items()}

    def first_page(self) -> Request:
        return f"{API}/matches", self.filters()

    def deep_page(self) -> Request:
        cursor = (self.end - self.dice.randrange(SPAN)) * TIES
        return f"{API}/matches", {**self.filters(), "cursor": cursor}

    def sync_page(self) -> Request:
        return f"{API}/matches", {**self.filters(), "after": self.dice.randrange(self.size)}

    def player_page(self) -> Request:
        return f"/players/{self.player()}", {}

    def player_statistics(self) -> Request:
        return f"{API}/players/{self.player()}/statistics", {}

    def by_rating(self) -> Request:
        return f"{API}/games/{self.game()}/leaderboard", {"by": "rating", **self.period()}

    def by_wins(self) -> Request:
        return f"{API}/games/{self.game()}/leaderboard", {"by": "wins", **self.period()}


def cpu_seconds(server: Any) -> float:
    """Of the server's process, on Linux. Other programs disturb it less than the time taken."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def report(name: str, seconds: list[float], more: str = "") -> None:
    p50, p95, worst = median(seconds), quantiles(seconds, n=20)[-1], max(seconds)
    figures = f"p50 {p50 * 1000:6.1f}  p95 {p95 * 1000:6.1f}  max {worst * 1000:6.1f} ms"
    print(f"  {name:22} {figures}  load {os.getloadavg()[0]:.1f}  {more}", flush=True)


def time_requests(server: Any, make: Callable[[], Request], count: int) -> None:
    seconds, cpu = [], []
    for path, query in (make() for _ in range(count)):
        used, began = cpu_seconds(server), time.perf_counter()
        server.http.get(path, params=query).raise_for_status()
        seconds.append(time.perf_counter() - began)
        cpu.append(cpu_seconds(server) - used)
    p95 = quantiles(cpu, n=20)[-1]
    report(make.__name__.replace("_", " "), seconds, f"CPU p95 {p95 * 1000:.1f} ms")


def time_export(server: Any, format: str, size: int, end: int) -> None:
    exported = min(size, EXPORTED)
    since, until = as_datetime(end - SPAN * exported // size), as_datetime(end)
    query = {"format": format, "since": str(since), "until": str(until)}
    used, began = cpu_seconds(server), time.perf_counter()
    with server.http.stream("GET", f"{API}/matches/export", params=query) as response:
        lines = sum(chunk.count(b"\n") for chunk in response.raise_for_status().iter_raw())
    rate = exported / (time.perf_counter() - began)
    cpu = f"CPU {(cpu_seconds(server) - used) / exported * 1e6:.0f} µs a match"
    print(f"  export {format:15} {rate:,.0f} matches a second, {lines:,} lines, {cpu}", flush=True)


def time_moves(server: Any, go_on: Callable[[int], bool]) -> list[float]:
    """From sending a move to seeing it, at a table of two people."""
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    clients = [guest.connect(code) for guest in (ada, bob)]
    seconds: list[float] = []
    while len(seconds) < 2 or go_on(len(seconds)):
        if mover := next((client for client in clients if client.catch_up()["prompt"]), None):
            # A person does not move in step with the writer's commits.
            time.sleep(0.02)
            began = time.perf_counter()
            mover.move()
            seconds.append(time.perf_counter() - began)
        else:
            ada.start(code)
    return seconds


@contextmanager
def scratch(kind: str, folder: str) -> Iterator[str]:
    if kind == "sqlite":
        yield database_in(folder)
    else:
        with PostgreSQL() as postgresql:
            yield postgresql.url


def measure(database: str, folder: str, size: int, end: int, requests: int) -> None:
    serving = server_process(folder, database=database, backups_kept=0)
    with serving as server, ThreadPoolExecutor(1) as background:
        visitor = Visitor(size, end)
        pages = (visitor.first_page, visitor.deep_page, visitor.sync_page, visitor.player_page)
        for make in (*pages, visitor.player_statistics, visitor.by_rating, visitor.by_wins):
            time_requests(server, make, requests)
        for format in ("ndjson", "csv"):
            time_export(server, format, size, end)
        report("a move", time_moves(server, lambda made: made < requests))
        export = background.submit(time_export, server, "ndjson", size, end)
        report("a move, during export", time_moves(server, lambda _: not export.done()))
        export.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = ["sqlite", "postgresql"]
    parser.add_argument("--matches", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--databases", choices=kinds, nargs="+", default=kinds)
    parser.add_argument("--requests", type=int, default=128, help="of each kind")
    arguments = parser.parse_args()
    for size, kind in product(arguments.matches, arguments.databases):
        with TemporaryDirectory() as folder, scratch(kind, folder) as database:
            end = now()
            fill(open_database(database), size, end)
            print(f"{kind}, {size:,} matches, filled in {(now() - end) / 1000:.0f} s", flush=True)
            measure(database, folder, size, end, arguments.requests)


if __name__ == "__main__":
    main()
