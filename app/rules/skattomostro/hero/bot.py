"""Hero: the race has no choices, and every free target is as likely as the next."""

from app.rules.engine import Turn
from app.rules.skattomostro.hero.rules import Hero

#: There is nothing for a search to find.
HORIZON = 0


def choose(turn: Turn[Hero]) -> object:
    return turn.because(turn.any(), "hint_any_target")
