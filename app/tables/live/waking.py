"""Loads the tables that have something to do, though nobody has asked for them."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from app.rules.engine import Refusal
from app.store import StoreError
from app.store.database.stamps import now
from app.store.tables.wakings import Wakings
from app.tables.live.caretaker import AFTER_A_FAULT_MS
from app.tables.live.table import Table

WAKING_SECONDS = 2
#: At each look, so that a long outage's backlog does not crowd out the people who are playing.
MOST_LOADED = 50


async def keep_waking(
    wakings: Wakings, live: Mapping[int, Table], load: Callable[[str], Awaitable[Table]]
) -> None:
    while True:
        await asyncio.sleep(WAKING_SECONDS)
        with suppress(StoreError):
            await wake_due(wakings, live, load)


async def wake_due(
    wakings: Wakings, live: Mapping[int, Table], load: Callable[[str], Awaitable[Table]]
) -> None:
    """Every node does this. If two make the same move, the log keeps the first."""
    due = await wakings.due()
    asleep = [id for id in due if id not in live]
    for id in due.keys() & live.keys():
        live[id].wake()
    for id in asleep[:MOST_LOADED]:
        try:
            (await load(due[id])).wake()
        except Refusal:
            await wakings.try_again(id, now() + AFTER_A_FAULT_MS)
