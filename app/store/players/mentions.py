"""Where a player is in the tables' logs, and the one way in which a stored entry can change."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import asdict
from sqlalchemy import Connection, Engine, null, select, union

from app.store.database.connections import read
from app.store.database.schema import departures, log, match_seats, matches, open_seats
from app.store.database.writer import Writer
from app.store.tables.log import MOVE, Statements, StoredEntry

#: Moves wait for the writer, so it is given only a few tables at a time.
_TABLES_AT_ONCE = 5

#: Takes a table's entries, and gives those that should change.
Edit = Callable[[Sequence[StoredEntry]], Iterable[StoredEntry]]


def departure(table_id: int, entry: int, players: Collection[str]) -> Statements:
    def insert(connection: Connection) -> None:
        rows = [{"player_id": id, "table_id": table_id, "entry": entry} for id in players]
        connection.execute(departures.insert(), rows)

    return insert


class Mentions:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def tables_of(self, player_id: str) -> list[int]:
        """Every table at which a player has sat."""
        played = select(matches.c.table_id).join(
            match_seats, match_seats.c.match_number == matches.c.number
        )
        query = union(
            played.where(match_seats.c.player_id == player_id),
            select(open_seats.c.table_id).filter_by(player_id=player_id),
            select(departures.c.table_id).filter_by(player_id=player_id),
        )
        return await read(self._engine, lambda connection: sorted(connection.scalars(query)))

    async def entries(self, table_id: int) -> list[StoredEntry]:
        """A table's log. Its moves have their events only if somebody typed one."""
        return await read(self._engine, lambda connection: _entries(connection, table_id))

    async def rewrite(self, table_ids: Sequence[int], edit: Edit) -> None:
        for start in range(0, len(table_ids), _TABLES_AT_ONCE):
            await self._writer.run(
                partial(_rewrite, table_ids[start : start + _TABLES_AT_ONCE], edit)
            )


def _entries(connection: Connection, table_id: int, lock: bool = False) -> list[StoredEntry]:
    heads = select(*log.c["number", "kind", "at", "body"]).filter_by(table_id=table_id)
    heads = heads.order_by(log.c.number)
    light = heads.add_columns(null(), null())
    rows = connection.execute(light.with_for_update() if lock else light).all()
    if any(row.kind == MOVE and b'"text"' in row.body for row in rows):
        rows = connection.execute(heads.add_columns(log.c.events, log.c.savepoint)).all()
    return [StoredEntry(*row) for row in rows]


def _rewrite(table_ids: Sequence[int], edit: Edit, connection: Connection) -> None:
    for table_id in table_ids:
        for entry in edit(_entries(connection, table_id, lock=True)):
            its = log.update().filter_by(table_id=table_id, number=entry.number)
            parts = {name: part for name, part in asdict(entry).items() if type(part) is bytes}
            connection.execute(its.values(parts))
