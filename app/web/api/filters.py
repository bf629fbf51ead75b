"""The query parameters that the routes over finished matches share."""

from typing import Annotated

from fastapi import Depends, Query, Request

from app.store.records.matches import MatchFilter
from app.store.records.periods import Period
from app.web.context import check_game

Limit = Annotated[int, Query(ge=1, le=200, description="The most items to return")]
Cursor = Annotated[str | None, Query(description="The `next` of the page before")]
Bots = Annotated[bool | None, Query(description="Only matches with a bot, or only those without")]
After = Annotated[
    str | None,
    Query(
        description="Only what finished or changed since this cursor, in the order of commits. "
        "The first cursor is 0."
    ),
]


async def _period(
    since: Annotated[
        str | None,
        Query(description="Finished at this date or time, or later. UTC unless a zone is given."),
    ] = None,
    until: Annotated[
        str | None, Query(description="Finished before this time, or by the end of this date")
    ] = None,
) -> Period:
    return Period.typed(since, until)


During = Annotated[Period, Depends(_period)]


async def _filter(
    request: Request,
    period: During,
    game: Annotated[str | None, Query(description="A game's id")] = None,
    player: Annotated[str | None, Query(description="The id of someone who played")] = None,
    opponent: Annotated[
        str | None, Query(description="The id of someone on another side than `player`")
    ] = None,
    winner: Annotated[str | None, Query(description="The id of someone who won")] = None,
    bots: Bots = None,
) -> MatchFilter:
    if game:
        await check_game(request, game)
    return MatchFilter(game, player, opponent, winner, bots, period)


Wanted = Annotated[MatchFilter, Depends(_filter)]
