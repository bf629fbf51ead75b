"""How much disk does a finished match take? `python -m benchmarks.disk`

People play every game at random through a server, at up to four seats. Packing is held off until
the last match is over, to give the figure before it, and then runs as it does on any server.
"""

import argparse
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine, func, select

from app.rules.engine import Refusal
from app.rules.registry import games
from app.store.database.schema import log, matches
from app.store.tables import packing
from app.store.tables.entries import PACK
from tests.support.server import Guest, database_in, play_out, serving

MOST_SEATS = 4
#: Long enough for unused space to be given back.
SETTLING_SECONDS = 3


def most_seats(game: str) -> int:
    """With the usual options."""
    rules, allowed = games()[game], []
    for seats in rules.info.players:
        with suppress(Refusal):
            rules.check_options(seats, {})
            allowed.append(seats)
    return max((seats for seats in allowed if seats <= MOST_SEATS), default=min(allowed))


def play(game: str, people: list[Guest], seed: int) -> None:
    host, *friends = people[: most_seats(game)]
    code = host.open_table(game, *friends)
    host.start(code)
    clients = [guest.connect(code) for guest in (host, *friends)]
    play_out(*clients, seed=seed)
    for client in clients:
        client.close()


def bytes_used(engine: Engine) -> int:
    """All tables and indexes. SQLite's are its file and write-ahead log, unused pages included."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            file = Path(str(engine.url.database))
            return sum(each.stat().st_size for each in (file, Path(f"{file}-wal")))
        # PostgreSQL keeps the space that packing frees, for new rows. This leaves it out.
        connection.exec_driver_sql("VACUUM FULL")
        sizes = """SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"""
        return int(connection.exec_driver_sql(sizes).scalar_one())


def all_packed(engine: Engine) -> bool:
    with engine.connect() as connection:
        return not connection.scalar(select(func.count()).where(matches.c.to_pack))


def largest_packs(engine: Engine) -> list[tuple[str, int]]:
    size = func.avg(func.length(log.c.events))
    its = (log.c.table_id == matches.c.table_id) & (log.c.number == matches.c.last_entry)
    query = select(matches.c.game, size).where(its, log.c.kind == PACK).group_by(matches.c.game)
    with engine.connect() as connection:
        return [(game, int(mean)) for game, mean in connection.execute(query.order_by(size.desc()))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2, help="of each game")
    parser.add_argument("--database", help="an empty one, in place of a scratch SQLite file")
    asked = parser.parse_args()
    count, age = asked.matches * len(games()), packing.AGE_SECONDS
    packing.AGE_SECONDS = 10**6
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, database=asked.database or database_in(folder)) as server,
    ):
        engine = server.app.state.store.engine
        people = [server.guest(f"Player {number}") for number in range(MOST_SEATS)]
        empty = bytes_used(engine)
        for seed in range(asked.matches):
            for game in games():
                play(game, people, seed)
        packing.AGE_SECONDS, ended = age, time.monotonic()
        print(f"{count} matches: {(bytes_used(engine) - empty) / count / 1000:.0f} KB each")
        while not all_packed(engine):
            time.sleep(0.2)
        waited = time.monotonic() - ended
        time.sleep(SETTLING_SECONDS)
        each = (bytes_used(engine) - empty) / count / 1000
        print(f"Packed, {waited:.0f} s after the last: {each:.1f} KB each")
        packs = largest_packs(engine)
        for game, size in (packs[0], packs[-1]):
            print(f"A pack of {game}: {size / 1000:.1f} KB")


if __name__ == "__main__":
    main()
