"""What a route needs from its request: the server's parts, and who is asking."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.rules.engine import Refusal
from app.rules.registry import game_named, games
from app.settings import Settings
from app.store import Store
from app.store.players.accounts import Bearer, Player
from app.store.players.devices import banned
from app.store.records.matches import MatchFilter
from app.store.records.visibility import Reader
from app.tables.live.cache import TableCache
from app.tables.live.listing import TableList
from app.web import cookies

COOKIE = "tavolata_token"
#: On a private server, the code of the last table that was opened.
INVITE_COOKIE = "tavolata_invite"
A_YEAR = cookies.A_YEAR

_TOKEN = "tavolata.cookie_token"


def settings_of(request: HTTPConnection) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def store_of(request: HTTPConnection) -> Store:
    store: Store = request.app.state.store
    return store


def cache_of(request: HTTPConnection) -> TableCache:
    cache: TableCache = request.app.state.cache
    return cache


def table_list_of(request: HTTPConnection) -> TableList:
    table_list: TableList = request.app.state.table_list
    return table_list


def base_path(request: HTTPConnection) -> str:
    """What every URL of the site starts with: `/`, or a sub-path such as `/carte/`."""
    return f"{request.scope.get('root_path', '')}/"


async def current_bearer(request: HTTPConnection) -> Bearer | None:
    """Who is asking. A wrong bearer token is refused, but an old cookie is just a stranger's."""
    players = store_of(request).players
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        bearer = await players.bearer(token.strip())
        if not bearer:
            raise Refusal("bad_token", "This server does not know that token.")
        if bearer.banned:
            raise banned()
        return bearer
    cookie = await cookie_token(request)
    bearer = await players.bearer(cookie) if cookie else None
    return bearer if bearer and not (bearer.banned or bearer.read_only) else None


async def cookie_token(request: HTTPConnection) -> str | None:
    """The browser's token for this server. A script may have set the plain cookie, so that wins."""
    if _TOKEN not in request.scope and COOKIE in request.headers.get("cookie", ""):
        await cookies.learn_mark(request)
        token = cookies.own_value(request, COOKIE)
        for plain in cookies.plain_values(request, COOKIE):
            if plain == token or await store_of(request).players.bearer(plain):
                token = plain
                break
        request.scope[_TOKEN] = token
    return request.scope.get(_TOKEN)


async def read_cookies(request: HTTPConnection) -> None:
    """The guards do this for any request that may sign a browser in or out."""
    await cookies.learn_mark(request)
    await cookie_token(request)


async def current_player(request: HTTPConnection) -> Player | None:
    bearer = await current_bearer(request)
    return bearer.player if bearer else None


async def current_reader(request: HTTPConnection) -> Reader:
    player = await current_player(request)
    return Reader(player.id if player else None)


def is_only_invited(request: HTTPConnection) -> bool:
    """Whether this is a private server, and the visitor came in without its passphrase."""
    return bool(getattr(request.state, "only_invited", False))


async def required_bearer(request: HTTPConnection, *, read_only: bool = False) -> Bearer:
    """`read_only` says that a script's token will do."""
    bearer = await current_bearer(request)
    if not bearer:
        raise Refusal("not_signed_in", "Send a token. POST /api/v1/players gives one.")
    if bearer.read_only and not read_only:
        raise read_only_token()
    return bearer


async def required_player(request: HTTPConnection) -> Player:
    return (await required_bearer(request)).player


async def check_game(request: HTTPConnection, game: str) -> None:
    """Refuse an id that is neither a game's, nor that of a removed game which has records."""
    if game not in games():
        matches = store_of(request).matches
        if not (game.isprintable() and (await matches.page(MatchFilter(game), 1)).items):
            game_named(game)


def is_personal(game: str) -> bool:
    """Whether a game's moves are only for those who played."""
    return game in games() and games()[game].info.personal


def read_only_token() -> Refusal:
    return Refusal("read_only", "This token only reads records.")


def keep_signed_in(request: HTTPConnection, response: Response, token: str | None) -> None:
    """Give the browser its token for a year from now or, with None, take it away."""
    for header in cookies.setting(request, COOKIE, token, replacing=request.scope.get(_TOKEN)):
        response.raw_headers.append((b"set-cookie", header))


def renew_cookie(request: HTTPConnection, response: Response) -> None:
    if token := request.scope.get(_TOKEN):
        keep_signed_in(request, response, token)
