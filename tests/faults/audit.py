"""Compares what a crowd saw and sent with what the database holds."""

from collections import Counter

from sqlalchemy import select

from app.rules.engine.audience import viewer_at
from app.rules.engine.match import Match
from app.rules.engine.views import Patch, apply_ops, empty_view
from app.rules.registry import game_named
from app.store.database.connections import open_database
from app.store.database.schema import log, matches
from app.store.tables.entries import ENTRIES, read_entries
from app.store.tables.invites import table_with
from app.store.tables.log import MOVE, as_record
from app.store.tables.packs import unpacked
from tests.faults.crowd import position


def audit(database, crowd):
    """Returns how many matches, and moves of each kind, it checked."""
    engine, checked = open_database(database), Counter()
    with engine.connect() as connection:
        for people in zip(crowd.people[::2], crowd.people[1::2], strict=True):
            table = table_with(connection, people[0].code)
            finished = connection.execute(select(matches).filter_by(table_id=table)).all()
            assert sorted(match.id for match in finished) == sorted(people[0].saw)
            for match in finished:
                records = _records(connection, match)
                _check_moves(match, records, people)
                for person in people:
                    _check_views(records, person.seat, person.saw[match.id])
                checked["matches"] += 1
                checked.update(
                    "bot" if record.move.seat == 2 else record.move.kind for record in records[1:]
                )
    engine.dispose()
    return checked


def _records(connection, match):
    span = log.c.number.between(match.first_entry, match.last_entry)
    query = ENTRIES.filter_by(table_id=match.table_id).where(span).order_by(log.c.number)
    rows = unpacked(read_entries(connection, query))
    assert len(rows) == match.last_entry - match.first_entry + 1
    return [as_record(row.body, row.events, row.savepoint) for row in rows if row.kind == MOVE]


def _check_moves(stored, records, people):
    """None is doubled: each follows by the rules, and a person's is one sent for that prompt."""
    match, restart = Match.restore(game_named(stored.game), records[:1])
    assert not restart
    for record in records[1:]:
        seat = record.move.seat
        if seat in (0, 1):
            answer = (match.prompts[seat]["id"], str(record.move.option))
            assert answer in people[seat].sent[stored.id]
        assert match.follow(record)
    assert match.result


def _check_views(records, seat, saw):
    """None is missing: all that was shown is in the stored history, and in that order."""
    viewer = viewer_at(seat)
    view, history = empty_view(viewer), []
    for record in records:
        apply_ops(view, Patch(record.events, viewer).ops)
        history.append(position(view))
    later = iter(history)
    assert all(shown in later for shown in saw)
