"""The moves at a table that are no person's: those of bots, clocks and standing orders."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Protocol, TypeVar

from app.rules.engine.knowledge import Knowledge
from app.tables.live.caretaker import Caretaker, Services
from app.tables.live.thinking import Chosen, Thinker
from app.tables.live.timers import Timers
from app.tables.live.upkeep import Act
from app.tables.model import actions, unattended
from app.tables.model.actions import Action
from app.tables.model.facts import Fact
from app.tables.model.state import TableState

Wait = TypeVar("Wait")


class BotServices(Services, Protocol):
    thinker: Thinker


class Autoplay:
    __slots__ = (
        "_act", "_awake", "_bots", "_caretaker", "_services", "_state", "in_charge", "timers",
    )  # fmt: skip

    def __init__(self, services: BotServices, state: TableState, act: Act) -> None:
        self._services, self._state, self._act = services, state, act
        self.timers = Timers(
            asyncio.get_running_loop(),
            self._think,
            time_up=partial(self._ring, actions.end_wait),
            answer=partial(self._ring, unattended.bot_move),
        )
        #: Only a table that plays on with nobody connected has one.
        self._caretaker: Caretaker | None = None
        # Worked out by `take_stock`, so that a move need not.
        self._bots: dict[int, str] = {}
        self._awake = False
        #: Whether this node makes the moves. If not, it only shows the time.
        self.in_charge = False

    @property
    def busy(self) -> bool:
        """Whether the table must stay in memory, even with nobody there."""
        return bool(self._caretaker and self._caretaker.busy)

    def take_stock(self, stopped: bool) -> None:
        """Call it after any change but a move in mid-match, and then `follow`."""
        state = self._state
        present = state.present()
        self._awake = bool(present or state.plays_on) and not stopped
        self.in_charge = bool(state.here()) or state.plays_on
        self._bots = state.bots() if self.in_charge else {}
        self.timers.away = state.seating.people.keys() - present if state.seating.house.slow else ()

    def follow(self) -> None:
        """Set going whatever the match now waits for."""
        state = self._state
        match = state.current and state.current.match
        if match and self._awake:
            self.timers.follow(match, self._bots)
        else:
            self.timers.stop()
        if self._caretaker or state.plays_on:
            self.take_care()

    def take_care(self, again: bool = False) -> None:
        self._caretaker = self._caretaker or Caretaker(self._services, self._state.id)
        self._caretaker.follow(self._state, self._act, again)

    def close(self) -> None:
        """Stop for good, and let go of the table, so that it is freed without the collector."""
        self.timers.close()
        self._act = lambda _: None
        if self._caretaker:
            self._caretaker.cancel()

    def _think(self, level: str, knowledge: Knowledge, chosen: Chosen, seconds: float) -> None:
        seating = self._state.seating
        if self._caretaker and level == unattended.BY_ORDER:
            return self._caretaker.follow_order(seating, knowledge, chosen)
        persona = seating.occupants[knowledge.seat].name
        return self._services.thinker.think(level, knowledge, persona, chosen, seconds)

    def _ring(self, action: Action[Wait], wait: Wait) -> None:
        self._act(partial(self._end_wait, action, wait))

    def _end_wait(self, action: Action[Wait], wait: Wait, state: TableState) -> Sequence[Fact]:
        if not self.timers.holds(wait):
            return []
        if not self.in_charge:
            # If no other node ends it, it opens again for whoever comes here.
            self.timers.stop()
            return []
        return action(state, wait)
