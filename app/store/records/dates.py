"""Dates, times and zones as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from app.rules.engine import Refusal

#: Not `fromisoformat`, which reads 21.30 as 21:00, and the zone of a bare date as its time.
_TYPED = re.compile(
    r"""(?P<date> \d{4} [-/] \d\d? [-/] \d\d? | \d\d? [-/.] \d\d? [-/.] \d{4} )
    (?: (?:T|,?\ +) (?P<hour>\d\d?) [:.] (?P<minute>\d\d)
        (?: [:.](?P<second>\d\d) (?:[.,](?P<fraction>\d+))? )?
    )?
    (?: \ *(?P<utc>Z|UTC|GMT) )?
    # In a URL, the + of a zone arrives as a space. After a bare date, that could be a time.
    (?: \ *(?P<sign>[-+]|(?(hour)\ |(?!))) (?P<hours>\d\d?) (?: :?(?P<minutes>[0-5]\d) )? )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ZONE = re.compile(r"[A-Za-z][\w+-]*(/[\w+-]+){0,2}", re.ASCII)
_LONGEST = 64
_MONTHS = 12


class AmbiguousDateError(Refusal):
    def __init__(
        self, parameter: str, doubt: Literal["day", "hour", "plus"], readings: str
    ) -> None:
        self.doubt = doubt
        super().__init__("bad_date", f"The parameter {parameter} can be read two ways: {readings}.")


def zone_named(name: str | None) -> tzinfo:
    """An IANA zone, or UTC for none."""
    if not name:
        return UTC
    # In a URL, the + of Etc/GMT+1 arrives as a space.
    key = name.strip().replace(" ", "+")
    if len(key) <= _LONGEST and _ZONE.fullmatch(key):
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(key)
    raise Refusal("bad_zone", "The parameter tz takes an IANA time zone, such as Europe/Rome.")


def moment_typed(parameter: str, typed: str, time_of_day: time, zone: tzinfo) -> datetime:
    """`time_of_day` and `zone` stand in for whichever of them was not typed."""
    if len(typed) <= _LONGEST and (found := _TYPED.fullmatch(typed.strip())):
        with suppress(ValueError):
            day, zone = _day(parameter, found["date"]), _offset(found) or zone
            if not found["hour"]:
                return datetime.combine(day, time_of_day, zone)
            return _on_the_clock_once(parameter, datetime.combine(day, _time(found), zone))
    forms = "2026-12-24, 24/12/2026, 2026-12-24 21:30 or 2026-12-24T21:30:00+01:00"
    raise Refusal("bad_date", f"The parameter {parameter} takes a date, such as {forms}.")


def _day(parameter: str, typed: str) -> date:
    first, month, last = map(int, re.split("[-/.]", typed))
    if typed[:4].isdigit():
        return date(first, month, last)
    day = date(last, month, first)
    if first <= _MONTHS and first != month:
        readings = f"day first or month first. Write {day} or {date(last, first, month)}"
        raise AmbiguousDateError(parameter, "day", readings)
    return day


def _time(found: re.Match[str]) -> time:
    microseconds = int((found["fraction"] or "").ljust(6, "0")[:6])
    return time(int(found["hour"]), int(found["minute"]), int(found["second"] or 0), microseconds)


def _offset(found: re.Match[str]) -> tzinfo | None:
    if not found["hours"]:
        return UTC if found["utc"] else None
    offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
    return timezone(-offset if found["sign"] == "-" else offset)


def _on_the_clock_once(parameter: str, moment: datetime) -> datetime:
    other = moment.replace(fold=1)
    if other.utcoffset() != moment.utcoffset():
        readings = f"the clocks change then. Write {moment.isoformat()} or {other.isoformat()}"
        raise AmbiguousDateError(parameter, "hour", readings)
    return moment
