"""The codes that lead to a table."""

from collections.abc import Callable

from sqlalchemy import Connection, bindparam, exists, select, union_all

from app.store.database.prepared import Prepared
from app.store.database.schema import closed_tables, old_codes, tables

_WITH_CODE = union_all(
    select(tables.c.id).where(tables.c.code == bindparam("code")),
    select(old_codes.c.table_id).where(old_codes.c.code == bindparam("code")),
).subquery()
_OPEN_TABLE = Prepared(
    select(_WITH_CODE).where(~exists().where(closed_tables.c.table_id == _WITH_CODE.c.id))
)


def plain_code(typed: str) -> str:
    return typed.lower().replace("-", "").replace(" ", "")


def table_with(connection: Connection, code: str) -> int | None:
    return next((int(id) for (id,) in _OPEN_TABLE.read(connection, {"code": code})), None)


def code_change(table_id: int, old: str, new: str) -> Callable[[Connection], None]:
    def change(connection: Connection) -> None:
        connection.execute(old_codes.insert(), {"code": old, "table_id": table_id})
        connection.execute(tables.update().where(tables.c.id == table_id), {"code": new})

    return change
