"""Imported once by the process that servers are forked from, so that each starts quickly."""

from app.commands import serve  # noqa: F401
from app.rules.registry import games

games()
