"""Neuro: secure a colour tris, then add points, and keep the swaps for the end."""

from collections.abc import Sequence
from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.neuro.lines import (
    CELLS,
    LINES,
    PAIRS,
    has_colour_tris,
    is_complete,
    points,
    tris_points,
)
from app.rules.skattomostro.neuro.rules import DONE, FINISH, Neuro

#: What a discard must gain to be better than an unseen card.
WORTH_OF_A_DRAW = 0.8
#: Alone, takes are free, and three of them swap two cards.
TAKES_AHEAD = 3

HORIZON = 4
COST = 3.7
#: A whole grid wins, but one lucky playout should not outweigh all the others.
MOST = 22


def choose(turn: Turn[Neuro], takes_ahead: int = TAKES_AHEAD) -> Any:
    game, seat = turn.game, turn.seat
    faces = game.faces(seat)
    now = worth(faces)
    if turn.prompt == "keep_or_discard":
        drawn = game.drawn.top.face
        cell = turn.best(lambda cell: worth(put(faces, cell, drawn)) if cell in CELLS else now)
        if cell not in CELLS:
            return turn.because(cell, "hint_no_use")
        return improving(turn, cell, put(faces, cell, drawn))
    if turn.prompt in ("choose_two", "last_swap"):
        pair = turn.best(lambda pair: now + 0.5 if pair is DONE else worth(swapped(faces, *pair)))
        if pair is DONE:
            return turn.because(DONE, "hint_no_swap")
        return improving(turn, pair, swapped(faces, *pair))
    if game.skattos[seat] and any(is_complete(swapped(faces, *pair)) for pair in PAIRS):
        return turn.because(game.skattos[seat], "hint_swap_wins")
    return draw_or_take(turn, faces, takes_ahead)


def choose_easy(turn: Turn[Neuro]) -> Any:
    """Alone, a slip costs nothing to a bot that can plan its way back, so this one cannot."""
    return choose(turn, takes_ahead=1)


def draw_or_take(turn: Turn[Neuro], faces: Sequence[Face], takes_ahead: int = TAKES_AHEAD) -> Any:
    game, seat = turn.game, turn.seat
    ahead = min(takes_ahead, game.takes_left(seat)) if game.alone else 1
    drawing = worth(faces) + (0 if game.alone else WORTH_OF_A_DRAW)
    move = turn.best(
        lambda move: (
            taking(faces, move, game.discards.top.face, ahead) if move in CELLS else drawing
        ),
        [move for move in turn.answers if move is not game.skattos[seat]],
    )
    if move is FINISH:
        return turn.because(move, "hint_finish")
    if move is game.deck:
        return turn.because(move, "hint_poor_discard" if game.may_take(seat) else "hint_draw")
    after = put(faces, move, game.discards.top.face)
    if turn.explaining and taking(faces, move, game.discards.top.face, ahead) > worth(after):
        return turn.because(move, "hint_take_again", card=faces[move])
    return improving(turn, move, after)


def improving(turn: Turn[Neuro], answer: Any, after: Sequence[Face]) -> Any:
    """An answer, because of the weightiest thing that it adds to the grid's `worth`."""
    if not turn.explaining:
        return answer
    before = turn.game.faces(turn.seat)
    if is_complete(after):
        return turn.because(answer, "hint_all_eight")
    if has_colour_tris(after) > has_colour_tris(before):
        return turn.because(answer, "hint_colour_tris")
    if (gain := points(after) - points(before)) > 0:
        return turn.because(answer, "hint_points", n=gain)
    if (rise := worth(after) - worth(before)) > 0.5:
        return turn.because(answer, "hint_colour_pair")
    if rise > 0.15:
        return turn.because(answer, "hint_more_tris")
    return turn.because(answer, "hint_handy" if rise > 0.05 else "hint_equal")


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
