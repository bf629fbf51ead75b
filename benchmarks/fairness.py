"""Does one person's load hold up the others?

Each line loads a real server in one way, while a newcomer keeps taking a name, a table and a
socket, and two people keep moving at another table. It prints their longest waits. Linux only.
"""

import argparse
import random
import re
import signal
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

sys.path.insert(0, str(Path(__file__).parents[1]))

from sqlalchemy import func, select, text

from app.store.database.connections import connect, parse_address
from app.store.database.schema import log, tables
from app.store.tables.log import REMARK, entry
from app.tables.model.chat import Remark
from tests.support import postgresql
from tests.support.server import HOST, Guest, Server, database_in, ok, play_out, server_process

LINES = ("moves", "memory", "identity", "suspended")
MOST_MEGABYTES, MOST_SUSPENDED_SECONDS = 100, 10


def timed(action: Callable[[], object]) -> float:
    began = time.monotonic()
    action()
    return time.monotonic() - began


def newcomers(server: Server, done: Event) -> Iterator[float]:
    def come() -> None:
        guest = server.guest("Newcomer")
        guest.connect(guest.open_table("leader", empty=1)).close()

    while True:
        yield timed(come)
        if done.wait(0.1):
            return


def moves(ada: Guest, bob: Guest, done: Event, going: Event) -> Iterator[float]:
    """From asking how the table stands to a move's being stored, match after match."""
    while not done.is_set():
        ada.start(code := ada.open_table("leader", bob))
        clients = ada.connect(code), bob.connect(code)
        while not clients[0].view["result"] and not done.wait(0.02):
            yield timed(lambda clients=clients: play_out(*clients, moves=1))
            going.set()
        for client in clients:
            client.close()


@contextmanager
def others_wait(server: Server, title: str, mover: Guest | None = None) -> Iterator[list[str]]:
    """Prints the line, with any notes that are added to the list. `mover` plays the match."""
    done, going, notes = Event(), Event(), []
    with Server(server.port) as one, Server(server.port) as two, ThreadPoolExecutor(2) as pool:
        pair = (two.welcome_back(mover) if mover else two.guest("Ada")), two.guest("Bob")
        moving = pool.submit(max, moves(*pair, done, going))
        going.wait()
        coming = pool.submit(max, newcomers(one, done))
        try:
            yield notes
        finally:
            done.set()
        waits = f"a newcomer {coming.result():.2f} s, a move {moving.result():.2f} s"
    print(f"{title}: {'; '.join([waits, *notes])}", flush=True)


def at_once(server: Server, path: str, count: int, dawdle: float = 0) -> str:
    """Send all the requests, and only after `dawdle` seconds begin to read the answers."""
    request = f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nConnection: close\r\n\r\n".encode()

    def status(client: socket.socket) -> str:
        with client, client.makefile("rb") as answer:
            code = answer.readline().split()[1].decode()
            while answer.read(1 << 20):
                pass
            return code

    clients = [socket.create_connection((HOST, server.port)) for _ in range(count)]
    for client in clients:
        client.sendall(request)
    time.sleep(dawdle)
    with ThreadPoolExecutor(count) as pool:
        statuses = Counter(pool.map(status, clients))
    return ", ".join(f"{n} got {code}" for code, n in sorted(statuses.items()))


def long_match(server: Server, game: str, players: int) -> str:
    match = server.guest().play_bots(game, bots=players - 1)
    size = len(server.http.get(f"/matches/{match}/frames").content) / 1e6
    print(f"The match is of {game} for {players}, and its replay is {size:.1f} MB.", flush=True)
    return match


def megabytes(server: Server, field: str) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def memory(folder: str, match: str, count: int) -> bool:
    """On a server that has just started, whose memory has no slack from earlier work."""
    fits = True
    for dawdle, readers in ((0, "read at once"), (20, "left unread for 20 s")):
        with server_process(folder) as server:
            before = megabytes(server, "VmRSS")
            answers = at_once(server, f"/matches/{match}/frames", count, dawdle)
            added = megabytes(server, "VmHWM") - before
        print(f"{count} replays, {readers}: at most {added:.0f} MB more; {answers}", flush=True)
        fits &= added < MOST_MEGABYTES
    return fits


def identity(folder: str, lines: int) -> None:
    with server_process(folder) as server:
        talker, friend = server.guest("Talker"), server.guest("Friend")
        code = talker.open_table("leader", friend)
    engine = connect(parse_address(database_in(folder)))
    with engine.begin() as connection:
        id = connection.scalar(select(tables.c.id).filter_by(code=code))
        first = connection.scalar(select(func.max(log.c.number)).filter_by(table_id=id)) + 1
        said = Remark(talker.id, talker.name, "A line of an ordinary length", None)
        connection.execute(log.insert(), [entry(id, first + n, REMARK, said) for n in range(lines)])
    with server_process(folder) as server:
        talker = server.welcome_back(talker)
        server.welcome_back(friend).connect(code)
        with others_wait(server, f"8 renames, with {lines:,} chat lines", mover=talker):
            for number in range(8):
                ok(talker.request("PATCH", "/me", json={"name": f"Talker {number}"}))
                time.sleep(0.06)
            time.sleep(3)
        theirs = select(func.count()).where(log.c.table_id == id, log.c.body.contains(b"ordinary"))

        def erase() -> None:
            ok(talker.request("DELETE", "/me", timeout=600))
            with engine.connect() as connection:
                while connection.scalar(theirs):
                    time.sleep(1)

        with others_wait(server, f"An erasure, with {lines:,} chat lines") as notes:
            notes.append(f"done in {timed(erase):.1f} s")
    engine.dispose()


def suspended(folder: str) -> bool:
    """Two people play through two nodes. One is stopped while it holds their table's next entry."""
    holding = text(
        "SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid)"
        " WHERE relation = 'log'::regclass AND mode = 'RowExclusiveLock'"
    )
    with ExitStack() as held:
        database = held.enter_context(postgresql.PostgreSQL()).url
        here, there = (
            held.enter_context(server_process(folder, database=database)) for _ in range(2)
        )
        engine = connect(parse_address(database))
        held.callback(engine.dispose)
        watch = held.enter_context(engine.connect().execution_options(isolation_level="AUTOCOMMIT"))
        ada, bob = here.guest("Ada"), there.guest("Bob")
        code = ada.open_table("leader", bob)
        near, far = ada.connect(code), bob.connect(code)
        held.callback(there.process.send_signal, signal.SIGCONT)
        while True:
            far.send(type="chat", text="Hello")
            time.sleep(random.uniform(0, 0.005))
            there.process.send_signal(signal.SIGSTOP)
            time.sleep(0.05)
            if watch.scalar(holding):
                break
            there.process.send_signal(signal.SIGCONT)

        def speak() -> None:
            near.send(type="chat", text="Still here")
            while all(it.get("text") != "Still here" for it in near.receive().get("events", ())):
                pass

        # This write waits for the stopped node, and every other table's waits behind it.
        seconds = timed(speak)
    print(f"A node suspended in mid-transaction: the other stores again after {seconds:.1f} s")
    return seconds < MOST_SUSPENDED_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=LINES, action="append", help="may be repeated")
    parser.add_argument("--game", default="mostro", help="of the match that is read")
    parser.add_argument("--players", type=int, default=8)
    parser.add_argument("--requests", type=int, default=200)
    parser.add_argument("--replays", type=int, default=150)
    parser.add_argument("--chat-lines", type=int, default=75_000)
    asked = parser.parse_args()
    lines, within_bounds = asked.only or LINES, True
    with tempfile.TemporaryDirectory() as folder:
        if {"moves", "memory"} & set(lines):
            with server_process(folder) as server:
                match = long_match(server, asked.game, asked.players)
                if "moves" in lines:
                    with others_wait(server, "No load"):
                        time.sleep(2)
                    with others_wait(server, f"{asked.requests} requests for its moves") as notes:
                        path = f"/api/v1/matches/{match}/moves"
                        notes.append(at_once(server, path, asked.requests))
        if "memory" in lines:
            within_bounds &= memory(folder, match, asked.replays)
        if "identity" in lines:
            identity(folder, asked.chat_lines)
        if "suspended" in lines:
            within_bounds &= suspended(folder)
    sys.exit(not within_bounds)


if __name__ == "__main__":
    main()
