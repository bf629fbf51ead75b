"""Mostro Solitario, played well: look much further, and build the families that have come out.

The weights were fitted to matches played alone.
"""

from functools import partial
from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.deck import FAMILIES
from app.rules.skattomostro.mostro_solitario import piles
from app.rules.skattomostro.mostro_solitario.bot import MOST_MOVES, added, best_plan
from app.rules.skattomostro.mostro_solitario.piles import CENTRE, Tableau
from app.rules.skattomostro.mostro_solitario.position import MostroSolitarioPosition

#: How many tableaux have their moves tried: before a draw, and for each place of a drawn card.
SEARCHED, SEARCHED_A_PLACE = 100, 15

#: What a tableau is worth: for each card of the two families that must be built, for each of
#: those families that is begun, and for each of their cards that is still in the deck.
BUILT, BEGUN, MISSING = 18, 8, -2
#: For each other family row, which blocks a pile for good, and for each of its cards.
SPARE_ROW, SPARE_CARD = -2.4, -1.7
#: For an empty pile, a draw that is sure to fit, and a card that lies on one that is wanted.
EMPTY, SAFE_DRAW, BURIED = 5.5, 11, -2.2
#: For a mixed pile: by the square of its height, and if it starts from a 1 or a 6.
TALL, FROM_AN_END = 0.04, 1.4


def choose(turn: Turn[MostroSolitarioPosition]) -> Any:
    game, tableau = turn.game, turn.game.tableau
    # Whatever is not on the table is in the deck: only its order is a secret.
    unseen = frozenset(game.deck.faces)
    missing = {family: sum(face.family == family for face in unseen) for family in FAMILIES}
    worth = partial(appraise, unseen=unseen, missing=missing)
    plan = partial(best_plan, worth=worth, mixed_only=bool(game.options["mixed_piles_only"]))
    if game.drawn:
        card = tuple(game.drawn.faces)
        return turn.best(lambda it: plan(added(tableau, it, card), effort=SEARCHED_A_PLACE).worth)
    may_move = game.state.moves_since_draw < MOST_MOVES
    return (may_move and plan(tableau, effort=SEARCHED).first) or turn.answers[0]


def appraise(tableau: Tableau, unseen: frozenset[Face], missing: dict[str, int]) -> float:
    sides = tableau[1:]
    rows = sorted(filter(piles.is_family_row, sides), key=len)
    built = {goal[0].family: len(goal) for goal in (tableau[CENTRE], *rows[-1:]) if goal}
    worth = sum(BEGUN + BUILT * size + MISSING * missing[it] for it, size in built.items())
    total = worth + MISSING * (2 - len(built)) * len(unseen) / len(FAMILIES)
    total += sum(SPARE_ROW + SPARE_CARD * len(row) for row in rows[:-1])
    if unseen:
        total -= SAFE_DRAW * len(unseen.difference(*piles.takes(tableau))) / len(unseen)
    for pile in sides:
        if not pile:
            total += EMPTY
        elif pile not in rows:
            total += TALL * len(pile) ** 2 + FROM_AN_END * (pile[0].value in (1, 6))
            for above, face in enumerate(reversed(pile)):
                if above and face.family in built:
                    total += BURIED * above / (face.value - built[face.family])
    return total
