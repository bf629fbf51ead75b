"""Limits on what comes in by a socket."""

from contextlib import suppress

from starlette.types import Send

from app.rules.engine import Refusal
from app.settings import Settings
from app.tables.live.viewers import error_frame
from app.web.guards.rate_limits import RateLimit, TooSoonError
from app.web.guards.shapes import check_json
from app.web.problems import STATUSES

#: A socket may send this many seconds' worth of frames at once.
BURST_SECONDS = 5
#: After this many frames in a row that came too fast, answering each is itself a burden.
MOST_REFUSED = 50
GESTURES_A_MINUTE = 60


class FrameGuard:
    """For one socket."""

    __slots__ = ("_rate", "_settings", "_too_fast")

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._too_fast = 0
        self._rate = None
        if settings.rate_limits:
            burst = settings.frames_per_second * BURST_SECONDS
            self._rate = RateLimit(burst, BURST_SECONDS, "too_fast", "frames")

    @property
    def flooded(self) -> bool:
        return self._too_fast >= MOST_REFUSED

    def check(self, text: str) -> None:
        if self._rate:
            try:
                self._rate.take("")
            except TooSoonError:
                self._too_fast += 1
                raise
        check_json(text, self._settings)
        self._too_fast = 0


class ChatGuard:
    """For the whole server, since chat is stored and one player may open many sockets."""

    def __init__(self, settings: Settings) -> None:
        self._on = settings.rate_limits
        self._players = RateLimit(settings.chat_per_player_per_minute, 60, "too_fast", "messages")
        self._tables = RateLimit(settings.chat_per_table_per_minute, 60, "too_fast", "messages")
        self._gestures = RateLimit(GESTURES_A_MINUTE, 60, "too_fast", "pauses and votes")

    def check_gesture(self, player: str) -> None:
        """A pause or a vote is stored too, and can be made and taken back without end."""
        if self._on:
            self._gestures.take(player)

    def check(self, player: str, table: int) -> None:
        if self._on:
            self._players.take(player)
            self._tables.take(str(table))


async def refuse_socket(send: Send, refusal: Refusal) -> None:
    """Say why, and close."""
    with suppress(OSError, RuntimeError):
        await send({"type": "websocket.send", "text": error_frame(refusal).decode()})
    await close_socket(send, refusal.code)


async def close_socket(send: Send, refusal_code: str) -> None:
    # Sending fails once the client has gone.
    with suppress(OSError, RuntimeError):
        await send({"type": "websocket.close", "code": 4000 + STATUSES[refusal_code]})
