"""Which cards go where. A tableau is the centre, then each side pile that is open."""

from collections.abc import Iterator
from functools import lru_cache

from app.rules.engine import Face
from app.rules.skattomostro.deck import MONSTERS, VALUES, monster, monsters

#: From the bottom card to the top one.
Pile = tuple[Face, ...]
Tableau = tuple[Pile, ...]
#: From which pile, how many cards, and to which.
Move = tuple[int, int, int]

CENTRE = 0
#: The centre, the cross, and the diagonals in the order in which they open.
POSITIONS = ("centre", "n", "e", "s", "w", "ne", "se", "sw", "nw")
OPEN_AT_FIRST = 5
FAMILY_SIZE = len(VALUES)

_ONES = frozenset(monsters(values=[1]))


def is_family_row(pile: Pile) -> bool:
    return len(pile) > 1 and pile[0].family == pile[1].family


def _next_in_family(pile: Pile) -> frozenset[Face]:
    complete = len(pile) == FAMILY_SIZE
    return frozenset(() if complete else [monster(pile[0].family, len(pile) + 1)])


def centre_takes(centre: Pile) -> frozenset[Face]:
    return _next_in_family(centre) if centre else _ONES


@lru_cache(maxsize=4096)
def side_takes(pile: Pile) -> frozenset[Face]:
    """The single cards that can go on a side pile."""
    if not pile:
        return frozenset(MONSTERS)
    if is_family_row(pile):
        return _next_in_family(pile)
    colours, top = {face.family for face in pile}, pile[-1].value
    mixed = frozenset(
        face for face in MONSTERS if abs(face.value - top) == 1 and face.family not in colours
    )
    return mixed | _next_in_family(pile) if len(pile) == 1 and top == 1 else mixed


def takes(tableau: Tableau) -> list[frozenset[Face]]:
    """For each pile, the single cards that can go on it."""
    return [centre_takes(tableau[CENTRE]), *map(side_takes, tableau[1:])]


def moves(tableau: Tableau, mixed_only: bool = False) -> Iterator[Move]:
    """Every way to move the top card of a mixed pile, or a block of its cards.

    With `mixed_only`, none goes to the centre or to a family row, or starts one.
    """
    wanted = takes(tableau)
    mixed = [index != CENTRE and not is_family_row(pile) for index, pile in enumerate(tableau)]
    for source, pile in enumerate(tableau):
        if not mixed[source]:
            continue
        for size in range(1, len(pile) + 1):
            bottom = pile[-size]
            for target, onto in enumerate(tableau):
                if target == source or bottom not in wanted[target]:
                    continue
                if size == len(pile) and not onto and target != CENTRE:
                    continue  # It would change nothing.
                alone = size == 1 and not mixed_only
                if alone or (mixed[target] and _colours_differ(onto + pile[-size:])):
                    yield source, size, target


def _colours_differ(pile: Pile) -> bool:
    return len({face.family for face in pile}) == len(pile)


def longest_family_row(tableau: Tableau) -> int:
    return max(map(len, filter(is_family_row, tableau[1:])), default=0)


def owes_family_row(tableau: Tableau) -> bool:
    """Once a diagonal has been opened, the centre alone no longer wins."""
    return len(tableau) > OPEN_AT_FIRST


def is_won(tableau: Tableau) -> bool:
    has_row = not owes_family_row(tableau) or longest_family_row(tableau) == FAMILY_SIZE
    return len(tableau[CENTRE]) == FAMILY_SIZE and has_row
