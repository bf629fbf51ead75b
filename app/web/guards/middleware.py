"""The one middleware, which puts the guards in order. Plain ASGI, since every request passes."""

from contextlib import ExitStack

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.rules.engine import Refusal
from app.settings import Settings
from app.store import StoreError
from app.web.context import read_cookies, store_of
from app.web.guards.admission import AdmissionGuard
from app.web.guards.browsers import Site
from app.web.guards.heavy_reads import HeavyReads
from app.web.guards.quotas import Quotas, makes_a_player
from app.web.guards.rate_limits import address_of
from app.web.guards.refusals import turn_away
from app.web.guards.shapes import checked_body

#: A domain name, a colon and a port.
LONGEST_HOST = 259


class GuardMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings, admission: AdmissionGuard) -> None:
        self._app = app
        self._settings = settings
        self._admission = admission
        self._site = Site(settings)
        self._heavy_reads = HeavyReads()
        self._quotas = Quotas(settings) if settings.rate_limits else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        self._site.note_https(request)
        # The router matches a path whether or not a line break ends it.
        path = scope["path"].removeprefix(self._settings.sub_path).removesuffix("\n")
        if scope["type"] == "http":
            reply = Reply(send, self._site.headers(request))
            send = reply
        # One page needs dozens of static files, which hold no secret and come from memory.
        if path == "/healthz" or path.startswith("/static/"):
            return await self._app(scope, receive, send)
        signing_in = scope["type"] == "http" and path == "/api/v1/sign-in"
        with ExitStack() as held:
            try:
                cookies = await self._admit(request, path, held)
                if signing_in:
                    self._admission.count_guess(request)
                if scope["type"] == "http":
                    reply.headers += [(b"set-cookie", cookie) for cookie in cookies]
                    if scope["method"] in ("GET", "HEAD"):
                        send = await self._heavy_reads.claim(path, held, send)
                    else:
                        receive = await checked_body(Request(scope, receive), self._settings)
            except (Refusal, StoreError) as error:
                return await turn_away(error, scope, receive, send)
            except ClientDisconnect:
                return None
            await self._app(scope, receive, send)
        if signing_in and reply.status < 400:
            self._admission.guessed_right(request)
        return None

    async def _admit(self, request: HTTPConnection, path: str, held: ExitStack) -> list[bytes]:
        if len(request.headers.get("host", "")) > LONGEST_HOST:
            raise Refusal("malformed_request", "The Host header is longer than any name.")
        if self._quotas:
            self._quotas.requests.take(address_of(request))
        if request.scope.get("method") not in ("GET", "HEAD"):
            self._site.check_origin(request)
            await read_cookies(request)
        cookies = await self._admission.admit(request, path)
        if makes_a_player(request, path) and not await store_of(request).controls.joining():
            raise Refusal("joining_stopped", "This server takes no new players.")
        if self._quotas:
            await self._quotas.claim(request, path, held)
        return cookies


class Reply:
    """A `send` that adds headers to the response, and notes its status."""

    def __init__(self, send: Send, headers: list[tuple[bytes, bytes]]) -> None:
        self._send = send
        self.headers = list(headers)
        self.status = 0

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            message["headers"] = [*message.get("headers", ()), *self.headers]
        await self._send(message)
