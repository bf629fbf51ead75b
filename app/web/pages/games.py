"""The catalogue, and each game's rules."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from app.web.pages.catalogue import Listing, filters, listings
from app.web.pages.rendering import Page, Visit
from app.web.pages.rulebook import rules_html

router = APIRouter()


@router.get("/")
async def catalogue(page: Visit) -> Response:
    games = list(listings(page.language).values())
    return page.render("home.html", games=games, filters=filters(page.language))


@router.get("/games/{id}")
async def game_page(id: str, page: Visit) -> Response:
    game = _listing(page, id)
    return page.render("game.html", game=game, rules=_rules(page, game))


@router.get("/games/{id}/rules")
async def rules_fragment(id: str, page: Visit) -> Response:
    """The rules alone, for the lobby and the table to show in place."""
    game = _listing(page, id)
    return page.render("parts/rules.html", game=game, rules=_rules(page, game))


@router.get("/favicon.ico")
async def favicon(page: Visit) -> Response:
    """For the browsers that ask for it whatever the page says."""
    return RedirectResponse(page.static("art/favicon.png"))


def _listing(page: Page, id: str) -> Listing:
    if game := listings(page.language).get(id):
        return game
    raise HTTPException(404)


def _rules(page: Page, game: Listing) -> Markup:
    return rules_html(page.language, game.info.deck, game.info.id, page.sprite(game.info.deck))
