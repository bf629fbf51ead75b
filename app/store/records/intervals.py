"""Estimates with their 95% confidence intervals."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.959964


@dataclass(slots=True)
class Estimate:
    """A value and its 95% confidence interval, which one match is too few to give for a mean."""

    value: float
    low: float | None
    high: float | None


def proportion(successes: float, trials: int) -> Estimate:
    """With Wilson's interval, which holds for few trials too."""
    share, pull = min(max(successes / trials, 0), 1), _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(round(share, 4), round(abs(centre - reach), 4), round(centre + reach, 4))


def mean(total: float, squares: float, count: int) -> Estimate:
    """Of something that is never negative, with the normal approximation's interval."""
    value = total / count
    if count < 2:
        return Estimate(round(value, 2), None, None)
    reach = _Z * sqrt(max(squares - total * value, 0) / (count - 1) / count)
    return Estimate(round(value, 2), round(max(value - reach, 0), 2), round(value + reach, 2))
