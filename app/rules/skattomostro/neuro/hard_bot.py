"""Neuro, played well: build the grid that the last swaps will make, and feed the rival nothing.

Alone, it sees at once when the nine cards and the discard can be arranged into a whole grid.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import permutations
from operator import mul
from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.neuro import bot
from app.rules.skattomostro.neuro.bot import put, swapped
from app.rules.skattomostro.neuro.lines import (
    CELLS,
    LINES,
    PAIRS,
    has_colour_tris,
    is_complete,
    tris_points,
)
from app.rules.skattomostro.neuro.rules import DONE, Neuro

Grid = tuple[Face, ...]

#: Only so many of the best first swaps are followed by a second.
FIRST_SWAPS = 4
#: The weights below were fitted to matches of two against the normal bot.
#: What a grid's worth counts for as it stands, after one swap, and after both.
BY_SWAPS = (0.1, 0.25, 1)
#: What each pair of one colour, and each 5 or 6, adds to a grid for each draw of ours to come.
PAIR, HIGH = 0.038, -0.016
#: What a draw adds to a grid of the usual worth, and how much less for each point above that.
WORTH_OF_A_DRAW, USUAL_WORTH, LESS_A_POINT = 0.5, 13, 0.05
#: What it costs to leave the next player a card to take, and each point that they gain by it.
FEEDING, FEEDING_A_POINT = 0.8, 0.5
#: What a whole grid is worth, on top of its points.
WHOLE = 10
#: The centre first, so that lines are finished, and can fail, early.
FILLING_ORDER = (4, 0, 8, 2, 6, 1, 7, 3, 5)


def choose(turn: Turn[Neuro]) -> Any:
    game, seat = turn.game, turn.seat
    faces, swaps = game.faces(seat), len(game.skattos[seat])
    if game.alone:
        cell = take_towards_whole_grid(game) if turn.prompt != "keep_or_discard" else None
        return bot.choose(turn) if cell is None else cell
    if turn.prompt == "last_swap":
        return turn.best(
            lambda pair: (
                final_worth(faces) + 1e-6
                if pair is DONE
                else after_swaps(swapped(faces, *pair), swaps - 1, final_worth)
            )
        )
    if turn.prompt == "choose_two":
        return bot.choose(turn)
    theirs = game.faces(game.after(seat))
    draws = ((len(game.deck) - len(game.discards)) // 2 + 1) / game.players

    def promise(grid: Sequence[Face], discard: Face | None) -> float:
        worths = [after_swaps(grid, min(swaps, count), worth) for count in range(len(BY_SWAPS))]
        pairs = sum(grid[a].family == grid[b].family for a, b in PAIRS)
        total = sum(map(mul, BY_SWAPS, worths)) + 100 * is_complete(grid)
        total += draws * (PAIR * pairs + HIGH * sum(face.value > 4 for face in grid))
        if discard is None:
            return total + WORTH_OF_A_DRAW - LESS_A_POINT * (worths[-1] - USUAL_WORTH)
        return total - feeding(theirs, discard) / (game.players - 1)

    def placing(face: Face, cell: int) -> float:
        return promise(put(faces, cell, face), faces[cell])

    if turn.prompt == "keep_or_discard":
        drawn = game.drawn.top.face
        return turn.best(lambda it: placing(drawn, it) if it in CELLS else promise(faces, drawn))
    if swaps and any(is_complete(swapped(faces, *pair)) for pair in PAIRS):
        return game.skattos[seat]
    drawing = promise(faces, None)
    return turn.best(
        lambda move: placing(game.discards.top.face, move) if move in CELLS else drawing,
        [move for move in turn.answers if move is not game.skattos[seat]],
    )


def feeding(theirs: Sequence[Face], discard: Face) -> float:
    best = max(bot.worth(put(theirs, cell, discard)) for cell in CELLS)
    gain = best - bot.worth(theirs) - bot.WORTH_OF_A_DRAW
    return FEEDING + FEEDING_A_POINT * min(gain, 2 * WHOLE) if gain > 0 else 0


def after_swaps(
    faces: Sequence[Face], swaps: int, judge: Callable[[Sequence[Face]], float]
) -> float:
    """The most that a grid can be worth after up to so many swaps."""
    if not swaps:
        return judge(faces)
    grids = [faces, *(swapped(faces, a, b) for a, b in PAIRS)]
    if swaps == 1:
        return max(map(judge, grids))
    return max(after_swaps(grid, swaps - 1, judge) for grid in nlargest(FIRST_SWAPS, grids, judge))


@cache
def line_worth(a: Face, b: Face, c: Face) -> tuple[int, int]:
    """Its points, and how many of its cards repeat a colour."""
    return tris_points(a, b, c), 3 - len({a.family, b.family, c.family})


def worth(faces: Sequence[Face]) -> float:
    points, repeats = zip(
        *[line_worth(faces[a], faces[b], faces[c]) for a, b, c in LINES], strict=True
    )
    colour, gaps = max(repeats), points.count(0)
    return sum(points) - 0.2 * gaps + (0, 1.5, 5)[colour] + WHOLE * (colour == 2 and not gaps)


def final_worth(faces: Sequence[Face]) -> float:
    points = sum(line_worth(faces[a], faces[b], faces[c])[0] for a, b, c in LINES)
    return points + 20 * has_colour_tris(faces) + 20 * is_complete(faces)


def take_towards_whole_grid(game: Neuro) -> int | None:
    """The cell for the discard, on the shortest way to a whole grid, if the takes left allow."""
    if not game.may_take(0):
        return None
    faces, discard = game.faces(0), game.discards.top.face
    ways = [takes_to(goal, faces, discard) for goal in whole_grids(frozenset([*faces, discard]))]
    way = min(ways, key=lambda cells: (len(cells), cells), default=[])
    return way[0] if 0 < len(way) <= game.takes_left(0) else None


def takes_to(goal: Grid, faces: Sequence[Face], discard: Face) -> list[int]:
    """The cells in which to put the discard, one take after another, to make this grid."""
    grid, cells = list(faces), []
    while wrong := [cell for cell in CELLS if grid[cell] is not goal[cell]]:
        cell = goal.index(discard) if discard in goal else wrong[0]
        grid[cell], discard = discard, grid[cell]
        cells.append(cell)
    return cells


@lru_cache(maxsize=64)
def whole_grids(faces: frozenset[Face]) -> list[Grid]:
    """Every arrangement of nine of these cards in which each line is a tris, one of a colour."""
    thirds = {
        (a, b): {c for c in faces - {a, b} if line_worth(a, b, c)[0]}
        for a, b in permutations(faces, 2)
    }
    grids: list[dict[int, Face]] = [{}]
    for count, cell in enumerate(FILLING_ORDER):
        filled = FILLING_ORDER[:count]
        ends = [[at for at in line if at in filled] for line in LINES if cell in line]
        pairs = [two for two in ends if len(two) == 2]
        grids = [
            grid | {cell: face}
            for grid in grids
            for face in faces.intersection(*(thirds[grid[a], grid[b]] for a, b in pairs))
            if face not in grid.values()
        ]
    whole = [tuple(grid[cell] for cell in CELLS) for grid in grids]
    return list(filter(has_colour_tris, whole))
