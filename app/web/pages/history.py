"""Finished matches, newest first, and the filters that narrow them."""

from dataclasses import replace
from typing import Literal
from urllib.parse import urlencode

from fastapi import HTTPException, Response

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.store.records.dates import AmbiguousDateError, zone_named
from app.store.records.matches import MatchFilter
from app.store.records.periods import Period
from app.web.context import is_only_invited, store_of
from app.web.pages.match_summaries import MatchSummary, portraits
from app.web.pages.own_tables import invited_page
from app.web.pages.removed_games import RecordedGames
from app.web.pages.rendering import Page, Visit
from app.web.periods import period_asked
from app.web.routing import Router

router = Router()

MATCHES_A_PAGE = 20
PEOPLE_FOUND = 12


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
    tz: str = "",
    name: str = "",
    tournament: str = "",
) -> Response:
    """It takes the filters of the API, under the same names. An empty one lets everything by.

    `name` looks for people to filter by.
    """
    if is_only_invited(page.request):
        return await invited_page(page, cursor, MATCHES_A_PAGE)
    games = await RecordedGames(page.language).including(game, page.request)
    who = {"player": player, "opponent": opponent, "winner": winner}
    chosen = {"game": game, **who, "bots": bots, "since": since, "until": until}
    chosen["tournament"] = tournament
    people = await players_with(page, [id for id in dict.fromkeys(who.values()) if id])
    accounts: list[MatchSummary] = []
    older = None
    period, problem = period_or_problem(page, since, until)
    if period:
        wanted = MatchFilter(
            game=game or None,
            player=player or None,
            opponent=opponent or None,
            winner=winner or None,
            bots=bots == "true" if bots else None,
            period=period,
            tournament=tournament or None,
        )
        accounts, following = await summaries_of(page, wanted, MATCHES_A_PAGE, cursor)
        older = following and query_of(**chosen, tz=tz, cursor=following)
    rivals = []
    if whose := player or (page.me and page.me.id):
        rivals = await store_of(page.request).statistics.rivals(whose, reader=page.reader)
    found = await store_of(page.request).players.search(name, page.reader, PEOPLE_FOUND)
    theirs = await store_of(page.request).tournaments.of_player(page.me.id) if page.me else []
    tournaments = {it.code if it.code == tournament else it.id: it.name for it in theirs}
    if tournament:
        tournaments.setdefault(tournament, page.t("this_tournament"))
    return page.render(
        "matches.html",
        tournaments=tournaments,
        status=200 if period else 422,
        problem=problem,
        tz=tz,
        name=name,
        found=[player.id for player in found],
        link=lambda **changes: query_of(**chosen | changes, tz=tz),
        chosen=chosen,
        games=games,
        people=portraits([*filter(None, [page.me]), *people, *rivals, *found]),
        matches=accounts,
        older=older,
    )


async def summaries_of(
    page: Page, wanted: MatchFilter, limit: int, cursor: str | None = None
) -> tuple[list[MatchSummary], str | None]:
    """Some matches, and the cursor to the older ones."""
    wanted = replace(wanted, reader=page.reader)
    found = await store_of(page.request).matches.page(wanted, limit, cursor)
    return [MatchSummary(record, page.language, page.zone) for record in found.items], found.next


async def player_with(page: Page, id: str) -> Player:
    return (await players_with(page, [id]))[0]


async def players_with(page: Page, ids: list[str]) -> list[Player]:
    found = await store_of(page.request).players.by_ids(ids, page.reader)
    if len(found) < len(ids):
        raise HTTPException(404)
    return [found[id] for id in ids]


def period_or_problem(page: Page, since: str, until: str) -> tuple[Period | None, str]:
    """The period in the visitor's zone, or the key of what the page says beside its form."""
    try:
        zone_named(page.request.query_params.get("tz"))
        return period_asked(page.request, since, until, page.zone), ""
    except AmbiguousDateError as error:
        return None, f"ambiguous_{error.doubt}"
    except Refusal as refusal:
        return None, refusal.code


def typed_period(since: str, until: str) -> Period | None:
    """In UTC, or None if either is not a date."""
    try:
        return Period.typed(since, until)
    except Refusal:
        return None


def query_of(**parameters: str) -> str:
    return "?" + urlencode({name: value for name, value in parameters.items() if value})
