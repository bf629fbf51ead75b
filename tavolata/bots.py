"""What a bot needs, and matches between bots: see docs/bots.md."""

from app.bots import LEVELS
from app.bots.simulation import Series, Tally, simulate
from app.rules.engine import Turn

__all__ = ["LEVELS", "Series", "Tally", "Turn", "simulate"]
