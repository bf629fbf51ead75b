"""Keeps Python's cycle collector from stalling every table.

By itself it walks everything whenever a quarter of the objects are new, even if the old ones were
freed as usual: at 2,000 tables, a long stall several times a minute. Matches and sockets untie
their own cycles when they end, so a full collection can be rare.
"""

import asyncio
import gc
import sys

#: Often enough that there are few new objects to look through.
YOUNG_SECONDS = 0.25
OLD_SECONDS = 5
#: A full collection waits for the number of objects to grow by this factor.
GROWTH = 1.5


def take_over_collection() -> None:
    """Call in the event loop, once everything is imported and built."""
    gc.collect()
    gc.freeze()
    gc.disable()
    _collect_young()
    _collect_old(GROWTH * sys.getallocatedblocks())


def _collect_young() -> None:
    gc.collect(1)
    asyncio.get_running_loop().call_later(YOUNG_SECONDS, _collect_young)


def _collect_old(limit: float) -> None:
    if sys.getallocatedblocks() > limit:
        gc.collect()
        limit = GROWTH * sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(OLD_SECONDS, _collect_old, limit)
