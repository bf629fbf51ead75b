"""Who has a table open. It is the one thing about a table that is not in its log."""

from collections import Counter
from collections.abc import Container


class Presence:
    """After any change here, call the table's `presence_changed`."""

    __slots__ = ("_sockets",)

    def __init__(self) -> None:
        #: By player's id. None counts the strangers and the big screens.
        self._sockets: Counter[str | None] = Counter()

    def arrive(self, player: str | None) -> None:
        self._sockets[player] += 1

    def depart(self, player: str | None) -> None:
        self._sockets[player] -= 1
        if not self._sockets[player]:
            del self._sockets[player]

    def __contains__(self, player: object) -> bool:
        return player is not None and player in self._sockets

    def spectators(self, seated: Container[str]) -> int:
        unseated = sum(who is not None and who not in seated for who in self._sockets)
        return unseated + self._sockets[None]
