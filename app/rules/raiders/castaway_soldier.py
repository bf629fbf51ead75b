"""The Soldier: only the most cannonballs defeat a Threat, and each cannonball scores."""

from collections.abc import Iterator

from app.rules.engine import Line, line
from app.rules.raiders.castaway import Castaway


class Soldier(Castaway):
    option = "castaway_soldier"

    def cannonballs_needed(self, needed: int) -> int:
        """As many as the best armed has, or one more if all are level."""
        held = self.game.state.cannonballs
        return max(max(held), min(held) + 1)

    def score(self) -> Iterator[Line]:
        yield line("cannonballs", self.game.state.cannonballs, "sym-cannonball")
