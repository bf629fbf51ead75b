"""Keeps open pages up with a tournament. One reading serves them all, and only changes are sent."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from app.rules.engine import Refusal
from app.rules.registry import game_named
from app.store import StoreError
from app.store.database.stamps import now
from app.store.tournaments.snapshot import DrawnRound, DrawnTable
from app.store.tournaments.tournaments import Tournaments
from app.tables.live.cache import TableCache
from app.tournaments.shapes import Detail, TableActivity, TournamentView
from app.tournaments.snapshots import Snapshots
from app.tournaments.views import Tournament, Visitor

logger = logging.getLogger(__name__)

#: How often the store is asked for changes.
LOOK_SECONDS = 1
#: A change on this node is shown sooner, but the pages of a crowd are sent no more often than this.
REST_SECONDS, REST_A_WATCHER = 0.1, 0.004
#: A match that runs longer than usual stays short of looking finished.
_MOST_PROGRESS = 0.95


@dataclass(slots=True, eq=False)
class Watcher:
    visitor: Visitor
    detail: Detail
    show: Callable[[TournamentView], None]
    refuse: Callable[[Refusal], None]
    shown: TournamentView | None = None
    #: What `shown` was made from.
    source: Tournament | None = None

    def follow(self, tournament: Tournament, activity: list[TableActivity] | None) -> None:
        self.source = tournament
        try:
            view = tournament.view(self.visitor, self.detail == "brief")
        except Refusal as refusal:
            return self.refuse(refusal)
        if self.detail == "live" and tournament.is_insider(self.visitor):
            view.activity = activity
        # A page counts the clock down by itself.
        timeless = view if view.paused else replace(view, ends_in=view.ends_in and 1)
        if timeless != self.shown:
            self.shown = replace(timeless)
            self.show(view)
        return None


class Watchers:
    def __init__(self, store: Tournaments, snapshots: Snapshots, tables: TableCache) -> None:
        self._store, self._snapshots, self._tables = store, snapshots, tables
        self._watching: dict[str, set[Watcher]] = {}
        self._changed: dict[str, asyncio.Event] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def add(self, tournament: Tournament, watcher: Watcher) -> None:
        """It is shown the tournament at once, and again whenever its view changes."""
        id = tournament.snapshot.id
        self._watching.setdefault(id, set()).add(watcher)
        if id not in self._tasks:
            self._changed[id] = asyncio.Event()
            self._tasks[id] = asyncio.create_task(self._keep_showing(id))
        if watcher.detail == "live":
            self.wake(id)
        else:
            watcher.follow(tournament, None)

    def remove(self, id: str, watcher: Watcher) -> None:
        self._watching[id].remove(watcher)
        if not self._watching[id]:
            del self._watching[id], self._changed[id]
            self._tasks.pop(id).cancel()

    def wake(self, id: str) -> None:
        if changed := self._changed.get(id):
            changed.set()

    async def activity(self, tournament: Tournament) -> list[TableActivity]:
        """What the latest round's unfinished tables are doing."""
        snapshot = tournament.snapshot
        if tournament.stage != "playing":
            return []
        round = snapshot.rounds[-1]
        usual = await self._store.usual_moves(snapshot.settings.plan[round.number - 1].game)
        found = []
        for table in round.tables:
            if not table.done:
                with suppress(Refusal):
                    found.append(await self._activity_at(round, table, usual.get(len(table.seats))))
        return found

    async def _activity_at(
        self, round: DrawnRound, drawn: DrawnTable, usual_moves: float | None
    ) -> TableActivity:
        state = (self._tables.live.get(drawn.id) or await self._tables.table(drawn.code)).state
        people, bots = state.seating.people, state.bots()
        moves, awaited = state.current.moves if state.current else 0, state.awaited()
        if usual_moves:
            progress = moves / usual_moves
        else:
            minutes = game_named(state.seating.game).info.minutes[1]
            progress = bool(moves) * (now() - round.started_at) / (minutes * 60_000)
        return TableActivity(
            number=drawn.number,
            moves=moves,
            progress=int(100 * min(progress, _MOST_PROGRESS)) / 100,
            awaited=[seat for seat, player in people.items() if player in awaited],
            away=[] if state.seating.house.slow else sorted(people.keys() - state.present()),
            stand_ins=sorted(people.keys() & bots.keys()),
            halted=state.halted,
        )

    async def _keep_showing(self, id: str) -> None:
        changed, watchers = self._changed[id], self._watching[id]
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), LOOK_SECONDS)
            changed.clear()
            try:
                await self._show(id, watchers)
            except Refusal as refusal:
                for watcher in list(watchers):
                    watcher.refuse(refusal)
            except StoreError:
                # The pages keep what they have until the database is back.
                pass
            except Exception:
                logger.exception("A tournament could not be shown")
            await asyncio.sleep(max(REST_SECONDS, REST_A_WATCHER * len(watchers)))

    async def _show(self, id: str, watchers: set[Watcher]) -> None:
        tournament = await self._snapshots.by_id(id)
        for watcher in list(watchers):
            if watcher.detail != "live" and watcher.source is not tournament:
                watcher.follow(tournament, None)
        if live := [it for it in watchers if it.detail == "live"]:
            inside = any(tournament.is_insider(it.visitor) for it in live)
            activity = await self.activity(tournament) if inside else None
            for watcher in live:
                watcher.follow(tournament, activity)
