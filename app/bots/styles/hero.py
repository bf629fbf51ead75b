"""Hero: the race has no choices, and every free target is as likely as the next."""

from app.bots.turn import Turn
from app.rules.skattomostro.hero import Hero

#: There is nothing for a search to find.
HORIZON = 0


def choose(turn: Turn[Hero]) -> object:
    return turn.any()
