"""When the clock runs out and when each bot answers. It is handed the time, and never sleeps."""

import random
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from app.rules.engine.knowledge import Knowledge
from app.rules.engine.match import Match
from app.tables.live.thinking import Chosen
from app.tables.model.settings import HELPER, STRETCH, TableSettings
from app.tables.model.unattended import BY_ORDER, in_window

#: A bot takes this many seconds, whatever it holds and however few its options.
THINKING = (0.8, 1.7)
#: In a window, it takes at most this share of the time left.
SHARE_OF_WINDOW = (0.25, 0.6)
#: A node waits this many seconds more after another's move, so that the two seldom race.
GIVE_WAY = 0.25
#: Where only bots play, every wait is cut to this share.
HURRY = 0.05
#: A window whose time is up is held this many seconds at a time, for a standing order.
OVERTIME = 0.1

#: Sets a bot of some level thinking, for at most so many seconds unless that is 0.
Think = Callable[[str, Knowledge, Chosen, float], None]


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    """The little that is needed of an event loop."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[..., object], *args: Any) -> Alarm: ...


class BotTurn:
    """A prompt that a bot will answer, once both its delay and its thinking are over."""

    __slots__ = ("alarm", "choice", "deadline", "due", "level", "prompt", "seat")

    alarm: Alarm

    def __init__(self, seat: int, prompt: str, level: str | None, deadline: float) -> None:
        self.seat = seat
        self.prompt = prompt
        #: None for a person's turn, which a bot takes only when their time runs out.
        self.level = level
        self.deadline = deadline
        self.due = False
        self.choice: int | None = None


class Timers:
    __slots__ = (
        "_alarm", "_answer", "_bot_pace", "_clock", "_deadline", "_elapsed", "_lag", "_left",
        "_question",
        "_scheduler", "_slow", "_think", "_time_up", "_turn_seconds", "_turns", "away", "pace",
    )  # fmt: skip

    def __init__(
        self,
        scheduler: Scheduler,
        think: Think,
        time_up: Callable[[object], None],
        answer: Callable[[BotTurn], None],
    ) -> None:
        self._scheduler, self._think, self._time_up, self._answer = (
            scheduler,
            think,
            time_up,
            answer,
        )
        #: The wait that the alarm was set for, and the same wait in the match as it now is.
        self._clock: object = None
        self._question: object = None
        self._lag = self._elapsed = 0.0
        self._alarm: Alarm | None = None
        self._deadline = 0.0
        self._turns: dict[int, BotTurn] = {}
        #: By seat, the prompt whose turn timer was stopped, and the seconds that it had left.
        self._left: dict[int, tuple[str, float]] = {}
        self._turn_seconds = 0
        #: The people whose standing orders answer windows.
        self.away: Collection[int] = ()
        self.set_pace(1, TableSettings())

    def set_pace(self, servers: float, house: TableSettings, hurried: bool = False) -> None:
        """It holds for the alarms that are set from now on."""
        clocks, bots = (HURRY, HURRY) if hurried else STRETCH[house.pace]
        self.pace, self._bot_pace = servers * clocks, servers * bots
        self._slow = house.slow
        before, self._turn_seconds = self._turn_seconds, 0 if house.slow else house.turn_seconds
        if before != self._turn_seconds:
            self._left.clear()

    @property
    def seconds_left(self) -> float | None:
        return max(0, self._deadline - self._scheduler.time()) if self._clock else None

    def seconds_left_to(self, seat: int | None) -> float | None:
        """Until a bot answers for this person."""
        turn = None if seat is None else self._turns.get(seat)
        return max(0, turn.deadline - self._scheduler.time()) if turn and not turn.level else None

    def follow(self, match: Match, bots: Mapping[int, str]) -> None:
        """Set the alarms that the match now needs, and leave running those that it still does."""
        clock = match.clock
        if clock is not self._question:
            self._stop_clock()
            if clock:
                seconds = clock.seconds * self.pace
                self._clock = self._question = clock
                self._deadline = self._scheduler.time() + seconds - self._elapsed
                ring = self._await_orders if self._slow else self._time_up
                self._alarm = self._scheduler.call_later(seconds + self._lag, ring, clock)
        if self._slow and in_window(match):
            bots = {**dict.fromkeys(self._by_order(match), BY_ORDER), **bots}
        if not (bots or self._turns or self._turn_seconds):
            return
        # In a window with a clock, silence passes: nobody needs a turn timer.
        hurried = self._turn_seconds and not clock
        asked = {
            seat: (prompt["id"], bots.get(seat))
            for seat, prompt in match.prompts.items()
            if hurried or seat in bots
        }
        for seat, turn in list(self._turns.items()):
            if asked.get(seat) != (turn.prompt, turn.level):
                self._call_off(seat)
        for seat, (prompt, level) in asked.items():
            if seat not in self._turns:
                self._begin(seat, prompt, level, match.knowledge(seat))

    @contextmanager
    def following(self, elapsed: float = 0) -> Iterator[None]:
        """Alarms set meanwhile are for waits that another node began, `elapsed` seconds ago.

        People are shown the time that is left, but the alarms run in full: the other node's ring
        on time, and no error in `elapsed` can cut a wait short.
        """
        self._lag, self._elapsed = GIVE_WAY, elapsed
        try:
            yield
        finally:
            self._lag = self._elapsed = 0

    def carry_over(self, match: Match) -> None:
        """Keep the clock running for a new copy of the match, at the same point."""
        if self._clock:
            self._question = match.clock

    def stop(self) -> None:
        """Nothing moves until the next `follow`, which opens a window again in full."""
        self._stop_clock()
        for seat in list(self._turns):
            self._call_off(seat)

    def close(self) -> None:
        """Stop for good, and let go of the table, so that it is freed without the collector."""
        self.stop()
        self._think = self._time_up = self._answer = _do_nothing

    def holds(self, wait: object) -> bool:
        """Whether a clock or a turn whose alarm rang has not been called off since."""
        return wait is self._clock or wait in self._turns.values()

    def _call_off(self, seat: int) -> None:
        """A turn timer will go on from where it was, or a pause or a stand-in would refill it."""
        turn = self._turns.pop(seat)
        turn.alarm.cancel()
        if not turn.level and (left := turn.deadline - self._scheduler.time()) > 0:
            self._left[seat] = (turn.prompt, left)

    def _by_order(self, match: Match) -> set[int]:
        """An order stands for someone who comes back in mid-window, with no time to take it in."""
        prompts = {prompt["id"] for prompt in match.prompts.values()}
        begun = (turn for turn in self._turns.values() if turn.level == BY_ORDER)
        return {*self.away, *(turn.seat for turn in begun if turn.prompt in prompts)}

    def _await_orders(self, clock: object) -> None:
        """A window never runs out on someone who is away."""
        if any(turn.level == BY_ORDER for turn in self._turns.values()):
            self._alarm = self._scheduler.call_later(OVERTIME, self._await_orders, clock)
        else:
            self._time_up(clock)

    def _begin(self, seat: int, prompt: str, level: str | None, knowledge: Knowledge) -> None:
        delay = self._bot_delay() if level else self._turn_seconds
        deadline = self._scheduler.time() + delay - self._elapsed
        stopped, left = self._left.get(seat, (None, 0))
        if stopped == prompt and not level:
            delay, deadline = left, self._scheduler.time() + left
        turn = self._turns[seat] = BotTurn(seat, prompt, level, deadline)
        delay += self._lag
        think = partial(self._think, level or HELPER, knowledge, partial(self._chosen, turn))
        turn.due = not level
        if level:
            turn.alarm = self._scheduler.call_later(delay, self._due, turn)
            think(delay)
        else:
            turn.alarm = self._scheduler.call_later(delay, think, 0)

    def _due(self, turn: BotTurn) -> None:
        turn.due = True
        if turn.choice is not None:
            self._answer(turn)

    def _chosen(self, turn: BotTurn, choice: int) -> None:
        turn.choice = choice
        if turn.due:
            self._answer(turn)

    def _stop_clock(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._clock = self._question = self._alarm = None

    def _bot_delay(self) -> float:
        delay, left = random.uniform(*THINKING) * self._bot_pace, self.seconds_left
        return delay if left is None else min(delay, left * random.uniform(*SHARE_OF_WINDOW))


def _do_nothing(*_: object) -> None:
    pass
