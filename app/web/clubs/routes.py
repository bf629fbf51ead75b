"""Adds the routes and pages of clubs to the application."""

from fastapi import FastAPI

from app.web.api import add_to_api
from app.web.clubs import api, pages, roster_api
from app.web.clubs.enrolments import Enrolments
from app.web.routing import add_routes


def include_clubs(app: FastAPI) -> None:
    app.state.enrolments = Enrolments(app.state.settings)
    add_to_api(app, api.router, roster_api.router)
    add_routes(app.router, pages.router)
