"""How people are doing: one player in every game, and every player in one game."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Literal

from babel.dates import format_date
from fastapi import HTTPException, Response

from app.store.records.leaderboards import Measure
from app.store.records.matches import MatchFilter
from app.store.records.ratings import SETTLED_AFTER
from app.web.context import store_of
from app.web.pages.catalogue import FLAGSHIP
from app.web.pages.chart import chart_of
from app.web.pages.history import period_or_problem, player_with, query_of, summaries_of
from app.web.pages.match_summaries import portraits
from app.web.pages.removed_games import RecordedGames
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router

router = Router()

LATEST_MATCHES = 5
RIVALS = 6
LEADERS = 50


@router.get("/players/{id}")
async def player_page(id: str, page: Visit, game: str = "") -> Response:
    """`game` picks the rating to chart."""
    player, statistics = await player_with(page, id), store_of(page.request).statistics
    profile = await statistics.profile(id, game, RIVALS, page.reader)
    ratings, rivals = profile.ratings, profile.rivals
    matches, _ = await summaries_of(page, MatchFilter(player=id), LATEST_MATCHES)
    people = portraits([player, *rivals])
    return page.render(
        "player.html",
        player=people[id],
        people=people,
        games=RecordedGames(page.language),
        standings=profile.standings,
        rated=profile.rated,
        charted=profile.charted,
        ratings=ratings,
        chart=chart_of([point.rating for point in ratings]) if ratings else None,
        day=lambda moment: format_date(moment.astimezone(page.zone), locale=page.language),
        rivals=rivals,
        matches=matches,
        settled_after=SETTLED_AFTER,
    )


@router.get("/players/{player}/versus/{rival}")
async def head_to_head_page(player: str, rival: str, page: Visit) -> Response:
    if player == rival:
        raise HTTPException(404)
    people = portraits([await player_with(page, id) for id in (player, rival)])
    opposed = MatchFilter(player=player, opponent=rival)
    matches, _ = await summaries_of(page, opposed, LATEST_MATCHES)
    return page.render(
        "versus.html",
        player=people[player],
        rival=people[rival],
        games=RecordedGames(page.language),
        meetings=await store_of(page.request).statistics.head_to_head(player, rival),
        matches=matches,
    )


@router.get("/leaderboards")
async def leaderboard_page(
    page: Visit,
    game: str = "",
    by: Literal["", "rating", "wins"] = "",
    since: str = "",
    until: str = "",
    tz: str = "",
) -> Response:
    game, statistics = game or await _latest_game(page), store_of(page.request).statistics
    games = await RecordedGames(page.language).including(game, page.request)
    period, problem = period_or_problem(page, since, until)
    if period:
        has_ratings, found = await statistics.best_available(
            game, by or "rating", period, LEADERS, page.reader
        )
    else:
        has_ratings, found = await statistics.has_ratings(game), []
    # Nobody has a rating in a game that is played alone or all on one side: there, wins count.
    measure: Measure = "rating" if has_ratings and by != "wins" else "wins"
    leaders = [each if each.name else replace(each, name=page.t("anonymous")) for each in found]
    chosen = {"game": game, "by": by, "since": since, "until": until}
    return page.render(
        "leaderboard.html",
        status=200 if period else 422,
        problem=problem,
        tz=tz,
        settled_after=SETTLED_AFTER,
        chosen=chosen,
        link=lambda **changes: query_of(**chosen | changes, tz=tz),
        games=games,
        game=games[game],
        periods=period_starts(datetime.now(page.zone).date()),
        has_ratings=has_ratings,
        measure=measure,
        leaders=leaders,
        people=portraits(leaders),
    )


def period_starts(today: date) -> dict[str, str]:
    """The `since` of each ready-made period."""
    return {
        "all": "",
        "year": str(today.replace(month=1, day=1)),
        "month": str(today.replace(day=1)),
        "week": str(today - timedelta(days=today.weekday())),
    }


async def _latest_game(page: Page) -> str:
    """The game that the visitor played last or, for a stranger, that anyone did."""
    theirs = MatchFilter(player=page.me.id if page.me else None)
    latest = await store_of(page.request).matches.page(theirs, 1)
    return latest.items[0].game if latest.items else FLAGSHIP
