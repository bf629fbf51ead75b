"""FitWell, played well: lay the row that gives the best chance of needing fewer than the rival.

A set of codes is a number, with a bit for each of `CODES`.
"""

from collections import defaultdict
from functools import cache, lru_cache
from heapq import nlargest
from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.fitwell import bot
from app.rules.skattomostro.fitwell.clues import (
    ROWS,
    Attempt,
    Colours,
    codes_that_fit,
    is_cracked,
    judge,
)
from app.rules.skattomostro.fitwell.rules import FitWell

CODES = codes_that_fit(())
#: So many of the rows that tell most are looked into, of those that may be the code and of all.
ROWS_TRIED = 4
#: The chance of winning by cracking the code in each row, or never, before the rival has tried.
CHANCES_GOING_FIRST = (1, 0.99, 0.92, 0.68, 0.31, 0.06)

Chances = tuple[float, ...]


def choose(turn: Turn[FitWell]) -> Any:
    game = turn.game
    if turn.prompt != "try_colour" or not game.attempts:
        return bot.choose(turn)
    rows = best_rows(game.attempts, chances_against(game.state.attempts[game.state.setter]))
    rows = [row for row in rows if row[: len(game.draft)] == game.draft]
    if not rows:  # Someone else began this row.
        return bot.choose(turn)
    colour = turn.dice.choice(rows)[len(game.draft)]
    return next(card for card in turn.answers if card.face.family == colour)


def chances_against(rivals: tuple[Attempt, ...]) -> Chances:
    """The chance of winning by cracking the code in each row, and last by not cracking it."""
    if not rivals:
        return CHANCES_GOING_FIRST
    needed = len(rivals) + (not is_cracked(rivals))
    rows = [*ROWS, len(ROWS) + 1]
    # Even in a lost match, it still tries to find the code.
    return tuple((row < needed) + (row == needed) / 2 - row / 1000 for row in rows)


@lru_cache(maxsize=256)
def best_rows(attempts: tuple[Attempt, ...], chances: Chances) -> list[Colours]:
    fitting = set(codes_that_fit(attempts))
    codes = sum(1 << index for index, code in enumerate(CODES) if code in fitting)
    ahead = chances[len(attempts) :]
    wins = {row: wins_by(row, codes, ahead) for row in promising(codes, ahead)}
    return [CODES[row] for row in wins if wins[row] > max(wins.values()) - 1e-9]


def wins_by(row: int, codes: int, chances: Chances) -> float:
    """The chances of winning, summed over these codes, if this row is next."""
    rest = codes & ~(1 << row)
    later = sum(most_wins(rest & alike, chances[1:]) for alike in codes_by_clue(row))
    return chances[0] * (rest != codes) + later


@lru_cache(maxsize=4096)
def most_wins(codes: int, chances: Chances) -> float:
    count = codes.bit_count()
    if not count or len(chances) == 1:
        return count * chances[0]
    if count <= 2 or len(chances) == 2:
        return chances[0] + (count - 1) * chances[1]
    return max(wins_by(row, codes, chances) for row in promising(codes, chances))


def promising(codes: int, chances: Chances) -> list[int]:
    """Rows that split these codes into many small sets. The last row must be one of them."""

    def telling(row: int) -> tuple[int, int]:
        sizes = [(codes & alike).bit_count() for alike in codes_by_clue(row)]
        return -sizes.count(0), -max(sizes)

    rows = range(len(CODES))
    possible = nlargest(ROWS_TRIED, [row for row in rows if codes >> row & 1], telling)
    if len(chances) == 2 or telling(possible[0])[1] == -1:
        return possible
    return list(dict.fromkeys(possible + nlargest(ROWS_TRIED, rows, telling)))


@cache
def codes_by_clue(row: int) -> list[int]:
    """For each clue that a row can get, the codes that would give it."""
    sets: defaultdict[Attempt, int] = defaultdict(int)
    for index, code in enumerate(CODES):
        sets[judge(CODES[row], code)] |= 1 << index
    return list(sets.values())
