"""Which family each seat plays, in the games where players choose theirs."""

from collections.abc import Sequence

from app.rules.engine import Game
from app.rules.skattomostro.deck import FAMILIES


def seat_families(game: Game, allowed: Sequence[str]) -> list[str]:
    """Each seat's family in turn, followed by the `allowed` ones that nobody plays.

    A seat that picked nothing, or a family that the game keeps for itself, gets the first one free.
    """
    picked = [FAMILIES[colour] for colour in game.setup.colours]
    free = [family for family in allowed if family not in picked]
    return [family if family in allowed else free.pop(0) for family in picked] + free
