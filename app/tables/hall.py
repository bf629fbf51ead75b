"""The tables that are in memory. They are a cache: any can be dropped, and loaded again."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import json

from app.rules.engine import Refusal
from app.store.log import Log
from app.store.players import Player
from app.store.stamps import rising_id
from app.tables.seating import Seating
from app.tables.table import Table
from app.tables.thinking import Thinker

SWEEP_SECONDS = 60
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


class Hall:
    def __init__(self, log: Log, pace: float) -> None:
        self.log = log
        self.pace = pace
        self.thinker = Thinker()
        #: By id, since a table's code can change.
        self.live: dict[int, Table] = {}
        #: The ids of live tables, by the codes that they were asked for by.
        self._ids: dict[str, int] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        #: The tables that were idle at the last sweep, and not asked for since.
        self._unwanted: set[int] = set()

    async def create(
        self,
        host: Player,
        game: str,
        seats: int,
        options: Mapping[str, object],
        first: int | None = None,
    ) -> Table:
        id, seating = rising_id(), Seating.new(host, game, seats, options, first)
        await self.log.begin(id, seating.code, seating, host.id)
        self._ids[seating.code] = id
        return self.live.setdefault(id, Table(self, id, seating))

    async def table(self, typed: str, player: str | None = None) -> Table:
        """The table with this code. A code that was replaced still serves a `player` who is seated.

        Use the table before the next `await`, after which it may be gone.
        """
        code = typed.lower().replace("-", "").replace(" ", "")
        while not (table := self.live.get(self._ids.get(code, -1))):
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            await asyncio.shield(self._loading[code])
        if code != table.code and table.seating.seat_of(player) is None:
            raise _unknown_table()
        self._unwanted.discard(table.id)
        return table

    async def open_tables(self, player: str) -> list[OpenTable]:
        """Where a player has a seat in a lobby or a running match. It loads no table."""
        found = []
        for listing in await self.log.open_to(player, MOST_LISTED):
            seating = json.decode(listing.seating, type=Seating)
            names = [who.name for who in seating.occupants if who.player != player]
            live = self.live.get(listing.table_id)
            waiting = player in live.state.awaited() if live else listing.waiting
            found.append(OpenTable(listing.code, seating.game, listing.playing, names, waiting))
        return found

    def forget(self, table: Table) -> None:
        if self.live.get(table.id) is table:
            del self.live[table.id]

    def sweep(self) -> None:
        """Drop the tables that nobody has wanted since the sweep before."""
        idle = {id for id, table in self.live.items() if table.idle}
        for id in idle & self._unwanted:
            self.live.pop(id).close()
        self._unwanted = idle - self._unwanted
        self._ids = {code: id for code, id in self._ids.items() if id in self.live}

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.sweep()

    def close(self) -> None:
        while self.live:
            self.live.popitem()[1].close()
        self.thinker.close()

    async def _load(self, code: str) -> None:
        try:
            id = await self.log.find(code)
            if id is None:
                raise _unknown_table()
            if id not in self.live:
                stored = await self.log.load(id)
                if stored is None:
                    raise _unknown_table()
                # It may have been loaded meanwhile, by another of its codes.
                if id not in self.live:
                    self.live[id] = Table.loaded(self, stored)
            self._ids[code] = id
        finally:
            del self._loading[code]


def _unknown_table() -> Refusal:
    return Refusal("unknown_table", "No table has this code.")
