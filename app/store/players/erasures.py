"""Carries an erasure to its end, in small transactions that any server can take up."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import partial

from msgspec import json
from sqlalchemy import Connection, Engine, Select, func, select

from app.store.database.connections import StoreError, read
from app.store.database.free_space import empty_journal
from app.store.database.schema import erasures, players, resends, sittings
from app.store.database.stamps import now
from app.store.database.turns import in_turn, turn_of
from app.store.database.writer import Writer
from app.store.players.accounts import Players
from app.store.players.forgetting import Bookmark, end_erasing, forget_some_records
from app.store.players.mentions import rewrite_page
from app.store.tables.entries import StoredEntry

logger = logging.getLogger(__name__)

#: How often a server looks for work that was left unfinished.
LOOK_SECONDS = 5
#: Another node may act for an erased player until it hears, or at worst until it forgets their
#: token. So an erasure is gone over again, less and less often, for this long.
WATCHED_SECONDS = 60

#: Gives the entries of a page that must change to erase a player, and updates the bookmark.
Scrub = Callable[[str, Bookmark, Sequence[StoredEntry]], Iterable[StoredEntry]]


class _Step(Enum):
    MORE = auto()
    #: There is more, and a table that may be in memory was rewritten.
    TABLE_CHANGED = auto()
    DONE = auto()


class Erasures:
    def __init__(self, engine: Engine, writer: Writer, people: Players) -> None:
        self._engine = engine
        self._writer = writer
        self._people = people

    async def finish(self, id: str, scrub: Scrub) -> None:
        """All that `Players.erase` leaves to do. Several servers may share the work."""
        step = partial(self._step, id, scrub)
        while (outcome := await in_turn(self._writer, turn_of(id), step)) is not _Step.DONE:
            if outcome is _Step.TABLE_CHANGED:
                await self._people.announce(id)
        await empty_journal(self._engine)

    async def finish_those_due(self, scrub: Scrub) -> None:
        """Whatever a crash has interrupted, and the erasures that are still watched."""
        due = select(erasures.c.player_id).where(erasures.c.due_at <= now())
        for query, finish in (
            (due, partial(self.finish, scrub=scrub)),
            (select(resends.c.player_id), self._people.resend_matches),
        ):
            for id in await read(self._engine, partial(_ids, query)):
                try:
                    await finish(id)
                except StoreError as error:
                    logger.warning("%s", error)

    async def run(self, scrub: Scrub) -> None:
        """Until cancelled."""
        while True:
            try:
                await self.finish_those_due(scrub)
            except StoreError as error:
                logger.warning("%s", error)
            await asyncio.sleep(LOOK_SECONDS)

    def _step(self, id: str, scrub: Scrub, connection: Connection) -> _Step:
        erasure = connection.execute(select(erasures).filter_by(player_id=id)).first()
        if not erasure:
            return _Step.DONE
        # The latest table first, since people are the most likely to be at it.
        latest = select(func.max(sittings.c.table_id)).where(sittings.c.player_id == id)
        if (table_id := connection.scalar(latest)) is not None:
            bookmark = json.decode(erasure.bookmark or b"{}", type=Bookmark)
            return _scrub_page(connection, id, table_id, bookmark, scrub)
        # After the logs, when no table can give them another result.
        if forget_some_records(connection, id):
            return _Step.MORE
        end_erasing(connection, id, self._people.holdings)
        _watch(connection, id, age=now() - erasure.began_at)
        return _Step.DONE


def _scrub_page(
    connection: Connection, id: str, table_id: int, bookmark: Bookmark, scrub: Scrub
) -> _Step:
    if bookmark.table_id != table_id:
        bookmark = Bookmark(bookmark.names, table_id)
    page = rewrite_page(connection, table_id, bookmark.entry, partial(scrub, id, bookmark))
    if page.next is None:
        connection.execute(sittings.delete().filter_by(player_id=id, table_id=table_id))
        bookmark = Bookmark(bookmark.names)
    else:
        bookmark.entry = page.next
    theirs = erasures.update().filter_by(player_id=id)
    connection.execute(theirs.values(bookmark=json.encode(bookmark)))
    if not page.current:
        return _Step.MORE
    # For a server on the same SQLite file, if this is one of the operator's commands.
    connection.execute(players.update().filter_by(id=id).values(revised_at=now()))
    return _Step.TABLE_CHANGED


def _watch(connection: Connection, id: str, age: int) -> None:
    if age >= WATCHED_SECONDS * 1000:
        connection.execute(erasures.delete().filter_by(player_id=id))
    else:
        again = {"due_at": now() + max(age, LOOK_SECONDS * 1000), "bookmark": None}
        connection.execute(erasures.update().filter_by(player_id=id).values(again))


def _ids(query: Select[str], connection: Connection) -> Sequence[str]:
    return connection.scalars(query).all()
