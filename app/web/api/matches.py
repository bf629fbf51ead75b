"""Finished matches: their records, their moves, and exports."""

import asyncio
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec import json
from pydantic import BaseModel

from app.rules.engine import Refusal
from app.rules.registry import game_named
from app.store.matches import MatchFilter, MatchPage, MatchRecord, read_cursor
from app.web.api import exports
from app.web.api.moves import describe_move
from app.web.context import current_player, store_of

router = APIRouter(tags=["matches"])


class MoveRecord(BaseModel):
    seq: int
    seat: int | None
    at: datetime
    kind: str
    option: str | None
    text: list[str] | None = None
    events: list[dict[str, Any]]


class MovePage(BaseModel):
    items: list[MoveRecord]
    next: str | None


async def match_filter(game: str | None = None, player: str | None = None) -> MatchFilter:
    if game:
        game_named(game)
    return MatchFilter(game, player)


Wanted = Annotated[MatchFilter, Depends(match_filter)]


@router.get("/matches")
async def list_matches(
    request: Request,
    wanted: Wanted,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: str | None = None,
) -> MatchPage:
    """Finished matches, newest first."""
    return await store_of(request).matches.page(wanted, limit, cursor)


@router.get(
    "/matches/export",
    response_class=StreamingResponse,
    responses={200: {"content": {kind: {} for kind in exports.MEDIA_TYPES.values()}}},
)
async def export_matches(
    request: Request, wanted: Wanted, format: Literal["ndjson", "csv"] = "ndjson"
) -> StreamingResponse:
    """A stream with one match a line or, in CSV, one seat a row."""
    pages = store_of(request).matches.all(wanted)
    return StreamingResponse(
        exports.as_csv(pages) if format == "csv" else exports.as_ndjson(pages),
        media_type=exports.MEDIA_TYPES[format],
        headers={"Content-Disposition": f'attachment; filename="matches.{format}"'},
    )


@router.get("/matches/{id}")
async def get_match(id: str, request: Request) -> MatchRecord:
    if match := await store_of(request).matches.get(id):
        return match
    raise Refusal("unknown_match", "No finished match has this id.")


@router.get("/matches/{id}/moves", response_model=MovePage)
async def list_moves(
    id: str,
    request: Request,
    limit: Annotated[int, Query(ge=1, le=2000)] = 2000,
    cursor: str | None = None,
) -> Response:
    """A finished match's moves, with every card. Typed text is only for those who played."""
    match, reader = await get_match(id, request), await current_player(request)
    played = reader is not None and any(seat.id == reader.id for seat in match.players)
    skip = read_cursor(cursor, highest=2**31 - 1) if cursor else 0
    moves = await store_of(request).matches.moves(id, skip, limit + 1)

    def write() -> bytes:
        items = [
            describe_move(seq, at, record, len(match.players), with_typed=played)
            for seq, (at, record) in enumerate(moves[:limit], skip)
        ]
        following = str(skip + limit) if len(moves) > limit else None
        return json.encode({"items": items, "next": following})

    return Response(await asyncio.to_thread(write), media_type="application/json")
