"""Telling the operator's browser from everyone else's."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from app.admin.chores import Chores
from app.rules.engine import Refusal
from app.web import cookies
from app.web.context import store_of

COOKIE = "tavolata_operator"


def chores_of(request: HTTPConnection) -> Chores:
    return Chores(store_of(request))


async def operators_token(request: HTTPConnection) -> str | None:
    await cookies.learn_mark(request)
    return cookies.value_of(request, COOKIE)


async def is_operator(request: HTTPConnection) -> bool:
    """Asked of the database each time, so that signing out holds at once on every node."""
    token = await operators_token(request)
    return bool(token and await chores_of(request).is_signed_in(token))


async def require_operator(request: Request, response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"
    if not await is_operator(request):
        raise Refusal("not_operator", "Sign in by the link from: tavolata admin sign-in")


async def keep_operator(request: HTTPConnection, response: Response, token: str | None) -> None:
    """Give the browser the operator's key or, with None, take it away."""
    await cookies.learn_mark(request)
    settings = cookies.setting(request, COOKIE, token)
    response.raw_headers += [(b"set-cookie", each) for each in settings]
