"""What these tests share."""

import json
import re

import pytest
from fastapi.routing import iter_route_contexts
from websockets import ConnectionClosed

from tests.support.server import PATIENCE


def routes_of(app):
    """Every route as `METHOD /path`. A socket's method is SOCKET."""
    return {
        f"{method} {route.path}"
        for route in iter_route_contexts(app.routes)
        for method in getattr(route, "methods", None) or ["SOCKET"]
        if method != "HEAD"
    }


def filled(path, value_of):
    """A route's path, with a value for each parameter."""
    return re.sub(r"\{(\w+)(:\w+)?\}", lambda found: str(value_of(found[1])), path)


def turned_away(socket):
    """The code of a socket's only frame, and the number that it closed with."""
    code = json.loads(socket.recv(PATIENCE)).get("code")
    assert code, "the socket was let in"
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(PATIENCE)
    return code, closed.value.rcvd.code


def ask(server, method, path, **arguments):
    """One request, whose cookies are not kept."""
    response = server.http.request(method, path, **arguments)
    server.http.cookies.clear()
    return response


def join(server, **headers):
    return ask(server, "POST", "/api/v1/players", json={"name": "Ada"}, headers=headers)
