"""How much one address or one player may ask for."""

from contextlib import ExitStack
from functools import partial

from starlette.requests import HTTPConnection

from app.rules.engine import Refusal
from app.settings import Settings
from app.store.database.stamps import now
from app.store.tables.log import Statements
from app.store.tables.table_limit import check_room
from app.web.context import current_player
from app.web.guards.rate_limits import Holdings, RateLimit, address_of

#: An older table no longer counts, or those left half-played would add up for ever.
TABLE_COUNTS_MS = 24 * 60 * 60 * 1000


def makes_a_player(request: HTTPConnection, path: str) -> bool:
    # A child counts, since a sign-in link turns one into a player like any other.
    making = ("/api/v1/players", "/api/v1/me/children")
    return request.scope.get("method") == "POST" and path in making


def table_limit(settings: Settings, player: str) -> Statements | None:
    """For the transaction that opens a table, so that it holds for all nodes together."""
    if not settings.rate_limits:
        return None
    return partial(check_room, player, settings.tables_per_player, now() - TABLE_COUNTS_MS)


class Quotas:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.requests = RateLimit(settings.requests_per_minute, 60, "too_fast", "requests")
        self._newcomers = RateLimit(
            settings.new_players_per_hour, 3600, "too_many_players", "new players"
        )
        self._sockets = Holdings()

    async def claim(self, request: HTTPConnection, path: str, held: ExitStack) -> None:
        """Count what the request takes, until `held` closes."""
        if request.scope["type"] == "websocket":
            await self._claim_socket(request, held)
        elif makes_a_player(request, path):
            self._newcomers.take(address_of(request))

    async def _claim_socket(self, request: HTTPConnection, held: ExitStack) -> None:
        limits = [("An address", address_of(request), self._settings.sockets_per_address)]
        if player := await current_player(request):
            limits.append(("A player", player.id, self._settings.sockets_per_player))
        for whose, key, most in limits:
            if held.enter_context(self._sockets.one_more(key)) > most:
                raise Refusal("too_many_sockets", f"{whose} may have {most} sockets open.")
