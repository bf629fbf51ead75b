"""Hands a SQLite file's unused pages back to the system. PostgreSQL reuses its own unasked."""

import asyncio
import sqlite3

from sqlalchemy import Engine

from app.store.database.connections import explaining

#: Between two calls, so that the writer, which waits for the same lock, gets in.
PAUSE_SECONDS = 0.05

_PAGES_AT_ONCE = 256
_INCREMENTAL = 2


async def give_some_back(engine: Engine) -> bool:
    """A megabyte at most. True while there is more to give.

    A file that was made without `auto_vacuum` cannot shrink: new rows fill its unused pages.
    """
    return engine.dialect.name == "sqlite" and await asyncio.to_thread(_give_some_back, engine)


def _give_some_back(engine: Engine) -> bool:
    with explaining("give unused space back"), engine.connect() as pooled:
        # Its settings must not pass to the pool's next user.
        pooled.detach()
        connection = pooled.connection.dbapi_connection
        assert isinstance(connection, sqlite3.Connection)

        def pragma(words: str) -> int:
            return int(connection.execute(f"PRAGMA {words}").fetchone()[0])

        if pragma("auto_vacuum") == _INCREMENTAL and pragma("freelist_count"):
            # `execute` would stop after the first page.
            connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
            return True
        # The file shrinks at a checkpoint. The first holds nobody up, and leaves little for the
        # second, which empties the write-ahead log unless someone is using it.
        pragma("busy_timeout = 0")
        pragma("wal_checkpoint(PASSIVE)")
        pragma("wal_checkpoint(TRUNCATE)")
        return False
