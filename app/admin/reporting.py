"""A player's report of a name or a chat line, and taking a removed line off the screens."""

import asyncio
from contextlib import suppress
from functools import partial

from app.rules.engine import Refusal
from app.store import Store, StoreError
from app.store.admin.chat import latest_lines
from app.store.admin.controls import NOTICE_SECONDS
from app.store.admin.reports import add_report, removals_since
from app.store.database.connections import read
from app.store.database.stamps import now
from app.store.database.turns import in_turn
from app.tables.live.cache import TableCache
from app.tables.live.table import Table

#: Commits come out of order, machines' clocks differ, and a node may be held up.
_RECENT_MS = 10 * 60 * 1000


async def report(store: Store, table: Table, reporter: str, player: str, text: str | None) -> None:
    """Only what can be seen at this table can be reported, so that nobody can be framed."""
    if player == reporter:
        raise Refusal("own_report", "You cannot report yourself.")
    table_id, seated = table.id, table.seating.seat_of(player) is not None
    lines = await read(store.engine, partial(latest_lines, table_id=table_id))
    theirs = [(number, line.text) for number, line in lines if line.player == player]
    entry = next((number for number, said in theirs if text and said == text), None)
    if not (seated or theirs) or (text is not None and entry is None):
        raise Refusal("nothing_to_report", "This table has no such player or chat line.")
    add = partial(add_report, reporter=reporter, player=player, table_id=table_id, entry=entry)
    await in_turn(store.writer, f"reports {reporter}", add)


async def follow_removals(store: Store, cache: TableCache) -> None:
    """Reload each live table whose chat has lost a line, through whichever process."""
    seen: set[tuple[int, int]] = set()
    while True:
        await asyncio.sleep(NOTICE_SECONDS)
        if not cache.live:
            continue
        with suppress(StoreError):
            recent = await read(store.engine, partial(removals_since, moment=now() - _RECENT_MS))
            for table_id in {table_id for table_id, _ in recent - seen} & cache.live.keys():
                cache.live[table_id].reload()
            seen = recent
