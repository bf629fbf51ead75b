"""Adds tournaments to the application."""

from fastapi import FastAPI
from starlette.routing import WebSocketRoute

from app.tournaments.director import Director
from app.tournaments.watching import Watchers
from app.web.api import PREFIX
from app.web.api.schema import PROBLEM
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
    for module in (api, people, rounds):
        app.include_router(module.router, prefix=PREFIX, responses={"default": PROBLEM})
    app.include_router(pages.router, include_in_schema=False)
