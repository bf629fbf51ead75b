"""A game's statistics, as the bars that its page draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from app.store.records.intervals import Estimate
from app.store.records.statistics import TableSize

#: With fewer matches than this, finding no advantage says nothing.
ENOUGH_MATCHES = 30


@dataclass(frozen=True)
class Bar:
    """The value, and then its length and the ends of its interval, in percent of the chart."""

    value: int
    length: float
    low: float
    high: float


@dataclass(frozen=True)
class TurnOrder:
    """How often each place in the order of play wins, at one size of table."""

    size: TableSize

    @property
    def bars(self) -> list[Bar]:
        return [_bar(turn.rate, 100, 1) for turn in self.size.by_turn_order]

    @property
    def even_share(self) -> float:
        """What each would win if the order did not matter. With teams it is not 1 in `seats`."""
        return fmean(turn.rate.value for turn in self.size.by_turn_order)

    @property
    def verdict(self) -> str:
        """A text's key."""
        first = self.size.by_turn_order[0].rate
        if first.low is not None and first.low > self.even_share:
            return "first_helps"
        if first.high is not None and first.high < self.even_share:
            return "first_hurts"
        return "first_is_even" if self.size.matches >= ENOUGH_MATCHES else "too_few_to_tell"


def lengths(sizes: Sequence[TableSize]) -> list[tuple[TableSize, Bar]]:
    """In minutes."""
    longest = max((size.seconds.high or size.seconds.value for size in sizes), default=0)
    return [(size, _bar(size.seconds, 1 / 60, longest or 1)) for size in sizes]


def turn_orders(sizes: Sequence[TableSize]) -> list[TurnOrder]:
    return [TurnOrder(size) for size in sizes if size.seats > 1]


def _bar(estimate: Estimate, scale: float, full: float) -> Bar:
    value = estimate.value
    ends = (value if end is None else end for end in (estimate.low, estimate.high))
    return Bar(round(value * scale), *(round(100 * each / full, 1) for each in (value, *ends)))
