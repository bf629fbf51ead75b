"""What someone leaves behind at a table, and what they find on their return. It is theirs alone."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field

from app.rules.engine import Refusal
from app.rules.engine.records import encode
from app.store.database.stamps import as_datetime
from app.store.tables.seat_notes import StandingOrder
from app.tables.live.caretaker import Rest
from app.tables.live.table import Table
from app.tables.model.facts import Fact
from app.tables.model.missed import missed_by
from app.tables.model.state import TableState
from app.tables.model.turns import open_turns
from app.web.api.tables import Body
from app.web.context import cache_of, required_player, store_of
from app.web.routing import Router

router = Router(tags=["tables"])

_NEVER_CACHED = {"Cache-Control": "no-store"}


@dataclass(frozen=True, slots=True)
class Place:
    table: Table
    seat: int
    player: str
    #: The same, unless the seat is lent.
    owner: str


async def _place(
    code: str,
    request: Request,
    child: Annotated[str | None, Query(alias="as", description="Your child's id")] = None,
) -> Place:
    player = await required_player(request)
    if child is not None:
        player = await store_of(request).players.child_of(player.id, child)
    table = await cache_of(request).table(code, player.id)
    seat = table.seating.seat_for(player.id)
    if seat is None:
        raise Refusal("not_seated", "You have no seat at this table.")
    return Place(table, seat, player.id, table.seating.people[seat])


MyPlace = Annotated[Place, Depends(_place)]


class AbsenceChange(Body):
    standing_order: StandingOrder


class Absence(BaseModel):
    standing_order: StandingOrder = Field(description="How windows are answered while you are away")
    bot_moves_at: datetime | None = Field(description="When the limit runs out on your turn")


class MissedMoves(BaseModel):
    view: dict[str, Any] | None = Field(description="The match at your last look, or null")
    steps: list[dict[str, Any]] = Field(description="Each has `ops` and `events`, as in a patch")


@router.get("/tables/{code}/absence")
async def get_absence(place: MyPlace, request: Request, response: Response) -> Absence:
    """What happens at a slow table if you stay away."""
    response.headers.update(_NEVER_CACHED)
    log, id = store_of(request).log, place.table.id
    rest, deadline = await _as_stored(place.table), None
    if place.seat in rest.awaited and (days := rest.seating.house.turn_days):
        entries = await log.since_savepoint(id, rest.length)
        turn = open_turns(entry for entry in entries if entry.number < rest.length).get(place.seat)
        deadline = as_datetime(turn.deadline(days)) if turn else None
    note = await log.seat_notes.of(id, place.player)
    return Absence(standing_order=note.standing_order, bot_moves_at=deadline)


@router.patch("/tables/{code}/absence", status_code=204)
async def set_standing_order(body: AbsenceChange, place: MyPlace, request: Request) -> None:
    """Choose your standing order. Nobody else learns of it."""
    notes = store_of(request).log.seat_notes
    await notes.set_order(place.table.id, place.player, body.standing_order)


@router.get("/tables/{code}/missed", response_model=MissedMoves)
async def get_missed(place: MyPlace, request: Request) -> Response:
    """What happened since your last look, at a slow table or while a bot stood in for you."""
    log, id, slow = store_of(request).log, place.table.id, place.table.seating.house.slow
    note, stored = await log.seat_notes.of(id, place.player), await log.load(id)
    entries = stored.entries if stored else []

    def write() -> bytes:
        return encode(missed_by(place.owner, entries, note.seen, slow))

    body = await asyncio.to_thread(write)
    return Response(body, headers=_NEVER_CACHED, media_type="application/json")


@router.delete("/tables/{code}/missed", status_code=204)
async def note_look(place: MyPlace, request: Request) -> None:
    """Say that you have seen the table as it is now."""
    notes = store_of(request).log.seat_notes
    await notes.note_look(place.table.id, place.player, place.table.state.length)


async def _as_stored(table: Table) -> Rest:
    """It waits its turn, since the match runs ahead while a write is in flight."""
    copies: list[Rest] = []

    def copy(state: TableState) -> list[Fact]:
        copies.append(Rest.of(state))
        return []

    await table.request(copy)
    return copies[-1]
