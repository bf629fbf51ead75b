"""The latest lines of a match's log, for whoever opens the table in mid-match."""

from collections.abc import Iterable

from app.rules.engine import Audience
from app.rules.engine.audience import viewer_at
from app.rules.engine.events import Event, Said
from app.rules.engine.shapes import MatchNews
from app.rules.engine.views import Patch

LINES = 30


class RecentLog:
    __slots__ = ("_lines", "_players", "_trim_at")

    def __init__(self, players: int) -> None:
        self._players = players
        self._lines: list[Said] = []
        self._trim_at = 2 * LINES

    def add(self, events: Iterable[Event]) -> None:
        self._lines += [event for event in events if type(event) is Said]
        if len(self._lines) > self._trim_at:
            # Trimmed viewer by viewer, or a shorter log would betray others' secret lines.
            viewers = map(viewer_at, [None, *range(self._players)])
            kept = {id(line) for viewer in viewers for line in self._latest(viewer)}
            self._lines = [line for line in self._lines if id(line) in kept]
            self._trim_at = len(self._lines) + LINES

    def told_to(self, viewer: Audience) -> list[MatchNews]:
        return Patch(self._latest(viewer), viewer).events

    def _latest(self, viewer: Audience) -> list[Said]:
        return [line for line in self._lines if line.audience & viewer][-LINES:]
