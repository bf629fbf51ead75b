"""Frees the locks of a node that fell silent at a moment which PostgreSQL's timeout misses.

The driver sends a many-row write as a pipeline. Until its last row, the database counts the session
as active rather than idle, and would wait for it for ever.
"""

from sqlalchemy import Connection, text

from app.store.database import connections

_END_STALLED = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = :name
        AND state = 'active' AND wait_event_type = 'Client'
        AND state_change < clock_timestamp() - :ms * interval '1 millisecond'
        AND pid IN (
            SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity
            WHERE wait_event_type = 'Lock'
        )
""")


def end_stalled_sessions(connection: Connection) -> None:
    wanted = {"name": connections.NODE_NAME, "ms": connections.IDLE_TRANSACTION_MS}
    connection.execute(_END_STALLED, wanted)
