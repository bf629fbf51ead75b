"""What a route needs from its request: the server's parts, and who is asking."""

from starlette.requests import HTTPConnection

from app.rules.engine import Refusal
from app.settings import Settings
from app.store import Store
from app.store.players import Player
from app.tables.hall import Hall

COOKIE = "tavolata_token"


def settings_of(request: HTTPConnection) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def store_of(request: HTTPConnection) -> Store:
    store: Store = request.app.state.store
    return store


def hall_of(request: HTTPConnection) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


def base_path(request: HTTPConnection) -> str:
    """What every URL of the site starts with: `/`, or a sub-path such as `/carte/`."""
    return f"{request.scope.get('root_path', '')}/"


async def current_player(request: HTTPConnection) -> Player | None:
    """Who is asking. A wrong bearer token is refused, but an old cookie is just a stranger's."""
    players = store_of(request).players
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if player := await players.by_token(token.strip()):
            return player
        raise Refusal("bad_token", "This server does not know that token.")
    cookie = request.cookies.get(COOKIE)
    return await players.by_token(cookie) if cookie else None


async def required_player(request: HTTPConnection) -> Player:
    if player := await current_player(request):
        return player
    raise Refusal("not_signed_in", "Send a token. POST /api/v1/players gives one.")
