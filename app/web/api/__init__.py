"""The JSON API. See docs/api.md."""

from fastapi import FastAPI

from app.web.api import admission, devices, games, matches, players, tables
from app.web.problems import MEDIA_TYPE, Problem

PREFIX = "/api/v1"


def include_api(app: FastAPI) -> None:
    problem = {
        "description": "A problem, with a stable `code`",
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
    for module in (tables, admission, players, devices, games, matches):
        app.include_router(module.router, prefix=PREFIX, responses={"default": problem})
