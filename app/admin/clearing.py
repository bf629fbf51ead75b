"""Clears away old chat and abandoned lobbies, once a day, if the operator has chosen that."""

import asyncio
import logging
from functools import partial

from sqlalchemy import Connection

from app.admin.tables import seating_of, sockets_everywhere
from app.store import Store, StoreError
from app.store.admin import leftovers, lists, notes
from app.store.admin.chat import delete_lines
from app.store.admin.lists import TableHead
from app.store.database.connections import read
from app.store.database.stamps import now
from app.store.database.turns import in_turn
from app.tables.live.cache import TableCache

logger = logging.getLogger(__name__)

CHECK_SECONDS = 60
#: Between two batches, so that play has the writer nearly all the time.
REST_SECONDS = 0.05
DAY = 24 * 60 * 60 * 1000


async def keep_clearing(store: Store, cache: TableCache) -> None:
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        try:
            await clear_if_due(store, cache)
        except StoreError as error:
            logger.warning("Clearing will be tried again. %s", error)


async def clear_if_due(store: Store, cache: TableCache) -> None:
    """It is noted only when done, so a kill loses nothing. Two nodes may do it side by side."""
    choice = await store.controls.clearing()
    if not (choice.chat_days or choice.lobby_days):
        return
    last = await read(store.engine, partial(notes.get, name=notes.CLEARED))
    if now() - int(last or 0) < DAY:
        return
    # Lobbies first, since their chat shows when they were last used.
    if choice.lobby_days:
        await _clear_lobbies(store, cache, choice.lobby_days)
    if choice.chat_days:
        await _clear_chat(store, choice.chat_days)
    if await store.controls.clearing() == choice:
        await store.writer.run(partial(notes.put, name=notes.CLEARED, value=str(now())))


async def _clear_lobbies(store: Store, cache: TableCache, days: int) -> None:
    before = now() - days * DAY
    after: int | None = 0
    while after is not None:
        batch = partial(leftovers.idle_lobbies, after=after, before=before)
        idle, after = await read(store.engine, batch)
        for head in await read(store.engine, partial(lists.table_heads, ids=idle)) if idle else ():
            if (await store.controls.clearing()).lobby_days != days:
                return
            seating = seating_of(head)
            if not seating or await read(store.engine, partial(_is_spared, head=head)):
                continue
            if head.id not in await sockets_everywhere(store, cache):
                clear = partial(
                    leftovers.clear_lobby,
                    table_id=head.id,
                    before=before,
                    played=seating.matches > 0,
                )
                await in_turn(store.writer, "clearing", clear)
                await asyncio.sleep(REST_SECONDS)
        await asyncio.sleep(REST_SECONDS)


async def _clear_chat(store: Store, days: int) -> None:
    before, after = now() - days * DAY, 0
    # The choice is read again for each batch, so that one made by mistake can be stopped.
    while (await store.controls.clearing()).chat_days == days:
        found = await read(store.engine, partial(_next_lines, after=after, before=before))
        if not found:
            return
        table_id, numbers = found
        if numbers:
            await store.writer.run(partial(delete_lines, table_id=table_id, numbers=numbers))
            await asyncio.sleep(REST_SECONDS)
        if len(numbers) < leftovers.LINES_AT_ONCE:
            after = table_id


def _next_lines(connection: Connection, after: int, before: int) -> tuple[int, list[int]] | None:
    table_id = leftovers.next_with_old_chat(connection, after, before)
    if table_id is None:
        return None
    if any(_is_spared(connection, head) for head in lists.table_heads(connection, [table_id])):
        return table_id, []
    return table_id, list(leftovers.old_lines(connection, table_id, before))


def _is_spared(connection: Connection, head: TableHead) -> bool:
    """A slow table or a tournament may rightly be quiet for weeks."""
    seating = seating_of(head)
    slow = head.unfinished and seating and seating.house.slow
    return bool(slow) or leftovers.in_tournament(connection, head.id)
