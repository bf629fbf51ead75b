"""Scripted entrants play a whole tournament, flat out, as their pages would. Linux only.

Each waits on the tournament's socket, goes to their table, plays at random and comes back. The
organiser's live page and a projector stay open. It fails if anyone misses a round or gets an error.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from websockets.asyncio.client import ClientConnection, connect

from app.commands.serve.system import allow_open_files
from app.rules.engine.views import apply_ops
from app.tournaments.pairing import pair
from tests.support.server import Guest, Server, ok, server_process

View = dict[str, Any]


def dial(guest: Guest, route: str) -> connect:
    url = f"ws{guest.server.url.removeprefix('http')}/api/v1{route}"
    patient = {"open_timeout": 120, "ping_interval": None, "max_size": None}
    return connect(url, additional_headers=guest.headers, proxy=None, **patient)


async def wait_for(guest: Guest, route: str, condition: Callable[[View], bool]) -> View:
    async with dial(guest, route) as socket:
        async for text in socket:
            if condition(view := json.loads(text)["view"]):
                return view
    raise ConnectionError("the tournament's socket closed")


async def play(socket: ClientConnection, waits: list[float]) -> None:
    view: View = {}
    answered, sent_at = None, 0.0
    async for text in socket:
        frame = json.loads(text)
        assert frame["type"] != "error", frame
        view = frame.get("view", view)
        apply_ops(view, [op for op in frame.get("ops", ()) if not op["path"].startswith("/table")])
        prompt = view["prompt"]
        if answered and (not prompt or prompt["id"] != answered):
            waits.append(time.monotonic() - sent_at)
            answered = None
        if view["result"]:
            return
        if prompt and not answered:
            answered, sent_at = prompt["id"], time.monotonic()
            option = random.choice(prompt["options"])["id"]
            await socket.send(json.dumps({"type": "move", "prompt": answered, "option": option}))
    raise ConnectionError("a table's socket closed")


async def take_part(guest: Guest, route: str, rounds: int, waits: list[float]) -> None:
    for number in range(1, rounds + 1):
        view = await wait_for(guest, f"{route}/socket", lambda it, n=number: it["round"] == n)
        async with dial(guest, f"/tables/{view['tables'][0]['code']}/socket") as socket:
            await play(socket, waits)


async def organise(organiser: Guest, route: str, rounds: int, waits: list[float]) -> None:
    met: Counter[tuple[str, str]] = Counter()
    for number in range(1, rounds + 1):
        began = time.monotonic()
        tables = ok(await asyncio.to_thread(organiser.post, f"{route}/rounds"))["tables"]
        seated = time.monotonic() - began
        await wait_for(organiser, f"{route}/socket?detail=live", lambda it: not it["unfinished"])
        met.update(two for table in tables for two in combinations(sorted(table["players"]), 2))
        cuts = statistics.quantiles(waits, n=100)
        print(
            f"Round {number}: {len(tables)} tables seated in {seated:.1f} s, and over in "
            f"{time.monotonic() - began:.0f} s. {len(waits)} moves, median {cuts[49] * 1000:.0f} "
            f"ms, p99 {cuts[98] * 1000:.0f} ms. {met.total() - len(met)} repeated pairs so far.",
            flush=True,
        )
        waits.clear()


async def run(server: Server, entrants: int, rounds: int, game: str, size: int) -> None:
    organiser, waits = server.guest("Organiser"), list[float]()
    plan = {"name": "Benchmark", "games": [game] * rounds, "rounds": rounds, "table_size": size}
    route = f"/tournaments/{ok(organiser.post('/tournaments', **plan))['code']}"
    began = time.monotonic()
    guests = [server.guest(f"Entrant {number}") for number in range(entrants)]
    for guest in guests:
        ok(guest.post(f"{route}/entrants"))
    print(f"{entrants} entered, one after another, in {time.monotonic() - began:.1f} s.")
    end = await asyncio.gather(
        wait_for(organiser, f"{route}/socket?detail=live", lambda it: it["stage"] == "finished"),
        organise(organiser, route, rounds, waits),
        *(take_part(guest, route, rounds, waits) for guest in guests),
    )
    assert Counter(row["played"] for row in end[0]["standings"]) == {rounds: entrants}
    figures = server.figures()
    cpu, memory = figures["process_cpu_seconds_total"], figures["process_resident_memory_bytes"]
    print(f"The server took {cpu:.0f} s of CPU, and holds {memory / 2**20:.0f} MiB.")


def time_pairing(entrants: int, rounds: int, size: int) -> None:
    points = dict.fromkeys(map(str, range(entrants)), 0.0)
    history, longest = list[list[str | None]](), 0.0
    for number in range(rounds):
        began = time.process_time()
        history += pair(list(points), size, range(2, size + 1), history, points, str(number))
        longest = max(longest, time.process_time() - began)
        points = {it: total + random.randrange(size) * 100 / size for it, total in points.items()}
    print(f"Pairing alone, for tables of {size}: {longest:.2f} s at most.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--game", default="leader")
    parser.add_argument("--table-size", type=int, default=4)
    parser.add_argument("--database", help="By default, a new SQLite file")
    asked = parser.parse_args()
    allow_open_files()
    for size in sorted({2, asked.table_size}):
        time_pairing(asked.entrants, asked.rounds, size)
    settings = {"database": asked.database} if asked.database else {}
    with (
        tempfile.TemporaryDirectory() as folder,
        server_process(Path(folder), backups_kept=0, **settings) as server,
    ):
        asyncio.run(run(server, asked.entrants, asked.rounds, asked.game, asked.table_size))
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
