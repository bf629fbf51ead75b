"""A live table. It does one thing at a time: decide, store, and only then tell its viewers."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, Protocol

from msgspec import json

from app import bots
from app.rules.engine import Json, Refusal
from app.rules.engine.match import Match
from app.rules.engine.records import Record
from app.rules.engine.views import Patch, empty_view
from app.store import StoreError
from app.store.log import (
    OPENING,
    SEATING,
    Entry,
    Log,
    Statements,
    StoredTable,
    as_record,
    entry,
    move_entry,
)
from app.store.players import Player
from app.tables.privacy import log_fault
from app.tables.seating import Seating
from app.tables.sitting import Opening, Sitting, ends_match
from app.tables.timing import Timers
from app.tables.turnstile import Asker, Request, Turnstile
from app.tables.viewers import Viewer, replacing

Status = Literal["lobby", "playing", "finished", "halted"]

#: Seconds before each reload in a row, so that a full disk does not set bots spinning. After
#: the last, the table closes.
RELOAD_DELAYS = (0, 0.5, 1, 2, 2)


class Keeper(Protocol):
    """Whoever holds the live tables."""

    log: Log
    pace: float

    def forget(self, table: Table) -> None: ...


class Table:
    """`seating` and `status` are always as stored. The match runs ahead of the store while a
    write is in flight, so whatever looks at it first passes the turnstile."""

    def __init__(self, keeper: Keeper, id: int, code: str, seating: Seating) -> None:
        self.id = id
        self.code = code
        self.seating = seating
        self.status: Status = "lobby"
        self.viewers: list[Viewer] = []
        self._keeper = keeper
        self._length = 1
        self._sitting: Sitting | None = None
        self._bots = seating.bots
        self._present: set[int] = set()
        self._turnstile = Turnstile()
        self._timers = Timers(asyncio.get_running_loop(), keeper.pace)
        self._failures = 0
        self._reloading: asyncio.Task[None] | None = None

    # Looking

    @property
    def idle(self) -> bool:
        return not self.viewers and not self._turnstile.held

    def summary(self) -> Json:
        """The `table` of a view."""
        seating = self.seating
        return {
            "code": self.code,
            "game": seating.game,
            "options": seating.options,
            "status": self.status,
            "host": seating.seat_of(seating.host),
            "match": self._sitting.opening.id if self._sitting else None,
            "seats": [
                occupant
                and {
                    "name": occupant.name,
                    "player": occupant.player,
                    "bot": occupant.bot,
                    "avatar": occupant.avatar,
                    "present": bool(occupant.bot) or seat in self._present,
                }
                for seat, occupant in enumerate(seating.seats)
            ],
        }

    def join(self, viewer: Viewer) -> None:
        self._turnstile.enter(viewer, self._join, viewer)

    def leave(self, viewer: Viewer) -> None:
        self._turnstile.enter(None, self._leave, viewer)

    def _join(self, viewer: Viewer) -> None:
        viewer.move_to(self.seating.seat_of(viewer.player))
        if viewer.seat is not None and viewer.seat not in self._present:
            self._present.add(viewer.seat)
            self._tell_presence(viewer.seat)
        self.viewers.append(viewer)
        self._set_timers()
        self._show_table([viewer])

    def _leave(self, viewer: Viewer) -> None:
        if viewer not in self.viewers:
            return
        self.viewers.remove(viewer)
        if viewer.seat is not None and all(other.seat != viewer.seat for other in self.viewers):
            self._present.remove(viewer.seat)
            self._tell_presence(viewer.seat)
            self._set_timers()
        if self.status == "finished" and self.idle and not self._turnstile.waiting:
            self._keeper.forget(self)

    def _tell_presence(self, seat: int) -> None:
        ops = [replacing(f"/table/seats/{seat}/present", seat in self._present)]
        for viewer in self.viewers:
            viewer.patch(ops)

    def _show_table(self, viewers: Sequence[Viewer]) -> None:
        sitting, pace, seconds_left = self._sitting, self._keeper.pace, self._timers.seconds_left
        for viewer in viewers:
            who = viewer.audience
            try:
                view = sitting.view(who, pace, seconds_left) if sitting else empty_view(who)
            except Exception as error:
                return self._halt(error)
            view["table"] = self.summary()
            viewer.state(view, sitting.story.told_to(who) if sitting else ())
        return None

    # Seats and starts

    async def sit(self, player: Player) -> int:
        """The player's seat, which may be the one that they already had."""
        seating = await self.reseat(lambda seating: seating.with_person(player))
        seat = seating.seat_of(player.id)
        assert seat is not None
        return seat

    async def add_bot(self, by: Player, level: str) -> int:
        seats: list[int] = []

        def add(seating: Seating) -> Seating:
            with_bot = seating.with_bot(by, level)
            seats.append(seating.free_seat())
            return with_bot

        await self.reseat(add)
        return seats[0]

    async def reseat(self, change: Callable[[Seating], Seating]) -> Seating:
        """Change the seating between matches. A finished table goes back to its lobby."""
        request = Request[Seating]()
        self._turnstile.enter(request, self._reseat, request, change)
        return await request.outcome

    async def start(self, by: Player) -> str:
        """Start the first match, or a rematch. Returns its id."""
        request = Request[str]()
        self._turnstile.enter(request, self._start, request, by)
        return await request.outcome

    def _reseat(self, request: Request[Seating], change: Callable[[Seating], Seating]) -> None:
        seating = change(self.seating)
        if seating == self.seating:
            return request.grant(seating)
        self._check_not_playing()

        def stored() -> None:
            was_lobby, seats_before = self._sitting is None, [v.seat for v in self.viewers]
            self._adopt(seating, None, "lobby")
            for viewer, seat in zip(self.viewers, seats_before, strict=True):
                if was_lobby and viewer.seat == seat:
                    viewer.patch([replacing("/table", self.summary())])
                else:
                    self._show_table([viewer])
            request.grant(seating)

        return self._store([entry(self.id, self._length, SEATING, seating)], request, stored)

    def _start(self, request: Request[str], by: Player) -> None:
        seating = self.seating.started(by)
        self._check_not_playing()
        number = self._length
        try:
            sitting, record = Sitting.begin(seating, number + 1, timed=self._keeper.pace > 0)
            entries = [
                entry(self.id, number, SEATING, seating),
                entry(self.id, number + 1, OPENING, sitting.opening),
                move_entry(self.id, number + 2, record),
            ]
            recorded = sitting.record(self.id, number + 2, seating) if ends_match(record) else None
        except Exception as error:
            self._halt(error)
            raise _game_fault() from None

        def stored() -> None:
            sitting.story.add(record.events)
            self._adopt(seating, sitting, "finished" if recorded else "playing")
            self._show_table(self.viewers)
            request.grant(sitting.opening.id)

        self._store(entries, request, stored, recorded)

    def _check_not_playing(self) -> None:
        if self.status == "playing":
            raise Refusal("match_running", "A match is being played at this table.")

    def _adopt(self, seating: Seating, sitting: Sitting | None, status: Status) -> None:
        self.seating, self._sitting, self.status = seating, sitting, status
        self._bots = seating.bots
        for viewer in self.viewers:
            viewer.move_to(seating.seat_of(viewer.player))
        self._present = {viewer.seat for viewer in self.viewers if viewer.seat is not None}
        self._timers.stop()
        self._set_timers()

    # Moves

    def play(self, viewer: Viewer, prompt: str, option: str, text: list[str] | None) -> None:
        self._turnstile.enter(viewer, self._answer, viewer, Match.play, prompt, option, text)

    def back(self, viewer: Viewer, prompt: str) -> None:
        self._turnstile.enter(viewer, self._answer, viewer, Match.back, prompt)

    def _answer(self, viewer: Viewer, make: Callable[..., Record], *arguments: object) -> None:
        if viewer.seat is None:
            raise Refusal("not_seated", "You have no seat at this table.")
        self._move(viewer, make, viewer.seat, *arguments)

    def _time_is_up(self, clock: object) -> None:
        self._turnstile.enter(None, self._move, None, _end_wait, clock)

    def _bot_is_ready(self, seat: int, prompt: str) -> None:
        self._turnstile.enter(None, self._move, None, _bot_move, seat, prompt, self._bots[seat])

    def _move(self, mover: Asker | None, make: Callable[..., Record], *arguments: object) -> None:
        sitting = self._sitting
        if self.status == "halted":
            raise _game_fault()
        if not (sitting and sitting.match):
            raise _stale_prompt()
        try:
            record = make(sitting.match, *arguments)
            row = move_entry(self.id, self._length, record)
            ended = sitting.match.result
            recorded = sitting.record(self.id, self._length, self.seating) if ended else None
        except Refusal:
            raise
        except Exception as error:
            return self._halt(error)
        return self._store([row], mover, partial(self._tell_move, sitting, record), recorded)

    def _tell_move(self, sitting: Sitting, record: Record) -> None:
        assert sitting.match
        sitting.story.add(record.events)
        if sitting.match.result:
            self.status = "finished"
        for viewer in self.viewers:
            patch = Patch(record.events, viewer.audience, self._keeper.pace)
            if self.status == "finished":
                patch.ops.append(replacing("/table/status", "finished"))
            viewer.patch(patch.ops, patch.events)
        self._set_timers()

    def _set_timers(self) -> None:
        match = self._sitting and self._sitting.match
        if match and self._present:
            self._timers.follow(match, self._bots, self._time_is_up, self._bot_is_ready)
        else:
            self._timers.stop()

    def _halt(self, error: Exception) -> None:
        """Stop after a fault. Nothing is stored, so the table's next load tries again."""
        log_fault(error, self.seating.game, self.id, self._length)
        bare = self._sitting and Sitting(self._sitting.opening, len(self.seating.seats))
        self._adopt(self.seating, bare, "halted")
        self._show_table(self.viewers)
        for viewer in self.viewers:
            viewer.refuse(_game_fault())

    # The store

    def _store(
        self,
        entries: Sequence[Entry],
        asker: Asker | None,
        stored: Callable[[], None],
        also: Statements | None = None,
    ) -> None:
        self._turnstile.hold()
        self._keeper.log.append(entries, partial(self._written, len(entries), asker, stored), also)

    def _written(
        self, count: int, asker: Asker | None, stored: Callable[[], None], error: StoreError | None
    ) -> None:
        if error:
            if asker:
                asker.refuse(Refusal("not_saved", "The server could not save that. Try again."))
            self._timers.stop()
            self._reloading = asyncio.create_task(self._reload())
            return
        self._length += count
        self._failures = 0
        try:
            stored()
        finally:
            self._turnstile.release()

    def load(self, stored: StoredTable) -> None:
        """Become what the store says, and show everyone."""
        self._length = stored.length
        seating = read_seating(stored)
        if stored.opening is None:
            self._adopt(seating, None, "lobby")
            return self._show_table(self.viewers)
        sitting = Sitting(json.decode(stored.opening, type=Opening), len(seating.seats))
        try:
            restart = sitting.restore(seating.game, [as_record(*move) for move in stored.moves])
        except Exception as error:
            self.seating, self._sitting = seating, sitting
            return self._halt(error)
        self._adopt(seating, sitting, "playing" if sitting.match else "finished")
        if restart:
            self._move(None, lambda _: restart)
        if self.viewers:
            self._turnstile.enter(None, self._show_table, self.viewers)
        return None

    async def _reload(self) -> None:
        stored = None
        if self._failures < len(RELOAD_DELAYS):
            await asyncio.sleep(RELOAD_DELAYS[self._failures])
            self._failures += 1
            with suppress(StoreError):
                stored = await self._keeper.log.load(self.code)
        if stored:
            self._turnstile.release(first=partial(self.load, stored))
        else:
            self._keeper.forget(self)
            self.close()

    def close(self) -> None:
        """Turn everyone away. Pages reconnect, and so load the table again."""
        self._timers.stop()
        if self._reloading:
            self._reloading.cancel()
        waiting = [asker for asker, _, _ in self._turnstile.waiting if isinstance(asker, Viewer)]
        self._turnstile.close(Refusal("unavailable", "The table cannot be reached. Try again."))
        for viewer in (*self.viewers, *waiting):
            viewer.line.hang_up()


def read_seating(stored: StoredTable) -> Seating:
    return json.decode(stored.seating, type=Seating)


def _end_wait(match: Match, clock: object) -> Record:
    if match.clock is not clock:
        raise _stale_prompt()
    return match.time_up()


def _bot_move(match: Match, seat: int, prompt: str, level: str) -> Record:
    current = match.prompts.get(seat)
    if not current or current["id"] != prompt:
        raise _stale_prompt()
    index = bots.choose(level, match.knowledge(seat), secrets.token_hex(16))
    return match.play(seat, prompt, current["options"][index]["id"])


def _stale_prompt() -> Refusal:
    return Refusal("stale_prompt", "That prompt is no longer open.")


def _game_fault() -> Refusal:
    return Refusal("game_fault", "A fault in the game's code stopped this match.")
