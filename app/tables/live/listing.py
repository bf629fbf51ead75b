"""The list of tables that anyone may join or watch.

A private player is never on it. The list itself checks that each time, so it holds however someone
came to sit, and whenever they became private.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.store.tables.directory import Directory, ListedCode
from app.tables.live.cache import TableCache
from app.tables.live.own_tables import own_tables
from app.tables.model.listing import unlisted
from app.tables.model.shapes import Status
from app.tables.model.state import TableState

MOST_SHOWN = 30
#: Counting walks every table, so it is done at most this often.
COUNT_SECONDS = 1


@dataclass(frozen=True, slots=True)
class PublicTable:
    code: str
    game: str
    status: Status
    #: Everyone who is seated, bots too.
    names: list[str]
    seats: int
    #: How many could sit down now. At 0, the table can only be watched.
    free: int
    #: How many of its people are at the table now.
    playing: int
    spectators: int
    slow: bool


class TableList:
    def __init__(self, cache: TableCache, directory: Directory, allowed: bool) -> None:
        self._cache = cache
        self._directory = directory
        self._allowed = allowed
        self._playing = 0
        self._count_again_at = 0.0

    async def tables(self) -> list[PublicTable]:
        """Those with a free seat first, and otherwise the newest."""
        if not self._allowed:
            return []
        codes = await self._candidates()
        found = [each for each in await asyncio.gather(*map(self._look_at, codes)) if each]
        if not found:
            return []
        hidden = await self._directory.never_listed({id for _, named in found for id in named})
        shown = [table for table, named in found if hidden.isdisjoint(named)]
        return sorted(shown, key=lambda table: not table.free)[:MOST_SHOWN]

    async def playing(self) -> int:
        """How many people are at their seat in a lobby or a match, listed or not."""
        if self._allowed and time.monotonic() > self._count_again_at:
            count = await self._directory.playing_on_all_nodes()
            self._playing = self._playing_here() if count is None else count
            self._count_again_at = time.monotonic() + COUNT_SECONDS
        return self._playing

    async def check(self, code: str, by: Player) -> None:
        """Refuse to list a table that would not be shown."""
        table = await self._cache.table(code, by.id)
        table.seating.check_host(by)
        if not self._allowed:
            raise Refusal("listing_off", "This server's operator has turned listing off.")
        if await self._directory.never_listed(_named_at(table.state)):
            raise Refusal("private_table", "A table with a child or private player is not listed.")

    async def review(self, code: str, player: str) -> None:
        """After someone has come, or become private: if so, the table stays off the list."""
        table = await self._cache.table(code, player)
        listed = table.seating.house.listed
        if listed and await self._directory.never_listed(_named_at(table.state)):
            await (await self._cache.table(code, player)).reseat(unlisted)

    async def review_tables_of(self, player: str) -> None:
        listed = {each.code for each in await self._candidates()}
        for table in await own_tables(self._cache, self._directory, player) if listed else ():
            if table.code in listed:
                with suppress(Refusal):
                    await self.review(table.code, player)

    async def _candidates(self) -> list[ListedCode]:
        live = self._cache.live.values()
        in_use = [table.id for table in live if table.seating.house.listed and table.viewers]
        return await self._directory.listed(in_use, 2 * MOST_SHOWN)

    async def _look_at(self, listed: ListedCode) -> tuple[PublicTable, set[str]] | None:
        try:
            state = (await self._cache.table(listed.code)).state
        except Refusal:
            return None
        seating, present = state.seating, state.present()
        in_use = present or (listed.recent and state.status != "finished")
        if not (seating.house.listed and in_use) or state.halted:
            return None
        is_shut = seating.house.locked or state.status == "playing"
        table = PublicTable(
            code=seating.code,
            game=seating.game,
            status=state.status,
            names=[who.name for who in seating.occupants],
            seats=len(seating.seats),
            free=0 if is_shut else seating.seats.count(None),
            playing=len(present),
            spectators=state.summary()["spectators"],
            slow=seating.house.slow,
        )
        return table, _named_at(state)

    def _playing_here(self) -> int:
        states = (table.state for table in self._cache.live.values() if table.viewers)
        return len({
            state.seating.people[seat]
            for state in states if state.status != "finished"
            for seat in state.present()
        })  # fmt: skip


def _named_at(state: TableState) -> set[str]:
    """Everyone whose name a visitor would read: in a seat, asking for one, or in the chat."""
    asking = {loan.player for loan in state.seating.loans if loan.is_open}
    speakers = {remark.player for remark in state.chat if remark.player}
    return {*state.seating.people.values(), *asking, *speakers}
