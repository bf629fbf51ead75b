"""Adds the routes and pages of clubs to the application."""

from fastapi import FastAPI

from app.web.api import PREFIX
from app.web.api.schema import PROBLEM
from app.web.clubs import api, pages, roster_api
from app.web.clubs.enrolments import Enrolments


def include_clubs(app: FastAPI) -> None:
    app.state.enrolments = Enrolments(app.state.settings)
    for module in (api, roster_api):
        app.include_router(module.router, prefix=PREFIX, responses={"default": PROBLEM})
    app.include_router(pages.router, include_in_schema=False)
