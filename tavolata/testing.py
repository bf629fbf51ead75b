"""What a game's tests need."""

from app.rules.positions import Position, position
from app.rules.registry import game_in
from app.testing.inherited import Check, inherited_checks

__all__ = ["Check", "Position", "game_in", "inherited_checks", "position"]
