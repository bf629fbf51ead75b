"""The home page's shelf of listed tables, which its script keeps asking for."""

from dataclasses import replace

from fastapi import Request, Response

from app import texts
from app.web.context import table_list_of
from app.web.pages.catalogue import listings
from app.web.pages.names import told_apart
from app.web.pages.rendering import Page
from app.web.routing import Router

router = Router()


@router.get("/listed")
async def listed_fragment(request: Request) -> Response:
    # It is the same for everyone, so nobody is looked up.
    page = Page(request, me=None)
    return page.render("parts/listed-tables.html", status=200, config=None, **await shelf(page))


async def shelf(page: Page) -> dict[str, object]:
    """What templates/parts/listed-tables.html needs."""
    page.words |= texts.read(page.language, "company")
    table_list, games = table_list_of(page.request), listings(page.language)
    tables = [
        (replace(table, names=told_apart(table.names)), games[table.game])
        for table in await table_list.tables()
    ]
    return {"listed_tables": tables, "playing_now": await table_list.playing() if tables else 0}
