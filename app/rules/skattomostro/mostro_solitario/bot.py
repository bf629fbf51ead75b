"""Mostro Solitario: before each draw, look through a few rearrangements for a better one."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.mostro_solitario import piles
from app.rules.skattomostro.mostro_solitario.piles import CENTRE, Move, Pile, Tableau
from app.rules.skattomostro.mostro_solitario.rules import MostroSolitario

#: How many tableaux have their moves tried, and the moves after which it draws anyway.
SEARCHED = 25
MOST_MOVES = 25

#: What a tableau is worth, and what each move costs.
BUILT, SPARE_ROW, EMPTY, SAFE_DRAW, BURIED, EFFORT = 10, 0.5, 2, 12, 1.5, 0.05

#: It searches already, and too slowly for playouts.
HORIZON = 0


def choose(turn: Turn[MostroSolitario]) -> Any:
    game, tableau = turn.game, turn.game.tableau
    # Whatever is not on the table is in the deck: only its order is a secret.
    unseen = frozenset(game.deck.faces)

    def worth(tableau: Tableau) -> float:
        return appraise(tableau, unseen)

    if game.drawn:
        card = tuple(game.drawn.faces)
        return turn.best(lambda target: search(added(tableau, target, card), worth, 3)[0])
    draw_or_finish = turn.answers[0]
    if game.state.moves_since_draw >= MOST_MOVES:
        return draw_or_finish
    return search(tableau, worth, SEARCHED)[1] or draw_or_finish


def added(tableau: Tableau, target: int, cards: Pile) -> Tableau:
    onto = tableau[target] if target < len(tableau) else ()
    return (*tableau[:target], onto + cards, *tableau[target + 1 :])


def search(
    start: Tableau, worth: Callable[[Tableau], float], effort: int
) -> tuple[float, Move | None]:
    """The best worth within reach, and the first move towards it. Best tableaux are tried first."""
    best: tuple[float, Move | None] = worth(start), None
    seen = {frozenset(start[1:])}
    frontier: list[tuple[float, int, int, Tableau, Move | None]] = [(0, 0, 0, start, None)]
    while frontier and effort:
        effort -= 1
        _, _, depth, tableau, first = heappop(frontier)
        for move in piles.moves(tableau):
            source, size, target = move
            moved = list(tableau)
            moved[source] = tableau[source][:-size]
            moved[target] += tableau[source][-size:]
            if (sides := frozenset(moved[1:])) in seen:
                continue
            seen.add(sides)
            after = tuple(moved)
            value = worth(after) - EFFORT * (depth + 1)
            heappush(frontier, (-value, len(seen), depth + 1, after, first or move))
            if value > best[0]:
                best = value, first or move
    return best


def appraise(tableau: Tableau, unseen: frozenset[Face]) -> float:
    """Two families built and their next cards near the top, with room for whatever is drawn."""
    centre, sides = tableau[CENTRE], tableau[1:]
    rows = sorted(filter(piles.is_family_row, sides), key=len)
    goals = [goal for goal in (centre, *rows[-1:]) if goal]
    value: float = BUILT * sum(map(len, goals)) + SPARE_ROW * sum(map(len, rows[:-1]))
    value += EMPTY * sides.count(())
    if unseen:
        value += SAFE_DRAW * (1 - len(unseen.difference(*piles.takes(tableau))) / len(unseen))
    built = {goal[0].family: len(goal) for goal in goals}
    for pile in sides:
        if pile not in rows:
            for above, face in enumerate(reversed(pile)):
                if above and face.family in built:
                    value -= BURIED * above / (face.value - built[face.family])
    return value
