"""Neuro: secure a colour tris, then add points, and keep the swaps for the end."""

from collections.abc import Sequence
from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.neuro.rules import (
    CELLS,
    DONE,
    LINES,
    PAIRS,
    Neuro,
    is_complete,
    tris_points,
)

#: What a discard must gain to be better than an unseen card.
WORTH_OF_A_DRAW = 0.8
#: Alone, takes are free, and three of them swap two cards.
TAKES_AHEAD = 3

HORIZON = 4
COST = 3.7
#: A whole grid wins, but one lucky playout should not outweigh all the others.
MOST = 22


def choose(turn: Turn[Neuro]) -> Any:
    game, seat = turn.game, turn.seat
    faces = game.faces(seat)
    now = worth(faces)
    if turn.prompt == "keep_or_discard":
        drawn = game.drawn.top.face
        return turn.best(lambda cell: worth(put(faces, cell, drawn)) if cell in CELLS else now)
    if turn.prompt in ("choose_two", "last_swap"):
        return turn.best(lambda pair: now + 0.5 if pair is DONE else worth(swapped(faces, *pair)))
    if game.skattos[seat] and any(is_complete(swapped(faces, *pair)) for pair in PAIRS):
        return game.skattos[seat]
    ahead, draw = (TAKES_AHEAD, 0.0) if game.alone else (1, WORTH_OF_A_DRAW)
    return turn.best(
        lambda move: (
            taking(faces, move, game.discards.top.face, ahead) if move in CELLS else now + draw
        ),
        [move for move in turn.answers if move is not game.skattos[seat]],
    )


def taking(faces: Sequence[Face], cell: int, discard: Face, takes: int) -> float:
    """The best grid within that many takes, starting with this one. Sooner is better."""
    after = put(faces, cell, discard)
    onward = [taking(after, to, faces[cell], takes - 1) for to in CELLS if takes > 1 and to != cell]
    return max([worth(after), *onward]) - 0.001


def worth(faces: Sequence[Face]) -> float:
    total, tris, colour = 0.0, 0, 0
    for x, y, z in LINES:
        a, b, c = faces[x], faces[y], faces[z]
        points = tris_points(a, b, c)
        total += points
        tris += points > 0
        colour = max(colour, 3 - len({a.family, b.family, c.family}))
    handy = sum(face.value in (2, 3) for face in faces)
    complete = tris == len(LINES) and colour == 2
    return total + 0.3 * tris + 0.1 * handy + (0, 1, 5)[colour] + 100 * complete


def put(faces: Sequence[Face], cell: int, face: Face) -> list[Face]:
    return [*faces[:cell], face, *faces[cell + 1 :]]


def swapped(faces: Sequence[Face], a: int, b: int) -> list[Face]:
    return put(put(faces, a, faces[b]), b, faces[a])


def evaluate(game: Neuro) -> list[float]:
    return [min(worth(game.faces(seat)), MOST) for seat in game.seats]
