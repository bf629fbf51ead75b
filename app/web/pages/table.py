"""The invite link: a lobby, and then the table."""

from collections.abc import Mapping
from typing import Any

from fastapi import Response
from fastapi.responses import RedirectResponse
from msgspec import to_builtins

from app import texts
from app.rules.engine import Face
from app.rules.engine.info import Info
from app.rules.lessons.script import topics
from app.rules.registry import game_named, games
from app.store.tournaments.tournaments import is_tournament_code
from app.web import assets
from app.web.addresses import code_in, invite_url
from app.web.context import cache_of, settings_of, store_of
from app.web.director import director_of
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router

router = Router()


@router.get("/join")
async def join(page: Visit, code: str = "") -> Response:
    """Where the form for a table's code goes. People paste whole links into it too."""
    if is_tournament_code(code_in(code)):
        tournament = await director_of(page.request).snapshots.by_code(code_in(code))
        return RedirectResponse(f"{page.base}/tournaments/{tournament.snapshot.code}", 303)
    table = await cache_of(page.request).table(code_in(code))
    return RedirectResponse(f"{page.base}/t/{table.code}", 303)


@router.get("/t/{code}")
async def table_page(code: str, page: Visit) -> Response:
    children = await store_of(page.request).players.children_of(page.me.id) if page.me else []
    table = await cache_of(page.request).table(code_in(code), page.me.id if page.me else None)
    game = game_named(table.seating.game).info
    config = {
        "code": table.code,
        "invite": invite_url(page.request, table.code),
        "children": to_builtins(children),
        "listing": settings_of(page.request).listing,
    }
    words = texts.read(page.language, "lobby") | texts.read(page.language, "evening")
    words |= texts.read(page.language, "loans")
    words |= texts.read(page.language, "report")
    if table.seating.tournament:
        words |= texts.read(page.language, "round")
        return render_table(page, "tournament/table.html", game, words, config)
    return render_table(page, "table.html", game, words, config)


def render_table(
    page: Page,
    template: str,
    game: Info,
    words: texts.Catalogue,
    config: Mapping[str, object],
    **context: Any,
) -> Response:
    """A page that draws this game's table. `words` and `config` add to what the renderer needs."""
    theme = assets.theme_path(game.id)
    drawing = {
        "game": {
            "id": game.id,
            "name": game.name,
            "deck": game.deck,
            "players": game.players,
            "options": to_builtins(game.options),
            "goal_art": game.goal_art,
            "reserved_colours": game.reserved_colours,
            "picks_colour": game.picks_colour,
            "lessons": topics(games()[game.id]) if game.id in games() else [],
        },
        "symbols": assets.icons_of(game.deck),
        "kinds": Face.kinds(),
        "sprite": page.sprite(game.deck),
        "texts": texts.read(page.language, "play")
        | texts.read(page.language, "teaching")
        | words
        | texts.for_game(page.language, game.deck, game.id),
    }
    return page.render(
        template,
        game=game,
        theme=theme and page.static(theme),
        config={**drawing, **config},
        **context,
    )
