"""The address to give to friends: never localhost, when a better one exists."""

import re
import socket
from io import BytesIO
from ipaddress import IPv4Address, IPv4Network, ip_address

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
    """A code as people paste it: perhaps in a whole link, with a query or a full stop after it."""
    link = re.split("[?#]", typed)[0]
    return re.sub(r"^\W+|\W+$", "", re.sub(r"\W+$", "", link).rpartition("/")[2])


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
