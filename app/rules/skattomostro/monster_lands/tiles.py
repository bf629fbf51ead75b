"""Where a tile may lie on the map, and what its Lands score."""

from collections.abc import Iterator, Mapping
from functools import cache

from app.rules.engine import (
    Face,
)
from app.rules.skattomostro.boards import STRAIGHT, Point
from app.rules.skattomostro.deck import PRENDITEMPO, alike

WHOLE_LAND = 5
WHOLE_LAND_POINTS = 20
#: Added to the sum of a Land's numbers, by its size.
SIZE_BONUS = {2: 0, 3: 3, 4: 4}
#: The face on each cell, whose name is `x,y`.
Tiles = Mapping[str, Face]


@cache
def beside(cell: str, ways: tuple[Point, ...] = STRAIGHT) -> tuple[str, ...]:
    x, y = map(int, cell.split(","))
    return tuple(f"{x + across},{y + down}" for across, down in ways)


def cells_for(face: Face, tiles: Tiles) -> list[str]:
    """The free cells beside a Prenditempo, or beside the card's colour or number."""
    cells = [
        cell
        for at, other in tiles.items()
        if face is PRENDITEMPO or other is PRENDITEMPO or alike(face, other)
        for cell in beside(at)
        if cell not in tiles
    ]
    return list(dict.fromkeys(cells))


def lands(family: str, tiles: Tiles) -> Iterator[list[int]]:
    """The numbers in each group of a family's Monsters that touch by their sides."""
    left = {cell for cell, face in tiles.items() if face.family == family}
    while left:
        land = [left.pop()]
        for cell in land:
            land += left.intersection(beside(cell))
            left.difference_update(land)
        yield [tiles[cell].value for cell in land]


def land_points(values: list[int]) -> int:
    if len(values) == WHOLE_LAND:
        return WHOLE_LAND_POINTS
    return sum(values) + SIZE_BONUS[len(values)] if len(values) > 1 else 0


def family_points(family: str, tiles: Tiles) -> int:
    return sum(map(land_points, lands(family, tiles)))


def is_whole(family: str, tiles: Tiles) -> bool:
    laid = [face.family for face in tiles.values()].count(family)
    return laid == WHOLE_LAND and len(next(lands(family, tiles))) == WHOLE_LAND
