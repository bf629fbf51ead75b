"""One piece of an export, as bytes. Any process can write the next, given the cursor."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from io import StringIO
from typing import Literal

from msgspec import json
from msgspec.structs import astuple
from sqlalchemy import Connection

from app.store.records import matches
from app.store.records.matches import MatchFilter, MatchRecord
from app.web.api.export_rows import SEAT_COLUMNS, EventRow, cells, event_rows, seat_rows
from app.web.api.moves import describe_move


@dataclass(frozen=True, slots=True)
class Export:
    of: Literal["matches", "moves"]
    wanted: MatchFilter
    #: Where a sync starts. Without it, the newest match comes first.
    after: str | None
    format: Literal["ndjson", "csv"]
    delimiter: Literal["comma", "semicolon"]
    #: Of the local times.
    zone: tzinfo = UTC
    #: The games whose moves are left out. The process that writes exports has no list of games.
    personal_games: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Chunk:
    body: bytes
    #: None at the end.
    cursor: str | None


def write_chunk(connection: Connection, export: Export, cursor: str | None, size: int) -> Chunk:
    """Up to `size` matches, or the moves of one. With no cursor, the start of the file."""
    limit = size if export.of == "matches" else 1
    if export.after is None:
        page = matches.newest(connection, export.wanted, limit, cursor)
    else:
        page = matches.changed(connection, export.wanted, limit, cursor or export.after)
    if export.format == "ndjson":
        items = page.items if export.of == "matches" else _events(connection, export, page.items)
        body = json.Encoder().encode_lines(items)
    elif export.of == "matches":
        body = as_csv(
            export.delimiter, SEAT_COLUMNS, seat_rows(page.items, export.zone), first=not cursor
        )
    else:
        rows = (cells(astuple(row)) for row in _events(connection, export, page.items))
        body = as_csv(export.delimiter, EventRow.__struct_fields__, rows, first=not cursor)
    return Chunk(body, page.next if page.more else None)


def _events(
    connection: Connection, export: Export, records: Iterable[MatchRecord]
) -> list[EventRow]:
    return [
        row
        for match in records
        if match.game not in export.personal_games
        for seq, move in enumerate(matches.moves_of(connection, match.id, 0, matches.MOST_MOVES))
        for row in event_rows(
            match, describe_move(seq, *move, len(match.players), with_typed=False), export.zone
        )
    ]


def as_csv(
    delimiter: str, columns: Sequence[str], rows: Iterable[Iterable[object]], first: bool = True
) -> bytes:
    text = StringIO()
    writer = csv.writer(text, delimiter="," if delimiter == "comma" else ";")
    if first:
        writer.writerow(columns)
    writer.writerows(rows)
    # Without the byte order mark, spreadsheets garble accents.
    return (BOM_UTF8 if first else b"") + text.getvalue().encode()
