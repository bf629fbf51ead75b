"""The query parameters that the routes over finished matches share."""

from datetime import tzinfo
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import BeforeValidator

from app.store.records.dates import zone_named
from app.store.records.matches import MatchFilter
from app.store.records.periods import Period
from app.store.records.visibility import Reader
from app.web.context import check_game, current_reader
from app.web.periods import period_asked

#: A form sends the fields that were left blank too.
BLANK_IS_NONE = BeforeValidator(lambda value: value or None)

Limit = Annotated[int, Query(ge=1, le=200, description="The most items to return")]
Cursor = Annotated[str | None, Query(description="The `next` of the page before")]
Bots = Annotated[
    bool | None, BLANK_IS_NONE, Query(description="Only matches with a bot, or only those without")
]
After = Annotated[
    str | None,
    Query(
        description="Only what finished or changed since this point, in the order of commits. "
        "Start at 0, or at the `Tavolata-After` header of an export. Then send `next` back as "
        "`after`, not as `cursor`."
    ),
]


async def _reader(request: Request) -> Reader:
    return await current_reader(request)


#: Refuses a token that the server does not know.
Reading = Annotated[Reader, Depends(_reader)]


async def _zone(
    tz: Annotated[
        str | None,
        Query(description="The IANA zone of dates, and of an export's local times. UTC if absent."),
    ] = None,
) -> tzinfo:
    return zone_named(tz)


Zone = Annotated[tzinfo, Depends(_zone)]


async def _period(
    request: Request,
    zone: Zone,
    since: Annotated[
        str | None,
        Query(description="Finished at this date or time, or later"),
    ] = None,
    until: Annotated[
        str | None, Query(description="Finished before this time, or by the end of this date")
    ] = None,
) -> Period:
    return period_asked(request, since, until, zone)


During = Annotated[Period, Depends(_period)]


async def _filter(
    request: Request,
    reader: Reading,
    period: During,
    game: Annotated[str | None, Query(description="A game's id")] = None,
    player: Annotated[str | None, Query(description="The id of someone who played")] = None,
    opponent: Annotated[
        str | None, Query(description="The id of someone on another side than `player`")
    ] = None,
    winner: Annotated[str | None, Query(description="The id of someone who won")] = None,
    bots: Bots = None,
    tournament: Annotated[str | None, Query(description="A tournament's id, or its code")] = None,
) -> MatchFilter:
    if game:
        await check_game(request, game)
    return MatchFilter(game, player, opponent, winner, bots, period, reader, tournament or None)


Wanted = Annotated[MatchFilter, Depends(_filter)]
