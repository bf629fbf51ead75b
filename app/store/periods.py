"""A match's number begins with the time it finished, so a period is a range of any index."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from app.rules.engine import Refusal
from app.store.stamps import as_datetime

#: The numbers that share a millisecond.
TIES = 1 << 20
LAST_NUMBER = 2**63 - 1

#: In a URL, the + of a zone arrives as a space.
_LOST_PLUS = re.compile(r"(:\d\d(?:\.\d+)?) +(\d\d(?::?\d\d)?)$")
_UTC = re.compile(r" ?(UTC|GMT|Z)$")


@dataclass(frozen=True, slots=True)
class Period:
    """From `since` up to, but without, `until`. None leaves that end open."""

    since: datetime | None = None
    until: datetime | None = None

    @classmethod
    def typed(cls, since: str | None, until: str | None) -> "Period":
        """From what a person typed. A bare date as `until` takes in that whole day."""
        return cls(
            _parse("since", since, time.min) if since else None,
            _parse("until", until, time.max) if until else None,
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


def _parse(parameter: str, typed: str, time_of_day: time) -> datetime:
    text = _UTC.sub("Z", _LOST_PLUS.sub(r"\1+\2", typed.strip().upper()))
    try:
        if len(text) <= len("2026-12-24"):
            return datetime.combine(date.fromisoformat(text), time_of_day, UTC)
        moment = datetime.fromisoformat(text)
    except ValueError:
        forms = "2026-12-24, 2026-12-24 21:30 or 2026-12-24T21:30:00+01:00"
        message = f"The parameter {parameter} takes a date, such as {forms}."
        raise Refusal("bad_date", message) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
