"""Guests: a name is all that it takes."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.store.players import Player
from app.web.context import COOKIE, base_path, required_player, store_of

router = APIRouter(tags=["players"])

A_YEAR = 365 * 24 * 60 * 60


class NewPlayer(BaseModel):
    name: str


class SignedIn(BaseModel):
    id: str
    name: str
    token: str


@router.post("/players", status_code=201)
async def create_player(body: NewPlayer, request: Request, response: Response) -> SignedIn:
    """Become a guest. The token is shown only here, and is also set as a cookie."""
    player, token = await store_of(request).players.create(body.name)
    response.headers["Cache-Control"] = "no-store"
    response.set_cookie(
        COOKIE,
        token,
        max_age=A_YEAR,
        path=base_path(request),
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return SignedIn(id=player.id, name=player.name, token=token)


@router.get("/me")
async def me(request: Request) -> Player:
    """The player whom the token or cookie belongs to."""
    return await required_player(request)
