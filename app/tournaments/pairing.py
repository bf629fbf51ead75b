"""Who sits with whom in a round. Not meeting again comes first, then similar standing."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import ceil

from app.tournaments.grouping import Entrants, group

#: A table in order of play. None is a bot.
Lineup = Sequence[str | None]


def pair(
    entrants: Sequence[str],
    size: int,
    allowed: Collection[int],
    history: Sequence[Lineup],
    points: Mapping[str, float],
    seed: str,
    teams: bool = False,
) -> list[list[str | None]]:
    """The next round's tables, the leaders' first. `allowed` holds the game's numbers of seats."""
    if not entrants:
        return []
    chance = random.Random(seed)
    ranked = sorted(
        chance.sample(sorted(entrants), len(entrants)), key=lambda it: -points.get(it, 0)
    )
    shapes = _shapes(len(ranked), size, allowed)
    with_bots = Counter(player for lineup in history if None in lineup for player in lineup)
    field = Entrants(
        points=[points.get(player, 0) for player in ranked],
        met=_meetings(ranked, history),
        bots_met=[with_bots[player] for player in ranked],
    )
    firsts = Counter(lineup[0] for lineup in history)
    lateness: Counter[str | None] = Counter()
    for lineup in history:
        for place, player in enumerate(lineup):
            lateness[player] += 2 * place - len(lineup) + 1

    def claim(player: str | None) -> tuple[bool, int, int]:
        """The lowest has the best claim to move first."""
        return player is None, firsts[player], -lateness[player]

    tables = []
    for members, (_, bots) in zip(group(field, shapes, chance), shapes, strict=True):
        lineup = [*(ranked[member] for member in sorted(members)), *[None] * bots]
        if teams:
            lineup = _best_opposite_worst(lineup)
            first = lineup.index(min(lineup, key=claim))
            tables.append(lineup[first:] + lineup[:first])
        else:
            tables.append(sorted(chance.sample(lineup, len(lineup)), key=claim))
    return tables


def _shapes(entrants: int, size: int, allowed: Collection[int]) -> list[tuple[int, int]]:
    """Each table's people and bots. Tables shrink evenly, and a bot sits only where it must."""
    size = max((seats for seats in allowed if seats <= size), default=min(allowed))
    tables = ceil(entrants / size)
    fewest, fuller = divmod(entrants, tables)
    people = [fewest + (table < fuller) for table in range(tables)]
    return [(it, min(seats for seats in allowed if seats >= it) - it) for it in people]


def _meetings(ranked: Sequence[str], history: Sequence[Lineup]) -> list[Counter[int]]:
    number: dict[str | None, int] = {player: place for place, player in enumerate(ranked)}
    met = [Counter[int]() for _ in ranked]
    for lineup in history:
        for one, other in combinations((number[it] for it in lineup if it in number), 2):
            met[one][other] += 1
            met[other][one] += 1
    return met


def _best_opposite_worst(best_first: Lineup) -> list[str | None]:
    """Partners face each other, so this evens out the teams."""
    half = len(best_first) // 2
    return [*best_first[:half], *reversed(best_first[half:])]
