"""Looks after one table that plays on with nobody connected, for as long as it is in memory.

`Timers` makes the moves. This reads standing orders for it and, whenever the table comes to rest,
works out from the log who is overdue, who is to be alerted, and when to wake the table next.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Protocol

from msgspec import Struct

from app.rules.engine.knowledge import Knowledge
from app.store import StoreError
from app.store.database.stamps import now
from app.store.tables.log import Log
from app.store.tables.seat_notes import Occasion
from app.tables.live.thinking import Chosen, helpers_choice
from app.tables.live.timers import BotTurn
from app.tables.live.upkeep import Act
from app.tables.model import actions
from app.tables.model.facts import Fact
from app.tables.model.seating import Seating
from app.tables.model.state import TableState
from app.tables.model.turns import open_turns
from app.tables.model.unattended import by_order, is_busy, player_at

logger = logging.getLogger(__name__)

#: Someone whose turn it is may seem present through a dead connection, or a node that then dies.
LOOK_AGAIN_MS = 60_000
#: How long a table that cannot be played is left alone.
AFTER_A_FAULT_MS = 3_600_000
RETRY_SECONDS = 1


class Alert(Struct, frozen=True):
    player: str
    table_id: int
    code: str
    game: str
    #: The match has ended. Otherwise it is their turn.
    over: bool


class Services(Protocol):
    log: Log
    alert: Callable[[Alert], None]


class Rest(Struct, frozen=True):
    """A table that has nothing to do by itself. It is a copy, since the match runs ahead."""

    length: int
    seating: Seating
    #: The prompt of each person whom a slow table waits for.
    awaited: dict[int, str]
    present: set[int]
    #: The people to tell that the match has ended.
    to_tell: set[int]
    halted: bool

    @classmethod
    def of(cls, state: TableState) -> "Rest":
        match, seating = state.current and state.current.match, state.seating
        awaited, to_tell = {}, set()
        if seating.house.slow and state.status == "finished":
            to_tell = seating.people.keys() - state.present() - state.conduct.resigned
        elif seating.house.slow and match and state.conduct.paused is None:
            awaited = {seat: prompt["id"] for seat, prompt in match.prompts.items()}
        return cls(state.length, seating, awaited, state.present(), to_tell, state.halted)


class Caretaker:
    __slots__ = ("_rest", "_services", "_table_id", "_tasks", "busy")

    def __init__(self, services: Services, table_id: int) -> None:
        self._services = services
        self._table_id = table_id
        self._rest: Rest | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        #: Whether the table must stay in memory.
        self.busy = False

    def follow(self, state: TableState, act: Act, again: bool = False) -> None:
        """Call it after each change. With `again`, time has passed, so a rest is looked at anew."""
        self.busy = state.plays_on and is_busy(state)
        before, self._rest = self._rest, None if self.busy else Rest.of(state)
        if self._rest and self._rest == before and (self._tasks or not again):
            self._rest = before
        elif self._rest:
            self._begin(self._settle(self._rest, act))

    def follow_order(self, seating: Seating, knowledge: Knowledge, chosen: Chosen) -> None:
        """Answer a window for someone who is away."""
        self._begin(self._follow_order(seating, knowledge, chosen))

    def cancel(self) -> None:
        self.busy, self._rest = False, None
        for task in self._tasks:
            task.cancel()

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _follow_order(self, seating: Seating, knowledge: Knowledge, chosen: Chosen) -> None:
        """The order is read each time, since any node may have changed it. The bot thinks whatever
        the order is, so that the time taken does not tell."""
        seat, notes = knowledge.seat, self._services.log.seat_notes
        while True:
            try:
                note = await notes.of(self._table_id, player_at(seating, seat))
                break
            except StoreError:
                await asyncio.sleep(RETRY_SECONDS)
        advised = helpers_choice(knowledge, seating.occupants[seat].name)
        chosen(by_order(note.standing_order, knowledge.choices, advised))

    async def _settle(self, rest: Rest, act: Act) -> None:
        try:
            await self._store(rest, act)
        except StoreError as error:
            # The table's waking is still due, so this is tried again.
            logger.warning("%s", error)

    async def _store(self, rest: Rest, act: Act) -> None:
        id, log, seating = self._table_id, self._services.log, rest.seating
        entries = await log.since_savepoint(id, rest.length) if rest.awaited else []
        if rest is not self._rest:
            return
        turns = open_turns(entry for entry in entries if entry.number < rest.length)
        moments = [now() + AFTER_A_FAULT_MS] if rest.halted else []
        occasions = {}
        for seat, prompt in rest.awaited.items():
            turn, days = turns[seat], seating.house.turn_days
            if days and turn.deadline(days) <= now():
                act(partial(_move_for, seat=seat, prompt=prompt))
                return
            if days:
                moments.append(turn.deadline(days))
            if seat in rest.present:
                moments.append(now() + LOOK_AGAIN_MS)
            else:
                occasions[player_at(seating, seat)] = Occasion(turn.began, turn.latest)
        if rest.to_tell and (last := await log.last_move(id)):
            occasions = {player_at(seating, seat): Occasion(last, last) for seat in rest.to_tell}
        until = min(moments, default=None)
        for player in await log.seat_notes.rest(id, rest.length, until, occasions):
            self._services.alert(Alert(player, id, seating.code, seating.game, not rest.awaited))


def _move_for(state: TableState, seat: int, prompt: str) -> list[Fact]:
    """The limit has run out on this prompt. Its owner, or another node, may have been quicker."""
    match = state.current and state.current.match
    if not match or state.status != "playing" or state.conduct.paused is not None:
        return []
    if seat not in match.prompts or match.prompts[seat]["id"] != prompt:
        return []
    turn = BotTurn(seat, prompt, None, 0)
    turn.choice = helpers_choice(match.knowledge(seat), state.seating.occupants[seat].name)
    return actions.bot_move(state, turn)
