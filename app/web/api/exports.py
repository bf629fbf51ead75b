"""Matches and moves in bulk, as NDJSON and CSV. They are sent a chunk at a time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query, Request
from fastapi.responses import StreamingResponse

from app.rules.registry import games
from app.web.api.export_chunks import Export
from app.web.api.exporter import Exporter
from app.web.api.filters import After, Wanted, Zone
from app.web.context import is_personal, store_of
from app.web.routing import Router


@asynccontextmanager
async def with_an_exporter(app: FastAPI) -> AsyncIterator[None]:
    exporter = app.state.exporter = Exporter(app.state.store.engine)
    try:
        yield
    finally:
        exporter.close()


router = Router(tags=["exports"])

Format = Annotated[Literal["ndjson", "csv"], Query(description="One JSON object a line, or CSV")]
Delimiter = Annotated[
    Literal["comma", "semicolon"],
    Query(description="For CSV. Excel expects a semicolon in Italy and much of Europe."),
]

MEDIA_TYPES = {"ndjson": "application/x-ndjson", "csv": "text/csv"}
CURSOR_HEADER = "Tavolata-After"
#: The open quote fails a parser, even where a proxy has hidden that the connection broke.
CUT_SHORT = b'"This export failed, and is incomplete.\n'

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
    zone: Zone = UTC,
) -> StreamingResponse:
    """One match a line or, in CSV, one seat a row."""
    return await _stream(request, Export("matches", wanted, after, format, delimiter, zone))


@router.get("/matches/moves/export", response_class=StreamingResponse, responses=_STREAM)
async def export_moves(
    request: Request,
    wanted: Wanted,
    after: After = None,
    format: Format = "ndjson",
    delimiter: Delimiter = "comma",
    zone: Zone = UTC,
) -> StreamingResponse:
    """One event a row, with every card but no typed text and no game of personal questions."""
    personal = frozenset(filter(is_personal, games()))
    return await _stream(request, Export("moves", wanted, after, format, delimiter, zone, personal))


async def _stream(request: Request, export: Export) -> StreamingResponse:
    exporter: Exporter = request.app.state.exporter
    present = await store_of(request).matches.present()
    # Before the headers, while a failure can still be a problem with a status of its own.
    first = await exporter.first(export)

    async def body() -> AsyncIterator[bytes]:
        chunk = first
        yield chunk.body
        try:
            while chunk.cursor:
                chunk = await exporter.later(export, chunk.cursor)
                yield chunk.body
        except Exception:
            yield CUT_SHORT
            raise

    headers = {
        "Content-Disposition": f'attachment; filename="{export.of}.{export.format}"',
        CURSOR_HEADER: present,
    }
    return StreamingResponse(body(), media_type=MEDIA_TYPES[export.format], headers=headers)
