"""The CPU that a server takes from its start to its first page. Needs Linux.

python -m benchmarks.start [CHECKOUT ...]

Several checkouts take turns, so that a machine whose speed drifts treats them alike.
"""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

RUNS = 5


def cpu_to_first_page(checkout: Path, database: Path) -> float:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--port", str(port), "--database", f"sqlite:///{database}"]
    command = [sys.executable, "-m", "app", "serve", *flags]
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL) as server:
        try:
            with httpx.Client(timeout=60) as client:
                while not _answers(client, port):
                    assert server.poll() is None, "the server stopped"
                    time.sleep(0.05)
            # Its own user and system time, then that of children which have ended.
            ticks = Path(f"/proc/{server.pid}/stat").read_text().split()[13:17]
            return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        finally:
            server.terminate()


def _answers(client: httpx.Client, port: int) -> bool:
    try:
        return client.get(f"http://127.0.0.1:{port}/").raise_for_status().is_success
    except httpx.ConnectError:
        return False


def main() -> None:
    checkouts = [Path(name) for name in sys.argv[1:] or ["."]]
    with tempfile.TemporaryDirectory() as folder:
        databases = {it: Path(folder, f"{number}.db") for number, it in enumerate(checkouts)}
        runs = [[cpu_to_first_page(*each) for each in databases.items()] for _ in range(RUNS + 1)]
    for checkout, (first, *later) in zip(checkouts, zip(*runs, strict=True), strict=True):
        print(f"{checkout}: {statistics.median(later):.2f} s, and {first:.2f} s the first time")


if __name__ == "__main__":
    main()
