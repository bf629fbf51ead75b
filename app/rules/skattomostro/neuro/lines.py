"""The eight lines of a grid, and what they score."""

from collections.abc import Sequence
from itertools import combinations

from app.rules.engine import (
    Face,
)
from app.rules.skattomostro.boards import grid
from app.rules.skattomostro.shared import all_alike

GRID = grid(3, 3)
#: Cells are numbered row by row, from 0.
CELLS = range(len(GRID.squares))
LINES = [tuple(map(GRID.squares.index, cells)) for cells in GRID.lines(3, diagonals=True)]
PAIRS = list(combinations(CELLS, 2))
MAGIC_SUM = 8


def tris_points(a: Face, b: Face, c: Face) -> int:
    """One for a colour, a number or a sum of eight. Only a colour can be a sum of eight too."""
    return all_alike(a, b, c) + (a.value + b.value + c.value == MAGIC_SUM)


def line_points(faces: Sequence[Face]) -> list[int]:
    return [tris_points(faces[a], faces[b], faces[c]) for a, b, c in LINES]


def points(faces: Sequence[Face]) -> int:
    return sum(line_points(faces))


def has_colour_tris(faces: Sequence[Face]) -> bool:
    return any(faces[a].family == faces[b].family == faces[c].family for a, b, c in LINES)


def is_complete(faces: Sequence[Face]) -> bool:
    return has_colour_tris(faces) and all(line_points(faces))
