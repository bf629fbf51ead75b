"""How the nodes on one PostgreSQL database wake each other. A notice names tables, and no more."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from threading import Event, Thread
from typing import Any

from sqlalchemy import Connection, Engine, bindparam, func, select

from app.store.database.connections import StoreError
from app.store.database.prepared import Prepared

logger = logging.getLogger(__name__)

#: The channels: these tables' logs grew, and someone came to or left these tables.
ENTRIES, COMPANY = "tavolata_entries", "tavolata_company"

#: A notice holds under 8000 bytes, and an id takes up to 20.
_MOST_IDS = 300
_RETRY_SECONDS = 0.25
_PROBE_SECONDS = 2
_NOTIFY = Prepared(select(func.pg_notify(bindparam("channel"), bindparam("payload"))))


def notify(connection: Connection, channel: str, node: int, tables: Iterable[int]) -> None:
    """The other nodes hear of it if, and when, the transaction commits."""
    ids = list(tables)
    for first in range(0, len(ids), _MOST_IDS):
        payload = " ".join(map(str, (node, *ids[first : first + _MOST_IDS])))
        _NOTIFY.run(connection, {"channel": channel, "payload": payload})


class Listener:
    """A thread with a connection of its own, which also holds the lock that shows this node alive.

    Both callbacks run in the event loop. Notices from before each `connected` may be lost.
    """

    def __init__(
        self,
        engine: Engine,
        node: int,
        heard: Callable[[str, list[int]], None],
        connected: Callable[[], None],
    ) -> None:
        self._engine, self._node = engine, node
        self._heard, self._connected = heard, connected
        self._loop = asyncio.get_running_loop()
        self._stopping = Event()
        self._complained = False
        Thread(target=self._run, name="listener", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                pooled = self._engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with connection:
                    self._listen(connection)
            except Exception as error:
                if not (self._complained or self._stopping.is_set()):
                    logger.error("%s", StoreError.of(error, "listen to the other nodes"))
                self._complained = True
                self._stopping.wait(_RETRY_SECONDS)

    def _listen(self, connection: Any) -> None:
        connection.rollback()
        connection.autocommit = True
        connection.execute("SELECT pg_advisory_lock(%s)", [self._node])
        connection.execute(f"LISTEN {ENTRIES}; LISTEN {COMPANY}")
        self._complained = False
        self._loop.call_soon_threadsafe(self._connected)
        while not self._stopping.is_set():
            for notice in connection.notifies(timeout=_PROBE_SECONDS):
                sender, *tables = map(int, notice.payload.split())
                if sender != self._node:
                    self._loop.call_soon_threadsafe(self._heard, notice.channel, tables)
            # A connection that only listens would never learn that it was cut.
            connection.execute("SELECT 1")
