"""Someone looking at a table through one socket, and the frames that they are sent."""

from collections.abc import Sequence
from typing import Protocol

from app.rules.engine import Json, Refusal
from app.rules.engine.audience import viewer_at
from app.rules.engine.records import encode


class Outlet(Protocol):
    """The way to a viewer. Neither call waits, however slowly the viewer reads."""

    def write(self, frame: bytes) -> None: ...

    def hang_up(self) -> None: ...


class Viewer:
    __slots__ = ("audience", "line", "player", "seat", "seq")

    def __init__(self, line: Outlet, player: str | None) -> None:
        self.line = line
        self.player = player
        self.seq = -1
        self.move_to(None)

    def move_to(self, seat: int | None) -> None:
        self.seat = seat
        self.audience = viewer_at(seat)

    def state(self, view: Json, log: Sequence[Json]) -> None:
        self.seq += 1
        self.line.write(encode({"type": "state", "seq": self.seq, "view": view, "log": log}))

    def patch(self, ops: Sequence[Json], events: Sequence[Json] = ()) -> None:
        if ops or events:
            self.seq += 1
            frame = {"type": "patch", "seq": self.seq, "ops": ops, "events": events}
            self.line.write(encode(frame))

    def refuse(self, refusal: Refusal) -> None:
        self.line.write(error_frame(refusal))


def error_frame(refusal: Refusal) -> bytes:
    return encode({"type": "error", "code": refusal.code, "message": refusal.message})


def differences(old: Json, new: Json) -> list[Json]:
    """The operations that turn one `table` of a view into another."""
    ops = []
    for key, value in new.items():
        before = old[key]
        if value == before:
            continue
        if key == "seats" and list(map(bool, value)) == list(map(bool, before)):
            ops += [
                replacing(f"/table/seats/{seat}/{name}", fact)
                for seat, occupant in enumerate(value)
                for name, fact in (occupant or {}).items()
                if fact != before[seat][name]
            ]
        else:
            ops.append(replacing(f"/table/{key}", value))
    return ops


def replacing(path: str, value: object) -> Json:
    return {"op": "replace", "path": path, "value": value}
