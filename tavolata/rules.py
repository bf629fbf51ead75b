"""What a game needs: see docs/adding-a-game.md."""

from app.rules.engine import *  # noqa: F403
from app.rules.engine import __all__ as __all__
