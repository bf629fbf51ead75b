"""The JSON API. See docs/api.md."""

from fastapi import FastAPI

from app.web.api import (
    absence,
    admin,
    admission,
    avatars,
    devices,
    exports,
    games,
    listing,
    loans,
    matches,
    players,
    push,
    reports,
    statistics,
    statistics_exports,
    tables,
)
from app.web.api.schema import PROBLEM, complete_schema
from app.web.routing import Router, add_routes

PREFIX = "/api/v1"


def include_api(app: FastAPI) -> None:
    complete_schema(app)
    # Exports go before matches, whose `/matches/{id}` would take their path.
    modules = (
        tables,
        listing,
        loans,
        absence,
        push,
        avatars,
        admission,
        players,
        devices,
        games,
        exports,
        matches,
        statistics,
        reports,
        admin,
        statistics_exports,
    )
    add_to_api(app, *(module.router for module in modules))


def add_to_api(app: FastAPI, *routers: Router) -> None:
    api = Router(prefix=PREFIX, responses={"default": PROBLEM})
    add_routes(api, *routers)
    add_routes(app.router, api)
