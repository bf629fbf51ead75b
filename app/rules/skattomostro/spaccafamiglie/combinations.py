"""What a bank is worth."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from app.rules.engine import Face

#: The kinds of combination, worst first. Each is also the key of its name.
LADDER = ("nothing", "pair", "run_of_two", "head_run_of_two", "three", "run", "head_run")
#: Their names where the cards of a colour need not be in a row.
ANY_ORDER_NAMES = (
    "nothing", "pair", "colour_two", "head_colour_two", "three", "colour_three", "head_colour_three"
)  # fmt: skip
NOTHING, PAIR, RUN_OF_TWO, HEAD_RUN_OF_TWO, THREE, RUN, HEAD_RUN = range(len(LADDER))


class Combination(NamedTuple):
    """The greater one wins."""

    rung: int
    total: int = 0
    #: Breaks a tie between equal numbers.
    has_head_colour: bool = False


def best_combination(bank: Sequence[Face], head: str, any_order: bool = False) -> Combination:
    """The best of all three cards, or of any two. `head` is the head's family."""
    return max(
        _together(bank, head, any_order),
        *[_together(two, head, any_order) for two in combinations(bank, 2)],
        Combination(NOTHING),
    )


def _together(faces: Sequence[Face], head: str, any_order: bool) -> Combination:
    values = [face.value for face in faces]
    families = {face.family for face in faces}
    three, span = len(faces) == 3, max(values) - min(values)
    if span == 0:
        return Combination(THREE if three else PAIR, sum(values), head in families)
    if len(families) > 1 or (span >= len(faces) and not any_order):
        return Combination(NOTHING)
    if head in families:
        return Combination(HEAD_RUN if three else HEAD_RUN_OF_TWO, sum(values))
    return Combination(RUN if three else RUN_OF_TWO, sum(values))
