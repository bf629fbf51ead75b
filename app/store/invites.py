"""The codes that lead to a table."""

from collections.abc import Callable

from sqlalchemy import Connection, select, union_all

from app.store.schema import old_codes, tables


def table_with(connection: Connection, code: str) -> int | None:
    id: int | None = connection.scalar(
        union_all(
            select(tables.c.id).where(tables.c.code == code),
            select(old_codes.c.table_id).where(old_codes.c.code == code),
        )
    )
    return id


def code_change(table_id: int, old: str, new: str) -> Callable[[Connection], None]:
    def change(connection: Connection) -> None:
        connection.execute(old_codes.insert(), {"code": old, "table_id": table_id})
        connection.execute(tables.update().where(tables.c.id == table_id), {"code": new})

    return change
