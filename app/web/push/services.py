"""The only addresses to which the server posts. A browser names one, so it is never trusted."""

import re

# Far stricter than a URL parser, so that no two parsers can read different hosts in it.
_ENDPOINT = re.compile(r"https://([a-z0-9]+(?:[.-]+[a-z0-9]+)*(?::[0-9]{1,5})?)/[!-\[\]-~]*")


def service_of(endpoint: str, services: str) -> str | None:
    """The host of an https address, if it is among `services`, as the setting lists them."""
    found = _ENDPOINT.fullmatch(endpoint)
    if not found:
        return None
    host = found[1]
    for service in services.split(","):
        if host == service or (service.startswith("*.") and host.endswith(service[1:])):
            return host
    return None
