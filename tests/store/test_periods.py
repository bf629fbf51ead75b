from datetime import UTC, datetime, timedelta

import pytest

from app.rules.engine import Refusal
from app.store.records.dates import zone_named
from app.store.records.periods import LAST_NUMBER, Period, time_of


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-24 20:30",
        " 2026-12-24t20:30:00.000z ",
        "2026-12-24 20:30 UTC",
        "2026-12-24T21:30+01:00",
        "2026-12-24 21:30 +0100",
        "2026-12-24T21:30:00 01:00",
        "2026-12-24T15:30-05:00",
        "2026/12/24, 20.30",
        "2026-12-24 21:30 GMT+1",
        "2026-12-25 5:30 +09",
    ],
)
def test_a_time_is_taken_as_people_type_it(typed):
    assert time_of(Period.typed(typed, None).low) == datetime(2026, 12, 24, 20, 30, tzinfo=UTC)


def test_a_date_is_a_whole_day():
    day = Period.typed("2026-12-24", "2026-12-24")
    assert [time_of(day.low), time_of(day.high)] == [
        datetime(2026, 12, 24, tzinfo=UTC),
        datetime(2026, 12, 25, tzinfo=UTC),
    ]


@pytest.mark.parametrize(
    ("typed", "begins"),
    [
        ("24/12/2026", "2026-12-24T00:00Z"),
        ("5.5.2026", "2026-05-05T00:00Z"),
        ("2026-1-5", "2026-01-05T00:00Z"),
        ("2026-01-05 UTC", "2026-01-05T00:00Z"),
        ("2026-01-05+01:00", "2026-01-04T23:00Z"),
        ("2026-01-05-05:00", "2026-01-05T05:00Z"),
    ],
)
def test_a_date_with_a_zone_is_a_whole_day_there(typed, begins):
    day, first = Period.typed(typed, typed), datetime.fromisoformat(begins)
    assert [time_of(day.low), time_of(day.high)] == [first, first + timedelta(days=1)]


def test_the_furthest_dates_fit_the_database():
    ever = Period.typed("0001-01-01T00:00+14:00", "9999-12-31")
    assert (ever.low, ever.high) == (0, LAST_NUMBER)


@pytest.mark.parametrize(
    "typed",
    ["12/11/2026", "2026-02-30", "2026-12-24 25:00", "2026-12-24 9", "2026-12-24+99", "soon", "\0"],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="until"):
        Period.typed(None, typed)


@pytest.mark.parametrize(
    ("zone", "typed", "begins", "hours"),
    [
        ("Europe/Rome", "2026-12-25", "2026-12-24T23:00Z", 24),
        ("Europe/Rome", "2026-03-29", "2026-03-28T23:00Z", 23),
        ("Europe/Rome", "2026-10-25", "2026-10-24T22:00Z", 25),
        ("Europe/Rome", "2026-12-25Z", "2026-12-25T00:00Z", 24),
        # Brazil changed its clocks at midnight.
        ("America/Sao_Paulo", "2018-02-17", "2018-02-17T02:00Z", 25),
        ("America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00Z", 23),
    ],
)
def test_a_day_in_a_zone_follows_its_clocks(zone, typed, begins, hours):
    day, first = Period.typed(typed, typed, zone_named(zone)), datetime.fromisoformat(begins)
    assert [time_of(day.low), time_of(day.high)] == [first, first + timedelta(hours=hours)]


@pytest.mark.parametrize(
    "name", ["Rome", "Europe", "Europe/../UTC", "tzdata.zi", "leapseconds", "\0", "a" * 300]
)
def test_what_is_no_zone_is_refused(name):
    with pytest.raises(Refusal, match="tz"):
        zone_named(name)
