"""Finished matches, newest first, and the filters that narrow them."""

from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.store.records.matches import MatchFilter
from app.store.records.periods import Period
from app.web.context import store_of
from app.web.pages.match_summaries import MatchSummary, portraits
from app.web.pages.removed_games import RecordedGames
from app.web.pages.rendering import Page, Visit

router = APIRouter()

MATCHES_A_PAGE = 20


@router.get("/matches")
async def all_matches(
    page: Visit,
    *,
    game: str = "",
    player: str = "",
    opponent: str = "",
    winner: str = "",
    bots: Literal["", "true", "false"] = "",
    since: str = "",
    until: str = "",
    cursor: str = "",
) -> Response:
    """It takes the filters of the API, under the same names. An empty one lets everything by."""
    games = await RecordedGames(page.language).including(game, page.request)
    who = {"player": player, "opponent": opponent, "winner": winner}
    chosen = {"game": game, **who, "bots": bots, "since": since, "until": until}
    people = [await player_with(page, id) for id in dict.fromkeys(who.values()) if id]
    accounts: list[MatchSummary] = []
    older = None
    if period := typed_period(since, until):
        wanted = MatchFilter(
            game=game or None,
            player=player or None,
            opponent=opponent or None,
            winner=winner or None,
            bots=bots == "true" if bots else None,
            period=period,
        )
        accounts, following = await summaries_of(page, wanted, MATCHES_A_PAGE, cursor)
        older = following and query_of(**chosen, cursor=following)
    rivals = []
    if whose := player or (page.me and page.me.id):
        rivals = await store_of(page.request).statistics.rivals(whose)
    return page.render(
        "matches.html",
        status=200 if period else 422,
        bad_date=not period,
        chosen=chosen,
        games=games,
        people=portraits([*filter(None, [page.me]), *people, *rivals]),
        matches=accounts,
        older=older,
    )


async def summaries_of(
    page: Page, wanted: MatchFilter, limit: int, cursor: str | None = None
) -> tuple[list[MatchSummary], str | None]:
    """Some matches, and the cursor to the older ones."""
    found = await store_of(page.request).matches.page(wanted, limit, cursor)
    return [MatchSummary(record, page.language) for record in found.items], found.next


async def player_with(page: Page, id: str) -> Player:
    if player := await store_of(page.request).players.by_id(id):
        return player
    raise HTTPException(404)


def typed_period(since: str, until: str) -> Period | None:
    """None if either is not a date: the page says so beside its form."""
    try:
        return Period.typed(since, until)
    except Refusal:
        return None


def query_of(**parameters: str) -> str:
    return "?" + urlencode({name: value for name, value in parameters.items() if value})
