"""Does the server's memory level off, and does it start as quickly with a long history?

Of every six tables of Leader, five finish and one is left in mid-match. One in sixty is played to
the last card; the others that finish end by a resignation after two moves. Linux only.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.server import Server, play_out, server_process

ROUNDS, CLIENTS, STARTS = 6, 4, 3


def use_tables(port: int, numbers: range) -> None:
    with Server(port) as server:
        for number in numbers:
            guest = server.guest()
            code = guest.open_table("leader", bots=1)
            match = guest.start(code)
            client = guest.connect(code)
            play_out(client, moves=None if number % 60 == 1 else 2)
            if number % 6 and not client.view["result"]:
                client.send(type="resign", match=match)
                client.until(lambda view: view["result"])
            client.close()


def report(server: Server, when: str) -> None:
    now = server.figures()
    memory, live = now["process_resident_memory_bytes"] / 2**20, now["tavolata_tables"]
    print(f"{when}: {memory:.1f} MiB, {live:.0f} tables in memory", flush=True)


def time_starts(folder: Path, history: str) -> None:
    clock, processor = [], []
    for _ in range(STARTS):
        began = time.monotonic()
        with server_process(folder, backups_kept=0) as server:
            clock.append(time.monotonic() - began)
            processor.append(server.figures()["process_cpu_seconds_total"])
    print(
        f"Start with {history}: {statistics.median(processor):.2f} s of CPU, "
        f"{statistics.median(clock):.1f} s by the clock",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=6000)
    each = parser.parse_args().tables // ROUNDS
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(CLIENTS) as pool:
        folder = Path(name)
        with server_process(folder, backups_kept=0) as server:
            report(server, "At the start")
            for first in range(0, each * ROUNDS, each):
                shares = [range(first + n, first + each, CLIENTS) for n in range(CLIENTS)]
                list(pool.map(partial(use_tables, server.port), shares))
                report(server, f"After {first + each} tables")
        time_starts(folder, f"{each * ROUNDS} tables")
        (folder / "new").mkdir()
        time_starts(folder / "new", "none")
    print(f"Load average: {os.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main()
