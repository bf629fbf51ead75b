"""Routes that are built when a request first needs them.

FastAPI builds a route, with a validator for each parameter and for the answer, as soon as it is
declared, and again for each router that includes it. That would be a fifth of the server's start.
One route alone takes a few milliseconds.
"""

import re
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.routing import Match
from starlette.types import Scope

from app import short_cuts

_PARAMETER = re.compile(r"\{.*?\}")


class LazyRoute(APIRoute):
    """Keeps its declaration, and becomes an ordinary route once anything else is asked of it."""

    is_built = False

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self.path, self.endpoint, self.options = path, endpoint, options
        self._fixed_parts = _PARAMETER.split(path)

    def __getattr__(self, name: str) -> Any:
        if not self.is_built:
            self.is_built = True
            super().__init__(self.path, self.endpoint, **self.options)
        return object.__getattribute__(self, name)

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        # Routes are tried in turn, and those that a request only passes must stay unbuilt.
        for part in self._fixed_parts:
            if part not in scope["path"]:
                return Match.NONE, {}
        return super().matches(scope)


class Router(APIRouter):
    def __init__(self, **options: Any) -> None:
        lazy = "routes" in short_cuts.IN_USE
        super().__init__(route_class=LazyRoute if lazy else APIRoute, **options)


def add_routes(parent: APIRouter, *routers: APIRouter) -> None:
    """Like `include_router`, which would build them all. Routers' lifespans are not run."""
    for router in routers:
        if router.route_class is not LazyRoute:
            parent.include_router(router)
            continue
        for route in router.routes:
            assert isinstance(route, LazyRoute), f"{route} must be declared on a Router"
            options = route.options.copy()
            del options["dependency_overrides_provider"]  # The parent gives its own.
            parent.add_api_route(
                route.path, route.endpoint, route_class_override=LazyRoute, **options
            )
