"""Points by place, and the standings that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

#: For finishing ahead of everyone, at a table of any size.
MOST_POINTS = 100


class Placing(Struct, frozen=True):
    #: None is a bot, or someone who is no longer an entrant.
    player: str | None
    rank: int
    team: int | None = None


class EntrantStanding(Struct, frozen=True):
    player: str
    points: float
    rank: int
    played: int
    #: First places, shared or not: the first tie-break.
    wins: int
    #: The average points of the rivals met: the second.
    opponents: float


def points_of(table: Sequence[Placing]) -> list[float]:
    """The share of rivals that each seat beat, a tie counting half. Any table averages 50."""
    return [_rounded(points) for points in _exact_points(table)]


def standings(
    entrants: Sequence[str], tables: Sequence[Sequence[Placing]]
) -> list[EntrantStanding]:
    """The best first. Whoever is level after both tie-breaks shares the rank."""
    points = dict.fromkeys(entrants, Fraction())
    played, wins = Counter[str](), Counter[str]()
    met: defaultdict[str, list[str]] = defaultdict(list)
    for table in tables:
        for seat, earned in enumerate(_exact_points(table)):
            player = table[seat].player
            if player is not None and player in points:
                points[player] += earned
                played[player] += 1
                wins[player] += _won(table, seat)
                met[player] += [it.player for it in _rivals(table, seat) if it.player]

    def merit(player: str) -> tuple[float, int, float]:
        faced = [points[rival] for rival in met[player] if rival in points]
        average = sum(faced, Fraction()) / max(1, len(faced))
        # Rounded as shown, so that no difference that a reader cannot see decides a rank.
        return _rounded(points[player]), wins[player], _rounded(average)

    merits = {player: merit(player) for player in entrants}
    ranks: dict[tuple[float, int, float], int] = {}
    rows = []
    for place, player in enumerate(sorted(entrants, key=merits.__getitem__, reverse=True), 1):
        total, firsts, opponents = merits[player]
        rank = ranks.setdefault(merits[player], place)
        rows.append(EntrantStanding(player, total, rank, played[player], firsts, opponents))
    return rows


def _exact_points(table: Sequence[Placing]) -> list[Fraction]:
    def points(seat: int) -> Fraction:
        mine, theirs = table[seat].rank, [it.rank for it in _rivals(table, seat)]
        if not theirs:
            return Fraction(MOST_POINTS if mine == 1 else 0)
        halves = sum(2 * (mine < rank) + (mine == rank) for rank in theirs)
        return Fraction(MOST_POINTS * halves, 2 * len(theirs))

    return [points(seat) for seat in range(len(table))]


def _won(table: Sequence[Placing], seat: int) -> bool:
    """A table at which all are level has no winner."""
    mine, theirs = table[seat].rank, [it.rank for it in _rivals(table, seat)]
    return mine <= min(theirs) and mine < max(theirs) if theirs else mine == 1


def _rivals(table: Sequence[Placing], seat: int) -> list[Placing]:
    team = table[seat].team
    others = (it for other, it in enumerate(table) if other != seat)
    return [it for it in others if team is None or it.team != team]


def _rounded(points: Fraction) -> float:
    return float(round(points, 1))
