"""Everyone who looks at a table through this server, and how they are kept up to date."""

from collections.abc import Sequence
from typing import cast

from app.rules.engine.events import Event
from app.rules.engine.views import Patch, empty_view
from app.tables.live.timers import Timers
from app.tables.live.viewers import Viewer, differences
from app.tables.model.shapes import News, TableView, View
from app.tables.model.state import TableState


class Broadcaster:
    __slots__ = ("_shown", "_state", "_timers", "viewers")

    def __init__(self, state: TableState, timers: Timers) -> None:
        self._state = state
        self._timers = timers
        self.viewers: list[Viewer] = []
        #: The summary that the viewers have, while there are any.
        self._shown: TableView | None = None

    def add(self, viewer: Viewer) -> None:
        self.viewers.append(viewer)
        self._state.presence.arrive(viewer.player)

    def remove(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        self._state.presence.depart(viewer.player)

    def tell_move(self, events: Sequence[Event]) -> None:
        for viewer in self.viewers:
            patch = Patch(events, viewer.audience, self._timers.pace)
            viewer.patch(patch.ops, patch.events)

    def tell(self, events: Sequence[Event], chat: Sequence[News], afresh: bool) -> None:
        """Tell of any change. Newcomers, and those whose seat has changed, get the whole view."""
        seating = self._state.seating
        if self._shown and self._shown["code"] != seating.code:
            self._turn_spectators_away()
        old, new = self._shown, self._state.summary() if self.viewers else None
        self._shown = new
        if new is None:
            return
        ops = differences(old, new) if old and not afresh else []
        for viewer in self.viewers:
            seat = seating.seat_for(viewer.player)
            if afresh or viewer.seq < 0 or seat != viewer.seat:
                viewer.move_to(seat)
                self._show(viewer, new)
            else:
                patch = Patch(events, viewer.audience, self._timers.pace)
                viewer.patch(patch.ops + ops, [*patch.events, *chat])

    def _turn_spectators_away(self) -> None:
        """The link was replaced, and they must not learn the new one."""
        for viewer in list(self.viewers):
            if self._state.seating.seat_for(viewer.player) is None:
                self.remove(viewer)
                viewer.line.hang_up()

    def _show(self, viewer: Viewer, table: TableView) -> None:
        state, timers, who = self._state, self._timers, viewer.audience
        view, log = empty_view(who), list[News]()
        if state.current and not state.halted:
            view = state.current.view(who, timers.pace, timers.seconds_left)
            log += state.current.recent_log.told_to(who)
        if view["prompt"] and (left := timers.seconds_left_to(viewer.seat)) is not None:
            view["prompt"] = {**view["prompt"], "bot_in": round(left * 1000)}
        if view["waiting"] and (
            left := max(
                timers.seconds_left_to(seat) or 0 for seat in [None, *view["waiting"]["seats"]]
            )
        ):
            view["waiting"] = {**view["waiting"], "bot_in": round(left * 1000)}
        if state.seating.house.chat:
            log += [remark.as_event() for remark in state.chat]
        whole = cast("View", {**view, "table": table})
        if viewer.player in state.seating.removed:
            whole["removed"] = True
        viewer.state(whole, log)
