"""Hands a SQLite file's unused pages back to the system. PostgreSQL reuses its own unasked."""

import asyncio
import sqlite3
from collections.abc import Callable

from sqlalchemy import Engine

from app.store.database.connections import explaining

#: So that the writer, which waits for the same lock, gets in.
_PAUSE_SECONDS = 0.05
_PAGES_AT_ONCE = 256
_TRIES = 10
_INCREMENTAL = 2


async def give_back(engine: Engine) -> None:
    """A megabyte at a time. A file that was made without `auto_vacuum` cannot shrink, and new
    rows fill its unused pages."""
    while await _on_sqlite(engine, _give_some_back):
        await asyncio.sleep(_PAUSE_SECONDS)
    await empty_journal(engine)


async def empty_journal(engine: Engine) -> None:
    """The write-ahead log holds old copies of pages. A long read, such as a backup, keeps it."""
    for _ in range(_TRIES):
        if not await _on_sqlite(engine, _empty_journal):
            return
        await asyncio.sleep(_PAUSE_SECONDS)


def _give_some_back(connection: sqlite3.Connection) -> bool:
    if _pragma(connection, "auto_vacuum") != _INCREMENTAL:
        return False
    # `execute` would stop after the first page.
    connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
    return _pragma(connection, "freelist_count") > 0


def _empty_journal(connection: sqlite3.Connection) -> bool:
    """True if it is in use, and so is still to be emptied."""
    _pragma(connection, "busy_timeout = 0")
    # The first holds nobody up, and leaves little for the second, which stops the writer.
    _pragma(connection, "wal_checkpoint(PASSIVE)")
    return bool(_pragma(connection, "wal_checkpoint(TRUNCATE)"))


def _pragma(connection: sqlite3.Connection, words: str) -> int:
    return int(connection.execute(f"PRAGMA {words}").fetchall()[0][0])


async def _on_sqlite(engine: Engine, work: Callable[[sqlite3.Connection], bool]) -> bool:
    def run() -> bool:
        with explaining("tidy the database's file"), engine.connect() as pooled:
            # Its settings must not pass to the pool's next user.
            pooled.detach()
            connection = pooled.connection.dbapi_connection
            assert isinstance(connection, sqlite3.Connection)
            return work(connection)

    return engine.dialect.name == "sqlite" and await asyncio.to_thread(run)
