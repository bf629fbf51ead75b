"""Matches as NDJSON and CSV, written a page at a time."""

import csv
from collections.abc import AsyncIterator, Iterable
from io import StringIO

from msgspec import json, to_builtins

from app.store.matches import MatchRecord

MEDIA_TYPES = {"ndjson": "application/x-ndjson", "csv": "text/csv"}

_OF_MATCH = ("game", "options", "rules_version", "started_at", "finished_at", "ending")
_OF_SEAT = ("name", "bot", "turn_order", "team", "rank", "score", "won")
_FORMULA_STARTS = ("=", "+", "-", "@")

Pages = AsyncIterator[list[MatchRecord]]


async def as_ndjson(pages: Pages) -> AsyncIterator[bytes]:
    encoder = json.Encoder()
    async for page in pages:
        yield encoder.encode_lines(page)


async def as_csv(pages: Pages) -> AsyncIterator[bytes]:
    # Without the byte order mark, spreadsheets garble accents.
    yield _lines([("match", *_OF_MATCH, "seat", "player", *_OF_SEAT)]).encode("utf-8-sig")
    async for page in pages:
        yield _lines(row for match in page for row in _rows(match)).encode()


def _rows(record: MatchRecord) -> Iterable[list[object]]:
    match = to_builtins(record)
    shared = [match["id"], *(match[name] for name in _OF_MATCH)]
    for seat in match["players"]:
        values = [*shared, seat["seat"], seat["id"], *(seat[name] for name in _OF_SEAT)]
        yield [_cell(value) for value in values]


def _cell(value: object) -> object:
    if isinstance(value, dict | bool):
        return json.encode(value).decode()
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
