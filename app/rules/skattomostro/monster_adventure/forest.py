"""The forest's paths, what its special cards mean, and where a thief can go."""

from functools import cache

from app.rules.skattomostro.boards import Route, drawn
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    CATTURAMOSTRI,
    FLASH,
    LADRODIRULLINI,
    MOSTRODISPETTO,
    SCATTOMOSSO,
    monsters,
)

FOREST = drawn("""
    o-o-o-o-o-o-o-o-o-o-o
    |         |         |
    o         o         o
    |         |         |
    o-o-o-o-o-o-o-o-o-o-o
    |         |         |
    o         o         o
    |         |         |
    o-o-o-o-o-o-o-o-o-o-o
""")

START = SCATTOMOSSO
DEN = MOSTRODISPETTO
TRAP = CATTURAMOSTRI
ALBUM = ALBUMDEIRICORDI
BOMB = FLASH
YELLOWS = frozenset(monsters(["yellow"]))
HOUSE_VALUE = 5
#: The die that can also take a pawn straight home.
HOMING_VALUE = 4

#: Cards leave the clock from the left, and each Ladro di rullini becomes a thief.
CLOCK = (LADRODIRULLINI, LADRODIRULLINI, CATTURAMOSTRI, SCATTOMOSSO)
MOST_THIEVES = 3


def thief_routes(start: str, steps: int, goals: list[str]) -> dict[str, Route]:
    """Where a thief can end, heading for the nearest of these squares, and by which route."""
    distances = [FOREST.distance(start, goal) for goal in goals]
    nearest = min(distances)
    routes: dict[str, Route] = {}
    for goal, distance in zip(goals, distances, strict=True):
        if distance == nearest:
            routes |= _towards(start, steps, goal)
    return routes


@cache
def _towards(start: str, steps: int, goal: str) -> dict[str, Route]:
    """A shortest way to the goal, and on past it if there are steps left."""
    distance = FOREST.distance(start, goal)
    direct = min(steps, distance)
    return {
        route[-1]: route
        for route in FOREST.walks(start, steps)
        if FOREST.distance((start, *route)[direct], goal) == distance - direct
    }
