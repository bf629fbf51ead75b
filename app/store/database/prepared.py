"""For the statements that every match runs: they go straight to the driver.

`Connection.execute` costs several times what the database does with one of them.
"""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, count
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnDefault,
    Connection,
    Delete,
    Insert,
    Select,
    Table,
    TextClause,
    Update,
)
from sqlalchemy.exc import DBAPIError

from app import short_cuts

Values = Mapping[str, Any]
Statement = Insert | Update | Delete | Select[*tuple[Any, ...]] | TextClause

_DRIVERS = ("pysqlite", "psycopg")
#: Few enough that the driver's cache holds a statement of each length.
_ROWS_A_STATEMENT = 64


class Prepared:
    """A Core statement, compiled once. An insert takes all the columns that have no default.

    Only numbers, texts and bytes come back alike on each database.
    """

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: dict[str, _Compiled] = {}

    def run(self, connection: Connection, *rows: Values) -> None:
        if not is_direct(connection):
            connection.execute(self._statement, rows)
            return
        for values in rows:
            self._rows(connection, values, in_transaction=True)

    def first(self, connection: Connection, values: Values) -> Sequence[Any] | None:
        """The first row of the result."""
        return next(iter(self._rows(connection, values, in_transaction=True)), None)

    def read(self, connection: Connection, values: Values) -> Sequence[Sequence[Any]]:
        """All the rows of a query, for which no transaction need begin."""
        return self._rows(connection, values, in_transaction=False)

    def _rows(self, connection: Connection, values: Values, in_transaction: bool) -> Sequence[Any]:
        if not is_direct(connection):
            return connection.execute(self._statement, values).all()
        database = connection.dialect.name
        if not (compiled := self._compiled.get(database)):
            compiled = self._compiled[database] = _Compiled(self._statement, connection)
        return _execute(connection, compiled.sql, compiled.in_order(values), in_transaction)


class _Compiled:
    def __init__(self, statement: Statement, connection: Connection) -> None:
        columns = list(statement.table.columns) if isinstance(statement, Insert) else []
        style = "qmark" if connection.dialect.name == "sqlite" else "numeric_dollar"
        dialect = type(connection.dialect)(paramstyle=style)  # type: ignore[call-arg]
        names = [column.name for column in columns]
        compiled = statement.compile(dialect=dialect, column_keys=names)
        self.sql = str(compiled)
        self._order = compiled.positiontup or []
        self._constants = {k: v for k, v in (compiled.params or {}).items() if v is not None}
        for column in columns:
            if isinstance(column.default, ColumnDefault):
                self._constants[column.name] = column.default.arg
        self._as_json = [column.name for column in columns if isinstance(column.type, JSON)]

    def in_order(self, values: Values) -> list[Any]:
        complete = {**self._constants, **values}
        for name in self._as_json:
            complete[name] = json.dumps(complete[name])
        return list(map(complete.__getitem__, self._order))


def is_direct(connection: Connection) -> bool:
    """Whether statements are to go straight to this connection's driver."""
    return connection.dialect.driver in _DRIVERS and "statements" in short_cuts.IN_USE


def insert_at_once(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Whole rows, many a statement: a driver queues for the interpreter again after each one."""
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        sql = _insert_of(table, len(some), connection.dialect.name)
        _execute(connection, sql, tuple(chain.from_iterable(some)), in_transaction=True)


@cache
def _insert_of(table: Table, rows: int, database: str) -> str:
    marks = ("?" if database == "sqlite" else f"${number}" for number in count(1))
    lists = (f"({', '.join(next(marks) for _ in table.columns)})" for _ in range(rows))
    return f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) VALUES {', '.join(lists)}"


def _execute(
    connection: Connection, sql: str, values: Sequence[Any], in_transaction: bool
) -> list[Any]:
    if connection.dialect.name == "sqlite":
        return on_sqlite(connection, sql, values)
    from app.store.database.libpq import on_postgresql

    return on_postgresql(connection, sql, values, in_transaction)


def on_sqlite(connection: Connection, sql: str, values: Values | Sequence[Any]) -> list[Any]:
    """Run SQL in the connection's transaction, and fail as SQLAlchemy would."""
    driver = connection.connection.dbapi_connection
    assert isinstance(driver, sqlite3.Connection)
    try:
        return driver.execute(sql, values).fetchall()
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
