"""Each table's numbered, append-only log. It is all that there is to know about a table."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Engine, func, select

from app.rules.engine.records import Record, decode_events, decode_move, encode
from app.store.database import read
from app.store.schema import log, tables
from app.store.stamps import could_be_id, now
from app.store.writer import Done, Write, Writer

#: The kinds of entry: the whole seating after a change, a match's opening, and a move.
SEATING, OPENING, MOVE = "seating", "opening", "move"

Entry = dict[str, Any]
Statements = Callable[[Connection], None]


class StoredTable(Struct):
    """The end of a log: the last seating, and the match that was opened after it, if any."""

    id: int
    length: int
    seating: bytes
    opening: bytes | None
    #: A move's body, events and savepoint: see `as_record`.
    moves: Sequence[tuple[bytes, bytes, bytes | None]]


def entry(table_id: int, number: int, kind: str, body: object) -> Entry:
    return {
        "table_id": table_id,
        "number": number,
        "kind": kind,
        "at": now(),
        "body": encode(body),
        "events": None,
        "savepoint": None,
    }


def move_entry(table_id: int, number: int, record: Record) -> Entry:
    row = entry(table_id, number, MOVE, record.move)
    row["events"], row["savepoint"] = encode(record.events), record.savepoint
    return row


def as_record(body: bytes, events: bytes, savepoint: bytes | None = None) -> Record:
    return Record(decode_move(body), decode_events(events), savepoint)


class Log:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def begin(self, table_id: int, code: str, seating: object) -> None:
        """Store a new table, with its first seating as entry 0."""

        def insert(connection: Connection) -> None:
            connection.execute(tables.insert(), {"id": table_id, "code": code, "created_at": now()})
            connection.execute(log.insert(), entry(table_id, 0, SEATING, seating))

        await self._writer.run(insert)

    def append(self, entries: Sequence[Entry], done: Done, also: Statements | None = None) -> None:
        """Store entries and `also` in one transaction. It fails if a number is taken."""
        self._writer.submit(Write(done, entries, also))

    async def load(self, code: str) -> StoredTable | None:
        if not could_be_id(code):
            return None
        return await read(self._engine, lambda connection: _load(connection, code))


def _load(connection: Connection, code: str) -> StoredTable | None:
    id = connection.scalar(select(tables.c.id).where(tables.c.code == code))
    if id is None:
        return None
    its = log.c.table_id == id
    last_seating = select(func.max(log.c.number)).where(its, log.c.kind == SEATING)
    since = log.c.number >= last_seating.correlate(None).scalar_subquery()
    rows = connection.execute(select(log).where(its, since).order_by(log.c.number)).all()
    opening = next((row.body for row in rows if row.kind == OPENING), None)
    moves = [(row.body, row.events, row.savepoint) for row in rows if row.kind == MOVE]
    return StoredTable(id, rows[-1].number + 1, rows[0].body, opening, moves)
