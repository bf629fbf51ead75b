"""A visitor's own tables. With their matches, they are all that an invited friend sees."""

from contextlib import suppress
from dataclasses import replace

from fastapi import Response

from app import texts
from app.rules.engine import Refusal
from app.store.records.matches import MatchFilter
from app.tables.live.cache import OpenTable
from app.tables.live.own_tables import own_tables
from app.web import cookies
from app.web.context import INVITE_COOKIE, cache_of, store_of
from app.web.pages.catalogue import Listing, listings
from app.web.pages.match_summaries import MatchSummary
from app.web.pages.names import told_apart
from app.web.pages.rendering import Page


async def open_tables(page: Page) -> list[tuple[OpenTable, Listing]]:
    """Those that wait for the visitor, or for a child on their device, come first."""
    if not page.me:
        return []
    page.words |= texts.read(page.language, "company")
    cache, awaited = cache_of(page.request), set()
    for child in await store_of(page.request).players.children_of(page.me.id):
        awaited |= {table.code for table in await cache.open_tables(child.id) if table.waiting}
    tables = [
        replace(
            table, names=told_apart(table.names), waiting=table.waiting or table.code in awaited
        )
        for table in await own_tables(cache, store_of(page.request).directory, page.me.id)
    ]
    tables.sort(key=lambda table: not table.waiting)
    # A stored table may be of a game that has since been removed.
    games = listings(page.language)
    return [(table, games[table.game]) for table in tables if table.game in games]


async def invited_page(page: Page, cursor: str = "", limit: int = 20) -> Response:
    assert page.me
    theirs = MatchFilter(player=page.me.id, reader=page.reader)
    found = await store_of(page.request).matches.page(theirs, limit, cursor)
    tables, last = await open_tables(page), await _last_table(page, page.me.id)
    return page.render(
        "invited.html",
        open_tables=tables,
        last_table=None if any(table.code == last for table, _ in tables) else last,
        matches=[MatchSummary(record, page.language, page.zone) for record in found.items],
        older=found.next,
    )


async def _last_table(page: Page, player: str) -> str | None:
    """The code of the table that they opened last, whose match may be over, if they sit there."""
    if code := cookies.value_of(page.request, INVITE_COOKIE):
        with suppress(Refusal):
            table = await cache_of(page.request).table(code, player)
            # Otherwise this would be a way to try codes without being counted.
            if table.seating.seat_of(player) is not None:
                return table.code
    return None
