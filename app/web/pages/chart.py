"""Where the line and the scale of a rating chart go, in percent from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MOST_STEPS = 4


@dataclass(frozen=True)
class Chart:
    points: list[tuple[float, float]]
    #: Round values, each with its height.
    scale: list[tuple[int, float]]

    @cached_property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


def chart_of(values: Sequence[int]) -> Chart:
    """Values at even distances. One alone is a level line."""
    least, most = min(values), max(values)
    step = next((s for s in _STEPS if most - least <= s * _MOST_STEPS), _STEPS[-1])
    low, high = (least - 1) // step * step, (most // step + 1) * step

    def height(value: int) -> float:
        return round(100 * (high - value) / (high - low), 1)

    drawn = values if len(values) > 1 else [*values, *values]
    return Chart(
        [(round(100 * n / (len(drawn) - 1), 1), height(value)) for n, value in enumerate(drawn)],
        [(value, height(value)) for value in range(low, high + 1, step)],
    )
