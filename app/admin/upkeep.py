"""What a running server does by itself on the operator's behalf."""

import asyncio

from app.admin.clearing import keep_clearing
from app.admin.reporting import follow_removals
from app.store import Store
from app.tables.live.cache import TableCache


async def serve_operator(store: Store, cache: TableCache) -> None:
    """Until cancelled."""
    await asyncio.gather(follow_removals(store, cache), keep_clearing(store, cache))
