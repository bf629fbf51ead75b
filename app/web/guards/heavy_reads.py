"""Bounds the requests that read whole matches, so that they leave threads and memory for play."""

import asyncio
import re
from contextlib import ExitStack

from app.web.guards.rate_limits import TooSoonError

#: Two at a time leave most of the threads that read the database free. A class of 30 can wait.
RUNNING, WAITING = 2, 32
#: An export takes minutes, so nobody waits for one.
EXPORTS = 4
RETRY_SECONDS = 5

_WHOLE_MATCHES = re.compile(r"(/api/v1)?/matches/[^/]+/(moves|frames)|/api/v1/me/data")
_EXPORTS = re.compile(r"(/api/v1)?/matches(/moves)?/export")


class Lane:
    """So many requests run, so many more wait their turn, and the rest are refused at once."""

    def __init__(self, running: int, waiting: int) -> None:
        self._turns = asyncio.Semaphore(running)
        self._room = running + waiting

    async def enter(self, held: ExitStack) -> None:
        if not self._room:
            raise TooSoonError("busy", "people are reading records", RETRY_SECONDS)
        self._room -= 1
        held.callback(self._leave)
        await self._turns.acquire()
        held.callback(self._turns.release)

    def _leave(self) -> None:
        self._room += 1


class HeavyReads:
    def __init__(self) -> None:
        self._lanes = {_EXPORTS: Lane(EXPORTS, 0), _WHOLE_MATCHES: Lane(RUNNING, WAITING)}

    async def claim(self, path: str, held: ExitStack) -> None:
        """If this path is a heavy one, take a turn until `held` closes."""
        for paths, lane in self._lanes.items():
            if paths.fullmatch(path):
                return await lane.enter(held)
        return None
