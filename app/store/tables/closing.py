"""Tables that the operator has closed. Their logs and finished matches stay."""

from sqlalchemy import Connection, bindparam, select

from app.store.database.prepared import Prepared
from app.store.database.schema import closed_tables, open_seats
from app.store.database.stamps import could_be_id, now
from app.store.tables.invites import plain_code, table_with

_RECENT_MS = 24 * 60 * 60 * 1000
_CLOSED_SINCE = Prepared(
    select(closed_tables.c.table_id).where(closed_tables.c.closed_at > bindparam("moment"))
)


def close_table(connection: Connection, typed: str) -> bool:
    """From any process: servers look for closings. False if no open table has this code."""
    code = plain_code(typed)
    id = table_with(connection, code) if could_be_id(code) else None
    if id is not None:
        connection.execute(closed_tables.insert(), {"table_id": id, "closed_at": now()})
        connection.execute(open_seats.delete().filter_by(table_id=id))
    return id is not None


def closed_ids(connection: Connection) -> set[int]:
    """Only recent ones: servers ask often, and a table that was closed cannot be loaded again."""
    return {id for (id,) in _CLOSED_SINCE.read(connection, {"moment": now() - _RECENT_MS})}
