"""The catalogue, and each game's rules."""

from typing import Literal

from fastapi import HTTPException, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from app import texts
from app.rules.engine import OptionValues
from app.store.records.stars import GameProgress
from app.web.context import is_only_invited, settings_of, store_of
from app.web.pages.catalogue import Listing, filters, listings
from app.web.pages.game_figures import lengths, turn_orders
from app.web.pages.listed_tables import shelf
from app.web.pages.own_tables import invited_page, open_tables
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router

router = Router()


@router.get("/")
async def catalogue(page: Visit) -> Response:
    if is_only_invited(page.request):
        return await invited_page(page)
    games = listings(page.language)
    return page.render(
        "home.html",
        status=200,
        listing=settings_of(page.request).listing,
        games=list(games.values()),
        filters=filters(page.language),
        open_tables=await open_tables(page),
        progress=await _progress(page),
        config={"texts": texts.read(page.language, "lobby") | texts.read(page.language, "next")},
        **await shelf(page),
    )


@router.get("/games/{id}")
async def game_page(
    id: str, page: Visit, bots: Literal["", "false"] = "", players: str = ""
) -> Response:
    """`bots` narrows the statistics. `players` is the number that was chosen in the catalogue."""
    game = _listing(page, id)
    # Playing alone has a button of its own.
    wished = (size for size in game.info.players if size > 1 and str(size) == players)
    sizes = await store_of(page.request).statistics.table_sizes(id, False if bots else None)
    return page.render(
        "game.html",
        bots=bots,
        seats=next(wished, game.usual_seats),
        lengths=lengths(sizes),
        turn_orders=turn_orders(sizes),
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
    # Not at the top: Markdown is slow to import, and the first page has none.
    from app.web.pages.rulebook import rules_html

    deck = game.info.deck
    return rules_html(page.language, deck, game.info.id, page.sprite(deck), tuple(options.items()))
