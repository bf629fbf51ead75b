from datetime import UTC, datetime, timedelta

import pytest

from app.rules.engine import Refusal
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
