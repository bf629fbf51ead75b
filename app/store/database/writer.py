"""The one thread that writes. It commits many tables' writes at once, and then tells each."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import itemgetter
from queue import SimpleQueue
from threading import Thread
from typing import TypedDict

from msgspec import Struct
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError, InterfaceError, OperationalError, SQLAlchemyError

from app.store.database import schema
from app.store.database.connections import StoreError
from app.store.database.notices import ENTRIES, notify
from app.store.database.prepared import insert_at_once, is_direct

logger = logging.getLogger(__name__)

#: A commit costs far more than a move, so a busy server lets this many seconds' moves gather.
COMMIT_INTERVAL = 0.012
#: It waits this long for each write of the last group, so a quiet server hardly waits at all.
WAIT_A_WRITE = 0.002
#: On PostgreSQL a commit costs more, since the other nodes then read what it wrote.
WAIT_A_SHARED_WRITE = 0.004

Done = Callable[[StoreError | None], None]

_APPEND = schema.log.insert()
_values_of = itemgetter(*schema.log.columns.keys())
#: PostgreSQL's code, and SQLite's.
_KEY_TAKEN = ("23505", "SQLITE_CONSTRAINT_PRIMARYKEY")
_DEADLOCK = "40P01"


class Entry(TypedDict):
    """A row of a table's log."""

    table_id: int
    number: int
    kind: str
    at: int
    body: bytes
    events: bytes | None
    savepoint: bytes | None


class NumberTakenError(StoreError):
    """Another node, or an erasure, came first. It is routine, so it is not logged."""


class PendingWrite(Struct):
    """Stored whole or not at all."""

    #: Called in the event loop, with None once the write is on disk. After an error it may be
    #: there all the same, if the connection broke during the commit.
    done: Done
    #: Rows of the log. A group's go in by one statement.
    entries: Sequence[Entry] = ()
    #: Any other statements, run after those.
    also: Callable[[Connection], None] | None = None


class Writer:
    def __init__(self, engine: Engine, node: int | None = None) -> None:
        """With a `node`, other nodes write too, and are told of each entry."""
        self._node = node
        self._engine = engine
        #: Kept while writes keep coming. The pool tests a connection that has lain idle.
        self._connection: Connection | None = None
        self._queue: SimpleQueue[PendingWrite | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="writer", daemon=True)
        #: Whether the last commit failed because the database is away or full.
        self.failing = False
        #: Hears of each stored group, and its commit's seconds, once its callers have been told.
        self.on_commit: Callable[[Sequence[PendingWrite], float], None] = lambda group, seconds: (
            None
        )

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread.start()

    async def stop(self) -> None:
        """Finish the writes that were submitted."""
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def submit(self, write: PendingWrite) -> None:
        self._queue.put(write)

    async def run(self, statements: Callable[[Connection], None]) -> None:
        """Return once these statements are on disk."""
        outcome: asyncio.Future[StoreError | None] = self._loop.create_future()
        self.submit(PendingWrite(outcome.set_result, also=statements))
        if error := await asyncio.shield(outcome):
            raise error

    def _run(self) -> None:
        while True:
            taken = [self._queue.get()]
            began = time.monotonic()
            taken += [self._queue.get() for _ in range(self._queue.qsize())]
            if group := [write for write in taken if write is not None]:
                self._store(group)
            if len(group) < len(taken):
                return self._let_go()
            wait = WAIT_A_SHARED_WRITE if self._node else WAIT_A_WRITE
            interval = min(COMMIT_INTERVAL, wait * len(group))
            time.sleep(max(0, began + interval - time.monotonic()))
            if self._queue.empty():
                self._let_go()

    def _let_go(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError):
                connection.close()

    def _store(self, group: list[PendingWrite]) -> None:
        failure, began = None, time.monotonic()
        try:
            self._commit(group)
            self.failing = False
        except Exception as error:
            self.failing = _is_outage(error)
            self._let_go()
            if len(group) > 1 and not _is_outage(error):
                # The database is well, so one write is at fault. It must not fail the others.
                for write in group:
                    self._store([write])
                return
            failure = StoreError.of(error, "write to the database")
            if not isinstance(error, NumberTakenError):
                logger.error("%s", failure)
        self._loop.call_soon_threadsafe(self._finish, group, failure, time.monotonic() - began)

    def _finish(
        self, group: list[PendingWrite], failure: StoreError | None, seconds: float
    ) -> None:
        _tell(group, failure)
        if not failure:
            self.on_commit(group, seconds)

    def _commit(self, group: list[PendingWrite]) -> None:
        connection = self._connection = self._connection or self._engine.connect()
        with connection.begin():
            if entries := [entry for write in group for entry in write.entries]:
                self._append(connection, entries)
            for write in group:
                if write.also:
                    write.also(connection)

    def _append(self, connection: Connection, entries: list[Entry]) -> None:
        if self._node:
            # An entry locks its table, and nodes that lock in the same order cannot deadlock.
            entries.sort(key=itemgetter("table_id"))
            notify(connection, ENTRIES, self._node, {entry["table_id"] for entry in entries})
        try:
            if is_direct(connection):
                insert_at_once(connection, schema.log, list(map(_values_of, entries)))
            else:
                connection.execute(_APPEND, entries)
        except IntegrityError as error:
            codes = (getattr(error.orig, name, None) for name in ("sqlstate", "sqlite_errorname"))
            if any(code in _KEY_TAKEN for code in codes):
                raise NumberTakenError("the entry's number is taken") from None
            raise


def _is_outage(error: Exception) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    return getattr(error.orig, "sqlstate", None) != _DEADLOCK


def _tell(group: list[PendingWrite], failure: StoreError | None) -> None:
    for write in group:
        try:
            write.done(failure)
        except Exception:
            logger.exception("A write's caller failed")
