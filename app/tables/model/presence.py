"""Who has a table open. It is the one thing about a table that is not in its log."""

from collections import Counter
from collections.abc import Container

from app.store.tables.nodes import RemotePresence

_NOBODY = RemotePresence()


class Presence:
    __slots__ = ("elsewhere", "sockets")

    def __init__(self) -> None:
        #: A player's id for each socket on this node. None is a stranger or a big screen.
        self.sockets: tuple[str | None, ...] = ()
        self.elsewhere = _NOBODY

    def arrive(self, player: str | None) -> None:
        self.sockets += (player,)

    def depart(self, player: str | None) -> None:
        index = self.sockets.index(player)
        self.sockets = self.sockets[:index] + self.sockets[index + 1 :]

    def __contains__(self, player: object) -> bool:
        return player is not None and (player in self.sockets or player in self.elsewhere.players)

    def spectators(self, seated: Container[str]) -> int:
        everyone = Counter((*self.sockets, *self.elsewhere.players))
        return sum(who is not None and who not in seated for who in everyone) + everyone[None]
