"""The tables that are in memory. They are a cache: any can be dropped, and loaded again."""

import asyncio
from collections.abc import Mapping

from app.rules.engine import Refusal
from app.store.log import Log
from app.store.players import Player
from app.store.stamps import random_id, rising_id
from app.tables.seating import Seating
from app.tables.table import Table, read_seating

#: Nearly 50 bits: too many to guess, and few enough to read aloud.
CODE_LENGTH = 10
SWEEP_SECONDS = 60


class Hall:
    def __init__(self, log: Log, pace: float) -> None:
        self.log = log
        self.pace = pace
        self.live: dict[str, Table] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        #: The codes of the tables that were idle at the last sweep, and not asked for since.
        self._unwanted: set[str] = set()

    async def create(
        self, host: Player, game: str, seats: int, options: Mapping[str, object]
    ) -> Table:
        seating = Seating.new(host, game, seats, options)
        table = Table(self, rising_id(), random_id(CODE_LENGTH), seating)
        await self.log.begin(table.id, table.code, seating)
        return self.live.setdefault(table.code, table)

    async def table(self, typed: str) -> Table:
        """The table with this code. Use it before the next `await`, after which it may be gone."""
        code = typed.lower().replace("-", "").replace(" ", "")
        while code not in self.live:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            await asyncio.shield(self._loading[code])
        self._unwanted.discard(code)
        return self.live[code]

    def forget(self, table: Table) -> None:
        if self.live.get(table.code) is table:
            del self.live[table.code]

    def sweep(self) -> None:
        """Drop the tables that nobody has wanted since the sweep before."""
        idle = {code for code, table in self.live.items() if table.idle}
        for code in idle & self._unwanted:
            self.live.pop(code).close()
        self._unwanted = idle - self._unwanted

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.sweep()

    def close(self) -> None:
        while self.live:
            self.live.popitem()[1].close()

    async def _load(self, code: str) -> None:
        try:
            stored = await self.log.load(code)
        finally:
            del self._loading[code]
        if stored is None:
            raise Refusal("unknown_table", "No table has this code.")
        table = Table(self, stored.id, code, read_seating(stored))
        table.load(stored)
        self.live[code] = table
