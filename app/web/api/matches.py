"""Finished matches: their records and their moves."""

import asyncio
from datetime import datetime
from typing import Annotated, Any

from fastapi import Query, Request, Response
from msgspec import json
from pydantic import BaseModel, Field

from app.rules.engine import Refusal
from app.store.records.matches import MOST_MOVES, MatchPage, MatchRecord, read_cursor
from app.web.api.filters import After, Cursor, Limit, Wanted
from app.web.api.moves import describe_move, withheld
from app.web.context import current_reader, is_personal, store_of
from app.web.routing import Router

router = Router(tags=["matches"])


class MoveRecord(BaseModel):
    seq: int
    seat: int | None = Field(description="Null for the set-up and the clock")
    at: datetime
    kind: str = Field(description="start, answer, back, time_up, restart, undo, resign or abandon")
    undoes: int | None = Field(default=None, description="For an undo, the seq that it takes back")
    option: str | None
    stand_in: bool = Field(description="A bot answered in a person's place")
    text: list[str] | None = Field(default=None, description="Only for those who played")
    events: list[dict[str, Any]] = Field(description="Each has a `type`, and that type's fields")


class MovePage(BaseModel):
    items: list[MoveRecord]
    next: str | None


@router.get("/matches")
async def list_matches(
    request: Request, wanted: Wanted, limit: Limit = 50, cursor: Cursor = None, after: After = None
) -> MatchPage:
    """Finished matches, newest first. With `after`, those that are new or changed, for a sync."""
    matches = store_of(request).matches
    if after is None:
        return await matches.page(wanted, limit, cursor)
    if cursor:
        raise Refusal("bad_cursor", "A sync takes no cursor: send `next` back as after.")
    return await matches.changes(wanted, limit, after)


@router.get("/matches/{id}")
async def get_match(id: str, request: Request) -> MatchRecord:
    """The record of a finished match."""
    if match := await store_of(request).matches.get(id, await current_reader(request)):
        return match
    raise Refusal("unknown_match", "No finished match has this id.")


@router.get("/matches/{id}/moves", response_model=MovePage)
async def list_moves(
    id: str,
    request: Request,
    limit: Annotated[int, Query(ge=1, le=2000, description="The most moves to return")] = 2000,
    cursor: Cursor = None,
) -> Response:
    """A finished match's moves, with every card. Typed text is only for those who played.

    So are all the options and events of a game that asks personal questions.
    """
    match = await get_match(id, request)
    played = await store_of(request).matches.was_at(id, await current_reader(request))
    skip = read_cursor(cursor, highest=MOST_MOVES) if cursor else 0
    moves = await store_of(request).matches.moves(id, skip, limit + 1)
    if is_personal(match.game) and not played:
        moves = [(at, withheld(record)) for at, record in moves]

    def write() -> bytes:
        items = [
            describe_move(seq, at, record, len(match.players), with_typed=played)
            for seq, (at, record) in enumerate(moves[:limit], skip)
        ]
        following = str(skip + limit) if len(moves) > limit else None
        return json.encode({"items": items, "next": following})

    return Response(await asyncio.to_thread(write), media_type="application/json")
