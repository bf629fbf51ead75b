"""How fast records are read from a long history, over HTTP. docs/records.md has the figures.

python -m benchmarks.records [--matches 100000 1000000] [--databases sqlite postgresql]
    [--keep FOLDER]
"""

import argparse
import os
import random
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from app.rules.registry import games
from app.store.database.connections import open_database
from app.store.database.stamps import as_datetime, now
from app.store.records.periods import TIES
from benchmarks.history import DAY, MATCHES_A_PLAYER, PRIVATE_EVERY, SPAN, TOKEN, fill
from tests.support.postgresql import PostgreSQL
from tests.support.server import PATIENCE, database_in, server_process

API = "/api/v1"
#: An export is timed over the latest matches, at most this many. The first includes the start
#: of the process that writes them.
EXPORTED = 50_000

Request = tuple[str, dict[str, Any]]


class Visitor:
    """Half of its requests are about the busiest game, and half about the busiest players."""

    def __init__(self, size: int, end: int) -> None:
        self.size, self.end, self.dice = size, end, random.Random(1)
        self._filters = list(product((False, True), repeat=6))

    def game(self) -> str:
        return self.dice.choice([next(iter(games())), self.dice.choice(list(games()))])

    def player(self) -> str:
        """Never a private one, of whom a stranger would be told nothing, and at once."""
        number = self.dice.randrange(self.dice.choice([5, self.size // MATCHES_A_PLAYER]))
        return f"p{number}" if (number + 1) % PRIVATE_EVERY else self.player()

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

    def kinds(self) -> list[Callable[[], Request]]:
        lists = [self.first_page, self.deep_page, self.sync_page, self.history_page]
        boards = [self.by_rating, self.by_wins, self.leaderboard_page]
        return [*lists, self.player_page, self.player_statistics, *boards]

    def first_page(self) -> Request:
        return f"{API}/matches", self.filters()

    def deep_page(self) -> Request:
        cursor = (self.end - self.dice.randrange(SPAN)) * TIES
        return f"{API}/matches", {**self.filters(), "cursor": cursor}

    def sync_page(self) -> Request:
        return f"{API}/matches", {**self.filters(), "after": self.dice.randrange(self.size)}

    def history_page(self) -> Request:
        return "/matches", self.filters()

    def player_page(self) -> Request:
        return f"/players/{self.player()}", {}

    def player_statistics(self) -> Request:
        return f"{API}/players/{self.player()}/statistics", {}

    def by_rating(self) -> Request:
        return f"{API}/games/{self.game()}/leaderboard", {"by": "rating", **self.period()}

    def by_wins(self) -> Request:
        return f"{API}/games/{self.game()}/leaderboard", {"by": "wins", **self.period()}

    def leaderboard_page(self) -> Request:
        by = self.dice.choice(["rating", "wins"])
        return "/leaderboards", {"game": self.game(), "by": by, **self.period()}


def cpu_seconds(pid: int | str) -> float:
    """Of a process and its children, on Linux. Other programs disturb it less than the time."""
    seconds = 0.0
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
            seconds += sum(map(cpu_seconds, (thread / "children").read_text().split()))
    return seconds


class Meter:
    """The time, and the CPU of the server and its database, that each `with` took."""

    def __init__(self, pids: list[int]) -> None:
        self._pids = pids
        self.seconds: list[float] = []
        self.cpu: list[float] = []

    def __enter__(self) -> None:
        self._used, self._began = sum(map(cpu_seconds, self._pids)), time.perf_counter()

    def __exit__(self, *_: object) -> None:
        self.seconds.append(time.perf_counter() - self._began)
        self.cpu.append(sum(map(cpu_seconds, self._pids)) - self._used)


def p95(values: list[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


def report(name: str, seconds: list[float], more: str = "") -> None:
    p50, most, worst = (1000 * figure(seconds) for figure in (median, p95, max))
    figures = f"p50 {p50:6.1f}  p95 {most:6.1f}  max {worst:6.1f} ms"
    print(f"  {name:22} {figures}  load {os.getloadavg()[0]:.1f}  {more}", flush=True)


def time_requests(server: Any, pids: list[int], make: Callable[[], Request], count: int) -> None:
    meter, dice = Meter(pids), random.Random(2)
    for path, query in (make() for _ in range(count)):
        headers = dice.choice([{}, {"Authorization": f"Bearer {TOKEN}"}])
        with meter:
            server.http.get(path, params=query, headers=headers).raise_for_status()
    report(
        make.__name__.replace("_", " "), meter.seconds, f"CPU p95 {p95(meter.cpu) * 1000:.1f} ms"
    )


def time_export(url: str, pids: list[int], format: str, size: int, end: int) -> None:
    exported = min(size, EXPORTED)
    since, until = as_datetime(end - SPAN * exported // size), as_datetime(end)
    query = {"format": format, "since": str(since), "until": str(until)}
    with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
        meter = Meter(pids)
        with meter, client.stream("GET", f"{API}/matches/export", params=query) as response:
            lines = sum(chunk.count(b"\n") for chunk in response.raise_for_status().iter_raw())
    rate, cpu = exported / meter.seconds[0], f"CPU {meter.cpu[0] / exported * 1e6:.0f} µs a match"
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


@dataclass
class History:
    database: str
    size: int
    end: int
    #: PostgreSQL's process.
    pids: list[int]


@contextmanager
def filled(kind: str, size: int, folder: Path) -> Iterator[History]:
    """A database that was left in the folder is used again."""
    end_file = folder / "end"
    if not end_file.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    with ExitStack() as running:
        database, pids = database_in(folder), []
        if kind == "postgresql":
            postgresql = running.enter_context(PostgreSQL(keep=folder))
            database, pids = postgresql.url, [postgresql.pid]
        if not end_file.exists():
            end = now()
            fill(open_database(database), size, end)
            print(f"  filled in {(now() - end) / 1000:.0f} s", flush=True)
            end_file.write_text(str(end))
        yield History(database, size, int(end_file.read_text()), pids)


def measure(history: History, folder: str, requests: int) -> None:
    size, end = history.size, history.end
    with server_process(folder, database=history.database, backups_kept=0) as server:
        pids, visitor = [server.process.pid, *history.pids], Visitor(size, end)
        for make in visitor.kinds():
            time_requests(server, pids, make, requests)
        for format in ("ndjson", "csv"):
            time_export(server.url, pids, format, size, end)
        report("a move", time_moves(server, lambda made: made < requests))
        # In a thread, reading the export would delay the moves' own client.
        with ProcessPoolExecutor(1, get_context("spawn")) as background:
            background.submit(cpu_seconds, os.getpid()).result()
            export = background.submit(time_export, server.url, pids, "csv", size, end)
            report("a move, during export", time_moves(server, lambda _: not export.done()))
            export.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = ["sqlite", "postgresql"]
    parser.add_argument("--matches", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--databases", choices=kinds, nargs="+", default=kinds)
    parser.add_argument("--requests", type=int, default=128, help="of each kind")
    parser.add_argument("--keep", type=Path, help="a folder for filled databases, to use again")
    arguments = parser.parse_args()
    for size, kind in product(arguments.matches, arguments.databases):
        print(f"{kind}, {size:,} matches", flush=True)
        with TemporaryDirectory() as scratch:
            # As root, PostgreSQL runs as another user.
            Path(scratch).chmod(0o711)
            folder = (arguments.keep or Path(scratch)).resolve() / f"{kind}-{size}"
            with filled(kind, size, folder) as history:
                measure(history, scratch, arguments.requests)


if __name__ == "__main__":
    main()
