"""The codes that lead to a table."""

from collections.abc import Callable

from sqlalchemy import Connection, select, union_all

from app.store.database.schema import closed_tables, old_codes, tables


def plain_code(typed: str) -> str:
    return typed.lower().replace("-", "").replace(" ", "")


def table_with(connection: Connection, code: str) -> int | None:
    id: int | None = connection.scalar(
        union_all(
            select(tables.c.id).where(tables.c.code == code),
            select(old_codes.c.table_id).where(old_codes.c.code == code),
        )
    )
    closed = select(closed_tables).filter_by(table_id=id)
    return None if id is None or connection.scalar(closed) else id


def code_change(table_id: int, old: str, new: str) -> Callable[[Connection], None]:
    def change(connection: Connection) -> None:
        connection.execute(old_codes.insert(), {"code": old, "table_id": table_id})
        connection.execute(tables.update().where(tables.c.id == table_id), {"code": new})

    return change
