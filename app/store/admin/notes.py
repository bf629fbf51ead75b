"""Named values: the operator's switches in `controls`, and the server's own in `server_notes`."""

from contextlib import suppress

from sqlalchemy import Connection, Table, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from app.store.database.connections import connect, parse_address
from app.store.database.schema.admin import server_notes
from app.store.database.stamps import now

#: The address that `serve` last printed, and the moments of the last backup and clearing.
ADDRESS, BACKED_UP, CLEARED = "address", "backed_up", "cleared"


def get(connection: Connection, name: str, table: Table = server_notes) -> str | None:
    value: str | None = connection.scalar(select(table.c.value).filter_by(name=name))
    return value


def put(
    connection: Connection,
    name: str,
    value: str,
    table: Table = server_notes,
    replace: bool = True,
) -> None:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    insert = dialect.insert(table).values(name=name, value=value)
    kept = {"value": value if replace else table.c.value}
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=kept))


def note_backup(address: str) -> None:
    """The backup is good even if the database is full, read-only or too old to take the note."""
    engine = connect(parse_address(address))
    with suppress(SQLAlchemyError), engine.begin() as connection:
        put(connection, BACKED_UP, str(now()))
    engine.dispose()
