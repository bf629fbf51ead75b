"""Splits a field into tables. Entrants are numbered by standing, from 0 for the leader.

Tables of two are a matching, which a library solves. No fast method is known for larger ones, so
they start in order of standing, and entrants swap tables for as long as that helps.
"""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice

from msgspec import Struct

#: Meeting a person again is worse than any number of rounds with bots.
_REPEAT = 1000
#: How many swaps may be weighed in parting those who have met. It bounds the time taken.
_EFFORT = 400_000
#: How far apart in the standings two entrants may be, to be swapped only for closer tables.
_REACH = 32
#: Matching takes cubic time, so a large field is matched this many neighbours at a time.
_MATCHED_AT_ONCE = 32


class Entrants(Struct, frozen=True):
    points: Sequence[float]
    #: How often each entrant has met each other, and has sat with a bot.
    met: Sequence[Counter[int]]
    bots_met: Sequence[int]


def group(
    field: Entrants, shapes: Sequence[tuple[int, int]], chance: random.Random
) -> list[list[int]]:
    """The entrants at each table, given its numbers of people and of bots."""
    in_pairs = shapes[0][0] == 2
    order = iter(_matched(field) if in_pairs else range(len(field.points)))
    tables = [list(islice(order, people)) for people, _ in shapes]
    with_bots = [bots > 0 for _, bots in shapes]
    grouping = _Grouping(field, _parted(_Grouping(field, tables, with_bots), chance), with_bots)
    _draw_closer(grouping)
    return grouping.tables


def _matched(field: Entrants) -> list[int]:
    """Everyone, each next to their rival. The odd one out comes last."""
    # Not at the top: it is slow to import, and most servers never pair anyone.
    import networkx

    everyone = range(len(field.points))
    odd = [min(reversed(everyone), key=field.bots_met.__getitem__)] if len(everyone) % 2 else []
    paired = [entrant for entrant in everyone if entrant not in odd]
    widest = (max(field.points) - min(field.points) + 1) ** 2 * len(paired)
    order: list[int] = []
    for start in range(0, len(paired), _MATCHED_AT_ONCE):
        graph = networkx.Graph()
        for one, other in combinations(paired[start : start + _MATCHED_AT_ONCE], 2):
            gap = field.points[one] - field.points[other]
            graph.add_edge(one, other, weight=round(field.met[one][other] * widest + gap**2))
        for rivals in sorted(map(sorted, networkx.min_weight_matching(graph))):
            order += rivals
    return order + odd


class _Grouping:
    """Keeps the sums from which the cost of any swap follows at once."""

    def __init__(self, field: Entrants, tables: list[list[int]], with_bots: Sequence[bool]) -> None:
        self.field, self.tables = field, tables
        self.table_of = {it: table for table, members in enumerate(tables) for it in members}
        self._totals = [sum(field.points[it] for it in members) for members in tables]
        #: What each entrant would meet again at each table.
        self._repeats = [[rounds * bots for bots in with_bots] for rounds in field.bots_met]
        for entrant, table in self.table_of.items():
            self._count(entrant, table, _REPEAT)

    def repeats_of(self, entrant: int) -> int:
        return self._repeats[entrant][self.table_of[entrant]]

    def cost_of_swap(self, one: int, other: int) -> tuple[int, float]:
        """The change in repeats, and in the spread of points within tables."""
        here, there = self.table_of[one], self.table_of[other]
        mine, theirs = self._repeats[one], self._repeats[other]
        repeats = mine[there] - mine[here] + theirs[here] - theirs[there]
        repeats -= 2 * _REPEAT * self.field.met[one].get(other, 0)
        gain = self.field.points[other] - self.field.points[one]
        spread = (2 * self._totals[there] - gain) / len(self.tables[there])
        spread -= (2 * self._totals[here] + gain) / len(self.tables[here])
        return repeats, gain * spread

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        for entrant, old, new in ((one, here, there), (other, there, here)):
            self.tables[old].remove(entrant)
            self.tables[new].append(entrant)
            self.table_of[entrant] = new
            self._totals[old] -= self.field.points[entrant]
            self._totals[new] += self.field.points[entrant]
            self._count(entrant, old, -_REPEAT)
            self._count(entrant, new, _REPEAT)

    def _count(self, entrant: int, table: int, weight: int) -> None:
        for rival, times in self.field.met[entrant].items():
            self._repeats[rival][table] += weight * times


def _parted(grouping: _Grouping, chance: random.Random) -> list[list[int]]:
    """A tabu search: whoever has just moved stays put a while, which leads out of dead ends."""
    table_of = grouping.table_of
    best, excess = [list(members) for members in grouping.tables], 0
    free_from = dict.fromkeys(table_of, 0)
    for step in range(_EFFORT // max(len(table_of), 100)):
        clashing = [entrant for entrant in table_of if grouping.repeats_of(entrant)]
        if not clashing:
            break
        one = chance.choice(clashing)
        others = [it for it in table_of if table_of[it] != table_of[one] and free_from[it] <= step]
        if not others:
            continue
        (change, _), other = min((grouping.cost_of_swap(one, it), it) for it in others)
        if change > 0 and chance.random() > 0.05:
            continue
        grouping.swap(one, other)
        free_from[one] = free_from[other] = step + chance.randint(2, 6)
        excess += change
        if excess < 0:
            best, excess = [list(members) for members in grouping.tables], 0
    return best


def _draw_closer(grouping: _Grouping) -> None:
    table_of, improved = grouping.table_of, True
    while improved:
        improved = False
        for one in range(len(table_of)):
            for other in range(one + 1, min(one + _REACH, len(table_of))):
                if table_of[one] != table_of[other] and grouping.cost_of_swap(one, other) < (
                    0,
                    -1e-6,
                ):
                    grouping.swap(one, other)
                    improved = True
