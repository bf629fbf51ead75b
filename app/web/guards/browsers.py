"""What keeps other sites from using a player's browser against them."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.rules.engine import Refusal
from app.settings import Settings

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; img-src 'self' blob:; connect-src 'self'"
)
_HOST = re.compile(r"[a-z0-9.-]{1,253}(:[0-9]{1,5})?", re.IGNORECASE)


class Site:
    """The addresses at which a browser may have this server's pages."""

    def __init__(self, settings: Settings) -> None:
        public = urlsplit((settings.public_url or "").lower())
        self._https = public.scheme == "https"
        self._host = public.netloc.removesuffix(":443" if self._https else ":80")
        self._origin = f"{public.scheme}://{self._host}"

    def note_https(self, request: HTTPConnection) -> None:
        """What is addressed to an https public address came by https, even if no proxy says so."""
        headers, scope = request.headers, request.scope
        if self._https and (
            headers.get("host") == self._host or headers.get("origin") == self._origin
        ):
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"

    def check_origin(self, request: HTTPConnection) -> None:
        """Browsers name the page that a socket or a change comes from. Scripts name none."""
        headers = request.headers
        if headers.get("authorization", "").lower().startswith("bearer "):
            return
        origin, host = headers.get("origin"), headers.get("host", "").lower()
        if origin is None:
            ours = headers.get("sec-fetch-site") not in ("cross-site", "same-site")
        else:
            plain = request.scope["scheme"] in ("http", "ws")
            ours = origin in (self._origin, f"https://{host}") or (
                plain and origin == f"http://{host}"
            )
        if not ours:
            raise Refusal(
                "foreign_origin",
                "That came from another site's page. Behind a proxy, set TAVOLATA_PUBLIC_URL.",
            )

    def headers(self, request: HTTPConnection) -> list[tuple[bytes, bytes]]:
        """For every response."""
        host = request.headers.get("host", "")
        return _headers(host if _HOST.fullmatch(host) else "", self._host)


@lru_cache(maxsize=16)
def _headers(*hosts: str) -> list[tuple[bytes, bytes]]:
    # Before 15.4, Safari does not count a page's own socket as 'self'.
    sockets = "".join(
        f" ws://{host} wss://{host}" for host in sorted(set(hosts)) if _HOST.fullmatch(host)
    )
    return [
        (b"content-security-policy", (_POLICY + sockets).encode()),
        # A table's address is its invite.
        (b"referrer-policy", b"same-origin"),
        (b"x-content-type-options", b"nosniff"),
    ]
