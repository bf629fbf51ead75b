"""Where exports are written. A thread would share the interpreter's lock with the tables."""

import asyncio
import os
from concurrent.futures import BrokenExecutor, Executor
from functools import cache

from sqlalchemy import URL, Engine

from app.bots.workers import NICENESS, new_pool
from app.store.database.connections import connect, explaining, read
from app.web.api.export_chunks import Chunk, Export, write_chunk

#: Matches. A short export, and any refusal, comes from the first chunk and starts no process.
FIRST_CHUNK, LATER_CHUNKS = 100, 500
#: The process ends when no export has needed it for this long.
IDLE_SECONDS = 120


class Exporter:
    """All exports take turns in one process of low priority."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._pool: Executor | None = None
        self._retirement: asyncio.TimerHandle | None = None

    async def first(self, export: Export) -> Chunk:
        return await read(self._engine, lambda c: write_chunk(c, export, None, FIRST_CHUNK))

    async def later(self, export: Export, cursor: str) -> Chunk:
        try:
            return await self._ask_the_process(export, cursor)
        except BrokenExecutor:
            return await self._ask_the_process(export, cursor)

    def close(self, wait: bool = True) -> None:
        if self._pool:
            self._pool.shutdown(wait)
            self._pool = None

    async def _ask_the_process(self, export: Export, cursor: str) -> Chunk:
        loop = asyncio.get_running_loop()
        if self._retirement:
            self._retirement.cancel()
        self._retirement = loop.call_later(IDLE_SECONDS, self.close, False)
        pool = self._pool = self._pool or new_pool(1, gives_way=False)
        try:
            return await loop.run_in_executor(
                pool, _write_in_worker, self._engine.url, export, cursor, LATER_CHUNKS
            )
        except BrokenExecutor:
            if self._pool is pool:
                self.close(wait=False)
            raise


@cache
def _settle_in(url: URL) -> Engine:
    # Only now, or on a busy machine the imports would take long enough for a client to give up.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    return connect(url)


def _write_in_worker(url: URL, export: Export, cursor: str, size: int) -> Chunk:
    with explaining("read the database"), _settle_in(url).connect() as connection:
        return write_chunk(connection, export, cursor, size)
