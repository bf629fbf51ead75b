"""A leaderboard and a player's results, as CSV."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields, replace
from typing import Any

from fastapi import Request, Response

from app.store.records.leaderboards import LeaderboardRow
from app.store.records.statistics import Standing
from app.web.api.export_chunks import as_csv
from app.web.api.export_rows import cells, local_time, never_a_formula
from app.web.api.exports import MEDIA_TYPES, Delimiter
from app.web.api.filters import During, Limit, Zone
from app.web.api.statistics import By, leaderboard, player_statistics
from app.web.routing import Router

router = Router(tags=["exports"])

_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {MEDIA_TYPES["csv"]: {}}}}


@router.get("/games/{game}/leaderboard/export", response_class=Response, responses=_CSV)
async def export_leaderboard(
    game: str,
    request: Request,
    *,
    period: During,
    by: By = None,
    limit: Limit = 50,
    delimiter: Delimiter = "comma",
) -> Response:
    """A leaderboard as CSV, one player a row."""
    leaders = (await leaderboard(game, request, period, by, limit)).items
    rows = (astuple(replace(each, name=never_a_formula(each.name))) for each in leaders)
    return _file("leaderboard", delimiter, [field.name for field in fields(LeaderboardRow)], rows)


@router.get("/players/{player}/statistics/export", response_class=Response, responses=_CSV)
async def export_player_statistics(
    player: str, request: Request, zone: Zone, delimiter: Delimiter = "comma"
) -> Response:
    """A player's results as CSV, one game a row."""
    games = (await player_statistics(player, request)).games
    columns = [*(field.name for field in fields(Standing)), "last_played_local"]
    rows = ((*astuple(game), local_time(game.last_played_at, zone)) for game in games)
    return _file("results", delimiter, columns, rows)


def _file(name: str, delimiter: str, columns: Sequence[str], rows: Iterable[object]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    body = as_csv(delimiter, columns, map(cells, rows))
    return Response(body, headers=headers, media_type=MEDIA_TYPES["csv"])
