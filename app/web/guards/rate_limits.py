"""Rates and counts, kept for each address or player."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address
from math import ceil
from time import monotonic

from starlette.requests import HTTPConnection

from app.rules.engine import Refusal


class TooSoonError(Refusal):
    def __init__(self, code: str, what: str, wait: float) -> None:
        self.seconds = ceil(wait)
        super().__init__(code, f"Too many {what}. Try again in {self.seconds} s.")


class RateLimit:
    """A token bucket for each key: `count` at once, filling up again in `seconds`."""

    def __init__(self, count: int, seconds: float, code: str, what: str) -> None:
        self._seconds = seconds
        self._cost = seconds / count
        self._code = code
        self._what = what
        #: When each bucket will be full again. A full one needs no entry.
        self.full_at: dict[str, float] = {}
        self._tidy_at = 0.0

    def take(self, key: str) -> None:
        """Spend a token, or refuse."""
        now = monotonic()
        full_at = max(now, self.full_at.get(key, now)) + self._cost
        # Half a token's slack, so that rounding never costs a whole one.
        if full_at - now > self._seconds + self._cost / 2:
            raise TooSoonError(self._code, self._what, full_at - now - self._seconds)
        self.full_at[key] = full_at
        if now > self._tidy_at:
            self.full_at = {key: at for key, at in self.full_at.items() if at > now}
            self._tidy_at = now + self._seconds

    def give_back(self, key: str) -> None:
        if key in self.full_at:
            self.full_at[key] -= self._cost


class Holdings(Counter[str]):
    """How many of something each key has just now."""

    @contextmanager
    def one_more(self, key: str) -> Iterator[int]:
        self[key] += 1
        try:
            yield self[key]
        finally:
            self[key] -= 1
            if not self[key]:
                del self[key]


def address_of(request: HTTPConnection) -> str:
    """Whom to count a request against. One IPv6 subscriber has a whole /64 to choose from."""
    host = request.client.host if request.client else ""
    if ":" not in host:
        return host
    try:
        address = ip_address(host)
    except ValueError:
        return host
    assert isinstance(address, IPv6Address)
    return str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
