"""Matches and moves in bulk, as NDJSON and CSV. They are written a page at a time."""

import asyncio
import csv
import time
from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from itertools import chain, count
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from msgspec import json
from msgspec.structs import astuple

from app.store.matches import Matches, MatchFilter
from app.web.api.export_rows import SEAT_COLUMNS, EventRow, cells, event_rows, seat_rows
from app.web.api.filters import After, Wanted
from app.web.api.moves import describe_move
from app.web.context import store_of

router = APIRouter(tags=["exports"])

T = TypeVar("T")
Rows = Iterable[Iterable[object]]
Format = Annotated[Literal["ndjson", "csv"], Query(description="One JSON object a line, or CSV")]
Delimiter = Annotated[
    Literal["comma", "semicolon"],
    Query(description="For CSV. Excel expects a semicolon in Italy and much of Europe."),
]

MEDIA_TYPES = {"ndjson": "application/x-ndjson", "csv": "text/csv"}
CURSOR_HEADER = "Tavolata-After"
#: The open quote fails a parser, even where a proxy has hidden that the connection broke.
CUT_SHORT = b'"This export failed, and is incomplete.\n'

#: All exports share one thread, which rests for this part of the time that it works.
_REST = 0.5
_THREAD = ThreadPoolExecutor(1, "export")

_STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "A stream. If it fails midway, it ends in a malformed line, and breaks.",
        "content": {kind: {} for kind in MEDIA_TYPES.values()},
        "headers": {
            CURSOR_HEADER: {
                "description": "The `after` that goes on from this export",
                "schema": {"type": "string"},
            }
        },
    }
}


@router.get("/matches/export", response_class=StreamingResponse, responses=_STREAM)
async def export_matches(
    request: Request,
    wanted: Wanted,
    after: After = None,
    format: Format = "ndjson",
    delimiter: Delimiter = "comma",
) -> StreamingResponse:
    """One match a line or, in CSV, one seat a row."""
    pages = store_of(request).matches.every_page(wanted, after)
    chunks = (
        _as_csv(pages, SEAT_COLUMNS, seat_rows, delimiter) if format == "csv" else _lines(pages)
    )
    return await _stream(request, chunks, "matches", format)


@router.get("/matches/moves/export", response_class=StreamingResponse, responses=_STREAM)
async def export_moves(
    request: Request,
    wanted: Wanted,
    after: After = None,
    format: Format = "ndjson",
    delimiter: Delimiter = "comma",
) -> StreamingResponse:
    """One event a row, with every card and without typed text."""
    pages = _event_pages(store_of(request).matches, wanted, after)
    columns = EventRow.__struct_fields__
    chunks = _as_csv(pages, columns, _event_cells, delimiter) if format == "csv" else _lines(pages)
    return await _stream(request, chunks, "moves", format)


def _event_pages(
    matches: Matches, wanted: MatchFilter, after: str | None
) -> Iterator[list[EventRow]]:
    for match in chain.from_iterable(matches.every_page(wanted, after)):
        seqs, seats = count(), len(match.players)
        for page in matches.every_move(match.id):
            moves = (describe_move(next(seqs), *move, seats, with_typed=False) for move in page)
            yield [row for move in moves for row in event_rows(match, move)]


def _event_cells(rows: list[EventRow]) -> Rows:
    return (cells(astuple(row)) for row in rows)


def _lines(pages: Iterator[list[T]]) -> Iterator[bytes]:
    return map(json.Encoder().encode_lines, pages)


def _as_csv(
    pages: Iterator[list[T]],
    columns: Sequence[str],
    rows: Callable[[list[T]], Rows],
    delimiter: str,
) -> Iterator[bytes]:
    def written(rows: Rows) -> bytes:
        text = StringIO()
        csv.writer(text, delimiter="," if delimiter == "comma" else ";").writerows(rows)
        return text.getvalue().encode()

    # Without the byte order mark, spreadsheets garble accents.
    yield BOM_UTF8 + written([columns, *rows(next(pages, []))])
    for page in pages:
        yield written(rows(page))


async def _stream(
    request: Request, chunks: Iterator[bytes], name: str, format: str
) -> StreamingResponse:
    present = await store_of(request).matches.present()
    # Before the headers, while a failure can still be a problem with a status of its own.
    first = await _next(chunks)

    async def body() -> AsyncIterator[bytes]:
        chunk = first
        try:
            while chunk is not None:
                yield chunk
                chunk = await _next(chunks)
        except Exception:
            yield CUT_SHORT
            raise

    headers = {
        "Content-Disposition": f'attachment; filename="{name}.{format}"',
        CURSOR_HEADER: present,
    }
    return StreamingResponse(body(), media_type=MEDIA_TYPES[format], headers=headers)


async def _next(chunks: Iterator[bytes]) -> bytes | None:
    def work() -> bytes | None:
        began = time.thread_time()
        chunk = next(chunks, None)
        time.sleep((time.thread_time() - began) * _REST)
        return chunk

    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
