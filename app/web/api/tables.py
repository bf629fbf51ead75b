"""Tables and their seats. Whoever has a table's code may look, and sit."""

from typing import Any, get_type_hints

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, Field, create_model

from app.store.players.accounts import Player
from app.tables.live.table import Table
from app.tables.model import hosting, leaving
from app.tables.model.seating import Seating
from app.tables.model.settings import LONGEST_TURN, MOST_TURN_DAYS, Pace
from app.tables.model.shapes import (
    LeaverView,
    LoanView,
    OccupantView,
    RoundView,
    TableView,
    UndoView,
)
from app.web.addresses import invite_url, qr_code
from app.web.context import (
    cache_of,
    current_player,
    required_player,
    settings_of,
    store_of,
    table_list_of,
)
from app.web.guards.quotas import table_limit
from app.web.routing import Router

router = Router(tags=["tables"])


class Body(BaseModel):
    """A misspelt key is an error, not a silent default."""

    model_config = ConfigDict(strict=True, extra="forbid")


class NewTable(Body):
    game: str
    seats: int
    options: dict[str, Any] = {}
    first: int | None = Field(default=None, description="The seat that begins the first match")


class House(Body):
    """How the table is run, whatever the game."""

    pace: Pace = "normal"
    turn_seconds: int = Field(default=0, ge=0, le=LONGEST_TURN, description="0 for no turn timer")
    hints: bool = True
    chat: bool = True
    unrated: bool = False
    locked: bool = False
    listed: bool = Field(default=False, description="Shown to everyone by `GET /tables`")
    undo: bool = True
    slow: bool = Field(default=False, description="The match is played over days")
    turn_days: int = Field(
        default=0, ge=0, le=MOST_TURN_DAYS, description="A slow table's limit. 0 for none"
    )


class TableChange(Body):
    game: str | None = None
    seats: int | None = None
    options: dict[str, Any] = {}
    order: list[int] | None = Field(
        default=None, description="The present seats, in their new order"
    )
    house: House | None = Field(default=None, description="Only the settings that are named change")
    host: int | None = Field(default=None, description="The seat of the new host")

    def made(self, by: Player, seating: Seating) -> Seating:
        if self.order is not None:
            seating = seating.reordered(by, self.order)
        seating = seating.changed(by, self.seats, self.options, self.game)
        if self.house:
            seating = seating.with_house(by, self.house.model_dump(exclude_unset=True))
        return seating if self.host is None else seating.with_host(by, self.host)


class Start(Body):
    fill: str | None = Field(
        default=None, description="The level of the bots that take the empty seats"
    )
    shrink: bool = Field(default=False, description="Take the empty seats away instead")


class NewSeat(Body):
    bot: str | None = None
    child: str | None = Field(default=None, description="A child who plays on your devices")


def _model_of(view: type, *but: str) -> Any:
    """A model with the fields of one of the socket's types, so that they are declared once."""
    kinds = get_type_hints(view).items()
    fields: dict[str, Any] = {name: (kind, ...) for name, kind in kinds if name not in but}
    return create_model(view.__name__, **fields)


class Seat(_model_of(OccupantView)):  # type: ignore[misc]
    pass


class UndoSummary(_model_of(UndoView)):  # type: ignore[misc]
    pass


class Leaver(_model_of(LeaverView)):  # type: ignore[misc]
    pass


class TournamentPlace(_model_of(RoundView)):  # type: ignore[misc]
    pass


class SeatLoan(_model_of(LoanView)):  # type: ignore[misc]
    pass


class TableSummary(_model_of(TableView, "seats", "undo", "left", "loans", "tournament")):  # type: ignore[misc]
    invite: str
    seats: list[Seat | None]
    house: House
    reading: list[int] = []
    undo: UndoSummary | None = None
    missing: dict[str, list[int]] = {}
    left: list[Leaver] = []
    loans: list[SeatLoan] = []
    ends_in: int | None = None
    tournament: TournamentPlace | None = None


class Seated(BaseModel):
    seat: int


class Started(BaseModel):
    match: str


def _summary(request: Request, table: Table) -> TableSummary:
    return TableSummary(**table.summary(), invite=invite_url(request, table.code))


async def _table(request: Request, code: str) -> Table:
    player = await current_player(request)
    return await cache_of(request).table(code, player.id if player else None)


async def _player_at(request: Request, code: str) -> tuple[Player, Table]:
    player = await required_player(request)
    return player, await cache_of(request).table(code, player.id)


@router.post("/tables", status_code=201)
async def create_table(body: NewTable, request: Request) -> TableSummary:
    """Open a table. Its creator is the host, in seat 0."""
    host = await required_player(request)
    limit = table_limit(settings_of(request), host.id)
    return _summary(
        request,
        await cache_of(request).create(
            host, body.game, body.seats, body.options, body.first, limit
        ),
    )


@router.post("/tables/{code}/seats")
async def take_seat(code: str, request: Request, body: NewSeat | None = None) -> Seated:
    """Sit down, seat your child or, as the host, seat a bot. Sitting twice gives the same seat."""
    child = None
    if body and body.child is not None:
        guardian = await required_player(request)
        child = await store_of(request).players.child_of(guardian.id, body.child)
    player, table = await _player_at(request, code)
    if not child and body and body.bot is not None:
        return Seated(seat=await table.add_bot(player, body.bot))
    seat = await (table.sit(child, guardian=player.id) if child else table.sit(player))
    if table.seating.house.listed:
        await table_list_of(request).review(code, player.id)
    return Seated(seat=seat)


@router.post("/tables/{code}/start")
async def start_match(code: str, request: Request, body: Start | None = None) -> Started:
    """As the host, start the match or a rematch."""
    player, table = await _player_at(request, code)
    body = body or Start()
    return Started(match=await table.start(player, body.fill, body.shrink))


@router.post("/tables/{code}/lobby")
async def back_to_lobby(code: str, request: Request) -> TableSummary:
    """As the host, clear a finished match away."""
    player, table = await _player_at(request, code)
    await table.request(hosting.clear, player)
    return _summary(request, table)


@router.post("/tables/{code}/link")
async def replace_link(code: str, request: Request) -> TableSummary:
    """As the host, give the table a new code. The old one then serves only those who are seated."""
    player, table = await _player_at(request, code)
    await table.reseat(lambda seating: seating.relinked(player))
    return _summary(request, table)


@router.get("/tables/{code}")
async def get_table(code: str, request: Request) -> TableSummary:
    """A table's game, seats and state."""
    return _summary(request, await _table(request, code))


@router.patch("/tables/{code}")
async def change_table(code: str, body: TableChange, request: Request) -> TableSummary:
    """As the host, change what is named. Only `house` and `host` can change in mid-match."""
    if body.house and body.house.listed:
        await table_list_of(request).check(code, await required_player(request))
    player, table = await _player_at(request, code)
    await table.reseat(lambda seating: body.made(player, seating))
    return _summary(request, table)


@router.delete("/tables/{code}/seats/{seat}", status_code=204)
async def empty_seat(code: str, seat: int, request: Request) -> None:
    """Leave your seat or, as the host, remove anyone. To leave in mid-match, resign first."""
    player, table = await _player_at(request, code)
    await table.request(leaving.vacate, player, seat)


@router.get(
    "/tables/{code}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def invite_qr(code: str, request: Request) -> Response:
    """The invite link as a QR code."""
    table = await _table(request, code)
    return Response(qr_code(invite_url(request, table.code)), media_type="image/svg+xml")
