"""A whole database as one file that either kind of database can load.

It is gzipped JSON, a value a line: a `Header`, then each table's `Heading` and its rows as lists,
then `End`. Tables are read as the database describes them, so any revision of the schema will do.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, json
from sqlalchemy import JSON, Connection, Engine, LargeBinary, MetaData, Table, Text, cast, select

from app.store.database.migrations import revision_of
from app.store.database.schema import metadata

SUFFIX = ".ndjson.gz"
#: Ends the name of an archive that is still being written.
UNFINISHED = ".unfinished"

_BATCH = 500
#: One character a byte. What is stored as bytes is JSON, which stays readable and compresses well.
_BYTES = "latin-1"

Row = dict[str, Any]


class ArchiveError(Exception):
    pass


class Header(Struct, tag="tavolata-backup-1"):
    revision: str


class Heading(Struct, tag="table"):
    name: str
    columns: list[str]
    binary: list[str]


class End(Struct, tag="end"):
    rows: int


_decode = json.Decoder(Header | Heading | End | list[Any]).decode


def lasting_tables(connection: Connection) -> list[Table]:
    """The tables in a database, parents first, but for those whose rows soon expire."""
    found = MetaData()
    found.reflect(connection)
    transient = {name for name, table in metadata.tables.items() if table.info.get("transient")}
    return [t for t in found.sorted_tables if t.name not in {"alembic_version", *transient}]


def write_archive(engine: Engine, file: Path) -> None:
    """Copy the database as it is at one moment, without holding up those who write to it."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        if not (revision := revision_of(connection)):
            raise ArchiveError("it holds nothing of Tavolata's")
        encode, rows = json.Encoder().encode_lines, 0
        with _replacing(file) as output:
            output.write(encode([Header(revision)]))
            for table in lasting_tables(connection):
                binary = [str(c.name) for c in table.c if isinstance(c.type, LargeBinary)]
                columns = [str(c.name) for c in table.c]
                output.write(encode([Heading(str(table.name), columns, binary)]))
                for batch in _rows_of(connection, table):
                    output.write(encode(batch))
                    rows += len(batch)
            output.write(encode([End(rows)]))


def _rows_of(connection: Connection, table: Table) -> Iterator[list[list[Any]]]:
    # As text, JSON keeps its null apart from SQL's.
    query = select(*(cast(c, Text) if isinstance(c.type, JSON) else c for c in table.c))
    with connection.execute(query.execution_options(yield_per=_BATCH)) as result:
        for batch in result.partitions():
            yield [[v.decode(_BYTES) if type(v) is bytes else v for v in row] for row in batch]


@contextmanager
def _replacing(file: Path) -> Iterator[gzip.GzipFile]:
    """The file appears whole or not at all, and only its owner can read it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(UNFINISHED, f"{file.name}.", file.parent)
    try:
        with open(descriptor, "wb") as raw:
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw) as output:
                yield output
            raw.flush()
            os.fsync(descriptor)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def is_archive(file: Path) -> bool:
    try:
        return file.is_file() and isinstance(next(_lines(file), None), Header)
    except ArchiveError:
        return False


def check_archive(file: Path) -> str:
    """Read an archive through, and return its schema's revision if it is whole."""
    lines = _lines(file)
    last = header = next(lines, None)
    if not isinstance(header, Header):
        raise ArchiveError("it is not a backup of Tavolata")
    rows = 0
    for last in lines:
        rows += isinstance(last, list)
    if last != End(rows):
        raise ArchiveError("it is damaged or cut short")
    return header.revision


def read_archive(file: Path) -> Iterator[tuple[str, list[Row]]]:
    """A checked archive's rows, some at a time, with the name of their table."""
    heading = Heading("", [], [])
    batch: list[Row] = []
    for line in _lines(file):
        if batch and (len(batch) == _BATCH or not isinstance(line, list)):
            yield heading.name, batch
            batch = []
        if isinstance(line, Heading):
            heading = line
        elif isinstance(line, list):
            if len(line) != len(heading.columns):
                raise ArchiveError(f"a row of {heading.name} is damaged")
            row = dict(zip(heading.columns, line, strict=True))
            batch.append(
                row | {c: row[c].encode(_BYTES) for c in heading.binary if row[c] is not None}
            )


def _lines(file: Path) -> Iterator[Header | Heading | End | list[Any]]:
    reason = "it is damaged, or not a backup of Tavolata"
    try:
        with gzip.open(file) as lines:
            for line in lines:
                yield _decode(line)
                reason = "it is damaged or cut short"
    except (gzip.BadGzipFile, EOFError, zlib.error, DecodeError, UnicodeError) as error:
        raise ArchiveError(reason) from error
