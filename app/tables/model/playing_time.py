"""How long a match has been played for, in a game that ends after an agreed time."""

from collections.abc import Iterable

#: In a stored log, a longer gap than this between entries was a break, and counts for this much.
LONGEST_GAP_MS = 60_000


class PlayingTime:
    """A stopwatch, in milliseconds. It is handed the time."""

    __slots__ = ("_running_since", "_spent")

    def __init__(self) -> None:
        self._spent = 0
        self._running_since: int | None = None

    def spent(self, now: int) -> int:
        return self._spent + (0 if self._running_since is None else now - self._running_since)

    def run(self, on: bool, now: int) -> None:
        self._spent, self._running_since = self.spent(now), now if on else None

    def restore(self, entries: Iterable[tuple[int, bool]]) -> None:
        """From the time of each of the match's entries, and whether play stood still after it."""
        since = None
        for at, stopped in entries:
            self._spent += 0 if since is None else min(max(0, at - since), LONGEST_GAP_MS)
            since = None if stopped else at
