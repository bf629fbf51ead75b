"""The CPU that a server takes from its start to its first page. Needs Linux.

python -m benchmarks.start [CHECKOUT ...]

A first start has to make the database, and a restart does not. Python's bytecode is there for
either, as it is after an install. Some work waits until it is needed, so this also counts what it
then takes to open a table, with its invite and its rules.

Several checkouts take turns, so that a machine whose speed drifts treats them alike.
"""

import compileall
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import httpx

RUNS = 5


class Seconds(NamedTuple):
    first_page: float
    first_table: float


def start(checkout: Path, folder: str) -> Seconds:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--port", str(port), "--database", f"sqlite:///{folder}/tavolata.db"]
    command = [sys.executable, "-m", "app", "serve", *flags]
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL) as server:
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:
                while not _answers(client):
                    assert server.poll() is None, "the server stopped"
                    time.sleep(0.05)
                first_page = _cpu_of(server.pid)
                _open_a_table(client)
                return Seconds(first_page, _cpu_of(server.pid) - first_page)
        finally:
            server.terminate()


def _answers(client: httpx.Client) -> bool:
    try:
        return client.get("/").raise_for_status().is_success
    except httpx.ConnectError:
        return False


def _open_a_table(client: httpx.Client) -> None:
    player = client.post("/api/v1/players", json={"name": "Ada"}).raise_for_status().json()
    client.headers["Authorization"] = f"Bearer {player['token']}"
    wanted = {"game": "leader", "seats": 2}
    table = client.post("/api/v1/tables", json=wanted).raise_for_status().json()
    for path in (f"/t/{table['code']}", "/games/leader/rules"):
        client.get(path).raise_for_status()


def _cpu_of(pid: int) -> float:
    # Its own user and system time, then that of children which have ended.
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:17]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def start_twice(checkout: Path) -> dict[str, Seconds]:
    with tempfile.TemporaryDirectory() as folder:
        return {kind: start(checkout, folder) for kind in ("first start", "restart")}


def main() -> None:
    checkouts = [Path(name) for name in sys.argv[1:] or ["."]]
    for checkout in checkouts:
        compileall.compile_dir(checkout / "app", quiet=2)
    rounds = [{checkout: start_twice(checkout) for checkout in checkouts} for _ in range(RUNS)]
    for checkout, kinds in rounds[0].items():
        for kind in kinds:
            runs = [each[checkout][kind] for each in rounds]
            page, table = map(statistics.median, zip(*runs, strict=True))
            print(f"{checkout}, {kind}: {page:.2f} s, and {table:.2f} s more for the first table")


if __name__ == "__main__":
    main()
