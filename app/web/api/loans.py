"""Asking for an absent person's seat, and the table's answer."""

from fastapi import Request
from pydantic import Field

from app.tables.model import lending
from app.web.api.tables import Body
from app.web.context import cache_of, required_player, table_list_of
from app.web.routing import Router

router = Router(tags=["tables"])


class SeatWish(Body):
    seat: int = Field(description="The seat of a person who is away")


class LoanAnswer(Body):
    agree: bool


@router.post("/tables/{code}/loans", status_code=204)
async def ask_for_seat(code: str, body: SeatWish, request: Request) -> None:
    """Ask to play in an absent person's seat. The table's `loans` say what comes of it."""
    player = await required_player(request)
    table = await cache_of(request).table(code, player.id)
    await table.request(lending.ask, player, body.seat)


@router.put("/tables/{code}/loans/{player}", status_code=204)
async def answer_asker(code: str, player: str, body: LoanAnswer, request: Request) -> None:
    """From your seat, say yes or no. It takes a yes from every person who is at the table."""
    voter = await required_player(request)
    table = await cache_of(request).table(code, voter.id)
    await table.request(lending.answer, voter, player, body.agree)
    if table.seating.house.listed:
        await table_list_of(request).review(code, voter.id)


@router.delete("/tables/{code}/loans", status_code=204)
async def give_seat_up(code: str, request: Request) -> None:
    """Stop asking, or give back the seat that you were lent."""
    player = await required_player(request)
    table = await cache_of(request).table(code, player.id)
    await table.request(lending.give_up, player)
