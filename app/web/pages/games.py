"""The catalogue, and each game's rules."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from app import texts
from app.rules.engine import OptionValues
from app.store.records.stars import GameProgress
from app.tables.live.cache import OpenTable
from app.web.context import cache_of, store_of
from app.web.pages.catalogue import Listing, filters, listings
from app.web.pages.names import told_apart
from app.web.pages.rendering import Page, Visit
from app.web.pages.rulebook import rules_html

router = APIRouter()


@router.get("/")
async def catalogue(page: Visit) -> Response:
    games = listings(page.language)
    return page.render(
        "home.html",
        games=list(games.values()),
        filters=filters(page.language),
        # A stored table may be of a game that has since been removed.
        open_tables=[(it, games[it.game]) for it in await _open_tables(page) if it.game in games],
        progress=await _progress(page),
        config={"texts": texts.read(page.language, "lobby") | texts.read(page.language, "next")},
    )


@router.get("/games/{id}")
async def game_page(id: str, page: Visit) -> Response:
    game = _listing(page, id)
    return page.render(
        "game.html",
        game=game,
        rules=_rules(page, game, {}),
        progress=await _progress(page),
    )


@router.get("/games/{id}/rules")
async def rules_fragment(id: str, page: Visit) -> Response:
    """The rules alone, for the lobby and the table to show in place.

    The query holds the table's options, such as `?teams=true`.
    """
    game = _listing(page, id)
    options = _options_asked(page, game)
    return page.render(
        "parts/rules.html",
        game=game,
        rules=_rules(page, game, options),
        in_force=game.house_rules(options),
    )


@router.get("/favicon.ico")
async def favicon(page: Visit) -> Response:
    """For the browsers that ask for it whatever the page says."""
    return RedirectResponse(page.static("art/favicon.png"))


async def _open_tables(page: Page) -> list[OpenTable]:
    """Those that wait for the visitor, or for a child on their device, come first."""
    if not page.me:
        return []
    cache, awaited = cache_of(page.request), set()
    for child in await store_of(page.request).players.children_of(page.me.id):
        awaited |= {table.code for table in await cache.open_tables(child.id) if table.waiting}
    tables = [
        replace(
            table, names=told_apart(table.names), waiting=table.waiting or table.code in awaited
        )
        for table in await cache.open_tables(page.me.id)
    ]
    return sorted(tables, key=lambda table: not table.waiting)


def _listing(page: Page, id: str) -> Listing:
    if game := listings(page.language).get(id):
        return game
    raise HTTPException(404)


async def _progress(page: Page) -> dict[str, GameProgress]:
    played = await store_of(page.request).statistics.progress(page.me.id) if page.me else []
    return {each.game: each for each in played}


def _options_asked(page: Page, game: Listing) -> OptionValues:
    asked = {}
    for option in game.info.options:
        if (typed := page.request.query_params.get(option.name)) is not None:
            choices = {str(choice).lower(): choice for choice in option.choices}
            asked[option.name] = choices.get(typed, typed)
    return game.info.complete(asked)


def _rules(page: Page, game: Listing, options: OptionValues) -> Markup:
    deck = game.info.deck
    return rules_html(page.language, deck, game.info.id, page.sprite(deck), tuple(options.items()))
