"""When a table that plays on with nobody connected must next be looked at.

Each write to such a table also asks for a look soon, so a kill cannot leave it stuck. The node
that sees it come to rest puts that off until its next deadline.
"""

from collections.abc import Callable

from sqlalchemy import Connection, Engine, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite

from app.store.database.connections import read
from app.store.database.prepared import Prepared
from app.store.database.schema import closed_tables, open_seats, tables, wakings
from app.store.database.stamps import now
from app.store.database.writer import Writer

#: The node that wrote has this long to play on, before the others load the table too.
HEAD_START_MS = 4000
MOST_DUE = 1000

_DUE = Prepared(
    select(tables.c.id, tables.c.code)
    .join_from(wakings, tables)
    .where(wakings.c.due_at <= bindparam("now"))
    .where(tables.c.id.not_in(select(closed_tables.c.table_id)))
    .order_by(wakings.c.due_at)
    .limit(MOST_DUE)
)


def waking_soon(table_id: int, length: int) -> Callable[[Connection], None]:
    """For the transaction that brings a log to this length."""

    def wake(connection: Connection) -> None:
        dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
        soon = {"length": length, "due_at": now() + HEAD_START_MS}
        insert = dialect.insert(wakings).values(table_id=table_id, **soon)
        connection.execute(insert.on_conflict_do_update(index_elements=["table_id"], set_=soon))

    return wake


def put_off(connection: Connection, table_id: int, length: int, until: int | None) -> bool:
    """False if the log has grown past `length`, so that the table may be busy again."""
    unchanged = wakings.update().where(wakings.c.table_id == table_id, wakings.c.length <= length)
    return bool(connection.execute(unchanged.values(due_at=until)).rowcount)


def wake_tables_of(connection: Connection, player: str) -> None:
    theirs = select(open_seats.c.table_id).where(open_seats.c.player_id == player)
    connection.execute(wakings.update().where(wakings.c.table_id.in_(theirs)).values(due_at=now()))


class Wakings:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def due(self) -> dict[int, str]:
        """The codes of the tables to look at, by id, with the longest overdue first."""
        rows = await read(self._engine, lambda connection: _DUE.read(connection, {"now": now()}))
        return {row[0]: row[1] for row in rows}

    async def try_again(self, table_id: int, at: int) -> None:
        """For a table that cannot be played as the code now is."""
        later = wakings.update().where(wakings.c.table_id == table_id).values(due_at=at)

        def write(connection: Connection) -> None:
            connection.execute(later)

        await self._writer.run(write)
