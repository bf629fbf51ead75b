"""Keeps this node's live tables up with the other nodes. Only PostgreSQL has any."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from app.store import StoreError
from app.store.database.notices import COMPANY
from app.store.tables.nodes import Nodes, RemotePresence
from app.tables.live.commit import unavailable
from app.tables.live.table import Table

#: How often a node renews its lease and, in case it missed a notice, reads all its tables' news.
BEAT_SECONDS = 2


class Cluster:
    """One task does all the reading, for many tables at once, so news is never out of order.

    A table that nobody is at through this node does not run the others' moves. It catches up when
    it is asked for, and is dropped if it is not.
    """

    def __init__(self, nodes: Nodes, live: Mapping[int, Table]) -> None:
        self._nodes = nodes
        self._live = live
        #: What the next reading covers: these tables' entries, and the company at those.
        self._behind: set[int] = set()
        self._visited: set[int] = set()
        #: The tables that have news which was left unread, and those that had at the last beat.
        self._unread: set[int] = set()
        self._long_unread: set[int] = set()
        self._wanted = asyncio.Event()
        self._waiting: list[asyncio.Future[StoreError | None]] = []
        #: The tables whose company here the database may have wrong.
        self._unpublished: set[int] = set()
        #: The sockets that each table with any was last said to have.
        self._sockets: dict[int, Sequence[str | None]] = {}

    async def run(self) -> None:
        listener = self._nodes.listen(self._heard, self._connected)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_beating())
                tasks.create_task(self._keep_reading())
                tasks.create_task(self._keep_ending_stalls())
        finally:
            listener.stop()

    def close(self) -> None:
        self._nodes.retire()

    async def refresh(self, table_id: int) -> None:
        """Hand a live table all that was stored before this call, through whichever node."""
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(outcome)
        self._want([table_id])
        if error := await outcome:
            raise error

    async def company_at(self, table_id: int) -> RemotePresence:
        return (await self._nodes.news({}, [table_id])).company.get(table_id, RemotePresence())

    def note_sockets(self, table_id: int, players: Sequence[str | None]) -> None:
        """Publish who is connected to a table through this node, if that has changed."""
        if players != self._sockets.pop(table_id, ()):
            self.publish(table_id, players)
        if players:
            self._sockets[table_id] = players
            if table_id in self._unread:
                self._want([table_id])

    def publish(self, table_id: int, players: Sequence[str | None]) -> None:
        self._unpublished.discard(table_id)
        self._nodes.publish(table_id, players, partial(self._published, table_id))

    def _published(self, table_id: int, error: StoreError | None) -> None:
        if error:
            self._unpublished.add(table_id)

    def _publish_again(self, ids: Iterable[int]) -> None:
        for id in list(ids):
            table = self._live.get(id)
            self.publish(id, table.state.presence.sockets if table else [])

    def _heard(self, channel: str, ids: Iterable[int]) -> None:
        for id in ids:
            if (table := self._live.get(id)) and _is_followed(table):
                self._want([id], company=channel == COMPANY or id in self._unread)
            elif table:
                self._unread.add(id)

    def _want(self, ids: Collection[int], company: bool = True) -> None:
        self._behind.update(ids)
        if company:
            self._visited.update(ids)
        self._unread.difference_update(ids)
        self._long_unread.difference_update(ids)
        self._wanted.set()

    def _connected(self) -> None:
        self._publish_again(id for id, table in self._live.items() if table.viewers)
        self._want(self._live)

    async def _keep_beating(self) -> None:
        while True:
            with suppress(StoreError):
                await self._nodes.renew()
                self._publish_again(self._unpublished)
            self._drop_the_unread()
            self._want(self._live.keys() - self._unread)
            await asyncio.sleep(BEAT_SECONDS)

    def _drop_the_unread(self) -> None:
        unread = {id for id in self._unread & self._live.keys() if not _is_followed(self._live[id])}
        for id in unread & self._long_unread:
            self._live[id].retire()
        self._unread = unread - self._long_unread
        self._long_unread = set(self._unread)

    async def _keep_ending_stalls(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(StoreError):
                await self._nodes.end_stalls()

    async def _keep_reading(self) -> None:
        failure: StoreError | None = None
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            waiting, self._waiting = self._waiting, []
            try:
                await self._read()
                failure = None
            except StoreError as error:
                if not failure:
                    self._warn_everyone()
                failure = error
            for outcome in waiting:
                if not outcome.done():
                    outcome.set_result(failure)

    def _warn_everyone(self) -> None:
        """Or they might wait, with no word, for a move that another node has stored."""
        for table in self._live.values():
            for viewer in table.viewers:
                viewer.refuse(unavailable())

    async def _read(self) -> None:
        tables = {id: self._live[id] for id in self._behind if id in self._live}
        visited, self._behind, self._visited = self._visited, set(), set()
        if not tables:
            return
        lengths = {id: table.state.length for id, table in tables.items()}
        news = await self._nodes.news(lengths, visited)
        for id, table in tables.items():
            if self._live.get(id) is table:
                if id in visited:
                    table.meet(news.company.get(id, RemotePresence()))
                if id in news.entries:
                    table.catch_up(news.entries[id])


def _is_followed(table: Table) -> bool:
    """A table that plays on acts unasked, and a tournament's pages look at theirs in memory."""
    return not table.idle or table.state.plays_on or bool(table.seating.tournament)
