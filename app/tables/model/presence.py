"""Who has a table open. It is the one thing about a table that is not in its log."""

from collections import Counter
from collections.abc import Container, Mapping

from app.store.tables.nodes import RemotePresence

_NOBODY = RemotePresence()


class Presence:
    __slots__ = ("borrowers", "elsewhere", "sockets")

    def __init__(self) -> None:
        #: A player's id for each socket on this node. None is a stranger or a big screen.
        self.sockets: tuple[str | None, ...] = ()
        self.elsewhere = _NOBODY
        #: As in the seating. A lent seat is attended while its borrower is here.
        self.borrowers: Mapping[str, str] = {}

    def arrive(self, player: str | None) -> None:
        self.sockets += (player,)

    def depart(self, player: str | None) -> None:
        index = self.sockets.index(player)
        self.sockets = self.sockets[:index] + self.sockets[index + 1 :]

    def __contains__(self, player: object) -> bool:
        borrower = self.borrowers.get(str(player)) if self.borrowers else None
        return self.in_person(player) or self.in_person(borrower)

    def on_this_node(self, player: str) -> bool:
        return player in self.sockets or self.borrowers.get(player, player) in self.sockets

    def in_person(self, player: object) -> bool:
        return player is not None and (player in self.sockets or player in self.elsewhere.players)

    def spectators(self, seated: Container[str]) -> int:
        everyone = Counter((*self.sockets, *self.elsewhere.players))
        return sum(who is not None and who not in seated for who in everyone) + everyone[None]
