"""Limits on what comes in by a socket."""

from contextlib import suppress

from starlette.types import Message, Receive, Send

from app.rules.engine import Refusal
from app.settings import Settings
from app.tables.viewers import error_frame
from app.web.guards.allowance import Allowance, TooSoonError
from app.web.guards.shapes import check_json
from app.web.problems import STATUSES

#: A socket may send this many seconds' worth of frames at once.
BURST_SECONDS = 5
#: After this many frames in a row that came too fast, answering each is itself a burden.
MOST_REFUSED = 50


def checked_frames(receive: Receive, send: Send, settings: Settings) -> Receive:
    """A `receive` that itself answers the frames that break a limit."""
    burst = settings.frames_per_second * BURST_SECONDS
    rate = Allowance(burst, BURST_SECONDS, "too_fast", "frames") if settings.rate_limits else None

    async def next_frame() -> Message:
        too_fast = 0
        while (message := await receive())["type"] == "websocket.receive":
            try:
                if rate:
                    rate.take("")
                check_json(message.get("text") or "", settings)
                break
            except Refusal as refusal:
                too_fast += isinstance(refusal, TooSoonError)
                await refuse_frame(send, refusal, closing=too_fast == MOST_REFUSED)
                if too_fast == MOST_REFUSED:
                    return {"type": "websocket.disconnect"}
        return message

    return next_frame


async def refuse_frame(send: Send, refusal: Refusal, closing: bool) -> None:
    # Sending fails once the client has gone, which the next `receive` tells.
    with suppress(OSError, RuntimeError):
        await send({"type": "websocket.send", "text": error_frame(refusal).decode()})
        if closing:
            await send({"type": "websocket.close", "code": 4000 + STATUSES[refusal.code]})
