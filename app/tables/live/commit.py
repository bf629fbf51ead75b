"""Keeps a table equal to its log, when a write fails and when other nodes write too."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from app.rules.engine import Refusal
from app.rules.engine.records import Record
from app.store import StoreError
from app.store.tables.log import ERASURE, Entry, Log, Statements, StoredEntry, StoredTable
from app.tables.live.queue import ActionQueue, Asker
from app.tables.live.timers import Timers
from app.tables.live.viewers import Viewer
from app.tables.model.facts import Fact, as_fact
from app.tables.model.state import TableState
from app.tables.model.table_match import Opening

T = TypeVar("T")

#: Seconds before each try in a row. A table that cannot read its log by the last one closes.
#: One that only cannot write stays open, and these keep its bots from spinning.
RETRY_DELAYS = (0, 0.5, 1, 2, 2)

_NEVER_ALONE = ("start", "resign", "abandon")

#: What to do once an action's facts are stored and told.
Then = Callable[[], None] | None


class CommittedTable(Protocol):
    """The table that a `Committer` writes for."""

    state: TableState

    @property
    def viewers(self) -> list[Viewer]: ...

    def apply(self, facts: Sequence[Fact]) -> None: ...

    def load(self, stored: StoredTable) -> None: ...

    def retire(self) -> None: ...


class Draft(Struct):
    """An action's facts, on their way to the store."""

    facts: Sequence[Fact]
    entries: Sequence[Entry]
    also: Sequence[Statements]
    asker: Asker | None
    then: Then
    sent_twice: bool = False

    def begins(self, stored: Sequence[StoredEntry]) -> bool:
        ours = [(entry["at"], entry["body"]) for entry in self.entries]
        return ours == [(entry.at, entry.body) for entry in stored[: len(ours)]]


class Committer:
    """It holds the table's queue from a write until the table and its log agree again."""

    __slots__ = ("_draft", "_failures", "_log", "_queue", "_table", "_task", "_timers")

    def __init__(self, table: CommittedTable, log: Log, queue: ActionQueue, timers: Timers) -> None:
        self._table, self._log, self._queue, self._timers = table, log, queue, timers
        self._failures = 0
        #: The write whose outcome is not known yet.
        self._draft: Draft | None = None
        self._task: asyncio.Task[None] | None = None

    def write(self, draft: Draft) -> None:
        self._queue.hold()
        self._draft = draft
        self._log.append(draft.entries, self._written, draft.also)

    def catch_up(self, entries: Sequence[StoredEntry]) -> None:
        """Take in entries that another node may have written. Known ones are skipped."""
        self._queue.hold()
        if self._take_in(entries):
            self._queue.release()
        else:
            self._begin(self._start_over())

    def reload(self) -> None:
        """Read the log again at once. Requests that are queued behind this one are met by it."""
        self._queue.hold()
        self._queue.waiting[:] = [each for each in self._queue.waiting if each[1] != self.reload]
        self._timers.stop()
        self._begin(self._load())

    def close(self) -> None:
        draft, self._draft = self._draft, None
        if self._task:
            self._task.cancel()
        if draft and draft.asker:
            draft.asker.refuse(unavailable())
        # So that the table is freed without the collector.
        with suppress(AttributeError):
            del self._table

    def _written(self, error: StoreError | None) -> None:
        draft = self._draft
        if not draft:
            return
        if error:
            self._begin(self._find_out(draft))
            return
        self._draft, self._failures = None, 0
        try:
            self._table.apply(draft.facts)
            if draft.then:
                draft.then()
        finally:
            self._queue.release()

    async def _find_out(self, draft: Draft) -> None:
        """Only the log can say what a failed write did: its commit may have gone through."""
        state = self._table.state
        stored = await self._insist(partial(self._log.since_savepoint, state.id, state.length))
        if stored is None:
            return
        news = [entry for entry in stored if entry.number >= state.length]
        if draft.begins(news):
            self._queue.enter(None, self.catch_up, news)
            self._written(None)
        elif news:
            self._draft = None
            # A step is restarted while the table loads, so there is no action to try again.
            loading = type(draft.facts[0]) is Record and draft.facts[0].move.kind == "restart"
            if not loading:
                self._queue.repeat()
            if not loading and self._rewind(stored) and self._take_in(news):
                self._queue.release()
            else:
                await self._start_over()
        elif not draft.sent_twice:
            # A commit that is still under way holds these numbers, so this waits for its outcome.
            draft.sent_twice = True
            self.write(draft)
        else:
            self._draft = None
            refusal = Refusal("not_saved", "The server could not save that. Try again.")
            for asker in [draft.asker] if draft.asker else self._table.viewers:
                asker.refuse(refusal)
            await self._start_over()

    def _rewind(self, stored: Sequence[StoredEntry]) -> bool:
        """Take back the move that lost its number to another node's, with no word to anyone."""
        state = self._table.state
        try:
            known = [as_fact(entry) for entry in stored if entry.number < state.length]
            if state.current and state.current.rewind([f for f in known if type(f) is Record]):
                assert state.current.match
                self._timers.carry_over(state.current.match)
        except Exception:
            return False
        return True

    def _take_in(self, entries: Sequence[StoredEntry]) -> bool:
        """False if there is a gap, or the match here does not lead to them. Loading says why."""
        length = self._table.state.length
        news = [entry for entry in entries if entry.number >= length]
        if not news:
            return True
        if news[0].number != length or any(entry.kind == ERASURE for entry in news):
            return False
        try:
            with self._timers.following():
                for facts in _as_written(map(as_fact, news)):
                    self._table.apply(facts)
        except Exception:
            return False
        self._failures = 0
        return True

    async def _start_over(self) -> None:
        """After a failure, and later after each one in a row."""
        self._timers.stop()
        await asyncio.sleep(RETRY_DELAYS[min(self._failures, len(RETRY_DELAYS) - 1)])
        self._failures += 1
        await self._load()

    async def _load(self) -> None:
        if stored := await self._insist(partial(self._log.load, self._table.state.id)):
            self._queue.release(first=partial(self._table.load, stored))

    async def _insist(self, read: Callable[[], Awaitable[T | None]]) -> T | None:
        """Read, waiting a while for a database that is away. With None, the table has closed."""
        for tries, delay in enumerate(RETRY_DELAYS):
            await asyncio.sleep(delay)
            try:
                if (found := await read()) is not None:
                    return found
            except StoreError:
                for viewer in () if tries else self._table.viewers:
                    viewer.refuse(unavailable())
        self._table.retire()
        return None

    def _begin(self, recovery: Coroutine[Any, Any, None]) -> None:
        self._task = asyncio.create_task(recovery)


def unavailable() -> Refusal:
    return Refusal("unavailable", "The table cannot be reached. Try again.")


def _as_written(facts: Iterable[Fact]) -> list[list[Fact]]:
    """One at a time, but for those that only ever come in one write with the fact before."""
    writes: list[list[Fact]] = []
    for fact in facts:
        if type(fact) is Opening or (type(fact) is Record and fact.move.kind in _NEVER_ALONE):
            writes[-1].append(fact)
        else:
            writes.append([fact])
    return writes
