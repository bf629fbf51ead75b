"""A match's number begins with the time it finished, so a period is a range of any index."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone

from app.rules.engine import Refusal
from app.store.database.stamps import as_datetime

#: The numbers that share a millisecond.
TIES = 1 << 20
LAST_NUMBER = 2**63 - 1

#: Not `fromisoformat`, which reads 21.30 as 21:00, and the zone of a bare date as its time.
_TYPED = re.compile(
    r"""(?P<year>\d{4}) [-/] (?P<month>\d\d?) [-/] (?P<day>\d\d?)
    (?: (?:T|,?\ +) (?P<hour>\d\d?) [:.] (?P<minute>\d\d)
        (?: [:.](?P<second>\d\d) (?:[.,](?P<fraction>\d+))? )?
    )?
    (?: \ *(?:Z|UTC|GMT) )?
    # In a URL, the + of a zone arrives as a space. After a bare date, that could be a time.
    (?: \ *(?P<sign>[-+]|(?(hour)\ |(?!))) (?P<hours>\d\d?) (?: :?(?P<minutes>[0-5]\d) )? )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_LONGEST = 64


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
    if len(typed) <= _LONGEST and (found := _TYPED.fullmatch(typed.strip())):
        with suppress(ValueError):
            return _moment(found, time_of_day)
    forms = "2026-12-24, 2026-12-24 21:30 or 2026-12-24T21:30:00+01:00"
    raise Refusal("bad_date", f"The parameter {parameter} takes a date, such as {forms}.")


def _moment(found: re.Match[str], time_of_day: time) -> datetime:
    def number(name: str) -> int:
        return int(found[name] or 0)

    if found["hour"]:
        microseconds = int((found["fraction"] or "").ljust(6, "0")[:6])
        time_of_day = time(number("hour"), number("minute"), number("second"), microseconds)
    offset = timedelta(hours=number("hours"), minutes=number("minutes"))
    zone = timezone(-offset if found["sign"] == "-" else offset)
    return datetime.combine(date(number("year"), number("month"), number("day")), time_of_day, zone)
