"""An alarm that follows a condition, for the things that a table does by itself."""

import asyncio
from collections.abc import Callable


class Delay:
    __slots__ = ("_alarm",)

    def __init__(self) -> None:
        self._alarm: asyncio.TimerHandle | None = None

    def while_true(self, condition: bool, seconds: float, ring: Callable[[], None]) -> None:
        """Ring once the condition has held for that long. Call it whenever that may change."""
        if not condition:
            self.cancel()
        elif not self._alarm:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring, ring)

    def cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _ring(self, ring: Callable[[], None]) -> None:
        self._alarm = None
        ring()
