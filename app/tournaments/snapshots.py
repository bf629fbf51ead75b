"""The tournaments that are in memory. However many ask at once, each is read once at a time."""

import asyncio
import time
from dataclasses import dataclass, field

from app.store.tables.invites import plain_code
from app.store.tournaments.tournaments import Tournaments, unknown_tournament
from app.tournaments.views import Tournament

#: How long one stays in memory after it was last asked for.
KEPT_SECONDS = 120


@dataclass(slots=True)
class _Kept:
    tournament: Tournament | None = None
    fingerprint: object = None
    #: When the last reading that succeeded began.
    read_at: float = 0
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Snapshots:
    def __init__(self, store: Tournaments) -> None:
        self._store = store
        self._ids: dict[str, str] = {}
        self._kept: dict[str, _Kept] = {}

    async def id_of(self, typed: str) -> str:
        code = plain_code(typed)
        id = self._ids.get(code) or await self._store.find(code)
        if id is None:
            raise unknown_tournament()
        self._ids[code] = id
        return id

    async def by_code(self, typed: str) -> Tournament:
        return await self.by_id(await self.id_of(typed))

    async def by_id(self, id: str) -> Tournament:
        """With all that was stored before this call, through whichever node."""
        kept, asked_at = self._kept.setdefault(id, _Kept()), time.perf_counter()
        async with kept.reading:
            if kept.read_at <= asked_at:
                began = time.perf_counter()
                fingerprint = await self._store.fingerprint(id)
                if fingerprint != kept.fingerprint:
                    snapshot = await self._store.load(id)
                    kept.tournament = (
                        await asyncio.to_thread(Tournament, snapshot) if snapshot else None
                    )
                kept.fingerprint, kept.read_at = fingerprint, began
        if not kept.tournament:
            raise unknown_tournament()
        return kept.tournament

    def sweep(self) -> None:
        since = time.perf_counter() - KEPT_SECONDS
        self._kept = {
            id: it for id, it in self._kept.items() if it.read_at > since or it.reading.locked()
        }
        self._ids = {code: id for code, id in self._ids.items() if id in self._kept}
