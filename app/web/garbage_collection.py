"""Keeps Python's cycle collector from stalling every table.

By itself it walks everything whenever a quarter of the objects are new, even if the old ones were
freed as usual: at 2,000 tables, half a second several times a minute. Matches and sockets untie
their own cycles when they end, so a full collection can be rare.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

from app import short_cuts

YOUNG_SECONDS = 0.1
#: New objects are looked through before there can be many: when so many more were made than freed,
#: or when the tables have had this many seconds in all to replace theirs. Most die by waiting.
YOUNG_OBJECTS = 10_000
YOUNG_TABLE_SECONDS = 200
OLD_SECONDS = 5
#: A full collection waits for this many objects more than the live tables account for.
SPARE_OBJECTS = 300_000
OBJECTS_A_TABLE = 1_000


class Collector:
    def __init__(self, tables: Sized) -> None:
        self._tables = tables
        self._at_start = self._usual = 0
        self._table_seconds = 0.0

    def take_over(self) -> None:
        """Call in the event loop, once everything is imported and built."""
        if "collector" not in short_cuts.IN_USE:
            return
        gc.collect()
        gc.freeze()
        gc.disable()
        self._at_start = self._usual = self._unexplained()
        self._watch_young()
        self._collect_old()

    def _unexplained(self) -> int:
        return sys.getallocatedblocks() - OBJECTS_A_TABLE * len(self._tables)

    def _watch_young(self) -> None:
        self._table_seconds += YOUNG_SECONDS * max(1, len(self._tables))
        if self._table_seconds >= YOUNG_TABLE_SECONDS or gc.get_count()[0] >= YOUNG_OBJECTS:
            self._collect_young()
        asyncio.get_running_loop().call_later(YOUNG_SECONDS, self._watch_young)

    def _collect_young(self) -> None:
        self._table_seconds = 0
        gc.collect(1)

    def _collect_old(self) -> None:
        if self._unexplained() > self._usual + SPARE_OBJECTS:
            gc.collect()
            self._usual = max(self._at_start, self._unexplained())
        asyncio.get_running_loop().call_later(OLD_SECONDS, self._collect_old)
