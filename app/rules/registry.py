"""Every game there is: a `Game` with an `info`, anywhere under `app.rules`, is registered."""

import pkgutil
from functools import cache
from importlib import import_module

import app.rules
from app.rules.engine import Game, Refusal


@cache
def games() -> dict[str, type[Game]]:
    """The games by id, in alphabetical order."""
    found: dict[str, type[Game]] = {}
    for module in pkgutil.walk_packages(app.rules.__path__, "app.rules."):
        for value in vars(import_module(module.name)).values():
            if isinstance(value, type) and issubclass(value, Game) and "info" in vars(value):
                found[value.info.id] = value
    return dict(sorted(found.items()))


def game_named(id: str) -> type[Game]:
    if id not in games():
        raise Refusal("unknown_game", f"No such game. There are: {', '.join(games())}.")
    return games()[id]
