"""How a part of the store says what it holds about a player, to erase it and to hand it over.

Each part declares a `PlayerHolding`, and `Store` adds it to `Players.holdings`. A test reads the
schema, and fails for a column that refers to a player if no holding answers for it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import Column, Connection, select

from app.store.database.stamps import as_datetime


@dataclass(frozen=True, slots=True)
class PlayerHolding:
    #: Its key in the data download.
    name: str
    #: Every column of this part that holds a player's id.
    columns: Sequence[Column[str]]
    #: Given a player's id, leaves it in none of those columns. It runs in the transaction that
    #: erases them, and again a little later, for what another node was writing meanwhile.
    erase: Callable[[Connection, str], None]
    #: Given a player's id, returns what their download shows, as anything that msgspec encodes.
    download: Callable[[Connection, str], object]
    #: Given a player's id, returns the players who must be erased with them.
    dependents: Callable[[Connection, str], Sequence[str]] = lambda connection, id: ()


def own_rows(name: str, owner: Column[str], shown: Sequence[str]) -> PlayerHolding:
    """For a table whose rows simply go with their player. The download has the `shown` columns."""

    def erase(connection: Connection, id: str) -> None:
        connection.execute(owner.table.delete().where(owner == id))

    def download(connection: Connection, id: str) -> object:
        query = select(*owner.table.c[tuple(shown)]).where(owner == id)
        rows = connection.execute(query.order_by(*owner.table.primary_key)).mappings()
        return [{str(key): _readable(key, value) for key, value in row.items()} for row in rows]

    return PlayerHolding(name, [owner], erase, download)


def _readable(column: str, value: object) -> object:
    return as_datetime(value) if column.endswith("_at") and isinstance(value, int) else value
