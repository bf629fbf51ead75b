"""The catalogue."""

from fastapi import APIRouter
from msgspec import to_builtins
from pydantic import BaseModel

from app.rules.registry import games

router = APIRouter(tags=["games"])


class GameOption(BaseModel):
    name: str
    default: bool | int
    choices: list[bool | int]


class GameInfo(BaseModel):
    id: str
    name: str
    deck: str
    players: list[int]
    age: int
    minutes: tuple[int, int]
    categories: list[str]
    options: list[GameOption]
    version: int


class GamePage(BaseModel):
    items: list[GameInfo]
    next: None = None


@router.get("/games")
async def list_games() -> GamePage:
    """Every game, in one page."""
    return GamePage(items=[GameInfo(**to_builtins(game.info)) for game in games().values()])
