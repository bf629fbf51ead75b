"""Guests: a name is all that it takes. With `?as=`, a guardian acts for a child."""

from typing import Annotated, Self

from fastapi import Depends, Query, Request, Response
from msgspec import json
from pydantic import BaseModel, Field, model_validator

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.store.records.matches import MatchFilter
from app.store.records.stars import GameProgress
from app.tables.live import identity
from app.tables.live.cache import OpenTable
from app.tables.live.own_tables import own_tables
from app.tables.model.avatars import COLOURS, SHAPES
from app.web.browsers import describe_browser
from app.web.context import (
    cache_of,
    current_player,
    keep_signed_in,
    required_bearer,
    required_player,
    store_of,
    table_list_of,
)
from app.web.routing import Router

router = Router(tags=["players"])

Child = Annotated[
    str | None, Query(alias="as", description="The id of a child who plays on your devices")
]


async def _subject(request: Request, child: Child = None) -> Player:
    me = await required_player(request)
    return me if child is None else await store_of(request).players.child_of(me.id, child)


#: The player who is asking, or the child whom they name.
Subject = Annotated[Player, Depends(_subject)]


Avatar = Annotated[
    int,
    Field(
        strict=True,
        ge=0,
        lt=COLOURS * SHAPES,
        description=f"A monster: its colour times {SHAPES}, plus its shape",
    ),
]


class Named(BaseModel):
    name: str


Private = Annotated[
    bool, Field(strict=True, description="Anonymous to all but those whom you have played with")
]


class NewPlayer(Named):
    avatar: Avatar | None = None
    private: Private = False
    unless_known: bool = Field(
        default=False,
        description="If the cookie is already a player's, answer with them and an empty token",
    )


class PlayerChange(BaseModel):
    name: str | None = None
    avatar: Avatar | None = None
    private: Private | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.name is None and self.avatar is None and self.private is None:
            raise ValueError("give a name, an avatar or private")
        return self


class SignedIn(BaseModel):
    id: str
    name: str
    token: str
    avatar: int | None = None


class Privacy(BaseModel):
    private: Private


class Children(BaseModel):
    items: list[Player]
    next: None = None


class OpenTables(BaseModel):
    items: list[OpenTable]
    next: None = None


class Progress(BaseModel):
    items: list[GameProgress]
    next: None = None


def signed_in(request: Request, response: Response, player: Player, token: str) -> SignedIn:
    response.headers["Cache-Control"] = "no-store"
    keep_signed_in(request, response, token)
    return SignedIn(id=player.id, name=player.name, token=token, avatar=player.avatar)


@router.post("/players", status_code=201)
async def create_player(body: NewPlayer, request: Request, response: Response) -> SignedIn:
    """Become a guest. The token is shown only here, and is also set as a cookie."""
    if body.unless_known and (known := await current_player(request)):
        response.status_code = 200
        return SignedIn(id=known.id, name=known.name, token="", avatar=known.avatar)
    device = describe_browser(request)
    players = store_of(request).players
    player, token = await players.create(body.name, device, body.avatar, body.private)
    await request.app.state.admission.note_member(request, player.id)
    return signed_in(request, response, player, token)


@router.get("/me")
async def me(request: Request) -> Player:
    """The player whom the token or cookie belongs to."""
    return (await required_bearer(request, read_only=True)).player


@router.patch("/me")
async def rename(body: PlayerChange, player: Subject, request: Request) -> Player:
    """Change your name or your privacy, in old records too, or your monster for tables to come."""
    store = store_of(request)
    renaming = body.name not in (None, player.name)
    if (renaming or body.private is False) and await store.clubs.is_on_a_roster(player.id):
        raise Refusal(
            "on_a_roster", "A child on a roster is private, and an organiser renames them."
        )
    if body.private is not None:
        await store.players.choose_privacy(player.id, body.private)
        await table_list_of(request).review_tables_of(player.id)
    # A form may send the name back unchanged beside a new monster.
    if body.name is not None and (body.avatar is None or body.name != player.name):
        player = await identity.rename(store, player.id, body.name)
    if body.avatar is not None:
        player = await store.players.choose_avatar(player, body.avatar)
    return player


@router.get("/me/privacy")
async def privacy(player: Subject, request: Request) -> Privacy:
    """Whether strangers see you as an anonymous seat. `PATCH /me` changes it."""
    return Privacy(private=await store_of(request).players.is_private(player.id))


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
        "private": await store.players.is_private(player.id),
        "tokens": await store.devices.of(player.id),
        "children": await store.players.children_of(player.id),
        "standings": await store.statistics.standings(player.id),
        "matches": await store.matches.every(MatchFilter(player=player.id)),
        **await identity.words_of(store, player.id),
        **await store.players.held_about(player.id),
    }
    headers = {
        "Cache-Control": "no-store",
        "Content-Disposition": f'attachment; filename="tavolata-{player.id}.json"',
    }
    return Response(json.format(json.encode(data)), headers=headers, media_type="application/json")


@router.get("/me/tables")
async def list_open_tables(player: Subject, request: Request) -> OpenTables:
    """Your latest seats in a lobby, in a match or between two, and whether each waits for you."""
    tables = await own_tables(cache_of(request), store_of(request).directory, player.id)
    return OpenTables(items=tables)


@router.get("/me/progress")
async def list_progress(player: Subject, request: Request) -> Progress:
    """The games that you have played, latest first, and the levels of bot that you have beaten."""
    return Progress(items=await store_of(request).statistics.progress(player.id))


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
