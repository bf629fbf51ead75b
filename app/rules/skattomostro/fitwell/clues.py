"""What a row says about a code."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from msgspec import Struct

from app.rules.engine import Card
from app.rules.skattomostro.deck import FAMILIES

LENGTH = 3
ROWS = range(1, 6)

#: Which rows give points, when neither code is found.
LAST_ROW, BEST_ROW, ALL_ROWS = 0, 1, 2

Colours = tuple[str, ...]


class Attempt(Struct, frozen=True):
    row: Colours
    #: How many of its colours are in the code, and how many of those in the right place too.
    colours: int
    places: int


def judge(row: Colours, code: Colours) -> Attempt:
    places = sum(mine == theirs for mine, theirs in zip(row, code, strict=True))
    return Attempt(row, sum(colour in code for colour in row), places)


@lru_cache(maxsize=256)
def codes_that_fit(attempts: tuple[Attempt, ...]) -> list[Colours]:
    """Every code that would have given these clues."""
    if not attempts:
        return list(permutations(FAMILIES, LENGTH))
    last = attempts[-1]
    return [code for code in codes_that_fit(attempts[:-1]) if judge(last.row, code) == last]


def is_cracked(attempts: Sequence[Attempt]) -> bool:
    return bool(attempts) and attempts[-1].places == LENGTH


def is_over(attempts: Sequence[Attempt]) -> bool:
    return is_cracked(attempts) or len(attempts) == len(ROWS)


def scored_rows(attempts: Sequence[Attempt], counting: int) -> Sequence[Attempt]:
    if counting == BEST_ROW:
        return [max(attempts, key=lambda attempt: attempt.colours + attempt.places)]
    return attempts if counting == ALL_ROWS else attempts[-1:]


def points(attempts: Sequence[Attempt], counting: int = LAST_ROW) -> int:
    """1 for a right colour, 2 if it is in the right place."""
    return sum(row.colours + row.places for row in scored_rows(attempts, counting))


def colours_of(cards: Sequence[Card]) -> Colours:
    return tuple(card.face.family for card in cards)
