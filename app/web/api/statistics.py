"""Players' results and ratings, leaderboards, and how each game tends to go."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from app.rules.engine import Refusal
from app.store.records.leaderboards import LeaderboardRow, Measure
from app.store.records.statistics import GameMeetings, RatingPoint, Rival, Standing, TableSize
from app.web.api.filters import Bots, During, Limit
from app.web.context import check_game, store_of

router = APIRouter(tags=["statistics"])


class Person(BaseModel):
    id: str
    name: str


class PlayerStatistics(Person):
    matches: int
    wins: int
    games: list[Standing]
    rivals: list[Rival]


class HeadToHead(BaseModel):
    player: Person
    rival: Person
    games: list[GameMeetings]


class RatingHistory(BaseModel):
    items: list[RatingPoint]
    next: None = None


class Leaderboard(BaseModel):
    by: Measure
    items: list[LeaderboardRow]
    next: None = None


class GameStatistics(BaseModel):
    game: str
    matches: int
    table_sizes: list[TableSize]


@router.get("/players/{player}/statistics")
async def player_statistics(player: str, request: Request) -> PlayerStatistics:
    """A player's results, streaks and rating in each game, and their most frequent rivals."""
    person, statistics = await _person(request, player), store_of(request).statistics
    games = await statistics.standings(player)
    return PlayerStatistics(
        id=person.id,
        name=person.name,
        matches=sum(game.matches for game in games),
        wins=sum(game.wins for game in games),
        games=games,
        rivals=await statistics.rivals(player),
    )


@router.get("/players/{player}/versus/{rival}")
async def head_to_head(player: str, rival: str, request: Request) -> HeadToHead:
    """How a player has done beside another, in each game."""
    return HeadToHead(
        player=await _person(request, player),
        rival=await _person(request, rival),
        games=await store_of(request).statistics.head_to_head(player, rival),
    )


@router.get("/players/{player}/ratings/{game}")
async def rating_history(
    player: str, game: str, request: Request, limit: Limit = 200
) -> RatingHistory:
    """A player's rating after each of their latest rated matches, oldest first."""
    await check_game(request, game)
    await _person(request, player)
    return RatingHistory(items=await store_of(request).statistics.ratings(player, game, limit))


@router.get("/games/{game}/leaderboard")
async def leaderboard(
    game: str,
    request: Request,
    period: During,
    by: Annotated[
        Measure | None, Query(description="By default the rating, or wins if no match was rated")
    ] = None,
    limit: Limit = 50,
) -> Leaderboard:
    """The best players of a period: by their rating at its end, or by their wins in it."""
    await check_game(request, game)
    statistics = store_of(request).statistics
    leaders = await statistics.leaderboard(game, by or "rating", period, limit)
    if leaders or by:
        return Leaderboard(by=by or "rating", items=leaders)
    return Leaderboard(by="wins", items=await statistics.leaderboard(game, "wins", period, limit))


@router.get("/games/{game}/statistics")
async def game_statistics(game: str, request: Request, bots: Bots = None) -> GameStatistics:
    """For each table size, the length of a match and the wins by turn order, with intervals."""
    await check_game(request, game)
    sizes = await store_of(request).statistics.table_sizes(game, bots)
    return GameStatistics(game=game, matches=sum(size.matches for size in sizes), table_sizes=sizes)


async def _person(request: Request, id: str) -> Person:
    if player := await store_of(request).players.by_id(id):
        return Person(id=player.id, name=player.name)
    raise Refusal("unknown_player", "No player has this id.")
