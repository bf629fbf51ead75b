"""Bounds the requests that read records, so that they leave threads and memory for play."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from starlette.types import Message, Send

from app.web.guards.rate_limits import TooSoonError

#: Two at a time leave most of the threads that read the database free. A class of 30 can wait.
RUNNING, WAITING = 2, 32
#: Lists and statistics are quick and small, so many more can wait.
LISTS_RUNNING, LISTS_WAITING = 2, 500
#: An export takes minutes, so nobody waits for one.
EXPORTS = 4
RETRY_SECONDS = 5
#: A client that takes nothing for this long loses its place. A script may work between reads.
STALL_SECONDS, EXPORT_STALL_SECONDS = 30, 600
_PIECE_BYTES = 64 * 1024

_EXPORTS = re.compile(r"(/api/v1)?/matches(/moves)?/export")
_WHOLE_MATCHES = re.compile(
    r"(/api/v1)?/matches/[^/]+/(moves|frames|cards\.svg)"
    r"|/api/v1/((me|clubs/[^/]+/members/[^/]+)/data|tables/[^/]+/missed)"
)
_LISTS = re.compile(
    r"(/api/v1)?/(matches|players/.+|leaderboards|games/[^/]+/(leaderboard|statistics))(/.*)?"
    r"|/api/v1/clubs/[^/]+/standings"
)
#: These have figures too, but lead to a table, so they do not wait behind the lists.
_WAYS_TO_PLAY = re.compile(r"/games/[^/]+|/clubs/[^/]+")


class _StalledError(Exception):
    """Ends a response that is not being read."""


class Lane:
    """So many requests run, so many more wait or are being sent, and the rest are refused."""

    def __init__(self, running: int, waiting: int, patience: float) -> None:
        self._turns = asyncio.Semaphore(running)
        self._room = running + waiting
        self._patience = patience

    async def enter(self, held: ExitStack, send: Send) -> Send:
        if not self._room:
            raise TooSoonError("busy", "people are reading records", RETRY_SECONDS)
        self._room -= 1
        held.callback(self._leave)
        await self._turns.acquire()
        turn = held.enter_context(ExitStack())
        turn.callback(self._turns.release)
        held.enter_context(suppress(_StalledError))

        async def send_in_pieces(message: Message) -> None:
            # The work is done, and a slow phone must not keep the next request from starting.
            turn.close()
            for piece in _pieces(message):
                try:
                    async with asyncio.timeout(self._patience):
                        await send(piece)
                except TimeoutError:
                    raise _StalledError from None

        return send_in_pieces

    def _leave(self) -> None:
        self._room += 1


class HeavyReads:
    def __init__(self) -> None:
        self._lanes = {
            _EXPORTS: Lane(EXPORTS, 0, EXPORT_STALL_SECONDS),
            _WHOLE_MATCHES: Lane(RUNNING, WAITING, STALL_SECONDS),
            _LISTS: Lane(LISTS_RUNNING, LISTS_WAITING, STALL_SECONDS),
            _WAYS_TO_PLAY: Lane(LISTS_RUNNING, LISTS_WAITING, STALL_SECONDS),
        }

    async def claim(self, path: str, held: ExitStack, send: Send) -> Send:
        """If this path is a heavy one, take a place until `held` closes. Answer by the result."""
        for paths, lane in self._lanes.items():
            if paths.fullmatch(path):
                return await lane.enter(held, send)
        return send


def _pieces(message: Message) -> Iterator[Message]:
    """The server would take a whole body at once, and keep it for as long as the client dawdles."""
    body = message.get("body", b"")
    if len(body) > _PIECE_BYTES:
        for start in range(0, len(body), _PIECE_BYTES):
            yield {**message, "body": body[start : start + _PIECE_BYTES], "more_body": True}
        message = {**message, "body": b""}
    yield message
