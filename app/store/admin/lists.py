"""The lists that the operator reads. No page or route may show them: they hold invite codes."""

from collections.abc import Sequence
from itertools import islice

from sqlalchemy import Connection, Row, func, select

from app.store.database.schema import open_seats, players, tables

_PRESENT = players.c.status != "erased"


def newest_players(
    connection: Connection, search: str, limit: int
) -> Sequence[Row[str, str, int, str]]:
    query = select(*players.c["id", "name", "created_at", "status"]).where(_PRESENT)
    # Here, since SQLite knows the capitals of ASCII only.
    with connection.execute(query.order_by(players.c.created_at.desc())) as rows:
        return list(
            islice((row for row in rows if search.casefold() in row.name.casefold()), limit)
        )


def ids_named(connection: Connection, name: str) -> Sequence[str]:
    return connection.scalars(select(players.c.id).where(_PRESENT, players.c.name == name)).all()


def unfinished_tables(connection: Connection, limit: int) -> Sequence[Row[str, int, str]]:
    """Each one's code, when it was opened, and its people's names."""
    query = (
        select(tables.c.code, tables.c.created_at, func.aggregate_strings(players.c.name, ", "))
        .join_from(open_seats, tables)
        .join_from(open_seats, players)
        .group_by(tables.c.id)
        .order_by(tables.c.id.desc())
    )
    return connection.execute(query.limit(limit)).all()
