"""The operator's page, and the way in to it."""

from functools import partial
from typing import Annotated

from babel.numbers import format_decimal
from fastapi import Query, Response

from app import __version__, texts
from app.admin.machine import disk_use
from app.admin.tables import describe_tables, sockets_everywhere
from app.rules.registry import games
from app.store.admin import lists
from app.store.database.connections import read
from app.store.database.stamps import as_datetime
from app.web.context import cache_of, settings_of, store_of
from app.web.operator import chores_of, is_operator
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router

router = Router()

#: How many players and tables are listed at first, and at most.
FEW, MANY = 12, 500
CLEARING_DAYS = (0, 7, 30, 90, 365)
_UNITS = ("kB", "MB", "GB", "TB")


@router.get("/admin")
async def admin_page(
    page: Visit,
    search: Annotated[str, Query(max_length=100)] = "",
    limit: Annotated[int, Query(ge=1, le=MANY)] = FEW,
) -> Response:
    if not await is_operator(page.request):
        return _render(page, "admin-door.html", status=401, by_link=False)
    store, settings = store_of(page.request), settings_of(page.request)
    chores = chores_of(page.request)
    sockets = await sockets_everywhere(store, cache_of(page.request))
    online = {player for players in sockets.values() for player in players if player}
    names = await read(store.engine, partial(lists.names_of, ids=sorted(online)[:MANY]))
    live = sorted(sockets, reverse=True)
    unfinished = await read(store.engine, partial(lists.unfinished_ids, limit=len(live) + MANY))
    quiet = [id for id in unfinished if id not in sockets]
    players = await chores.players(search.strip(), limit + 1)
    return _render(
        page,
        "admin.html",
        version=__version__,
        disk=await read(store.engine, partial(disk_use, settings=settings)),
        daily_backups=settings.backups_kept,
        online=online,
        online_names=sorted(names.items(), key=lambda each: each[1].casefold()),
        live_count=len(live),
        live_tables=await describe_tables(store, live[:limit], sockets),
        quiet_tables=await describe_tables(store, quiet[:limit], sockets),
        more_tables=max(len(live), len(quiet)) > limit,
        player_count=await read(store.engine, lists.count_players),
        players=players[:limit],
        more_players=len(players) > limit,
        search=search,
        more=min(limit * 5, MANY) if limit < MANY else None,
        reports=await chores.open_reports(),
        joining=await store.controls.joining(),
        clearing=await store.controls.clearing(),
        clearing_days=CLEARING_DAYS,
        games=games(),
        size=partial(_size, page.language),
        as_datetime=as_datetime,
    )


@router.get("/admin/link")
async def admin_link_page(page: Visit) -> Response:
    """The key stays in the browser until someone presses the button."""
    return _render(page, "admin-door.html", by_link=True, known=await is_operator(page.request))


def _render(page: Page, template: str, status: int = 200, **context: object) -> Response:
    words = texts.read(page.language, "admin")
    page.words |= words
    config = {"texts": texts.read(page.language, "lobby") | words}
    response = page.render(template, status=status, config=config, **context)
    response.headers["Cache-Control"] = "no-store"
    return response


def _size(language: str, size: float) -> str:
    for unit in _UNITS:
        size /= 1000
        if size < 1000 or unit == _UNITS[-1]:
            break
    return f"{format_decimal(size, '0.#' if size < 10 else '0', locale=language)}\u00a0{unit}"
