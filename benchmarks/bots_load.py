"""Do twenty tables of hard bots slow a table of people?

People play Leader, about ten moves a second, and time each move until its patch arrives. Spells in
which the other tables' bots think alternate with spells in which those tables are paused.
"""

import random
import statistics
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from websockets import ConnectionClosed

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.server import Client, Server, ok, server_process

TABLES, SPELLS, SECONDS_A_SPELL = 20, 6, 10


class BotTable(threading.Thread):
    """Three hard bots, and the person without whom they would not play."""

    def __init__(self, server: Server) -> None:
        super().__init__(daemon=True)
        host = server.guest()
        code = host.open_table("leader", empty=3, series=True)
        self.client = host.connect(code)
        ok(host.post(f"/tables/{code}/start", fill="hard"))
        self.start()

    def run(self) -> None:
        client, answered = self.client, None
        with suppress(ConnectionClosed):
            while True:
                if client.receive(timeout=None)["type"] == "state":
                    answered = None
                prompt = client.view["prompt"]
                if prompt and prompt["id"] != answered and client.view["table"]["paused"] is None:
                    answered = prompt["id"]
                    client.send(type="move", prompt=answered, option="0")


def people(server: Server) -> list[Client]:
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    return [ada.connect(code), bob.connect(code)]


def milliseconds_a_move(server: Server) -> list[float]:
    """At several tables in turn, since each pauses after a trick."""
    clients = [client for _ in range(12) for client in people(server)]
    times, end = [], time.monotonic() + SECONDS_A_SPELL
    while time.monotonic() < end:
        for client in clients:
            if client.catch_up()["prompt"]:
                time.sleep(random.uniform(0.05, 0.15))
                began = time.perf_counter()
                client.move()
                times.append(1000 * (time.perf_counter() - began))
    for client in clients:
        client.close()
    return times


def main() -> None:
    times: dict[str, list[float]] = {"paused": [], "playing": []}
    with tempfile.TemporaryDirectory() as folder, server_process(folder, pace=1) as server:
        tables = [BotTable(server) for _ in range(TABLES)]
        for spell in [*times] * (SPELLS // 2):
            for table in tables:
                table.client.send(type="pause", on=spell == "paused")
            time.sleep(2)
            times[spell] += milliseconds_a_move(server)
        frames = sum(len(table.client.frames) for table in tables)
    for spell, each in times.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"bots {spell}: {len(each)} moves, median {median:.1f} ms, 95% in {slow:.1f} ms")
    print(f"the bots' tables were sent {frames:,} frames")


if __name__ == "__main__":
    main()
