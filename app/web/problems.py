"""Every error as an RFC 9457 problem with a stable `code`."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec import json
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.routing import Match

from app.rules.engine import Refusal
from app.store import StoreError
from app.web.context import base_path

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"

#: Any other refusal is a 422: the request was understood, and asks for what cannot be.
STATUSES = {
    "malformed_request": 400,
    "not_signed_in": 401,
    "bad_token": 401,
    "bad_key": 401,
    "not_operator": 401,
    "unknown_report": 404,
    "nothing_to_report": 404,
    "backup_running": 409,
    "too_many_reports": 429,
    "banned": 403,
    "read_only": 403,
    "not_guardian": 403,
    "unknown_token": 404,
    "bad_card": 401,
    "not_club_organiser": 403,
    "own_identity": 403,
    "on_a_roster": 403,
    "unknown_club": 404,
    "unknown_invite": 404,
    "unknown_member": 404,
    "unknown_season": 404,
    "club_full": 409,
    "last_organiser": 409,
    "name_taken": 409,
    "too_many_clubs": 409,
    "too_many_seasons": 409,
    "too_many_children": 409,
    "too_many_tokens": 409,
    "not_host": 403,
    "not_your_seat": 403,
    "not_seated": 403,
    "table_locked": 403,
    "unknown_table": 404,
    "unknown_seat": 404,
    "unknown_match": 404,
    "unknown_player": 404,
    "colour_taken": 409,
    "table_full": 409,
    "not_alone": 409,
    "already_seated": 409,
    "not_absent": 409,
    "nobody_to_ask": 409,
    "too_many_askers": 409,
    "seat_refused": 403,
    "unknown_loan": 404,
    "private_table": 409,
    "listing_off": 403,
    "seats_taken": 409,
    "empty_seats": 409,
    "match_running": 409,
    "not_organiser": 403,
    "members_only": 403,
    "entrant_removed": 403,
    "entries_closed": 403,
    "tournament_table": 403,
    "unknown_tournament": 404,
    "unknown_round": 404,
    "no_entrants": 409,
    "round_over": 409,
    "round_running": 409,
    "too_many_organisers": 409,
    "tournament_full": 409,
    "tournament_over": 409,
    "tournament_started": 409,
    "too_many_tournaments": 429,
    "passphrase_needed": 401,
    "wrong_passphrase": 401,
    "foreign_origin": 403,
    "joining_stopped": 403,
    "body_too_large": 413,
    "busy": 429,
    "too_fast": 429,
    "too_many_guesses": 429,
    "too_many_players": 429,
    "too_many_sockets": 429,
    "too_many_tables": 429,
    "game_fault": 500,
    "server_fault": 500,
    "not_saved": 503,
    "unavailable": 503,
}
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_HTTP_CODES = {400: "malformed_request", 404: "not_found", 405: "method_not_allowed"}


class Problem(BaseModel):
    """An RFC 9457 problem. `detail` is for people, and `code` for programs."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str


ErrorPage = Callable[[Request, int], Awaitable[Response]]


def handle_errors(app: FastAPI, error_page: ErrorPage | None = None) -> None:
    """Answer every error with a problem or, outside the API, with `error_page`."""

    async def handle(request: Request, error: Exception) -> Response:
        status, code, detail = _describe(error)
        problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, code=code)
        if error_page and not request.scope["path"].startswith(f"{base_path(request)}api/"):
            return await error_page(request, status)
        return Response(
            json.encode(problem.model_dump()), status, _headers(request, error), MEDIA_TYPE
        )

    for kind in (Refusal, StoreError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle)


def as_refusal(error: Refusal | StoreError) -> Refusal:
    if isinstance(error, Refusal):
        return error
    logger.error("%s", error)
    return Refusal("unavailable", "The server cannot use its database. Try again.")


def _describe(error: Exception) -> tuple[int, str, str]:
    if isinstance(error, Refusal | StoreError):
        refusal = as_refusal(error)
        return STATUSES.get(refusal.code, 422), refusal.code, refusal.message
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return 400, "malformed_request", "The body is not JSON."
        place = ".".join(map(str, first["loc"][1:] or first["loc"]))
        return 422, "invalid_request", f"{place}: {first['msg']}.".encode(errors="replace").decode()
    if isinstance(error, HTTPException):
        return error.status_code, _HTTP_CODES.get(error.status_code, "refused"), str(error.detail)
    return 500, "server_fault", "The server failed. Its log says more."


def _headers(request: Request, error: Exception) -> Mapping[str, str] | None:
    if isinstance(error, Refusal) and STATUSES.get(error.code) == 401:
        return {"WWW-Authenticate": "Bearer"}
    if isinstance(error, HTTPException) and error.status_code == 405:
        # Starlette lists only the methods of the first route that has the path.
        return {"Allow": ", ".join(method for method in _METHODS if _takes(request, method))}
    return error.headers if isinstance(error, HTTPException) else None


def _takes(request: Request, method: str) -> bool:
    scope = {**request.scope, "method": "GET" if method == "HEAD" else method}
    return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)
