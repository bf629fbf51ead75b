"""Tua!: one back is as good as another."""

from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.tua.position import TuaPosition

#: There is nothing for a search to find.
HORIZON = 0


def choose(turn: Turn[TuaPosition]) -> Any:
    return turn.because(turn.any(), "hint_luck")
