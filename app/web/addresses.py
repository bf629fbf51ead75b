"""The address to give to friends: never localhost, when a better one exists."""

import re
import socket
import unicodedata
from io import BytesIO
from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import unquote

import ifaddr
import segno
from starlette.requests import HTTPConnection

from app.settings import Settings
from app.web.context import base_path, settings_of

#: Adapters of containers, virtual machines and VPNs, which a friend's phone cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]br|vmnet|vbox|u?tun|wg|tailscale)"
    r"|virtual|vmware|vpn",
    re.IGNORECASE,
)
#: Where home routers put their networks, likeliest first.
_HOMES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))

_LONGEST_MESSAGE = 1000
_DASH = re.compile("[\u2010-\u2015\u2212]")
_CODE = "([a-z0-9]{5}[- ]?[a-z0-9]{5})(?![a-z0-9])"
_IN_A_LINK = re.compile(f"/t/{_CODE}", re.IGNORECASE)
_LEADING = re.compile(rf"[\W_]*{_CODE}(?![\w :.-]*[-/]\w)", re.IGNORECASE)
#: As the lobby shows it. Without its dash, any word of ten letters would do.
_IN_WORDS = re.compile(r"\b([a-z0-9]{5}-[a-z0-9]{5})\b", re.IGNORECASE)


def lan_address() -> str | None:
    """This machine's address on its network, if it has one. Finding it sends nothing."""
    routed = default_route_address()
    found = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            str(address) != routed,
            [address not in n for n in _HOMES],
            address,
        )
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return str(min(found)[-1]) if found else None


def default_route_address() -> str | None:
    """An adapter that is unplugged may keep its address, but the system does not route by it."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # This only looks a route up, for an address that is reserved for examples.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def network_host(settings: Settings) -> str | None:
    """The host by which other devices reach this server, or None if they cannot."""
    if settings.host in ("0.0.0.0", "::", ""):
        return lan_address()
    if _is_local(settings.host):
        return None
    return f"[{settings.host}]" if ":" in settings.host else settings.host


def invite_url(request: HTTPConnection, code: str) -> str:
    return public_url(request, f"t/{code}")


def code_in(typed: str) -> str:
    """A code as apps deliver it: perhaps in a link, in a whole message, or with a full stop."""
    text = unicodedata.normalize("NFKC", unquote(typed[:_LONGEST_MESSAGE]))
    text = _DASH.sub("-", "".join(each for each in text if unicodedata.category(each) != "Cf"))
    if found := _IN_A_LINK.search(text) or _LEADING.match(text) or _IN_WORDS.search(text):
        return found[1]
    words = re.findall(r"[^\W_](?:[^/]*[^\W_])?", re.split("[?#]", text)[0])
    return words[-1] if words else ""


def qr_code(url: str) -> str:
    """As SVG, which fills whatever it is put in."""
    image, qr = BytesIO(), segno.make_qr(url, error="m")
    qr.save(image, kind="svg", scale=6, light="#fff", xmldecl=False, omitsize=True)
    return image.getvalue().decode()


def public_url(request: HTTPConnection, path: str) -> str:
    settings, url = settings_of(request), request.base_url
    if settings.public_url:
        return f"{settings.public_url}/{path}"
    if _is_local(url.hostname or "") and (host := network_host(settings)):
        url = url.replace(hostname=host)
    return f"{url.scheme}://{url.netloc}{base_path(request)}{path}"


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
