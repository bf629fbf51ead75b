"""Starts rounds, and keeps a tournament's tables doing what its row in the store says.

A change is stored first, and marks the tournament as due. Any node then tells the tables, which
take the same orders any number of times. So a kill in between loses nothing.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from sqlalchemy import Connection

from app.rules.engine import Refusal
from app.store import StoreError
from app.store.database.stamps import now
from app.store.tournaments import changes
from app.store.tournaments.snapshot import DrawnRound, DrawnTable, Snapshot
from app.store.tournaments.tournaments import Tournaments
from app.tables.live.cache import TableCache
from app.tables.model import round_table
from app.tables.model.orders import Orders
from app.tournaments.drawing import draw_round
from app.tournaments.snapshots import Snapshots
from app.tournaments.views import Tournament

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")

BEAT_SECONDS = 1
#: How long the people at a table wait for one who is away, before a bot stands in.
AWAY_SECONDS = 60
#: A round is paired again if someone leaves while it is being paired.
_DRAWS = 5
#: Each that is loaded takes a thread, and moves need some too.
_TABLES_AT_ONCE = 8


class Director:
    def __init__(self, store: Tournaments, tables: TableCache) -> None:
        self.snapshots = Snapshots(store)
        #: Called with a tournament's id after this node has changed it.
        self.on_change: Callable[[str], None] = lambda id: None
        self._store = store
        self._tables = tables
        self._drawing = asyncio.Lock()
        self._turns = asyncio.Semaphore(_TABLES_AT_ONCE)
        #: Since when each seat has kept its table waiting, by the table's id and the seat.
        self._away: dict[tuple[int, int], float] = {}

    async def change(
        self,
        id: str,
        change: Callable[Concatenate[Connection, str, Arguments], None],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> None:
        """Store a change. Its tables hear of it within a beat, or at once from `tell_tables`."""
        await self._store.change(id, change, *arguments, **keywords)
        self.on_change(id)

    async def start_round(self, id: str, number: int) -> None:
        """Refused unless this is the next round, so asking twice starts it once."""
        async with self._drawing:
            for tries_left in reversed(range(_DRAWS)):
                snapshot = (await self.snapshots.by_id(id)).snapshot
                if number <= len(snapshot.rounds):
                    raise changes.round_running()
                if number > len(snapshot.rounds) + 1:
                    raise Refusal("unknown_round", "That is not the next round.")
                draw = await asyncio.to_thread(draw_round, snapshot, self._tables.pace > 0)
                try:
                    return await self.change(id, changes.add_round, snapshot.settings, *draw)
                except changes.StaleDrawError:
                    if not tries_left:
                        raise
        return None

    async def tell_tables(self, id: str) -> Tournament:
        tournament = await self.snapshots.by_id(id)
        snapshot = tournament.snapshot
        orders = {
            table.code: _orders(snapshot, round, table)
            for round in snapshot.rounds
            for table in round.tables
            if table.in_play
        }
        told = await asyncio.gather(*(self._tell(snapshot, *each) for each in orders.items()))
        ends = [it.ends_at for it in orders.values() if it.ends_at and not it.finishing]
        due_at = min(ends, default=None) if all(told) else 0
        await self._store.put_off(id, snapshot.revision, due_at)
        return tournament

    async def run(self) -> None:
        """Until cancelled."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.snapshots.sweep()
            with suppress(StoreError):
                due = await self._store.due()
                chores = [self._replace_absentees(), *map(self.tell_tables, due)]
                for outcome in await asyncio.gather(*chores, return_exceptions=True):
                    if outcome and not isinstance(outcome, Tournament | Refusal | StoreError):
                        logger.error("A tournament's upkeep failed", exc_info=outcome)

    async def _tell(self, snapshot: Snapshot, code: str, orders: Orders) -> bool:
        """False if the table could not be reached, and may be later."""
        switches = snapshot.paused_at is not None, snapshot.settings.chat, snapshot.settings.hints
        try:
            async with self._turns:
                table = await self._tables.table(code)
            await table.request(round_table.obey, orders, *switches)
        except Refusal as refusal:
            return refusal.code not in ("unavailable", "not_saved")
        return True

    async def _replace_absentees(self) -> None:
        present = time.monotonic()
        self._away = {
            (id, seat): self._away.get((id, seat), present)
            for id, table in self._tables.live.items()
            if table.seating.tournament
            for seat in round_table.awaited_absentees(table.state)
        }
        overdue: defaultdict[int, set[int]] = defaultdict(set)
        for (id, seat), since in self._away.items():
            if present - since >= AWAY_SECONDS * (self._tables.pace or 1):
                overdue[id].add(seat)
        for id, seats in overdue.items():
            if table := self._tables.live.get(id):
                await table.request(round_table.stand_in_for, seats)


def _orders(snapshot: Snapshot, round: DrawnRound, table: DrawnTable) -> Orders:
    people = {
        seat: snapshot.entrants[it.player] for seat, it in enumerate(table.seats) if it.player
    }
    out_of_time = round.ends_at is not None and round.ends_at <= (snapshot.paused_at or now())
    return Orders(
        snapshot.code,
        round.number,
        table.number,
        snapshot.revision,
        ends_at=round.ends_at if snapshot.paused_at is None else None,
        finishing=out_of_time or table.correction is not None,
        left=frozenset(seat for seat, who in people.items() if who.status != "playing"),
        aliases={who.id: who.name for who in people.values() if who.renamed},
    )
