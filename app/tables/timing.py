"""When the clock runs out and when each bot answers. It is handed the time, and never sleeps."""

import random
from collections.abc import Callable, Container
from typing import Any, Protocol

from app.rules.engine.match import Match

#: A bot takes this many seconds, whatever it holds and however few its options.
THINKING = (0.8, 1.7)
#: In a window, it takes at most this share of the time left.
SHARE_OF_WINDOW = (0.25, 0.6)


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    """The little that is needed of an event loop."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[..., object], *args: Any) -> Alarm: ...


class Timers:
    __slots__ = ("_alarm", "_clock", "_deadline", "_pace", "_scheduler", "_thinking")

    def __init__(self, scheduler: Scheduler, pace: float) -> None:
        self._scheduler = scheduler
        self._pace = pace
        self._clock: object = None
        self._alarm: Alarm | None = None
        self._deadline = 0.0
        #: By seat: the prompt that a bot is about to answer.
        self._thinking: dict[int, tuple[str, Alarm]] = {}

    @property
    def seconds_left(self) -> float | None:
        return max(0, self._deadline - self._scheduler.time()) if self._clock else None

    def follow(
        self,
        match: Match,
        bots: Container[int],
        time_up: Callable[[object], None],
        bot_is_ready: Callable[[int, str], None],
    ) -> None:
        """Set the alarms that the match now needs, and leave running those that it still does."""
        clock = match.clock
        if clock is not self._clock:
            self._stop_clock()
            if clock:
                seconds = clock.seconds * self._pace
                self._clock, self._deadline = clock, self._scheduler.time() + seconds
                self._alarm = self._scheduler.call_later(seconds, time_up, clock)
        if not (bots or self._thinking):
            return
        asked = {seat: prompt["id"] for seat, prompt in match.prompts.items() if seat in bots}
        for seat, (prompt, alarm) in list(self._thinking.items()):
            if asked.get(seat) != prompt:
                alarm.cancel()
                del self._thinking[seat]
        for seat, prompt in asked.items():
            if seat not in self._thinking:
                alarm = self._scheduler.call_later(self._bot_delay(), bot_is_ready, seat, prompt)
                self._thinking[seat] = prompt, alarm

    def stop(self) -> None:
        """Nothing moves until the next `follow`, which opens a window again in full."""
        self._stop_clock()
        while self._thinking:
            self._thinking.popitem()[1][1].cancel()

    def _stop_clock(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._clock = self._alarm = None

    def _bot_delay(self) -> float:
        delay, left = random.uniform(*THINKING) * self._pace, self.seconds_left
        return delay if left is None else min(delay, left * random.uniform(*SHARE_OF_WINDOW))
