"""What happened in a match since someone's last look, as it looked from their seat."""

from collections.abc import Sequence
from typing import TypedDict

from app.rules.engine.audience import viewer_at
from app.rules.engine.records import Record
from app.rules.engine.shapes import MatchNews, MatchView, Op
from app.rules.engine.views import Patch, apply_ops, empty_view
from app.store.tables.log import StoredEntry
from app.tables.model.facts import as_fact
from app.tables.model.seating import Seating

#: Of a longer absence, only the end is played out.
MOST_STEPS = 100
#: These belong to the live table: nobody can answer, or wait for, what is past.
_LIVE = ("/prompt", "/waiting", "/result")


class MissedStep(TypedDict):
    ops: list[Op]
    events: list[MatchNews]


class Missed(TypedDict):
    #: The view before the first step. Null if there is none.
    view: MatchView | None
    steps: list[MissedStep]


_NOTHING: Missed = {"view": None, "steps": []}


def missed_by(player: str, entries: Sequence[StoredEntry], seen: int, slow: bool) -> Missed:
    """`entries` hold one match, of which those numbered below `seen` were seen. So was everything
    up to the seat's own last move. Unless it is `slow`, a bot must have moved for them since."""
    # By the stored seating: a rematch may have begun, with other seats, since the caller looked.
    seating = as_fact(entries[0]) if entries else None
    seat = seating.seat_of(player) if type(seating) is Seating else None
    if seat is None:
        return _NOTHING
    facts = ((entry.number, as_fact(entry)) for entry in entries if entry.events is not None)
    past: list[Record] = []
    news: list[Record] = []
    for number, record in facts:
        assert type(record) is Record
        news.append(record)
        move = record.move
        if number < seen or move.kind == "start" or (move.seat == seat and not move.stand_in):
            past += news
            news = []
    if not (slow or any(record.move.seat == seat for record in news)):
        return _NOTHING
    # Only what shows this seat something, or the number of steps would count others' secret moves.
    steps = [step for record in news if any((step := _step(seat, [record])).values())]
    if not steps:
        return _NOTHING
    view = empty_view(viewer_at(seat))
    for step in (_step(seat, past), *steps[:-MOST_STEPS]):
        apply_ops(view, step["ops"])
    return {"view": view, "steps": steps[-MOST_STEPS:]}


def _step(seat: int, records: Sequence[Record]) -> MissedStep:
    patch = Patch((event for record in records for event in record.events), viewer_at(seat))
    return {"ops": [op for op in patch.ops if op["path"] not in _LIVE], "events": patch.events}
