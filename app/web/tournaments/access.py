"""What a tournament's routes need from their request."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response
from msgspec import json
from starlette.requests import HTTPConnection

from app.tournaments.shapes import TournamentView
from app.tournaments.views import Tournament, Visitor
from app.tournaments.watching import Watchers
from app.web.addresses import public_url
from app.web.context import current_player, required_player
from app.web.director import director_of


def watchers_of(request: HTTPConnection) -> Watchers:
    watchers: Watchers = request.app.state.watchers
    return watchers


async def _visitor(
    request: Request,
    key: Annotated[str, Query(description="From the projector's link, in place of a token")] = "",
) -> Visitor:
    player = await current_player(request)
    return Visitor(player.id if player else None, key)


Visiting = Annotated[Visitor, Depends(_visitor)]


async def _visible(code: str, request: Request, visitor: Visiting) -> Tournament:
    tournament = await director_of(request).snapshots.by_code(code)
    tournament.check_visible(visitor)
    return tournament


async def _organised(code: str, request: Request) -> Tournament:
    player = await required_player(request)
    tournament = await director_of(request).snapshots.by_code(code)
    tournament.check_organiser(player.id)
    return tournament


Visible = Annotated[Tournament, Depends(_visible)]
#: Refuses anyone but its organisers.
Organised = Annotated[Tournament, Depends(_organised)]


def entry_url(request: HTTPConnection, tournament: Tournament) -> str:
    return public_url(request, f"tournaments/{tournament.snapshot.code}")


def with_links(view: TournamentView, entry: str, tournament: Tournament) -> TournamentView:
    view.invite = entry
    if view.you.organiser:
        view.screen = f"{entry}/screen?key={tournament.snapshot.screen_key}"
    return view


def as_json(content: object, status: int = 200) -> Response:
    """FastAPI would check every field again, which is slow for hundreds of entrants."""
    headers = {"Cache-Control": "no-store"}
    return Response(json.encode(content), status, headers, media_type="application/json")


def shown(
    request: Request, tournament: Tournament, visitor: Visitor, brief: bool = False
) -> TournamentView:
    return with_links(tournament.view(visitor, brief), entry_url(request, tournament), tournament)
