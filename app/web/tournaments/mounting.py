"""Adds tournaments to the application."""

from fastapi import FastAPI
from starlette.routing import WebSocketRoute

from app.tournaments.director import Director
from app.tournaments.watching import Watchers
from app.web.api import PREFIX, add_to_api
from app.web.routing import add_routes
from app.web.socket.callers import Callers
from app.web.tournaments import api, pages, people, rounds
from app.web.tournaments.socket import TournamentSocket


def mount_tournaments(app: FastAPI, callers: Callers) -> None:
    """The application must also run `app.state.director`."""
    store, cache = app.state.store.tournaments, app.state.cache
    director = app.state.director = Director(store, cache)
    watchers = app.state.watchers = Watchers(store, director.snapshots, cache)
    director.on_change = watchers.wake
    socket = TournamentSocket(callers, app.state.settings)
    app.router.routes.append(WebSocketRoute(f"{PREFIX}/tournaments/{{code}}/socket", socket))
    add_to_api(app, api.router, people.router, rounds.router)
    add_routes(app.router, pages.router)
