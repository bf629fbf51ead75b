"""The one place that decides what a viewer is sent: from events to a patch, and to a view."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from app.rules.engine.audience import Audience, seat_of
from app.rules.engine.cards import card_id
from app.rules.engine.events import (
    Awaited,
    CardState,
    Ended,
    Event,
    Laid,
    Moved,
    Opened,
    Placed,
    Prompted,
    Reported,
    Said,
    Turned,
    Walked,
)
from app.rules.engine.shapes import (
    CardView,
    MatchNews,
    MatchView,
    MoveNews,
    Op,
    PromptView,
    TurnNews,
    WaitingView,
    ZoneView,
)

_SERIAL = attrgetter("serial")

_Timed = TypeVar("_Timed", PromptView, WaitingView)


def empty_view(viewer: Audience) -> MatchView:
    """The view before a match starts."""
    return {
        "seat": seat_of(viewer),
        "layout": None,
        "zones": {},
        "pieces": {},
        "waiting": None,
        "prompt": None,
        "result": None,
    }


def closing_in(timed: _Timed | None, milliseconds: float) -> _Timed | None:
    """A prompt or a wait with this much time left, if it has a clock."""
    if timed and "closes_in" in timed:
        timed = timed.copy()
        timed["closes_in"] = round(milliseconds)
    return timed


def view_from(events: Iterable[Event], viewer: Audience, pace: float = 1) -> MatchView:
    """The view that these events lead to, with no help from the rules."""
    view = empty_view(viewer)
    apply_ops(view, Patch(events, viewer, pace).ops)
    return view


def apply_ops(view: MatchView, ops: Iterable[Op]) -> None:
    """Apply a `Patch`'s operations, which only ever set or remove a key of an object."""
    for op in ops:
        *path, key = op["path"][1:].split("/")
        parent: Any = view
        for step in path:
            # A piece that an upgrade added in mid-match has changes on record, but no arrival.
            parent = parent.get(step, {})
        if op["op"] == "remove":
            parent.pop(key, None)
        else:
            parent[key] = dict(op["value"]) if path == ["pieces"] else op["value"]


class Patch:
    """What some events change in one viewer's view (`ops`), and what it may be told of them."""

    __slots__ = ("_arrivals", "_latest", "events", "ops", "pace", "viewer")

    def __init__(self, events: Iterable[Event], viewer: Audience, pace: float = 1) -> None:
        self.viewer = viewer
        self.pace = pace
        self.ops: list[Op] = []
        self.events: list[MatchNews] = []
        #: By path, since only the last operation on a path needs sending.
        self._latest: dict[str, Op] = {}
        #: The cards that were not in the view before, each with the event that brought it.
        self._arrivals: dict[str, MoveNews | TurnNews] = {}
        for event in events:
            _READERS[type(event)](self, event)
        self.ops += self._latest.values()

    def __bool__(self) -> bool:
        return bool(self.ops or self.events)

    def _set(self, path: str, value: object) -> None:
        self._latest[path] = {"op": "add", "path": path, "value": value}

    def _remove(self, path: str) -> None:
        if path in self._arrivals:
            # It came and went within this patch, so only its event can say what it was.
            told = self._arrivals.pop(path)
            told.setdefault("face", self._latest.pop(path)["value"]["face"])
        else:
            self._latest[path] = {"op": "remove", "path": path}

    def _replace_whole(self, path: str, value: object) -> None:
        """Set something that has parts, which the operations before and after may touch."""
        if self._latest:
            self.ops += self._latest.values()
            self._latest, self._arrivals = {}, {}
        self.ops.append({"op": "add", "path": path, "value": value})

    def _card(self, card: CardState) -> CardView:
        seen = card.seen_by & self.viewer
        described: CardView = {"id": card_id(card.serial), "face": card.face if seen else None}
        if card.at is not None:
            described["at"] = card.at
        if card.up:
            described["up"] = True
        return described

    def _set_timed(self, path: str, timed: _Timed | None) -> None:
        if timed and "closes_in" in timed:
            timed = closing_in(timed, timed["closes_in"] * self.pace)
        self._set(path, timed)

    def _opened(self, event: Opened) -> None:
        for key, value in {**empty_view(self.viewer), "layout": event.layout}.items():
            if key != "seat":
                self._replace_whole(f"/{key}", value)

    def _laid(self, event: Laid) -> None:
        listed = [card for card in event.cards if card.listed_for & self.viewer]
        listed.sort(key=_SERIAL)
        zone: ZoneView = {"cards": {card["id"]: card for card in map(self._card, listed)}}
        if event.counted_by & self.viewer:
            zone["count"] = len(event.cards)
        self._replace_whole(f"/zones/{event.zone}", zone)
        if event.shuffled:
            self.events.append({"type": "shuffle", "zone": event.zone, "from": event.sources})

    def _moved(self, event: Moved) -> None:
        viewer, latest = self.viewer, self._latest
        before, card = event.before, event.card
        told: MoveNews = {"type": "move", "from": event.source, "to": event.target}
        if before.listed_for & viewer:
            told["was"] = was = card_id(before.serial)
            self._remove(f"/zones/{event.source}/cards/{was}")
        if event.source_counted_by & viewer:
            path = f"/zones/{event.source}/count"
            latest[path] = {"op": "add", "path": path, "value": event.source_count}
        if card.listed_for & viewer:
            described = self._card(card)
            told["id"] = id = described["id"]
            path = f"/zones/{event.target}/cards/{id}"
            self._arrivals[path] = told
            latest[path] = {"op": "add", "path": path, "value": described}
        if event.target_counted_by & viewer:
            path = f"/zones/{event.target}/count"
            latest[path] = {"op": "add", "path": path, "value": event.target_count}
        self.events.append(told)

    def _turned(self, event: Turned) -> None:
        before, card = event.before, event.card
        old = self._card(before) if before.listed_for & self.viewer else None
        new = self._card(card) if card.listed_for & self.viewer else None
        if old == new:
            return
        told: TurnNews = {"type": "turn", "zone": event.zone}
        if old and (not new or new["id"] != old["id"]):
            told["was"] = old["id"]
            self._remove(f"/zones/{event.zone}/cards/{old['id']}")
        if new:
            told["id"], told["face"] = new["id"], new["face"]
            path = f"/zones/{event.zone}/cards/{new['id']}"
            if (not old or "was" in told) and path not in self._latest:
                self._arrivals[path] = told
            self._set(path, new)
            self.events.append(told)

    def _placed(self, event: Placed) -> None:
        path, piece, field = f"/pieces/{event.id}", event.piece, event.field
        if piece and event.audience & self.viewer:
            path, value = (f"{path}/{field}", piece[field]) if field else (path, piece)
            self.ops.append({"op": "add", "path": path, "value": value})
        elif event.gone_for & self.viewer:
            self.ops.append({"op": "remove", "path": path})

    def _walked(self, event: Walked) -> None:
        self.events.append({"type": "walk", "piece": event.piece, "route": event.route})

    def _said(self, event: Said) -> None:
        if event.audience & self.viewer:
            self.events.append({"type": "shout" if event.shout else "log", "text": event.text})

    def _reported(self, event: Reported) -> None:
        self.events.append(
            {"type": "report", "text": event.report["text"], "sheet": event.report["sheet"]}
        )

    def _prompted(self, event: Prompted) -> None:
        if self.viewer == 1 << event.seat:
            self._set_timed("/prompt", event.prompt)

    def _awaited(self, event: Awaited) -> None:
        self._set_timed("/waiting", event.waiting)

    def _ended(self, event: Ended) -> None:
        self._set("/result", event.result)


_READERS: dict[type[Event], Callable[[Patch, Any], None]] = {
    Opened: Patch._opened,
    Laid: Patch._laid,
    Moved: Patch._moved,
    Turned: Patch._turned,
    Placed: Patch._placed,
    Walked: Patch._walked,
    Said: Patch._said,
    Reported: Patch._reported,
    Prompted: Patch._prompted,
    Awaited: Patch._awaited,
    Ended: Patch._ended,
}
