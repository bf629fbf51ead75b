"""Whom each table waits for, among the people who are away from it."""

import asyncio
from collections.abc import Set

from app.store.database.writer import PendingWrite, Writer
from app.store.tables.open_seats import marking

#: Changes gather this long. Most cancel out, as when a page reconnects.
GATHER_SECONDS = 2


class Reminders:
    """They are only reminders, so nothing waits for their writes."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        #: By table: what the store has, if that is known, and what it should have.
        self._unwritten: dict[int, tuple[Set[str] | None, Set[str]]] = {}
        self._alarm: asyncio.TimerHandle | None = None

    def change(self, table_id: int, before: Set[str] | None, after: Set[str]) -> None:
        stored, _ = self._unwritten.pop(table_id, (before, after))
        if stored != after:
            self._unwritten[table_id] = (stored, after)
            if not self._alarm:
                self._alarm = asyncio.get_running_loop().call_later(GATHER_SECONDS, self.flush)

    def awaits(self, table_id: int, player: str, stored: bool) -> bool:
        return player in self._unwritten[table_id][1] if table_id in self._unwritten else stored

    def flush(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        unwritten, self._unwritten, self._alarm = self._unwritten, {}, None
        for table_id, (_, players) in unwritten.items():
            self._writer.submit(PendingWrite(lambda _: None, also=marking(table_id, players)))
