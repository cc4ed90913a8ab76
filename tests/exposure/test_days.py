from datetime import date, timedelta
from itertools import pairwise
from zoneinfo import available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.exposure.days import local_date, spans_of
from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute, unix


@pytest.mark.parametrize(
    ("zone", "day", "lengths"),
    [
        ("Europe/London", "2026-03-29", [1380]),
        ("Europe/London", "2026-10-25", [1500]),
        ("Australia/Lord_Howe", "2026-10-04", [1410]),
        ("America/Santiago", "2022-09-11", [1380]),  # It had no midnight.
        ("America/Havana", "2022-11-06", [1500]),  # It had two.
        ("Pacific/Apia", "2011-12-30", []),
    ],
)
def test_a_days_length(zone, day, lengths):
    day = date.fromisoformat(day)
    assert [span.end_minute - span.start_minute for span in spans_of(day, day, zone)] == lengths


@given(st.sampled_from(sorted(available_timezones())), st.dates(date(2012, 1, 1), date(2030, 1, 1)))
def test_days_tile_time_and_begin_on_their_own_date(zone, first):
    spans = spans_of(first, first + timedelta(200), zone)
    assert all(earlier.end_minute == later.start_minute for earlier, later in pairwise(spans))
    assert all(local_date(start - 1, zone) < local_date(start, zone) == day for day, start, _ in spans)


def test_days_split_at_local_midnight_and_an_empty_day_is_not_clean(tenant):
    wearer = Wearer(tenant, user={"timezone": "Asia/Kathmandu", "activity": "moderate"}, calibration={"slope": 2})
    midnight = unix("2026-03-10T00:00:00+05:45")
    wearer.send(steady(midnight - 600, 10, 5) + steady(midnight, 30, 15, rh=90) + steady(midnight + 20 * DAY, 1, 0))
    days = wearer.get("days", start="2026-03-08", end="2026-03-31")["items"]
    assert [day["date"] for day in days] == [f"2026-03-{number:02}" for number in range(8, 32)]
    assert {day["date"][-2:]: day["mean"] for day in days if day["coverage"]} == {"09": 10, "10": 30, "30": 0}
    nothing = {"mean": None, "coverage": 0, "peak": None, "dose_ug": None, "flags": [], "calibrations": []}
    assert all(day.items() >= nothing.items() for day in (days[0], days[3], days[15], days[-1]))
    assert (days[2]["coverage"], days[2]["peak"], days[2]["dose_ug"]) == (0.0208, 30, 23.4)
    assert [flag["code"] for day in days[1:3] for flag in day["flags"]] == ["very_humid"]
    assert days[2]["calibrations"] == [{"device_id": wearer.device_id, "version": 1, "method": "linear"}]


def test_days_page_and_default_to_the_last_week(wearer):
    first = wearer.get("days", start="2026-03-01", end="2026-03-04", limit=2)
    second = wearer.get("days", start="2026-03-01", end="2026-03-04", limit=2, cursor=first["next"])
    assert [day["date"][-1] for day in first["items"] + second["items"]] == list("1234")
    assert second["next"] is None
    assert len(wearer.get("days")["items"]) == 7


def test_a_shift(wearer):
    wearer.send(steady(T0, 300, 10) + steady(T0 + 5 * HOUR, 15, 220) + steady(T0 + 5 * HOUR + 900, 285, 10))
    shift = wearer.get("exposure/period", start=iso(T0), end=iso(T0 + 12 * HOUR), activity="high")
    expected = {"mean": 15.25, "coverage": 0.8333, "twa_8h": 22.875, "peak": 220, "peak_15min": 220, "dose_ug": 457.5}
    assert shift.items() >= expected.items()
    assert shift["peak_15min_start"] == iso(T0 + 5 * HOUR)
    empty = wearer.get("exposure/period", start=iso(T0 - HOUR), end=iso(T0))
    assert empty.items() >= (dict.fromkeys(expected) | {"coverage": 0}).items()


def test_a_long_period_joins_its_weeks(wearer):
    wearer.send(steady(T0, 1, 10) + steady(T0 + 7 * DAY - 420, 15, 90) + steady(T0 + 200 * DAY, 1, 0))
    period = wearer.get("exposure/period", start=iso(T0 - 500 * DAY), end=iso(T0 + 500 * DAY))
    assert (period["mean"], period["peak_15min"], period["coverage"]) == (80, 90, 0.000012)
    assert len(period["calibrations"]) == 1


def test_a_held_reading_does_not_reach_into_the_future(tenant):
    wearer, start = Wearer(tenant, interval_s=3600), this_minute() - 300
    wearer.send(steady(start, 1, 50))
    period = wearer.get("exposure/period", start=iso(start), end=iso(start + HOUR))
    days = wearer.get("days", start=iso(start)[:10], end=iso(start + HOUR)[:10])["items"]
    passed = (this_minute() - start) // 60 + 1
    assert 6 <= round(period["coverage"] * 60) <= passed
    assert 6 <= round(sum(day["coverage"] * day["elapsed_minutes"] for day in days)) <= passed


@pytest.mark.parametrize(
    ("path", "query", "named"),
    [
        ("days", {"start": "2026-03-02", "end": "2026-03-01"}, "before start"),
        ("days", {"start": "0001-01-01"}, "start"),
        ("exposure/period", {"start": iso(T0), "end": iso(T0 + 30)}, "later minute"),
        ("exposure/period", {"start": iso(0), "end": iso(T0)}, "at most 1100 days"),
        ("exposure/period", {"start": "2026-03-10T00:00:00"}, "timezone"),
    ],
)
def test_a_bad_range_names_its_cause(wearer, path, query, named):
    response = wearer.tenant.call("GET", f"/users/{wearer.id}/{path}", **query)
    assert (response.status_code, named in response.json()["detail"]) == (422, True), response.text
