"""Opening a database as people write its address, and reading it without blocking play."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from app.paths import MIGRATIONS

T = TypeVar("T")

_FORMS = "Write the database as sqlite:///path/to/file or postgresql://user:password@host/name."


class StoreError(Exception):
    """The database failed. The message is one line, and holds nothing that was being stored."""

    @classmethod
    def of(cls, error: Exception, doing: str) -> "StoreError":
        # Only the driver's first line: the later ones may quote the row.
        cause = error.orig if isinstance(error, DBAPIError) else error
        reason = str(cause).partition("\n")[0]
        return cls(f"Cannot {doing}: {reason}")


def open_database(address: str) -> Engine:
    """An engine for a database that exists, can be written, and has today's schema."""
    url = parse_address(address)
    in_a_file = url.drivername == "sqlite"
    try:
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=not in_a_file)
    except ImportError as error:
        raise StoreError("PostgreSQL needs its driver: install psycopg[binary].") from error
    try:
        if in_a_file:
            Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
            event.listen(engine, "connect", _tune_sqlite)
        migrate(engine)
    except (SQLAlchemyError, CommandError, OSError) as error:
        engine.dispose()
        name = url.database if in_a_file else url.set(drivername="postgresql", query={})
        raise StoreError.of(error, f"use the database {name}") from error
    return engine


def parse_address(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise StoreError(_FORMS) from error
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite", database=str(Path(url.database).expanduser()))
    raise StoreError(_FORMS)


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # The driver would run each change of schema outside the transaction. Writing the
            # header finds out now, and not at the first move, that the file is read-only.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            connection.exec_driver_sql("PRAGMA user_version = 0")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


async def read(engine: Engine, query: Callable[[Connection], T]) -> T:
    """Run a query in a thread, so that no table waits for it."""

    def run() -> T:
        with engine.connect() as connection:
            return query(connection)

    try:
        return await asyncio.to_thread(run)
    except SQLAlchemyError as error:
        raise StoreError.of(error, "read the database") from error


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
