"""Does a move cost the server more, late in a long match? `python -m benchmarks.length`

Many tables play at random in step, one move at a time, until the first match ends. Linux only.
"""

import argparse
import random
import tempfile
from itertools import count

from tests.support.server import Client, Server, server_process

MOVES_A_STRETCH = 50


def open_table(server: Server, game: str) -> list[Client]:
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table(game, bob)
    ada.start(code)
    return [ada.connect(code), bob.connect(code)]


def move(clients: list[Client], dice: random.Random) -> bool:
    """False if the match is over. `play_out` would add twice the pings to a move's cost."""
    while not any(client.catch_up()["result"] for client in clients):
        if mover := next((client for client in clients if client.view["prompt"]), None):
            mover.move(dice)
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="skatto-in-campo")
    parser.add_argument("--tables", type=int, default=40)
    asked, dice = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as folder, server_process(folder) as server:
        tables = [open_table(server, asked.game) for _ in range(asked.tables)]
        for first in count(1, MOVES_A_STRETCH):
            before = server.figures()
            if not all(move(table, dice) for table in tables * MOVES_A_STRETCH):
                break
            after = server.figures()
            seconds, moves = (
                after[name] - before[name]
                for name in ("process_cpu_seconds_total", "tavolata_moves_total")
            )
            last = first + MOVES_A_STRETCH - 1
            print(f"Moves {first} to {last}: {1e6 * seconds / moves:.0f} µs each", flush=True)


if __name__ == "__main__":
    main()
