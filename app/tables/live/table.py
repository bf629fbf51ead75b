"""A live table. It does one thing at a time: decide, store, and only then tell its viewers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Protocol, TypeVarTuple

from msgspec import json

from app.rules.engine import Refusal
from app.rules.engine.events import Event
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.match import Match
from app.rules.engine.records import Record
from app.store.database.stamps import now
from app.store.players.accounts import Player
from app.store.tables.log import Log, StoredEntry, StoredTable
from app.store.tables.nodes import RemotePresence
from app.tables.live.autoplay import Autoplay
from app.tables.live.broadcast import Broadcaster
from app.tables.live.caretaker import Alert
from app.tables.live.commit import Committer, Draft, Then, unavailable
from app.tables.live.hints import Hints, show_why_not
from app.tables.live.queue import ActionQueue, Asker, Request
from app.tables.live.reminders import TurnReminders
from app.tables.live.thinking import Advised, Thinker
from app.tables.live.upkeep import GoalReading, Upkeep
from app.tables.live.viewers import Viewer
from app.tables.model import actions, hosting, unattended
from app.tables.model.actions import Action
from app.tables.model.chat import Remark
from app.tables.model.facts import Fact, wait_began
from app.tables.model.faults import log_fault
from app.tables.model.seating import Seating
from app.tables.model.shapes import News, Status, TableView
from app.tables.model.state import TableState

Arguments = TypeVarTuple("Arguments")


class TableOwner(Protocol):
    """Whoever holds the live tables."""

    log: Log
    pace: float
    thinker: Thinker
    alert: Callable[[Alert], None]

    def forget(self, table: Table) -> None: ...

    def publish(self, table: Table, sockets: Sequence[str | None]) -> None: ...


class Table:
    """`state` is always as stored, except that its match runs ahead while a write is in flight.
    So whatever looks at the match first waits its turn in the queue."""

    def __init__(self, owner: TableOwner, id: int, seating: Seating) -> None:
        self.id = id
        self.state = TableState(id, seating, timed=owner.pace > 0)
        self._owner = owner
        self._queue = ActionQueue()
        self._autoplay = Autoplay(owner, self.state, self._by_itself)
        self._timers = self._autoplay.timers
        self._broadcaster = Broadcaster(self.state, self._timers)
        self._committer = Committer(self, owner.log, self._queue, self._timers)
        self._hints = Hints()
        self._reminders = TurnReminders(owner.log.reminders)
        self._upkeep = Upkeep()
        self._scene: object = None

    @classmethod
    def loaded(cls, owner: TableOwner, stored: StoredTable, elsewhere: RemotePresence) -> Table:
        table = cls(owner, stored.id, json.decode(stored.entries[0].body, type=Seating))
        table.state.presence.elsewhere = elsewhere
        table.load(stored)
        return table

    # Looking

    @property
    def code(self) -> str:
        return self.state.seating.code

    @property
    def seating(self) -> Seating:
        return self.state.seating

    @property
    def status(self) -> Status:
        return self.state.status

    @property
    def viewers(self) -> list[Viewer]:
        return self._broadcaster.viewers

    @property
    def idle(self) -> bool:
        return not (self.viewers or self._queue.held or self._autoplay.busy)

    def summary(self) -> TableView:
        return self.state.summary()

    def join(self, viewer: Viewer) -> None:
        self._queue.enter(viewer, self._join, viewer, self.code)

    def leave(self, viewer: Viewer) -> None:
        self._queue.enter(None, self._leave, viewer)

    def meet(self, elsewhere: RemotePresence) -> None:
        """Learn who is at the table through the other nodes."""
        if elsewhere != self.state.presence.elsewhere:
            self.state.presence.elsewhere = elsewhere
            self._queue.enter(None, self._refresh)

    def wake(self) -> None:
        """The store says that it is time to look at this table."""
        self._queue.enter(None, self._autoplay.take_care, True)

    def _join(self, viewer: Viewer, code: str) -> None:
        if code != self.code:
            # The link was replaced while they waited to come in.
            return viewer.line.hang_up()
        self._broadcaster.add(viewer)
        return self._refresh()

    def _leave(self, viewer: Viewer) -> None:
        if viewer not in self.viewers:
            return
        self._broadcaster.remove(viewer)
        self._refresh()
        if self.status == "finished" and self.idle and not self._queue.waiting:
            self.retire()

    def rename(self, player: Player) -> None:
        """Show a player's new name. Nothing is stored, and no clock starts again."""
        self._queue.enter(None, self._rename, player)

    def _rename(self, player: Player) -> None:
        chat = self.state.chat
        if self.state.rename(player.id, player.name):
            # No patch changes a line of chat.
            self._broadcaster.tell((), (), afresh=self.state.chat != chat)

    # Requests

    async def request(self, action: Action[*Arguments], *arguments: *Arguments) -> TableView:
        """Carry out one of `hosting`'s actions. Returns the summary as it then stood."""
        request = Request[TableView]()

        def grant() -> None:
            request.grant(self.summary())

        self._queue.enter(request, self._decide, request, grant, _bound(action, *arguments))
        return await request.outcome

    async def reseat(self, change: Callable[[Seating], Seating]) -> TableView:
        return await self.request(hosting.reseat, change)

    async def sit(self, player: Player, guardian: str | None = None) -> int:
        """The player's seat, which may be the one that they already had."""
        summary = await self.reseat(lambda seating: seating.with_person(player, guardian))
        return [who and who["player"] for who in summary["seats"]].index(player.id)

    async def add_bot(self, by: Player, level: str) -> int:
        seats: list[int] = []

        def add(seating: Seating) -> Seating:
            with_bot = seating.with_bot(by, level)
            seats.append(seating.free_seat())
            return with_bot

        await self.reseat(add)
        return seats[-1]

    async def start(self, by: Player, fill: str | None = None, shrink: bool = False) -> str:
        """Start the first match, or a rematch. Returns its id."""
        return str((await self.request(hosting.start, by, fill, shrink))["match"])

    # Frames

    def play(self, viewer: Viewer, prompt: str, option: str, text: list[str] | None) -> None:
        self.act(viewer, actions.answer, prompt, option, text)

    def act(self, viewer: Viewer, action: Action[int, *Arguments], *arguments: *Arguments) -> None:
        """Carry out one of `actions` for a seated person."""

        def for_seat(state: TableState) -> Sequence[Fact]:
            return action(state, _seat_of(viewer), *arguments)

        self._queue.enter(viewer, self._decide, viewer, None, for_seat)

    def hint(self, viewer: Viewer, prompt: str) -> None:
        show = partial(self._hints.show, advise=self._advise)
        self._advice(viewer, actions.take_hint, prompt, show)

    def why(self, viewer: Viewer, prompt: str, tap: str, after: Sequence[str] = ()) -> None:
        self._advice(viewer, actions.ask_why, prompt, partial(show_why_not, tap=tap, after=after))

    def has_read(self, viewer: Viewer) -> None:
        """Their goal card is put away."""
        viewer.reading = False
        self._queue.enter(None, self._refresh)

    def _advice(
        self,
        viewer: Viewer,
        allow: Action[int, str],
        prompt: str,
        show: Callable[[Viewer, Match, int], None],
    ) -> None:
        def allowed(state: TableState) -> Sequence[Fact]:
            return allow(state, _seat_of(viewer), prompt)

        def then() -> None:
            match = self.state.current and self.state.current.match
            assert match
            show(viewer, match, _seat_of(viewer))

        self._queue.enter(viewer, self._decide, viewer, then, allowed)

    def _advise(self, _level: str, knowledge: Knowledge, advised: Advised, _seconds: float) -> None:
        self._owner.thinker.advise(knowledge, self.seating.occupants[knowledge.seat].name, advised)

    # Decide, store, tell

    def _by_itself(self, action: Action[()]) -> None:
        self._queue.enter(None, self._decide, None, None, action)

    def _decide(self, asker: Asker | None, then: Then, action: Action[()]) -> None:
        try:
            facts = action(self.state)
            entries, also = self.state.write(facts)
        except Refusal:
            raise
        except Exception as error:
            self._halt(error)
            if isinstance(asker, Request):
                asker.refuse(actions.game_fault())
            return
        if facts:
            self._committer.write(Draft(facts, entries, also, asker, then))
        elif then:
            then()

    def catch_up(self, entries: Sequence[StoredEntry]) -> None:
        """Take in entries that another server may have written. Known ones are skipped."""
        self._queue.enter(None, self._committer.catch_up, entries)

    def apply(self, facts: Sequence[Fact]) -> None:
        """The one way from stored facts to the table's state, its timers and its viewers."""
        state, only_moves = self.state, True
        events: list[Event] = []
        for fact in facts:
            state.apply(fact)
            if type(fact) is Record:
                events += fact.events
            else:
                only_moves = False
        if only_moves and state.current and not state.current.result:
            self._broadcaster.tell_move(events)
            self._follow_match()
        else:
            self._refresh(events, [fact.as_event() for fact in facts if type(fact) is Remark])

    def _refresh(self, events: Sequence[Event] = (), chat: Sequence[News] = ()) -> None:
        """Catch up with any change but a move in mid-match."""
        state, house = self.state, self.seating.house
        readers_here = GoalReading.readers_here(state, self.viewers)
        stopped = (state.conduct.paused is not None, bool(readers_here or state.readers()))
        hurried = unattended.only_bots_play(state)
        timing = (house.pace, house.turn_seconds, house.slow, hurried)
        # A change to any of these starts the clocks again, or alters the log: no patch says that.
        scene = (state.current, state.halted, stopped, timing, house.chat)
        afresh, self._scene = scene != self._scene, scene
        if afresh:
            self._timers.stop()
            self._timers.set_pace(self._owner.pace, house, hurried)
            self._upkeep.match_clock.cancel()
        watched = bool(state.present()) and not any(stopped)
        self._autoplay.take_stock(any(stopped))
        self._reminders.company_changed(state)
        if state.current:
            state.current.playing_time.run(watched, now())
        try:
            self._follow_match()
            self._broadcaster.tell(events, chat, afresh)
        except Exception as error:
            if state.halted:
                raise
            return self._halt(error)
        self._owner.publish(self, state.presence.sockets)
        keeps_time = watched and self._autoplay.in_charge
        self._upkeep.follow(state, readers_here, keeps_time, self._owner.pace, self._by_itself)
        return None

    def _follow_match(self) -> None:
        self._autoplay.follow()
        self._reminders.follow(self.state)

    # Faults

    def _halt(self, error: Exception) -> None:
        log_fault(error, self.seating.game, self.id, self.state.length)
        self.state.halt()
        self._refresh()
        for viewer in self.viewers:
            viewer.refuse(actions.game_fault())

    def reload(self) -> None:
        """Read the log again, since its entries were rewritten."""
        self._queue.enter(None, self._committer.reload)

    def load(self, stored: StoredTable) -> None:
        """Become what the store says, and show everyone."""
        self._scene = None
        try:
            restart = self.state.load(stored)
        except Exception as error:
            return self._halt(error)
        self._reminders.table_loaded(self.state)
        if restart:
            return self._decide(None, self._refresh, lambda _: [restart])
        # A wait that people on another node have been sitting through was not interrupted.
        since = self.state.presence.elsewhere.since
        elapsed = since and max(0, now() - max(since, wait_began(stored.entries))) / 1000
        with nullcontext() if elapsed is None else self._timers.following(elapsed):
            return self._refresh()

    def retire(self) -> None:
        self._owner.forget(self)
        self.close()

    def close(self) -> None:
        """Turn everyone away. Pages reconnect, and so load the table again."""
        self._autoplay.close()
        self._upkeep.cancel()
        self._committer.close()
        self._owner.publish(self, ())
        self.state.put_match_away()
        waiting = [asker for asker, _, _ in self._queue.waiting if isinstance(asker, Viewer)]
        self._queue.close(unavailable())
        for viewer in (*self.viewers, *waiting):
            viewer.line.hang_up()


def _bound(action: Action[*Arguments], *arguments: *Arguments) -> Action[()]:
    return lambda state: action(state, *arguments)


def _seat_of(viewer: Viewer) -> int:
    if viewer.seat is None:
        raise Refusal("not_seated", "You have no seat at this table.")
    return viewer.seat
