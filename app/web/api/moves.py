"""A stored move in a form that people can read: named fields, and audiences as lists of seats."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict, replace

from app.rules.engine import Json
from app.rules.engine.cards import card_id
from app.rules.engine.events import CardState
from app.rules.engine.records import Record
from app.rules.engine.text import without_typed

_AUDIENCES = frozenset({
    "audience", "counted_by", "gone_for", "listed_for", "seen_by", "source_counted_by",
    "target_counted_by",
})  # fmt: skip


def describe_move(seq: int, at: datetime, record: Record, seats: int, *, with_typed: bool) -> Json:
    move = record.move
    events = [
        {"type": type(event).__name__.lower(), **_fields(event, seats)} for event in record.events
    ]
    described = {
        "seq": seq,
        "seat": move.seat,
        "at": at,
        "kind": move.kind,
        "option": None if move.option is None else str(move.option),
        "stand_in": move.stand_in,
        "events": events if with_typed else without_typed(events),
    }
    if move.undoes is not None:
        described["undoes"] = move.undoes
    if with_typed and move.text:
        described["text"] = move.text
    return described


def withheld(record: Record) -> Record:
    """Only that a move was made. An answer shows through options, texts, pieces and cards."""
    return replace(record, move=replace(record.move, option=None, text=None), events=[])


def _fields(struct: Struct, seats: int) -> Json:
    fields = asdict(struct)
    for name, value in fields.items():
        if name in _AUDIENCES:
            fields[name] = [seat for seat in range(seats) if value >> seat & 1]
        elif isinstance(value, CardState):
            fields[name] = _card(value, seats)
        elif name == "cards":
            fields[name] = [_card(card, seats) for card in value]
    return fields


def _card(card: CardState, seats: int) -> Json:
    fields = _fields(card, seats)
    return {"id": card_id(fields.pop("serial")), **fields}
