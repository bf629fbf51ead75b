"""The lists that the operator reads. Nobody else may see them: they hold invite codes."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Row, ScalarSelect, func, select

from app.store.database.schema import closed_tables, log, open_seats, players, tables
from app.store.tables.log import AMENDMENT, OPENING, SEATING

IS_OPEN = ~select(closed_tables).where(closed_tables.c.table_id == tables.c.id).exists()
_PRESENT = players.c.status != "erased"


class TableHead(Struct):
    """What a table's log says of it, short of any move."""

    id: int
    code: str
    #: The kind and the body of its last seating or amendment.
    kind: str
    body: bytes
    #: Whether a match was opened after its last seating.
    started: bool
    #: Whether anyone sits in its lobby or its running match.
    unfinished: bool
    #: When its last entry was written.
    active_at: int


def newest_players(
    connection: Connection, search: str, limit: int
) -> Sequence[Row[str, str, int, str]]:
    query = select(*players.c["id", "name", "created_at", "status"]).where(_PRESENT)
    # Here, since SQLite knows the capitals of ASCII only.
    with connection.execute(query.order_by(players.c.created_at.desc())) as rows:
        return list(islice((row for row in rows if _matches(search, row.id, row.name)), limit))


def _matches(search: str, id: str, name: str) -> bool:
    return search == id or search.casefold() in name.casefold()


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


def unfinished_ids(connection: Connection, limit: int) -> Sequence[int]:
    ids = select(open_seats.c.table_id).distinct().order_by(open_seats.c.table_id.desc())
    return connection.scalars(ids.limit(limit)).all()


def table_heads(connection: Connection, ids: Collection[int]) -> list[TableHead]:
    """Of those that are not closed, newest first."""
    query = (
        select(tables.c.id, tables.c.code, log.c.kind, log.c.body)
        .add_columns(latest("kind", SEATING, OPENING) == OPENING)
        .add_columns(select(open_seats).where(open_seats.c.table_id == tables.c.id).exists())
        .add_columns(latest("at"))
        .join_from(tables, log, log.c.table_id == tables.c.id)
        .where(tables.c.id.in_(ids), log.c.number == latest("number", SEATING, AMENDMENT), IS_OPEN)
        .order_by(tables.c.id.desc())
    )
    return [TableHead(*row) for row in connection.execute(query)]


def latest(column: str, *kinds: str) -> ScalarSelect[Any]:
    """A column of the last entry of these kinds, or of any, for each row of `tables`."""
    entries = log.alias()
    query = select(entries.c[column]).where(entries.c.table_id == tables.c.id)
    if kinds:
        query = query.where(entries.c.kind.in_(kinds))
    return query.order_by(entries.c.number.desc()).limit(1).correlate(tables).scalar_subquery()


def names_of(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    query = select(players.c.id, players.c.name).where(players.c.id.in_(ids))
    return dict(connection.execute(query).all())


def count_players(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_PRESENT)) or 0
