"""Who has ever sat at which table. It finds every log that holds something of a player's."""

from collections import defaultdict
from collections.abc import Callable, Collection

from sqlalchemy import Connection, bindparam, select, text

from app.store.database.prepared import Prepared
from app.store.database.schema import players, sittings

_SIT = Prepared(
    text("""
        INSERT INTO sittings (player_id, table_id) VALUES (:player_id, :table_id)
        ON CONFLICT DO NOTHING""")
)
_NAMES = (
    select(sittings.c.table_id, players.c.id, players.c.name)
    .join_from(sittings, players)
    .where(sittings.c.table_id.in_(bindparam("tables")))
)
_NAMES_AT_ONE = Prepared(
    select(players.c.id, players.c.name)
    .join_from(sittings, players)
    .where(sittings.c.table_id == bindparam("table"))
)


def sitting(table_id: int, people: Collection[str]) -> Callable[[Connection], None]:
    """The statements that go with an entry which names these players, perhaps not for the first
    time."""

    def insert(connection: Connection) -> None:
        if people:
            _SIT.run(connection, *({"player_id": id, "table_id": table_id} for id in people))

    return insert


def names_at(
    connection: Connection, table_ids: Collection[int]
) -> defaultdict[int, dict[str, str]]:
    """For each table, today's name of everyone who has sat there, by their id."""
    names: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for table_id, id, name in connection.execute(_NAMES, {"tables": list(table_ids)}):
        names[table_id][id] = name
    return names


def names_at_one(connection: Connection, table_id: int) -> dict[str, str]:
    return {row[0]: row[1] for row in _NAMES_AT_ONE.read(connection, {"table": table_id})}
