"""Tavolata for other programs. This package is the interface to build on: see docs/python.md."""

from app import __version__
from app.bots.local_match import LocalMatch
from app.rules.registry import add_games, games
from tavolata import bots, monsters, rules, testing

__all__ = [
    "LocalMatch", "__version__", "add_games", "bots", "games", "monsters", "rules", "testing",
]  # fmt: skip
