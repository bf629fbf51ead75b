"""How many children one address may put on rosters."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from starlette.requests import HTTPConnection

from app.settings import Settings
from app.store.clubs.clubs import MOST_MEMBERS
from app.web.guards.rate_limits import RateLimit, address_of


class Enrolments:
    """Apart from other new players, so that a school's rosters keep no visitor out."""

    def __init__(self, settings: Settings) -> None:
        self._counting = settings.rate_limits
        most = max(2 * MOST_MEMBERS, settings.new_players_per_hour)
        self._limit = RateLimit(most, 3600, "too_many_players", "new players")

    @contextmanager
    def counting(self, request: HTTPConnection, children: int) -> Iterator[None]:
        """A list that is refused costs nothing."""
        address = address_of(request)
        with ExitStack() as refunds:
            for _ in range(children if self._counting else 0):
                self._limit.take(address)
                refunds.callback(self._limit.give_back, address)
            yield
            refunds.pop_all()
