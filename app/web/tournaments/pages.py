"""The pages of tournaments: a new one, an entrant's, an organiser's and the projector's."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi import HTTPException, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from msgspec import to_builtins

from app import texts
from app.rules.engine.info import TableOption
from app.tournaments.planning import LONGEST_TITLE, MOST_ROUNDS
from app.tournaments.shapes import TournamentView
from app.tournaments.views import Visitor
from app.web.addresses import code_in, qr_code
from app.web.context import store_of
from app.web.director import director_of
from app.web.pages.catalogue import Listing, listings
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router
from app.web.tournaments.access import shown

router = Router(include_in_schema=False)


@router.get("/tournaments")
async def tournaments_page(page: Visit, club: str = "") -> Response:
    """The form for a new one, perhaps for a club, and the visitor's own."""
    store = store_of(page.request)
    if club and not (page.me and await store.clubs.role(club, page.me.id) == "organiser"):
        raise HTTPException(404)
    own = await store.tournaments.of_player(page.me.id) if page.me else []
    return _render(page, "new", listings(page.language), {"club": club or None}, own=own)


@router.get("/tournaments/{code}")
async def tournament_page(code: str, page: Visit) -> Response:
    view = await _view(page, code)
    if not view:
        return _to_sign_in(page)
    config = {
        "view": to_builtins(view),
        "download": page.download(f"/tournaments/{view.code}/standings"),
    }
    if view.you.organiser:
        return _render(page, "organiser", listings(page.language), config, **_about(view))
    return _render(page, "entrant", view.games, config, **_about(view))


@router.get("/tournaments/{code}/screen")
async def projector_page(code: str, page: Visit, key: str = "") -> Response:
    view = await _view(page, code, key)
    if not view:
        return _to_sign_in(page)
    return _render(page, "screen", view.games, {"view": to_builtins(view)}, **_about(view))


async def _view(page: Page, code: str, key: str | None = None) -> TournamentView | None:
    """None if it is a club's, and the visitor has not said who they are."""
    tournament = await director_of(page.request).snapshots.by_code(code_in(code))
    visitor = Visitor(page.me.id if page.me else None, key or "")
    if tournament.snapshot.club_id and not page.me and not tournament.is_insider(visitor):
        return None
    brief = key is None and not tournament.snapshot.organises(visitor.player)
    return shown(page.request, tournament, visitor, brief)


def _to_sign_in(page: Page) -> Response:
    here = page.request.url.path.removeprefix(page.base)
    return RedirectResponse(f"{page.base}/card?{urlencode({'next': here})}", 303)


def _about(view: TournamentView) -> dict[str, object]:
    return {"view": view, "qr_code": lambda: Markup(qr_code(view.invite))}


def _render(
    page: Page, name: str, game_ids: Iterable[str], config: dict[str, object], **context: Any
) -> Response:
    words = texts.read(page.language, "tournament") | texts.read(page.language, "round")
    page.words = page.words | words
    known = listings(page.language)
    games = [known[id] for id in dict.fromkeys(game_ids) if id in known]
    at_a_table = texts.read(page.language, "play")
    words |= {key: at_a_table[key] for key in ("reconnecting", "no_socket")}
    config = {
        **config,
        "games": {game.info.id: _for_scripts(game.language, game.info.id) for game in games},
        "longestTitle": LONGEST_TITLE,
        "mostRounds": MOST_ROUNDS,
        "texts": texts.read(page.language, "lobby") | words,
    }
    return page.render(f"tournament/{name}.html", config=config, games=games, **context)


@cache
def _for_scripts(language: str, id: str) -> dict[str, object]:
    game = listings(language)[id]
    return {
        "name": game.info.name,
        "players": game.info.players,
        "minutes": game.minutes,
        "effort": game.effort,
        "lesson": "" in game.lessons,
        "options": [_option(game, option) for option in game.info.options],
    }


def _option(game: Listing, option: TableOption) -> dict[str, object]:
    labels = [game.word(f"option_{option.name}_{it}") or str(it) for it in option.choices]
    words = {"label": game.label("option", option.name), "labels": labels}
    return {**to_builtins(option), **words, "help": game.word(f"option_{option.name}_help")}
