"""The address to give to friends: never localhost, when a better one exists."""

import socket
from ipaddress import ip_address

from starlette.requests import HTTPConnection

from app.settings import Settings
from app.web.context import base_path, settings_of

#: Reserved for documentation, so it is reached by the default route and is nobody's.
_ELSEWHERE = ("192.0.2.1", 9)


def lan_address() -> str | None:
    """This machine's address on its network, if it has one."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a datagram socket only looks up the route: nothing is sent.
            probe.connect(_ELSEWHERE)
            address: str = probe.getsockname()[0]
    except OSError:
        return None
    return None if _is_local(address) else address


def network_host(settings: Settings) -> str | None:
    """The host by which other devices reach this server, or None if they cannot."""
    if settings.host in ("0.0.0.0", "::", ""):
        return lan_address()
    if _is_local(settings.host):
        return None
    return f"[{settings.host}]" if ":" in settings.host else settings.host


def invite_url(request: HTTPConnection, code: str) -> str:
    settings, url = settings_of(request), request.base_url
    if settings.public_url:
        return f"{settings.public_url}/t/{code}"
    if _is_local(url.hostname or "") and (host := network_host(settings)):
        url = url.replace(hostname=host)
    return f"{url.scheme}://{url.netloc}{base_path(request)}t/{code}"


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
