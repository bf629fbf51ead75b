"""A match's number begins with the time it finished, so a period is a range of any index."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from app.store.database.stamps import as_datetime
from app.store.records.dates import moment_typed

#: The numbers that share a millisecond.
TIES = 1 << 20
LAST_NUMBER = 2**63 - 1

#: Where the clocks go back at midnight, a day's last hour comes twice.
_END_OF_DAY = time.max.replace(fold=1)


@dataclass(frozen=True, slots=True)
class Period:
    """From `since` up to, but without, `until`. None leaves that end open."""

    since: datetime | None = None
    until: datetime | None = None

    @classmethod
    def typed(cls, since: str | None, until: str | None, zone: tzinfo = UTC) -> "Period":
        """From what a person typed. A bare date as `until` takes in that whole day."""
        return cls(
            moment_typed("since", since, time.min, zone) if since else None,
            moment_typed("until", until, _END_OF_DAY, zone) if until else None,
        )

    @property
    def low(self) -> int:
        return _first_number(self.since) if self.since else 0

    @property
    def high(self) -> int:
        return _first_number(self.until) if self.until else LAST_NUMBER


ALL_TIME = Period()


def time_of(number: int) -> datetime:
    return as_datetime(number // TIES)


def _first_number(moment: datetime) -> int:
    rounded_up = -((as_datetime(0) - moment) // timedelta(milliseconds=1))
    return min(max(rounded_up * TIES, 0), LAST_NUMBER)
