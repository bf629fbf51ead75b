"""Who is behind each open socket, so that signing a device out also hangs it up."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from app.store.players.accounts import Bearer, Player, Players, Status
from app.web.context import current_bearer, read_only_token, store_of


@dataclass(slots=True, eq=False)
class Caller:
    bearer: Bearer
    #: Whose seat the socket has: the bearer's, a child's, or nobody's for a read-only token.
    player: str | None
    signed_out: bool = False


async def caller_of(request: HTTPConnection) -> Caller | None:
    bearer = await current_bearer(request)
    if not bearer:
        return None
    child = request.query_params.get("as")
    if child is None:
        return Caller(bearer, None if bearer.read_only else bearer.player.id)
    if bearer.read_only:
        raise read_only_token()
    return Caller(bearer, (await store_of(request).players.child_of(bearer.player.id, child)).id)


class Callers:
    def __init__(self, players: Players) -> None:
        self._players = players
        self._hang_ups: dict[Caller, Callable[[], None]] = {}
        players.listeners.append(self._check)

    def add(self, caller: Caller, hang_up: Callable[[], None]) -> None:
        self._hang_ups[caller] = hang_up

    def remove(self, caller: Caller) -> None:
        del self._hang_ups[caller]

    async def _check(self, player: Player, status: Status) -> None:
        for caller in [c for c in self._hang_ups if player.id in (c.player, c.bearer.player.id)]:
            allowed = status == "active" and await self._players.by_hash(caller.bearer.hash)
            if not allowed and (hang_up := self._hang_ups.get(caller)):
                caller.signed_out = True
                hang_up()
