"""Tables and their seats. Whoever has a table's code may look, and sit."""

from io import BytesIO
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict

from app.tables.table import Status, Table
from app.web.addresses import invite_url
from app.web.context import hall_of, required_player

router = APIRouter(tags=["tables"])


class Body(BaseModel):
    """A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(strict=True, extra="forbid")


class NewTable(Body):
    game: str
    seats: int
    options: dict[str, Any] = {}


class TableChange(Body):
    seats: int | None = None
    options: dict[str, Any] = {}


class NewSeat(Body):
    bot: str | None = None


class Seat(BaseModel):
    name: str
    player: str | None
    bot: str | None
    avatar: int
    present: bool


class TableSummary(BaseModel):
    code: str
    invite: str
    game: str
    options: dict[str, bool | int]
    status: Status
    host: int | None
    match: str | None
    seats: list[Seat | None]


class Seated(BaseModel):
    seat: int


class Started(BaseModel):
    match: str


def _summary(request: Request, table: Table) -> TableSummary:
    return TableSummary(**table.summary(), invite=invite_url(request, table.code))


@router.post("/tables", status_code=201)
async def create_table(body: NewTable, request: Request) -> TableSummary:
    """Open a table. Its creator is the host, in seat 0."""
    host = await required_player(request)
    return _summary(
        request, await hall_of(request).create(host, body.game, body.seats, body.options)
    )


@router.post("/tables/{code}/seats")
async def take_seat(code: str, request: Request, body: NewSeat | None = None) -> Seated:
    """Sit down or, as the host, seat a bot. Sitting twice gives the same seat."""
    player = await required_player(request)
    table = await hall_of(request).table(code)
    if body and body.bot is not None:
        return Seated(seat=await table.add_bot(player, body.bot))
    return Seated(seat=await table.sit(player))


@router.post("/tables/{code}/start")
async def start_match(code: str, request: Request) -> Started:
    """As the host, start the match or a rematch."""
    player = await required_player(request)
    table = await hall_of(request).table(code)
    return Started(match=await table.start(player))


@router.get("/tables/{code}")
async def get_table(code: str, request: Request) -> TableSummary:
    return _summary(request, await hall_of(request).table(code))


@router.patch("/tables/{code}")
async def change_table(code: str, body: TableChange, request: Request) -> TableSummary:
    """As the host, change the number of seats, or the options that are named."""
    player = await required_player(request)
    table = await hall_of(request).table(code)
    await table.reseat(lambda seating: seating.changed(player, body.seats, body.options))
    return _summary(request, table)


@router.delete("/tables/{code}/seats/{seat}", status_code=204)
async def empty_seat(code: str, seat: int, request: Request) -> None:
    """Leave your seat or, as the host, remove anyone."""
    player = await required_player(request)
    table = await hall_of(request).table(code)
    await table.reseat(lambda seating: seating.without(player, seat))


@router.get(
    "/tables/{code}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def invite_qr(code: str, request: Request) -> Response:
    """The invite link as a QR code."""
    table, image = await hall_of(request).table(code), BytesIO()
    qr = segno.make_qr(invite_url(request, table.code), error="m")
    qr.save(image, kind="svg", scale=6, light="#fff", xmldecl=False, omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
