"""What a table's log can hold, and how each fact becomes an entry and comes back."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, json

from app.rules.engine.events import Awaited, Prompted
from app.rules.engine.records import Record
from app.store.tables import log
from app.tables.model.chat import Remark
from app.tables.model.conduct import Conduct
from app.tables.model.seating import Seating
from app.tables.model.table_match import Opening


class Amendment(Struct, frozen=True):
    """Another host, house or code, or a seat given up. Unlike a `Seating`, it leaves the match."""

    seating: Seating


class Erasure(Struct, frozen=True):
    """Earlier entries were rewritten to erase someone, so a table in memory must load again."""


Fact = Erasure | Seating | Amendment | Opening | Record | Conduct | Remark

_KINDS: dict[type[Fact], str] = {
    Seating: log.SEATING,
    Amendment: log.AMENDMENT,
    Opening: log.OPENING,
    Conduct: log.CONDUCT,
    Remark: log.REMARK,
    Erasure: log.ERASURE,
}
_TYPES = {kind: of for of, kind in _KINDS.items()}


def as_entry(table_id: int, number: int, fact: Fact) -> log.Entry:
    if type(fact) is Record:
        return log.move_entry(table_id, number, fact)
    return log.entry(table_id, number, _KINDS[type(fact)], fact)


def as_fact(stored: log.StoredEntry) -> Fact:
    if stored.events is not None:
        return log.as_record(stored.body, stored.events, stored.savepoint)
    return json.decode(stored.body, type=_TYPES[stored.kind])


def stops_in(entries: Sequence[log.StoredEntry]) -> Iterator[tuple[int, bool]]:
    """Each entry's time, and whether the match stood still after it."""
    stopped = False
    for entry in entries:
        if entry.kind == log.CONDUCT and type(conduct := as_fact(entry)) is Conduct:
            stopped = conduct.paused is not None or bool(conduct.reading)
        yield entry.at, stopped


def wait_began(entries: Sequence[log.StoredEntry]) -> int:
    """When the clock last started: at the move that asked the open question, or at a resumption."""
    resumed_at = None
    for entry in reversed(entries):
        fact = as_fact(entry)
        if type(fact) is Conduct:
            if fact.paused is not None:
                return resumed_at or entry.at
            resumed_at = entry.at
        elif type(fact) is Record and any(
            type(event) is Awaited or (type(event) is Prompted and event.prompt)
            for event in fact.events
        ):
            return entry.at
    return entries[0].at
