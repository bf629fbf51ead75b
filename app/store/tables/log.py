"""Each table's numbered, append-only log. It is all that there is to know about a table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from msgspec import Struct
from sqlalchemy import Connection, Engine, bindparam, func, select

from app.rules.engine.records import Record, decode_events, decode_move, encode
from app.store.database.connections import read
from app.store.database.prepared import Prepared
from app.store.database.schema import log, tables
from app.store.database.stamps import could_be_id, now
from app.store.database.turns import in_turn, turn_of
from app.store.database.writer import Done, PendingWrite, Writer
from app.store.database.writer import Entry as Entry
from app.store.tables.closing import close_table, closed_ids
from app.store.tables.entries import AMENDMENT as AMENDMENT
from app.store.tables.entries import CONDUCT as CONDUCT
from app.store.tables.entries import ENTRIES, PACK, read_entries
from app.store.tables.entries import ERASURE as ERASURE
from app.store.tables.entries import MOVE as MOVE
from app.store.tables.entries import OPENING as OPENING
from app.store.tables.entries import REMARK as REMARK
from app.store.tables.entries import SEATING as SEATING
from app.store.tables.entries import StoredEntry as StoredEntry
from app.store.tables.invites import table_with
from app.store.tables.open_seats import OpenSeat, listings, seating_change
from app.store.tables.packs import unpacked
from app.store.tables.reminders import Reminders
from app.store.tables.seat_notes import SeatNotes
from app.store.tables.sittings import names_at, names_at_one
from app.store.tables.wakings import Wakings

#: How many lines of chat a table shows. The log keeps them all.
REMARKS_KEPT = 50

Statements = Callable[[Connection], None]


class StoredTable(Struct):
    id: int
    #: The end of the log, from its last seating, without the chat that is too old to show.
    entries: Sequence[StoredEntry]
    #: The latest remarks from before those.
    remarks: Sequence[StoredEntry]
    #: Today's name of everyone who has sat there. An entry has the name of its time.
    names: Mapping[str, str] = {}


def entry(
    table_id: int,
    number: int,
    kind: str,
    body: object,
    events: bytes | None = None,
    savepoint: bytes | None = None,
) -> Entry:
    return {
        "table_id": table_id,
        "number": number,
        "kind": kind,
        "at": now(),
        "body": encode(body),
        "events": events,
        "savepoint": savepoint,
    }


def move_entry(table_id: int, number: int, record: Record) -> Entry:
    return entry(table_id, number, MOVE, record.move, encode(record.events), record.savepoint)


def as_record(body: bytes, events: bytes, savepoint: bytes | None = None) -> Record:
    return Record(decode_move(body), decode_events(events), savepoint)


def beginning(
    table_id: int,
    code: str,
    seating: object,
    people: Collection[str],
    entries: Sequence[Entry] = (),
    also: Sequence[Statements] = (),
) -> Statements:
    """The rows of a new table, and any entries that follow its first seating at once."""

    def insert(connection: Connection) -> None:
        _NEW_TABLE.run(connection, {"id": table_id, "code": code, "created_at": now()})
        _NEW_ENTRY.run(connection, entry(table_id, 0, SEATING, seating), *entries)
        seating_change(table_id, came=people, went=set())(connection)
        _run_all(also, connection)

    return insert


class Log:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer
        self.reminders = Reminders(writer)
        self.seat_notes = SeatNotes(engine, writer)
        self.wakings = Wakings(engine, writer)

    async def begin(
        self, table_id: int, code: str, seating: object, host: str, check: Statements | None = None
    ) -> None:
        """Store a new table, with its first seating as entry 0, unless `check` refuses the host."""

        def insert(connection: Connection) -> None:
            if check:
                check(connection)
            beginning(table_id, code, seating, {host})(connection)

        await (in_turn(self._writer, turn_of(host), insert) if check else self._writer.run(insert))

    def append(self, entries: Sequence[Entry], done: Done, also: Sequence[Statements] = ()) -> None:
        """Store entries and `also` in one transaction. It fails if a number is taken."""
        self._writer.submit(PendingWrite(done, entries, partial(_run_all, also) if also else None))

    async def find(self, code: str) -> int | None:
        """The id of the table that has this code, or once had it."""
        if not could_be_id(code):
            return None
        return await read(self._engine, lambda connection: table_with(connection, code))

    async def load(self, table_id: int) -> StoredTable | None:
        return await read(self._engine, lambda connection: _load(connection, table_id))

    async def since_savepoint(self, table_id: int, number: int) -> list[StoredEntry]:
        """The entries from this number on, after those that lead to it from a savepoint."""
        its = log.c.table_id == table_id
        saved = select(log.c.number).where(its, log.c.number < number, log.c.savepoint.is_not(None))
        last = saved.order_by(log.c.number.desc()).limit(1).correlate(None).scalar_subquery()
        query = ENTRIES.where(its, log.c.number >= func.coalesce(last, number))
        query = query.order_by(log.c.number)
        return await read(self._engine, lambda connection: read_entries(connection, query))

    async def last_move(self, table_id: int) -> int | None:
        """The number of its entry."""
        moves = log.c.kind.in_((MOVE, PACK))
        query = select(func.max(log.c.number)).where(log.c.table_id == table_id, moves)
        number: int | None = await read(self._engine, lambda connection: connection.scalar(query))
        return number

    async def names_at(self, table_ids: Sequence[int]) -> Mapping[int, Mapping[str, str]]:
        """For each table, today's name of everyone who has sat there."""
        return await read(self._engine, lambda connection: names_at(connection, table_ids))

    async def close(self, code: str) -> bool:
        """Close a table for good, on every server. False if no open table has this code."""
        found: list[bool] = []
        await self._writer.run(lambda connection: found.append(close_table(connection, code)))
        return found[-1]

    async def closed(self) -> set[int]:
        return await read(self._engine, closed_ids)

    async def open_to(self, player: str, limit: int) -> list[OpenSeat]:
        """The unfinished tables at which a player sits, those that wait for them first."""
        found = await read(self._engine, lambda connection: listings(connection, player, limit))
        for listing in found:
            listing.waiting = self.reminders.awaits(listing.table_id, player, listing.waiting)
        return sorted(found, key=lambda listing: not listing.waiting)


_NEW_TABLE, _NEW_ENTRY = Prepared(tables.insert()), Prepared(log.insert())


def _run_all(all_statements: Sequence[Statements], connection: Connection) -> None:
    for statements in all_statements:
        statements(connection)


def _loading_queries() -> tuple[Prepared, Prepared]:
    """A table's entries from its last seating, and its latest remarks `before` those."""
    its, is_remark = log.c.table_id == bindparam("id"), log.c.kind == REMARK
    last_seating = select(func.max(log.c.number)).where(its, log.c.kind == SEATING)
    since = log.c.number >= last_seating.correlate(None).scalar_subquery()
    latest_chat = select(log.c.number).where(its, since, is_remark)
    latest_chat = latest_chat.order_by(log.c.number.desc()).limit(REMARKS_KEPT).correlate(None)
    shown = ~is_remark | log.c.number.in_(latest_chat)
    earlier = ENTRIES.where(its, is_remark, log.c.number < bindparam("before"))
    return (
        Prepared(ENTRIES.where(its, since, shown).order_by(log.c.number)),
        Prepared(earlier.order_by(log.c.number.desc()).limit(REMARKS_KEPT)),
    )


_LAST_ENTRIES, _EARLIER_REMARKS = _loading_queries()


def _load(connection: Connection, id: int) -> StoredTable | None:
    entries = [StoredEntry(*row) for row in _LAST_ENTRIES.read(connection, {"id": id})]
    if not entries:
        return None
    earlier = _EARLIER_REMARKS.read(connection, {"id": id, "before": entries[0].number})
    remarks = [StoredEntry(*row) for row in reversed(earlier)]
    return StoredTable(id, unpacked(entries), remarks, names_at_one(connection, id))
