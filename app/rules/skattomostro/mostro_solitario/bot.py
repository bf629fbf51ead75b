"""Mostro Solitario: before each draw, look through a few rearrangements for a better one."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any, NamedTuple

from app.rules.engine import Face, Turn
from app.rules.skattomostro.mostro_solitario import piles
from app.rules.skattomostro.mostro_solitario.piles import CENTRE, Move, Pile, Tableau
from app.rules.skattomostro.mostro_solitario.position import MostroSolitarioPosition

#: How many tableaux have their moves tried, and the moves after which it draws anyway.
SEARCHED = 25
MOST_MOVES = 25

#: What a tableau is worth, and what each move costs.
BUILT, SPARE_ROW, EMPTY, SAFE_DRAW, BURIED, EFFORT = 10, 0.5, 2, 12, 1.5, 0.05

#: What each part of a tableau's worth is for.
REASONS = ("hint_builds", "hint_empties", "hint_more_fit", "hint_uncovers")

#: It searches already, and too slowly for playouts.
HORIZON = 0


class Rearrangement(NamedTuple):
    worth: float
    #: None if no move leads anywhere better.
    first: Move | None
    goal: Tableau


def choose(turn: Turn[MostroSolitarioPosition]) -> Any:
    game, tableau = turn.game, turn.game.tableau
    # Whatever is not on the table is in the deck: only its order is a secret.
    unseen = frozenset(game.deck.faces)

    def worth(tableau: Tableau) -> float:
        return appraise(tableau, unseen)

    def terms(tableau: Tableau) -> dict[str, float]:
        return dict(zip(REASONS, merits(tableau, unseen), strict=True))

    mixed_only = game.options["mixed_piles_only"]
    if game.drawn:
        card = tuple(game.drawn.faces)
        plans = {
            target: best_plan(added(tableau, target, card), worth, 3, mixed_only)
            for target in turn.answers
        }
        target = turn.best(lambda each: plans[each].worth)
        if turn.explaining:
            turn.because(target, turn.deciding(target, lambda each: terms(plans[each].goal)))
        return target
    draw_or_finish = turn.answers[0]
    if game.state.moves_since_draw >= MOST_MOVES:
        return turn.because(draw_or_finish, "hint_moved_enough")
    plan = best_plan(tableau, worth, SEARCHED, mixed_only)
    if plan.first is None:
        return turn.because(draw_or_finish, "hint_no_better")
    return turn.because(plan.first, turn.deciding(plan.goal, terms, [tableau]))


def added(tableau: Tableau, target: int, cards: Pile) -> Tableau:
    onto = tableau[target] if target < len(tableau) else ()
    return (*tableau[:target], onto + cards, *tableau[target + 1 :])


def search(
    start: Tableau, worth: Callable[[Tableau], float], effort: int
) -> tuple[float, Move | None]:
    """The best worth within reach, and the first move towards it."""
    return best_plan(start, worth, effort)[:2]


def best_plan(
    start: Tableau, worth: Callable[[Tableau], float], effort: int, mixed_only: bool = False
) -> Rearrangement:
    """The best tableau within reach. Best tableaux are tried first."""
    best = Rearrangement(worth(start), None, start)
    seen = {frozenset(start[1:])}
    frontier: list[tuple[float, int, int, Tableau, Move | None]] = [(0, 0, 0, start, None)]
    while frontier and effort:
        effort -= 1
        _, _, depth, tableau, first = heappop(frontier)
        for move in piles.moves(tableau, mixed_only):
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
            if value > best.worth:
                best = Rearrangement(value, first or move, after)
    return best


def appraise(tableau: Tableau, unseen: frozenset[Face]) -> float:
    """Two families built and their next cards near the top, with room for whatever is drawn."""
    return sum(merits(tableau, unseen))


def merits(tableau: Tableau, unseen: frozenset[Face]) -> tuple[float, float, float, float]:
    """The parts of a tableau's worth, in the order of `REASONS`."""
    centre, sides = tableau[CENTRE], tableau[1:]
    rows = sorted(filter(piles.is_family_row, sides), key=len)
    goals = [goal for goal in (centre, *rows[-1:]) if goal]
    progress = BUILT * sum(map(len, goals)) + SPARE_ROW * sum(map(len, rows[:-1]))
    fitting = 1 - len(unseen.difference(*piles.takes(tableau))) / len(unseen) if unseen else 0
    built = {goal[0].family: len(goal) for goal in goals}
    buried = 0.0
    for pile in sides:
        if pile not in rows:
            for above, face in enumerate(reversed(pile)):
                if above and face.family in built:
                    buried += above / (face.value - built[face.family])
    return progress, EMPTY * sides.count(()), SAFE_DRAW * fitting, -BURIED * buried
