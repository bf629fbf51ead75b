"""Opening a database as people write its address, and reading it without blocking play."""

import asyncio
import logging
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, InvalidatePoolError, SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from app.store.database.archive import SUFFIX, ArchiveError, write_archive
from app.store.database.migrations import (
    MigrationError,
    changing_schema,
    known_revisions,
    revision_of,
    upgrade,
)

logger = logging.getLogger(__name__)

T = TypeVar("T")

_FORMS = "Write the database as sqlite:///path/to/file or postgresql://user:password@host/name."
_NO_DRIVER = (
    f'PostgreSQL needs its driver. Run: "{sys.executable}" -m pip install "psycopg[binary]"'
)
#: The connection that was used last has the warmest caches.
_ENGINE = {"hide_parameters": True, "pool_use_lifo": True}
_POSTGRESQL_DEFAULTS = {"connect_timeout": "10", "client_encoding": "utf8"}
_TRUSTED_SECONDS = 1
#: The first with RETURNING, without which no match could be recorded.
OLDEST_SQLITE = (3, 35)
#: How long a suspended server may hold its locks, while the other nodes' tables wait for them.
IDLE_TRANSACTION_MS = 5000
#: What a server's sessions are called, so that a backup's is never taken for a stalled one.
NODE_NAME = "tavolata node"


class StoreError(Exception):
    """The database failed. The message is one line, and holds nothing that was being stored."""

    @classmethod
    def of(cls, error: Exception, doing: str) -> "StoreError":
        # Only the driver's first line: the later ones may quote the row.
        cause = error.orig if isinstance(error, DBAPIError) else error
        reason = getattr(cause, "strerror", None) or str(cause).partition("\n")[0]
        return cls(f"Cannot {doing}: {reason}")


@contextmanager
def explaining(doing: str) -> Iterator[None]:
    """Turn whatever a database, a disk or an archive may raise into a `StoreError`."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, MigrationError, ArchiveError, OSError) as error:
        raise StoreError.of(error, doing) from error


def open_database(address: str, backup_folder: Path | None = None) -> Engine:
    """An engine for a database that exists, can be written, and has today's schema."""
    url = parse_address(address)
    with explaining(f"use the database {name_of(url)}"):
        engine = connect(url)
        try:
            _migrate(engine, backup_folder)
        except BaseException:
            engine.dispose()
            raise
    return engine


def connect(url: URL) -> Engine:
    """An engine for a database as it is."""
    if file := file_of(url):
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Tavolata needs 3.35."
                " Install a newer Python, or use PostgreSQL."
            )
        file.parent.mkdir(parents=True, exist_ok=True)
        # It holds invite codes and chat. SQLite gives its other files the same permissions.
        with suppress(FileExistsError):
            file.touch(0o600, exist_ok=False)
        engine = create_engine(url, **_ENGINE)
        event.listen(engine, "connect", _tune_sqlite)
        return engine
    url = url.set(query={**_POSTGRESQL_DEFAULTS, **url.query})
    try:
        # `libpq.py` prepares the frequent statements, and psycopg would discard them with its own.
        unprepared = {"prepare_threshold": None}
        engine = create_engine(url, connect_args=unprepared, **_ENGINE)
    except ImportError as error:
        raise StoreError(_NO_DRIVER) from error
    event.listen(engine, "checkout", _test_connection)
    return engine


def end_idle_transactions(engine: Engine) -> None:
    """For a server on PostgreSQL. A backup or a migration may rightly pause in mid-transaction."""

    def set_timeout(connection: Any, _: object) -> None:
        connection.execute(f"SET idle_in_transaction_session_timeout = {IDLE_TRANSACTION_MS}")
        connection.execute(f"SET application_name = '{NODE_NAME}'")
        connection.commit()

    engine.dispose()
    event.listen(engine, "connect", set_timeout)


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


def file_of(url: URL) -> Path | None:
    return Path(url.database or "") if url.drivername == "sqlite" else None


def name_of(url: URL) -> str:
    """For messages: it holds no password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))


def backup_stem(url: URL, folder: Path | None) -> Path:
    """What the paths of a database's automatic backups begin with."""
    file = file_of(url)
    home = file.parent if file else user_data_path("tavolata", appauthor=False)
    return (folder or home / "backups").expanduser() / Path(url.database or "tavolata").name


@contextmanager
def sole_server(address: str) -> Iterator[None]:
    """Keep a SQLite database from any other server, which would not see this one's moves."""
    with ExitStack() as held:
        if file := file_of(parse_address(address)):
            with explaining(f"use the database {file}"):
                file.parent.mkdir(parents=True, exist_ok=True)
                # SQLite's own lock works on every system, and ends with the process.
                lock = sqlite3.connect(f"{file.resolve()}.lock", timeout=1)
                held.callback(lock.close)
                try:
                    lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    raise StoreError(
                        f"Another server is using {file}. Stop it first: only PostgreSQL "
                        "can be shared."
                    ) from None
        yield


def refuse_newer(revision: str | None, what: str) -> None:
    if revision and revision not in known_revisions():
        raise StoreError(f"{what} is from a newer Tavolata (schema {revision}). Upgrade this one.")


def _migrate(engine: Engine, backup_folder: Path | None) -> None:
    with changing_schema(engine) as connection:
        revision = revision_of(connection)
        refuse_newer(revision, f"The database {name_of(engine.url)}")
        if revision == known_revisions()[0]:
            return
        if revision:
            stem = backup_stem(engine.url, backup_folder)
            file = Path(f"{stem}-before-upgrade-{date.today()}-schema-{revision}{SUFFIX}")
            with explaining(f"save {file}, so the database was not upgraded"):
                write_archive(engine, file)
            logger.warning("Upgrading the database. Its backup is %s", file)
        upgrade(connection)


async def read(engine: Engine, query: Callable[[Connection], T]) -> T:
    """Run a query in a thread, so that no table waits for it."""

    def run() -> T:
        with engine.connect() as connection:
            return query(connection)

    try:
        return await asyncio.to_thread(run)
    except SQLAlchemyError as error:
        raise StoreError.of(error, "read the database") from error


def _test_connection(connection: Any, record: ConnectionPoolEntry, _: object) -> None:
    """Like `pool_pre_ping`, but with no round trip for a connection that has just had one."""
    libpq, moment = connection.pgconn, time.monotonic()
    try:
        if moment > record.info.get("trusted_until", 0):
            libpq.exec_(b"")
            record.info["trusted_until"] = moment + _TRUSTED_SECONDS
        # A server that hangs up says why first, so only the second reading fails.
        libpq.consume_input()
        libpq.consume_input()
    except connection.OperationalError as error:
        raise InvalidatePoolError from error


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    if not connection.execute("PRAGMA page_count").fetchone()[0]:
        # So that the file can shrink when matches are packed. Only a new file can be told this.
        connection.execute("PRAGMA auto_vacuum=INCREMENTAL")
    # On macOS, a commit reaches the disk itself only with fullfsync. Other systems ignore it.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Or an erased player's words would stay in the file's unused space. Builds differ in this.
    connection.execute("PRAGMA secure_delete=ON")
