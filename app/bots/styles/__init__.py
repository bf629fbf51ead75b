"""How a sensible person plays each game: a module named after it, with `choose(turn)`.

`choose` returns one of `turn.answers`. The hard bot calls it for every move of its playouts, so
it should be quick.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from app.bots.turn import Turn
from app.rules.engine import Game

Style = Callable[[Turn[Any]], Any]


@cache
def style_of(rules: type[Game]) -> Style:
    """A game's style. Until one is written, bots play it at random."""
    name = f"{__name__}.{rules.info.id.replace('-', '_')}"
    try:
        style: Style = import_module(name).choose
    except ModuleNotFoundError as missing:
        if missing.name != name:
            raise
        return Turn.any
    return style
