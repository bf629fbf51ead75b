"""Packs finished matches in the background, in small transactions."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Struct
from sqlalchemy import Connection, Engine, bindparam, case, select

from app.store.database import free_space
from app.store.database.connections import StoreError, read
from app.store.database.prepared import Prepared
from app.store.database.schema import log, matches
from app.store.database.stamps import now
from app.store.database.writer import Writer
from app.store.tables.entries import (
    MOVE,
    StoredEntry,
    take_turn_to_rewrite,
    write_back,
)
from app.store.tables.log import Statements
from app.store.tables.nodes import TABLES_OF_SILENT_NODES
from app.store.tables.packs import is_typed, pack

logger = logging.getLogger(__name__)

#: A match is left alone this long, by when every node has read its last moves.
AGE_SECONDS = 20
LOOK_SECONDS = 10

_MATCHES_A_QUERY = 100
#: Short matches share a transaction, up to this many entries: those played together share pages.
_ENTRIES_AT_ONCE = 300
#: While the process uses more than this share of a core for other things, packing holds back.
_BUSY = 0.5
#: It then rests this many times as long as it works.
_LONGEST_REST = 50


_ITS = log.c.table_id == bindparam("its_table")
_ITS_MOVES = _ITS & (log.c.kind == MOVE) & (log.c.number >= bindparam("first"))
_MOVES = Prepared(
    select(
        *log.c["number", "kind", "at", "body", "events"],
        case((log.c.number == bindparam("first") + 1, log.c.savepoint)),
    )
    .where(_ITS_MOVES, log.c.number <= bindparam("last"))
    .order_by(log.c.number)
)
_TAKE_UP = Prepared(
    matches.update()
    .where(matches.c.number == bindparam("its_number"), matches.c.to_pack)
    .values(to_pack=False)
    .returning(matches.c.number)
)
_DROP_MOVES = Prepared(log.delete().where(_ITS_MOVES, log.c.number < bindparam("last")))


class _Finished(Struct):
    number: int
    table_id: int
    first_entry: int
    last_entry: int

    @property
    def entries(self) -> int:
        return self.last_entry - self.first_entry

    @property
    def stretch(self) -> dict[str, int]:
        return {"its_table": self.table_id, "first": self.first_entry, "last": self.last_entry}

    def read(self, connection: Connection) -> list[StoredEntry]:
        return [StoredEntry(*row) for row in _MOVES.read(connection, self.stretch)]


class Packer:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def run(self) -> None:
        """Until cancelled. Every node may run it."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                await self.pack_all(AGE_SECONDS)
            except StoreError as error:
                logger.warning("%s", error)

    async def pack_all(self, age_seconds: float = 0) -> int:
        """Pack the matches that finished at least that long ago. Returns how many it took up."""
        finished_by, after, count = now() - round(age_seconds * 1000), -1, 0
        while waiting := await read(self._engine, partial(_waiting, finished_by, after)):
            for batch in _batches(waiting):
                began = time.monotonic()
                await self._writer.run(await read(self._engine, partial(_packing_all, batch)))
                await _rest(time.monotonic() - began)
            after, count = waiting[-1].number, count + len(waiting)
        if count:
            await free_space.give_back(self._engine)
        return count


def _waiting(finished_by: int, after: int, connection: Connection) -> list[_Finished]:
    query = (
        select(*matches.c[_Finished.__struct_fields__])
        .where(matches.c.to_pack, matches.c.number > after, matches.c.finished_at <= finished_by)
        .order_by(matches.c.number)
        .limit(_MATCHES_A_QUERY)
    )
    if connection.dialect.name == "postgresql":
        # Such a node may wake in mid-match. The moves' numbers must be taken, to refuse its next.
        query = query.where(matches.c.table_id.not_in(TABLES_OF_SILENT_NODES))
    return [_Finished(*row) for row in connection.execute(query)]


def _batches(waiting: Iterable[_Finished]) -> Iterator[list[_Finished]]:
    batch: list[_Finished] = []
    for match in waiting:
        if batch and sum(each.entries for each in batch) + match.entries > _ENTRIES_AT_ONCE:
            yield batch
            batch = []
        batch.append(match)
    yield batch


def _packing_all(batch: Iterable[_Finished], connection: Connection) -> Statements:
    exchanges = [_packing(match, connection) for match in batch]

    def exchange_all(connection: Connection) -> None:
        for exchange in exchanges:
            exchange(connection)

    return exchange_all


def _packing(match: _Finished, connection: Connection) -> Statements:
    """Reads and compresses, and leaves the writer only to exchange the rows."""
    moves = match.read(connection)
    connection.rollback()
    packed = pack(moves) if moves and moves[-1].number == match.last_entry else None

    def exchange(connection: Connection) -> None:
        take_turn_to_rewrite(connection, match.table_id)
        if packed and is_typed(packed) and match.read(connection) != moves:
            # An erasure has changed them meanwhile, or another node has packed them.
            return
        if _TAKE_UP.first(connection, {"its_number": match.number}) and packed:
            _DROP_MOVES.run(connection, match.stretch)
            write_back(connection, match.table_id, [packed])

    return exchange


async def _rest(worked: float) -> None:
    """As long as the work took, or far longer while the server has play to attend to."""
    for _ in range(_LONGEST_REST):
        began, used = time.monotonic(), time.process_time()
        await asyncio.sleep(worked)
        if time.process_time() - used < _BUSY * (time.monotonic() - began):
            return
