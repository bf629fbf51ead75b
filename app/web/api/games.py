"""The catalogue."""

from functools import cache

from msgspec import to_builtins
from pydantic import BaseModel, Field

from app.rules.engine import Game
from app.rules.lessons.script import script_of, topics
from app.rules.registry import games
from app.web.routing import Router

router = Router(tags=["games"])


class GameOption(BaseModel):
    name: str
    default: bool | int
    choices: list[bool | int]
    house_rule: bool = Field(
        default=False, description="Another reading of the rulebook, not a variant from it"
    )


class GameRatings(BaseModel):
    """As the rulebook rates the game, from 1 to 3."""

    complexity: int
    concentration: int
    strategy: int
    luck: int


class GameLesson(BaseModel):
    topic: str = Field(description="Empty for the main lesson")
    title: dict[str, str] = Field(description="A follow-up's name, by language")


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
    ratings: GameRatings | None = None
    picks_colour: bool = Field(
        default=False, description="Whether a seat plays with the colour of its monster"
    )
    lessons: list[GameLesson] = []


class GamePage(BaseModel):
    items: list[GameInfo]
    next: None = None


@router.get("/games")
async def list_games() -> GamePage:
    """Every game, in one page."""
    return GamePage(items=[_described(game) for game in games().values()])


@cache
def _described(game: type[Game]) -> GameInfo:
    lessons = [GameLesson(topic=each, title=script_of(game, each).title) for each in topics(game)]
    return GameInfo(**to_builtins(game.info), lessons=lessons)
