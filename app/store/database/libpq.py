"""Runs a prepared statement through psycopg's thin layer over libpq, in one blocking call.

A cursor's `execute` lets go of the interpreter several times for each statement, and must then
queue for it again. It is imported only for PostgreSQL, since the driver is optional.
"""

from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

_AS_BINARY = 1


class _Session:
    """One connection's statements. `connect` keeps psycopg from preparing any of its own, or it
    would discard these along with them at each rollback."""

    def __init__(self, driver: psycopg.Connection[Any]) -> None:
        self._libpq = driver.pgconn
        self._transformer = Transformer(driver)
        self._names: dict[str, bytes] = {}

    def begin(self) -> None:
        if self._libpq.transaction_status == TransactionStatus.IDLE:
            self._checked(self._libpq.exec_(b"BEGIN"))

    def run(self, sql: str, values: Sequence[Any]) -> list[Any]:
        name, transformer = self._names.get(sql) or self._prepare(sql), self._transformer
        # As text, a value takes whatever type the statement needs.
        formats = [PyFormat.BINARY if type(value) is bytes else PyFormat.TEXT for value in values]
        dumped: Any = transformer.dump_sequence(values, formats)
        result = self._checked(
            self._libpq.exec_prepared(name, dumped, transformer.formats, _AS_BINARY)
        )
        if not result.ntuples:
            return []
        transformer.set_pgresult(result)
        rows = transformer.load_rows(0, result.ntuples, tuple)
        transformer.set_pgresult(None)
        return rows

    def _prepare(self, sql: str) -> bytes:
        name = b"tavolata_%d" % len(self._names)
        self._checked(self._libpq.prepare(name, sql.encode()))
        self._names[sql] = name
        return name

    def _checked(self, result: PGresult) -> PGresult:
        if result.status != ExecStatus.FATAL_ERROR:
            return result
        error = psycopg.errors.error_from_result(result)
        if self._libpq.status == ConnStatus.BAD or not error.sqlstate:
            raise psycopg.OperationalError(str(error))
        raise error


def on_postgresql(
    connection: Connection, sql: str, values: Sequence[Any], in_transaction: bool = True
) -> list[Any]:
    """Run SQL that has `$1`, `$2` and so on for its values, and fail as SQLAlchemy would."""
    pooled = connection.connection
    session: _Session | None = pooled.info.get(_Session)
    if not session:
        assert isinstance(pooled.dbapi_connection, psycopg.Connection)
        session = pooled.info[_Session] = _Session(pooled.dbapi_connection)
    try:
        if in_transaction:
            if not connection.in_transaction():
                connection.begin()
            session.begin()
        return session.run(sql, values)
    except psycopg.Error as error:
        if getattr(pooled.dbapi_connection, "broken", False):
            connection.invalidate()
        raise DBAPIError.instance(sql, None, error, psycopg.Error) from error
