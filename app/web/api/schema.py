"""What the OpenAPI schema says that FastAPI cannot tell from the routes."""

from typing import Any

from fastapi import FastAPI

from app.web.context import COOKIE
from app.web.guards.admission import PASS_HEADER
from app.web.problems import MEDIA_TYPE, Problem

PROBLEM = {
    "description": "A problem, with a stable `code`",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}

_ABOUT = (
    "Tables, players and the records of finished matches. Times are ISO 8601 in UTC. A list has "
    "`items` and `next`: send `next` back as `cursor` until it is null. A sync differs: start at "
    "`after=0`, or at the `Tavolata-After` header of an export, and send `next` back as `after`. "
    "There `next` is never null, and `more` says whether to ask again now. Records need no token, "
    "but without one every child and private player is anonymous, and a wrong one gets 401. "
    "Anything else takes `Authorization: Bearer` and a token from `POST /api/v1/players`. "
    "Moves go through the WebSocket at `/api/v1/tables/{code}/socket`. A private server also "
    "needs a member's script token, or its passphrase in the header `Tavolata-Passphrase`."
)
_CREDENTIALS = {
    "token": {"type": "http", "scheme": "bearer"},
    "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
    "passphrase": {"type": "apiKey", "in": "header", "name": PASS_HEADER},
}


def complete_schema(app: FastAPI) -> None:
    from_routes = app.openapi

    def completed() -> dict[str, Any]:
        schema = from_routes()
        schema["info"]["description"] = _ABOUT
        schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        schema["components"]["securitySchemes"] = _CREDENTIALS
        schema["security"] = [{}, *({name: []} for name in _CREDENTIALS)]
        return schema

    app.openapi = completed  # type: ignore[method-assign]
