"""An entry of a table's log, as it is read and as it is rewritten."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Select, bindparam, select

from app.store.database.prepared import Prepared
from app.store.database.schema import log
from app.store.database.turns import take_turn

#: The kinds of entry. docs/architecture.md says what each holds.
SEATING, AMENDMENT, OPENING = "seating", "amendment", "opening"
MOVE, CONDUCT, REMARK = "move", "conduct", "remark"
PACK, ERASURE = "pack", "erasure"

ENTRIES = select(*log.c["number", "kind", "at", "body", "events", "savepoint"])
_REPLACE = Prepared(
    log.update()
    .filter_by(table_id=bindparam("its_table"), number=bindparam("its_number"))
    .values({name: bindparam(name) for name in ("kind", "at", "body", "events", "savepoint")})
)


class StoredEntry(Struct, gc=False):
    number: int
    kind: str
    at: int
    body: bytes
    #: Only a move or a pack has these.
    events: bytes | None
    savepoint: bytes | None


def read_entries(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[StoredEntry]:
    return [StoredEntry(*row) for row in connection.execute(query)]


def take_turn_to_rewrite(connection: Connection, table_id: int) -> None:
    """Packing and erasing change stored entries, and neither may undo the other's work."""
    take_turn(connection, f"log {table_id}")


def write_back(connection: Connection, table_id: int, entries: Iterable[StoredEntry]) -> None:
    """Put whole entries in place of those with their numbers."""
    rows = [{**asdict(entry), "its_table": table_id} for entry in entries]
    for row in rows:
        row["its_number"] = row.pop("number")
    if rows:
        _REPLACE.run(connection, *rows)
