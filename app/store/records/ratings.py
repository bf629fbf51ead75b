"""A player's running totals in one game, and how a result changes them."""

from collections.abc import Sequence
from itertools import cycle, islice

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import BradleyTerryFull

_MODEL = BradleyTerryFull()

#: A rating is provisional until its player has played this many rated matches.
SETTLED_AFTER = 5

#: The estimate of a skill, and its uncertainty.
Skill = tuple[float, float]


class Totals(Struct, frozen=True, gc=False):
    matches: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_matches: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    rating: int | None = None
    peak: int | None = None
    position: int = 0

    def after(self, number: int, won: bool, skill: Skill | None) -> "Totals":
        """With one more match, which was rated if it gave a new `skill`."""
        streak = self.streak + 1 if won else 0
        totals = replace(
            self,
            matches=self.matches + 1,
            wins=self.wins + won,
            streak=streak,
            best_streak=max(streak, self.best_streak),
            position=max(number, self.position + 1),
        )
        if skill is None:
            return totals
        mu, sigma = skill
        rating = round(1000 + 40 * _cautious(mu, sigma))
        return replace(
            totals,
            rated_matches=self.rated_matches + 1,
            mu=mu,
            sigma=sigma,
            rating=rating,
            peak=rating if self.peak is None else max(rating, self.peak),
        )


def rate(sides: Sequence[Sequence[Totals]], ranks: Sequence[int]) -> list[list[Skill]]:
    """The new skills of each side's players. A side's rank is 1 at best."""
    # The model adds up a team's skills, but a game balances one player against three. So the
    # members of a smaller side stand in for its missing ones.
    size = max(map(len, sides))
    teams = [[_MODEL.rating(p.mu, p.sigma) for p in islice(cycle(side), size)] for side in sides]
    rated = _MODEL.rate(teams, ranks=list(ranks))
    return [
        [(member.mu, member.sigma) for member in team[: len(side)]]
        for team, side in zip(rated, sides, strict=True)
    ]


def without_gain(before: Totals, skill: Skill) -> Skill:
    """The new skill if it is a step down, and otherwise the old one."""
    old = (before.mu, before.sigma)
    return old if skill[0] > before.mu or _cautious(*skill) > _cautious(*old) else skill


def _cautious(mu: float, sigma: float) -> float:
    """So that one lucky evening does not top a leaderboard."""
    return mu - 3 * sigma
