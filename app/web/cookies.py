"""Cookies that survive another server on the same host name.

A browser shares its cookies between a host's ports. So each cookie is kept under a name that ends
in this database's mark, and also under its plain name, unless another server is using that.
"""

from functools import lru_cache

from starlette.requests import HTTPConnection

from app.store import Store
from app.store.players.tokens import token_hash

A_YEAR = 365 * 24 * 60 * 60

_MARK, _MARK_LENGTH = "tavolata.cookie_mark", 8
#: A browser sends a name once for each path that it was set for. Each value may cost a query.
_MOST_VALUES = 3


async def learn_mark(request: HTTPConnection) -> None:
    """Call this before the others. Every node of a database has the same mark."""
    if _MARK not in request.scope:
        store: Store = request.app.state.store
        request.scope[_MARK] = _mark_of(await store.controls.secret())


@lru_cache(maxsize=1)
def _mark_of(secret: str) -> str:
    return token_hash(f"cookies {secret}")[:_MARK_LENGTH]


def own_value(request: HTTPConnection, name: str) -> str | None:
    """What this server last set."""
    return request.cookies.get(_own_name(request, name)) or None


def plain_values(request: HTTPConnection, name: str) -> list[str]:
    """These may be another server's. Starlette would give only that of the shortest path."""
    pairs = (pair.partition("=") for pair in ";".join(request.headers.getlist("cookie")).split(";"))
    values = [value.strip().strip('"') for key, _, value in pairs if key.strip() == name]
    return list(filter(None, values))[:_MOST_VALUES]


def value_of(request: HTTPConnection, name: str) -> str | None:
    return own_value(request, name) or next(iter(plain_values(request, name)), None)


def setting(
    request: HTTPConnection, name: str, value: str | None, replacing: str | None = None
) -> list[bytes]:
    """The Set-Cookie headers that keep a value for a year or, given None, take it away.

    `replacing` is a value under the plain name that is known to be this server's.
    """
    plain = plain_values(request, name)
    is_free = not plain or plain[0] in (value, replacing, own_value(request, name))
    path = f"{request.scope.get('root_path', '')}/"
    secure = "; Secure" if request.scope["scheme"] == "https" else ""
    attributes = f"HttpOnly; Max-Age={A_YEAR if value else 0}; Path={path}; SameSite=lax{secure}"
    names = [name] * is_free + [_own_name(request, name)]
    return [f"{each}={value or ''}; {attributes}".encode() for each in dict.fromkeys(names)]


def _own_name(request: HTTPConnection, name: str) -> str:
    mark = request.scope.get(_MARK)
    return f"{name}_{mark}" if mark else name
