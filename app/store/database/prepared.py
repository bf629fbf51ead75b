"""For the statements that every match runs: on SQLite, they go straight to the driver.

`Connection.execute` costs several times what SQLite does with one of them.
"""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import JSON, ColumnDefault, Connection, Delete, Insert, Select, TextClause
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from app import short_cuts

Values = Mapping[str, Any]


class Prepared:
    """A Core statement, compiled once. An insert takes all the columns that have no default."""

    def __init__(self, statement: Insert | Delete | Select[*tuple[Any, ...]] | TextClause) -> None:
        self._statement = statement
        columns = list(statement.table.columns) if isinstance(statement, Insert) else []
        dialect, names = sqlite.dialect(paramstyle="named"), [column.name for column in columns]
        compiled = statement.compile(dialect=dialect, column_keys=names)
        self._sql = str(compiled)
        self._constants = {k: v for k, v in (compiled.params or {}).items() if v is not None}
        for column in columns:
            if isinstance(column.default, ColumnDefault):
                self._constants[column.name] = column.default.arg
        self._as_json = [column.name for column in columns if isinstance(column.type, JSON)]

    def run(self, connection: Connection, *rows: Values) -> None:
        if not is_direct(connection):
            connection.execute(self._statement, rows)
            return
        for values in rows:
            self.first(connection, values)

    def first(self, connection: Connection, values: Values) -> Sequence[Any] | None:
        """The first row of the result. Only numbers and texts come back alike on each database."""
        if not is_direct(connection):
            return connection.execute(self._statement, values).first()
        complete = {**self._constants, **values}
        for name in self._as_json:
            complete[name] = json.dumps(complete[name])
        return next(iter(on_sqlite(connection, self._sql, complete)), None)


def is_direct(connection: Connection) -> bool:
    """Whether `on_sqlite` is to be used on this connection."""
    return connection.dialect.driver == "pysqlite" and "statements" in short_cuts.IN_USE


def on_sqlite(connection: Connection, sql: str, values: Values | Sequence[Any]) -> list[Any]:
    """Run SQL in the connection's transaction, and fail as SQLAlchemy would."""
    driver = connection.connection.dbapi_connection
    assert isinstance(driver, sqlite3.Connection)
    try:
        return driver.execute(sql, values).fetchall()
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
