"""Where a player is in the tables' logs, and how those are rewritten a page at a time."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from functools import partial
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, Engine, func, null, select, text

from app.store.database.connections import read
from app.store.database.notices import ENTRIES as NEW_ENTRIES
from app.store.database.notices import notify
from app.store.database.schema import log, sittings
from app.store.database.stamps import now
from app.store.database.turns import in_turn
from app.store.database.writer import Writer
from app.store.tables.entries import (
    AMENDMENT,
    ENTRIES,
    ERASURE,
    MOVE,
    OPENING,
    PACK,
    REMARK,
    SEATING,
    StoredEntry,
    read_entries,
    take_turn_to_rewrite,
    write_back,
)
from app.store.tables.log import Statements
from app.store.tables.packs import is_typed, pack, unpacked
from app.store.tables.sittings import sitting

#: Every table's moves wait for the writer, so a transaction takes no more entries than this.
PAGE_LENGTH = 250
#: Nor does it look further ahead than this.
_REACH = 4000

#: Takes some of a table's entries, and gives those that should change.
Edit = Callable[[Sequence[StoredEntry]], Iterable[StoredEntry]]

_WITH_WORDS = log.c.kind.in_((SEATING, AMENDMENT, OPENING, REMARK))
_TAKE_NUMBER = text("""
    INSERT INTO log (table_id, number, kind, at, body)
    VALUES (:table_id, :number, :kind, :at, :body) ON CONFLICT DO NOTHING""")
#: No node has this id, so every node hears the notice, the one that sends it too.
_NO_NODE = 0


class LogPage(Struct):
    """A stretch of a log with at most one match's opening, which is never parted from its
    seating. It has that match's moves only if somebody typed one, and never has its conduct."""

    entries: Sequence[StoredEntry]
    #: The number at which the next page begins. None after the last.
    next: int | None
    #: Whether it may hold what a live table has in memory, other than chat.
    current: bool
    #: The entry that its moves came from, if they are packed.
    packed: StoredEntry | None = None


def departure(table_id: int, entry: int, players: Collection[str]) -> Statements:
    """The released way to record that players have sat at a table."""
    return sitting(table_id, players)


class Mentions:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def tables_of(self, player_id: str) -> list[int]:
        """Every table at which a player has sat."""
        query = select(sittings.c.table_id).filter_by(player_id=player_id)
        return await read(self._engine, lambda connection: sorted(connection.scalars(query)))

    async def pages(self, table_id: int) -> AsyncIterator[Sequence[StoredEntry]]:
        first: int | None = 0
        while first is not None:
            page = await read(self._engine, partial(_page, table_id=table_id, first=first))
            yield page.entries
            first = page.next

    async def entries(self, table_id: int) -> list[StoredEntry]:
        """All the pages of a table's log."""
        return [entry async for page in self.pages(table_id) for entry in page]

    async def rewrite(self, table_ids: Sequence[int], edit: Edit) -> None:
        """A page to each transaction. Unlike an erasure, it is not taken up again after a crash."""
        for id in table_ids:
            first: int | None = 0
            while first is not None:
                step = partial(rewrite_page, table_id=id, first=first, edit=edit)
                first = (await in_turn(self._writer, f"log {id}", step)).next


def rewrite_page(connection: Connection, table_id: int, first: int, edit: Edit) -> LogPage:
    """Returns the page as it was. If it is `current`, the log has gained an `erasure` entry."""
    take_turn_to_rewrite(connection, table_id)
    page = _page(connection, table_id, first)
    if page.current:
        _mark_as_rewritten(connection, table_id)
        if connection.dialect.name == "postgresql":
            # Again, now that no other node can add to the log.
            page = replace(_page(connection, table_id, first), current=True)
    changed = {entry.number: entry for entry in edit(page.entries)}
    if page.packed:
        moves = [entry for entry in page.entries if entry.kind == MOVE]
        if (edited := [changed.pop(move.number, move) for move in moves]) != moves:
            changed[page.packed.number] = pack(edited)
    write_back(connection, table_id, changed.values())
    return page


def _page(connection: Connection, table_id: int, first: int) -> LogPage:
    its = log.c.table_id == table_id
    # Without an upper bound, PostgreSQL may sort all the rest of a long log for each page.
    beyond = first + _REACH
    query = ENTRIES.where(its, log.c.number.between(first, beyond), _WITH_WORDS)
    found = read_entries(connection, query.order_by(log.c.number).limit(PAGE_LENGTH + 1))
    length = _length_of_page(found, beyond)
    if length < len(found):
        following: int | None = found[length].number
    else:
        following = connection.scalar(
            select(func.min(log.c.number)).where(its, log.c.number > beyond)
        )
    page = LogPage(found[:length], following, current=following is None)
    opening = next((entry.number for entry in page.entries if entry.kind == OPENING), None)
    return page if opening is None else _with_moves(connection, table_id, page, opening)


def _length_of_page(found: Sequence[StoredEntry], beyond: int) -> int:
    """It ends before a second opening, or when it is full or out of reach."""
    openings = [place for place, entry in enumerate(found) if entry.kind == OPENING]
    within_reach = sum(entry.number < beyond for entry in found)
    length = min(PAGE_LENGTH, within_reach, *openings[1:2])
    at_the_cut = [entry.kind for entry in found[max(length - 1, 0) : length + 1]]
    return length - (at_the_cut == [SEATING, OPENING])


def _with_moves(connection: Connection, table_id: int, page: LogPage, opening: int) -> LogPage:
    later = (log.c.table_id == table_id) & (log.c.number > opening)
    end = connection.scalar(select(func.min(log.c.number)).where(later, log.c.kind == SEATING))
    if end is None:
        page = replace(page, current=True)
    else:
        later &= log.c.number < end
    query = ENTRIES.where(later, log.c.kind.in_((MOVE, PACK))).order_by(log.c.number)
    heads = query.with_only_columns(*log.c["number", "kind", "at", "body"], null(), null())
    if not any(map(is_typed, read_entries(connection, heads))):
        return page
    stored = read_entries(connection, query)
    packed = next((entry for entry in stored if entry.kind == PACK), None)
    moves = [entry for entry in unpacked([packed] if packed else stored) if entry.kind == MOVE]
    # An amendment says who sat in a lent seat, and so who typed, however much chat came before.
    beyond = ENTRIES.where(later, log.c.kind == AMENDMENT, log.c.number > page.entries[-1].number)
    amendments = read_entries(connection, beyond.order_by(log.c.number).limit(PAGE_LENGTH))
    entries = sorted([*page.entries, *amendments, *moves], key=attrgetter("number"))
    return replace(page, entries=entries, packed=packed)


def _mark_as_rewritten(connection: Connection, table_id: int) -> None:
    """Take the log's next number. A server that has the table in memory can then store nothing,
    not even a result, before it has found this entry and loaded the table again."""
    last = select(func.max(log.c.number)).where(log.c.table_id == table_id)
    marker = {"table_id": table_id, "kind": ERASURE, "at": now(), "body": b"{}"}
    while (number := connection.scalar(last)) is not None:
        if connection.execute(_TAKE_NUMBER, {**marker, "number": number + 1}).rowcount:
            break
    if connection.dialect.name == "postgresql":
        notify(connection, NEW_ENTRIES, _NO_NODE, [table_id])
