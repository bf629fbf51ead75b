"""Hero: the race has no choices, and every free target is as likely as the next."""

from app.bots.turn import Turn
from app.rules.skattomostro.hero import Hero


def choose(turn: Turn[Hero]) -> object:
    return turn.any()
