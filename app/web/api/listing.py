"""The tables that their hosts have listed, and closing one that nobody came to."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.tables.live.listing import PublicTable
from app.tables.model.closing import empty_for_closing
from app.web.context import cache_of, required_player, table_list_of
from app.web.routing import Router

router = Router(tags=["tables"])


class PublicTables(BaseModel):
    items: list[PublicTable]
    next: None = None
    playing: int = Field(description="How many people are at any table now, listed or not")


@router.get("/tables")
async def list_tables(request: Request, response: Response) -> PublicTables:
    """The tables that anyone may join or watch. It is empty if the operator has turned it off."""
    response.headers["Cache-Control"] = "no-store"
    table_list = table_list_of(request)
    return PublicTables(items=await table_list.tables(), playing=await table_list.playing())


@router.delete("/tables/{code}", status_code=204)
async def close_table(code: str, request: Request) -> None:
    """As a host with no other person seated, close a table between matches. Its link ends."""
    player, cache = await required_player(request), cache_of(request)
    table = await cache.table(code, player.id)
    await table.request(empty_for_closing, player)
    await cache.log.close(table.code)
    if live := cache.live.get(table.id):
        live.retire()
