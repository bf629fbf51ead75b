"""Someone looking at a table through one socket, and the frames that they are sent."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from app.rules.engine import Refusal
from app.rules.engine.audience import viewer_at
from app.rules.engine.records import encode
from app.rules.engine.shapes import Op
from app.tables.model.shapes import News, PatchFrame, StateFrame, TableView, View


class Outlet(Protocol):
    """The way to a viewer. Neither call waits, however slowly the viewer reads."""

    def write(self, frame: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Viewer:
    __slots__ = ("audience", "line", "player", "reading", "seat", "seq")

    def __init__(self, line: Outlet, player: str | None, reading: bool = False) -> None:
        self.line = line
        self.player = player
        #: Whether their page has a goal card to show before the match goes on.
        self.reading = reading
        self.seq = -1
        self.move_to(None)

    def move_to(self, seat: int | None) -> None:
        self.seat = seat
        self.audience = viewer_at(seat)

    def state(self, view: View, log: Sequence[News]) -> None:
        self.seq += 1
        frame: StateFrame = {"type": "state", "seq": self.seq, "view": view, "log": log}
        self.line.write(encode(frame))

    def patch(self, ops: Sequence[Op], events: Sequence[News] = ()) -> None:
        if ops or events:
            self.seq += 1
            frame: PatchFrame = {"type": "patch", "seq": self.seq, "ops": ops, "events": events}
            self.line.write(encode(frame))

    def refuse(self, refusal: Refusal) -> None:
        self.line.write(error_frame(refusal))


def error_frame(refusal: Refusal) -> bytes:
    return encode({"type": "error", "code": refusal.code, "message": refusal.message})


def differences(old: TableView, new: TableView) -> list[Op]:
    """The operations that turn one `table` of a view into another."""
    ops = []
    for key, value in _changes(old, new):
        if key == "seats" and list(map(bool, new["seats"])) == list(map(bool, old["seats"])):
            ops += [
                replacing(f"/table/seats/{seat}/{name}", fact)
                for seat, (before, after) in enumerate(zip(old["seats"], new["seats"], strict=True))
                for name, fact in _changes(before or {}, after or {})
            ]
        else:
            ops.append(replacing(f"/table/{key}", value))
    return ops


def _changes(old: Mapping[str, object], new: Mapping[str, object]) -> list[tuple[str, object]]:
    return [(key, value) for key, value in new.items() if value != old[key]]


def replacing(path: str, value: object) -> Op:
    return {"op": "replace", "path": path, "value": value}
