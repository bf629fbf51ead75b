"""The tables that are in memory. They are a cache: any can be dropped, and loaded again."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec import DecodeError, json

from app.rules.engine import Refusal
from app.rules.registry import games
from app.store import StoreError
from app.store.database.stamps import rising_id
from app.store.players.accounts import Player
from app.store.tables.invites import plain_code
from app.store.tables.log import Log, Statements, StoredTable
from app.store.tables.nodes import Nodes, RemotePresence
from app.tables.live.caretaker import Alert
from app.tables.live.cluster import Cluster
from app.tables.live.table import Table
from app.tables.live.thinking import Thinker
from app.tables.live.waking import keep_waking
from app.tables.model.actions import game_fault
from app.tables.model.faults import log_fault
from app.tables.model.names import TableNames
from app.tables.model.seating import Seating

SWEEP_SECONDS = 60
#: How often to look for tables that the operator has closed.
CLOSINGS_SECONDS = 2
MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class OpenTable:
    code: str
    game: str
    #: False in the lobby.
    playing: bool
    #: Everyone else who is seated.
    names: list[str]
    #: Whether it is this player's move.
    waiting: bool
    #: Whether its last match is over, and the next has not been set up.
    finished: bool = False


class TableCache:
    def __init__(self, log: Log, pace: float, nodes: Nodes | None = None) -> None:
        self.log = log
        self.pace = pace
        self.thinker = Thinker()
        #: Tells someone who is away from a slow table.
        self.alert: Callable[[Alert], None] = lambda _: None
        #: By id, since a table's code can change.
        self.live: dict[int, Table] = {}
        #: The ids of live tables, by the codes that they were asked for by.
        self._ids: dict[str, int] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        #: The tables that were idle at the last sweep, and not asked for since.
        self._unwanted: set[int] = set()
        self._cluster = Cluster(nodes, self.live) if nodes else None

    async def create(
        self,
        host: Player,
        game: str,
        seats: int,
        options: Mapping[str, object],
        first: int | None = None,
        check: Statements | None = None,
    ) -> Table:
        id, seating = rising_id(), Seating.new(host, game, seats, options, first)
        await self.log.begin(id, seating.code, seating, host.id, check)
        self._ids[seating.code] = id
        return self.live.setdefault(id, Table(self, id, seating))

    async def table(self, typed: str, player: str | None = None) -> Table:
        """The table with this code. A code that was replaced still serves a `player` who is seated.

        Use the table before the next `await`, after which it may be gone.
        """
        code = plain_code(typed)
        while not (table := await self._up_to_date(self._ids.get(code, -1))):
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            await asyncio.shield(self._loading[code])
        if code != table.code and self._cluster:
            # Another node's change of code may be queued behind a write of this one's.
            await table.request(lambda _: ())
        if code != table.code and table.seating.seat_for(player) is None:
            raise _unknown_table()
        self._unwanted.discard(table.id)
        return table

    async def open_tables(self, player: str) -> list[OpenTable]:
        """Where a player has a seat in a lobby or a running match. It loads no table."""
        found = []
        listings = await self.log.open_to(player, MOST_LISTED)
        today = await self.log.names_at([it.table_id for it in listings]) if listings else {}
        for listing in listings:
            try:
                seating = json.decode(listing.seating, type=Seating)
            except DecodeError:
                continue
            if seating.game not in games():
                continue
            seating = TableNames(today[listing.table_id]).in_seating(seating)
            names = [who.name for who in seating.occupants if who.player != player]
            live = self.live.get(listing.table_id)
            waiting = player in live.state.awaited() if live else listing.waiting
            found.append(OpenTable(listing.code, seating.game, listing.playing, names, waiting))
        return found

    def forget(self, table: Table) -> None:
        if self.live.get(table.id) is table:
            del self.live[table.id]

    def publish(self, table: Table, sockets: Sequence[str | None]) -> None:
        if self._cluster:
            self._cluster.note_sockets(table.id, sockets)

    def sweep(self) -> None:
        """Drop the tables that nobody has wanted since the sweep before."""
        idle = {id for id, table in self.live.items() if table.idle}
        for id in idle & self._unwanted:
            self.live.pop(id).close()
        self._unwanted = idle - self._unwanted
        self._ids = {code: id for code, id in self._ids.items() if id in self.live}

    async def run(self) -> None:
        """Look after the live tables, until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_sweeping())
            tasks.create_task(self._keep_closing())
            tasks.create_task(keep_waking(self.log.wakings, self.live, self.table))
            if self._cluster:
                tasks.create_task(self._cluster.run())

    def close(self) -> None:
        while self.live:
            self.live.popitem()[1].close()
        self.thinker.close()
        if self._cluster:
            self._cluster.close()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.sweep()

    async def _keep_closing(self) -> None:
        while True:
            await asyncio.sleep(CLOSINGS_SECONDS)
            if self.live:
                with suppress(StoreError):
                    for id in await self.log.closed() & self.live.keys():
                        self.live.pop(id).close()

    async def _up_to_date(self, id: int) -> Table | None:
        """Whoever asks may know, through another node, of a change whose notice is on its way."""
        if self._cluster and id in self.live:
            await self._cluster.refresh(id)
        return self.live.get(id)

    def _loaded(self, stored: StoredTable, elsewhere: RemotePresence) -> Table:
        try:
            return Table.loaded(self, stored, elsewhere)
        except Exception as error:
            log_fault(error, "A damaged seating", stored.id, stored.entries[0].number)
            raise game_fault() from None

    async def _load(self, code: str) -> None:
        try:
            id = await self.log.find(code)
            if id is None:
                raise _unknown_table()
            if id not in self.live:
                elsewhere = (
                    await self._cluster.company_at(id) if self._cluster else RemotePresence()
                )
                stored = await self.log.load(id)
                if stored is None:
                    raise _unknown_table()
                _check_game(stored)
                # It may have been loaded meanwhile, by another of its codes.
                if id not in self.live:
                    self.live[id] = self._loaded(stored, elsewhere)
            self._ids[code] = id
        finally:
            del self._loading[code]


def _check_game(stored: StoredTable) -> None:
    with suppress(DecodeError):
        if json.decode(stored.entries[0].body, type=Seating).game not in games():
            raise Refusal("unknown_table", "This table's game is no longer on this server.")


def _unknown_table() -> Refusal:
    return Refusal("unknown_table", "No table has this code.")
