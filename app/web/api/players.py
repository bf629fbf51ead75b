"""Guests: a name is all that it takes. With `?as=`, a guardian acts for a child."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import json
from pydantic import BaseModel

from app.store.players.accounts import Player
from app.store.records.matches import MatchFilter
from app.tables.live import identity
from app.tables.live.cache import OpenTable
from app.web.browsers import describe_browser
from app.web.context import cache_of, keep_signed_in, required_bearer, required_player, store_of

router = APIRouter(tags=["players"])

Child = Annotated[
    str | None, Query(alias="as", description="The id of a child who plays on your devices")
]


async def _subject(request: Request, child: Child = None) -> Player:
    me = await required_player(request)
    return me if child is None else await store_of(request).players.child_of(me.id, child)


#: The player who is asking, or the child whom they name.
Subject = Annotated[Player, Depends(_subject)]


class Named(BaseModel):
    name: str


class SignedIn(BaseModel):
    id: str
    name: str
    token: str


class Children(BaseModel):
    items: list[Player]
    next: None = None


class OpenTables(BaseModel):
    items: list[OpenTable]
    next: None = None


def signed_in(request: Request, response: Response, player: Player, token: str) -> SignedIn:
    response.headers["Cache-Control"] = "no-store"
    keep_signed_in(request, response, token)
    return SignedIn(id=player.id, name=player.name, token=token)


@router.post("/players", status_code=201)
async def create_player(body: Named, request: Request, response: Response) -> SignedIn:
    """Become a guest. The token is shown only here, and is also set as a cookie."""
    player, token = await store_of(request).players.create(body.name, describe_browser(request))
    return signed_in(request, response, player, token)


@router.get("/me")
async def me(request: Request) -> Player:
    """The player whom the token or cookie belongs to."""
    return (await required_bearer(request, read_only=True)).player


@router.patch("/me")
async def rename(body: Named, player: Subject, request: Request) -> Player:
    """Take another name, in every record and at every table."""
    return await identity.rename(store_of(request), player.id, body.name)


@router.delete("/me", status_code=204)
async def erase(player: Subject, request: Request, response: Response, child: Child = None) -> None:
    """Erase yourself for good. Others' records keep an anonymous seat."""
    await identity.erase(store_of(request), player.id)
    if child is None:
        keep_signed_in(request, response, None)


@router.get("/me/data", responses={200: {"content": {"application/json": {}}}})
async def download_data(player: Subject, request: Request) -> Response:
    """All that the server holds about you, as one file."""
    store = store_of(request)
    data = {
        "player": player,
        "tokens": await store.devices.of(player.id),
        "children": await store.players.children_of(player.id),
        "standings": await store.statistics.standings(player.id),
        "matches": await store.matches.every(MatchFilter(player=player.id)),
        **await identity.words_of(store, player.id),
    }
    headers = {
        "Cache-Control": "no-store",
        "Content-Disposition": f'attachment; filename="tavolata-{player.id}.json"',
    }
    return Response(json.format(json.encode(data)), headers=headers, media_type="application/json")


@router.get("/me/tables")
async def list_open_tables(player: Subject, request: Request) -> OpenTables:
    """Your latest seats in a lobby or a running match, and whether each waits for you."""
    return OpenTables(items=await cache_of(request).open_tables(player.id))


@router.get("/me/children")
async def list_children(request: Request) -> Children:
    """The players who have no device of their own, and use yours."""
    guardian = await required_player(request)
    return Children(items=await store_of(request).players.children_of(guardian.id))


@router.post("/me/children", status_code=201)
async def add_child(body: Named, request: Request) -> Player:
    """Add a player who uses your devices, with a record of their own."""
    guardian = await required_player(request)
    return await store_of(request).players.add_child(guardian.id, body.name)
