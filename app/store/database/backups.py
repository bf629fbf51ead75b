"""Taking a backup of a database, and filling an empty database from one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, column, func, select, table
from sqlalchemy.schema import AddConstraint, DropConstraint

from app.store.database import archive
from app.store.database.archive import ArchiveError
from app.store.database.connections import (
    StoreError,
    connect,
    explaining,
    file_of,
    name_of,
    parse_address,
    refuse_newer,
    sole_server,
)
from app.store.database.migrations import changing_schema, revision_of, upgrade


def back_up(address: str, file: Path) -> None:
    """A server may be running. The database is not migrated, nor changed in any way."""
    url = parse_address(address)
    with explaining(f"back up the database {name_of(url)} to {file}"):
        if (source := file_of(url)) and not source.exists():
            raise ArchiveError("there is no such database")
        if file.exists() and not archive.is_archive(file):
            raise ArchiveError("that file exists, and is not an earlier backup")
        engine = connect(url)
        try:
            archive.write_archive(engine, file)
        finally:
            engine.dispose()


def restore(address: str, file: Path) -> list[str]:
    """Load all of a backup or none. Returns the names of its tables that are not Tavolata's."""
    url = parse_address(address)
    with explaining(f"restore {file}"):
        revision = archive.check_archive(file)
        refuse_newer(revision, f"The backup {file}")
        engine = connect(url)
        try:
            with sole_server(address), changing_schema(engine) as connection:
                _make_room(connection, revision, f"The database {name_of(url)}")
                left_out = _load(connection, file)
                upgrade(connection)
                return left_out
        finally:
            engine.dispose()


def _make_room(connection: Connection, revision: str, database: str) -> None:
    """Give an empty database the schema that the backup was taken from."""
    present = revision_of(connection)
    refuse_newer(present, database)
    for each in archive.lasting_tables(connection):
        if each.name == "controls":
            # A new server makes itself a secret as soon as a browser shows it a cookie.
            connection.execute(each.delete().filter_by(name="secret"))
        if connection.scalar(select(select(each).exists())):
            raise StoreError(f"{database} already holds data. Restore into a new, empty one.")
    if present not in (None, revision):
        unused = MetaData()
        unused.reflect(connection)
        unused.drop_all(connection)
    upgrade(connection, revision)


def _load(connection: Connection, file: Path) -> list[str]:
    tables = {each.name: each for each in archive.lasting_tables(connection)}
    left_out = set()
    with _checking_keys_last(connection, list(tables.values())):
        for name, rows in archive.read_archive(file):
            if name in tables:
                # Columns with no type hand the values to the driver as they are.
                connection.execute(table(name, *map(column, rows[0])).insert(), rows)
            else:
                left_out.add(name)
    if connection.dialect.name == "postgresql":
        for each in tables.values():
            _continue_numbering(connection, each)
    return sorted(left_out)


@contextmanager
def _checking_keys_last(connection: Connection, tables: list[Table]) -> Iterator[None]:
    """A row may refer to a later one. On SQLite, `changing_schema` already allows that."""
    postgresql = connection.dialect.name == "postgresql"
    keys = [key for each in tables for key in each.foreign_key_constraints if postgresql]
    for key in keys:
        connection.execute(DropConstraint(key))
    yield
    for key in keys:
        connection.execute(AddConstraint(key))


def _continue_numbering(connection: Connection, filled: Table) -> None:
    if (number := filled.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(f'"{filled.name}"', number.name)
        connection.execute(select(func.setval(sequence, func.max(number))))
