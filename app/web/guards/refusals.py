"""How the guards say no: as a problem, a page or a frame, whichever the caller can read."""

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from app.rules.engine import Refusal
from app.store import StoreError
from app.web.context import base_path
from app.web.guards.frames import refuse_socket
from app.web.guards.rate_limits import TooSoonError
from app.web.pages.rendering import Page
from app.web.problems import as_refusal


async def turn_away(
    error: Refusal | StoreError, scope: Scope, receive: Receive, send: Send
) -> None:
    refusal = as_refusal(error)
    if scope["type"] == "websocket":
        await receive()
        # Accepted even to be refused, since a browser cannot read a failed handshake.
        await send({"type": "websocket.accept"})
        await refuse_socket(send, refusal)
    else:
        response = await _response(Request(scope), refusal)
        await response(scope, receive, send)


async def _response(request: Request, refusal: Refusal) -> Response:
    if not request.scope["path"].startswith(f"{base_path(request)}api/"):
        if refusal.code == "passphrase_needed":
            return Page(request, me=None).render("door.html", status=401)
        if isinstance(refusal, TooSoonError):
            page = Page(request, me=None).render("error.html", status=429, problem="slow_down")
            return _with_retry_after(page, refusal)
    response = await request.app.exception_handlers[Refusal](request, refusal)
    return _with_retry_after(response, refusal)


def _with_retry_after(response: Response, refusal: Refusal) -> Response:
    if isinstance(refusal, TooSoonError):
        response.headers["Retry-After"] = str(refusal.seconds)
    return response
