"""Looking at all that a database holds, and at the work that its writer is given."""

import asyncio
from contextlib import contextmanager

from sqlalchemy import event, select
from sqlalchemy.exc import OperationalError

from app.store.database.schema import log, metadata
from app.store.tables.entries import ENTRIES, read_entries
from app.store.tables.packs import unpacked
from tests.support.server import PATIENCE


def everything_stored(engine):
    """As one text, with what is inside the packs."""
    with engine.connect() as connection:
        tables = (table for table in metadata.sorted_tables if table is not log)
        rows = [tuple(row) for table in tables for row in connection.execute(select(table))]
        ids = connection.scalars(select(log.c.table_id).distinct().order_by(log.c.table_id)).all()
    return repr([rows, *(unpacked(log_of(engine, id)) for id in ids)])


def log_of(engine, table_id):
    with engine.connect() as connection:
        return read_entries(connection, ENTRIES.filter_by(table_id=table_id).order_by(log.c.number))


@contextmanager
def rows_changed(engine):
    """Gives a list, which grows by the number of rows that each transaction changes."""
    counts = []

    def count(connection, cursor, statement, *_):
        if statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            connection.info["changed"] = connection.info.get("changed", 0) + max(cursor.rowcount, 0)

    def close(connection):
        counts.append(connection.info.pop("changed", 0))

    listeners = ("after_cursor_execute", count), ("commit", close)
    for listener in listeners:
        event.listen(engine, *listener)
    try:
        yield counts
    finally:
        for listener in listeners:
            event.remove(engine, *listener)


@contextmanager
def killed_after(store, commits):
    """As if the process died: that many more commits go through, and then none."""
    commit, left = store.writer._commit, [commits]

    def dying(group):
        left[0] -= 1
        if left[0] < 0:
            raise OperationalError("COMMIT", None, OSError("killed"))
        commit(group)

    store.writer._commit = dying
    try:
        yield
    finally:
        del store.writer._commit


def on_its_loop(server, coroutine):
    """Run a coroutine in the event loop of a server that is in this process."""
    loop = server.app.state.store.writer._loop
    return asyncio.run_coroutine_threadsafe(coroutine, loop).result(PATIENCE)
