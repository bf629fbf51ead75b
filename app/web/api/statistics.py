"""Players' results and ratings, leaderboards, and how each game tends to go."""

from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import BaseModel

from app.rules.engine import Refusal
from app.store.records.leaderboards import LeaderboardRow, Measure
from app.store.records.statistics import GameMeetings, RatingPoint, Rival, Standing, TableSize
from app.web.api.filters import BLANK_IS_NONE, Bots, During, Limit, Reading
from app.web.context import check_game, current_reader, store_of
from app.web.routing import Router

router = Router(tags=["statistics"], dependencies=[Depends(current_reader)])

By = Annotated[
    Measure | None,
    BLANK_IS_NONE,
    Query(description="By default the rating, or wins if no match was rated"),
]


class Person(BaseModel):
    id: str
    name: str


class People(BaseModel):
    items: list[Person]
    next: None = None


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


@router.get("/players/search")
async def search_players(
    request: Request,
    reader: Reading,
    name: Annotated[str, Query(max_length=100, description="Any part of the name")] = "",
    limit: Limit = 20,
) -> People:
    """The players whom you may see, and who have finished a match, by name."""
    found = await store_of(request).players.search(name, reader, limit)
    return People(items=[Person(id=player.id, name=player.name) for player in found])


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
        rivals=await statistics.rivals(player, reader=await current_reader(request)),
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
    by: By = None,
    limit: Limit = 50,
) -> Leaderboard:
    """The best players of a period: by their rating at its end, or by their wins in it.

    Provisional ratings rank after all the others.
    """
    statistics, reader = store_of(request).statistics, await current_reader(request)
    await check_game(request, game)
    leaders = await statistics.leaderboard(game, by or "rating", period, limit, reader)
    if leaders or by:
        return Leaderboard(by=by or "rating", items=leaders)
    leaders = await statistics.leaderboard(game, "wins", period, limit, reader)
    return Leaderboard(by="wins", items=leaders)


@router.get("/games/{game}/statistics")
async def game_statistics(game: str, request: Request, bots: Bots = None) -> GameStatistics:
    """For each table size, the length of a match and the wins by turn order, with intervals."""
    await check_game(request, game)
    sizes = await store_of(request).statistics.table_sizes(game, bots)
    return GameStatistics(game=game, matches=sum(size.matches for size in sizes), table_sizes=sizes)


async def _person(request: Request, id: str) -> Person:
    if player := await store_of(request).players.by_id(id, await current_reader(request)):
        return Person(id=player.id, name=player.name)
    raise Refusal("unknown_player", "No player has this id.")
