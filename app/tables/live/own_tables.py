"""All the tables that a player may want to go back to, also between two matches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import DecodeError, json

from app.rules.registry import games
from app.store.database.stamps import now
from app.store.tables.directory import Directory, FinishedTable
from app.tables.live.cache import MOST_LISTED, OpenTable, TableCache
from app.tables.model.seating import Seating

#: How long a table is kept after a result. Nobody but bots waits at the second kind.
WITH_PEOPLE_MS = 7 * 24 * 60 * 60 * 1000
WITH_BOTS_MS = 60 * 60 * 1000
_MATCHES_READ = 40


async def own_tables(cache: TableCache, directory: Directory, player: str) -> list[OpenTable]:
    """Lobbies and running matches first. It loads no table."""
    tables = await cache.open_tables(player)
    finished = await directory.finished_by(player, now() - WITH_PEOPLE_MS, _MATCHES_READ)
    known = {table.code for table in tables}
    kept = {code: seating for code, seating in _kept(finished, player) if code not in known}
    people = {id for seating in kept.values() for id in seating.people.values()}
    names = await directory.names(people) if people else {}
    for code, seating in kept.items():
        others = (who for who in seating.occupants if who.player != player)
        called = [names.get(who.player or "", who.name) for who in others]
        tables.append(OpenTable(code, seating.game, False, called, waiting=False, finished=True))
    return tables[:MOST_LISTED]


def _kept(finished: Sequence[FinishedTable], player: str) -> Iterator[tuple[str, Seating]]:
    for table in finished:
        with suppress(DecodeError):
            seating = json.decode(table.seating, type=Seating)
            is_fresh = len(seating.grown_ups) > 1 or table.finished_at > now() - WITH_BOTS_MS
            # A table with no host is a tournament's, and has only one match.
            goes_on = seating.host and seating.game in games()
            if is_fresh and goes_on and seating.seat_of(player) is not None:
                yield table.code, seating
