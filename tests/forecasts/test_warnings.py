"""The chance of high air and the next hour's mean, as served, in the track record and in the export."""

import csv
import io

import pytest

from tests.forecasts.rooms import kitchen, noisy_room
from tests.support.client import DAY, HOUR, T0, Wearer, eventually, iso, this_minute, unix

RISING = T0 + 105 * 60


@pytest.fixture(scope="module")
def cook(stack):
    wearer = Wearer(stack.admin.new_tenant())
    wearer.send(kitchen(T0, 1440))
    return wearer


def cached_record(stack, wearer):
    """Return the track record once it is in the cache."""
    key = f"breathzone:track_record:{wearer.tenant.id}:{wearer.id}"
    stack.redis.delete(key)
    record = wearer.get("forecast/accuracy")
    assert stack.redis.exists(key)
    assert wearer.get("forecast/accuracy") == record
    return record


def test_rising_smoke_is_warned_of_before_it_passes_the_level(cook):
    calm, rising = (cook.get("forecast", at=iso(at)) for at in (RISING - HOUR, RISING))
    assert (calm["high"]["level"], calm["high"]["within_minutes"]) == (35, 30)
    assert (calm["high"]["warn"], rising["high"]["warn"]) == (False, True)
    assert calm["high"]["chance"] < 0.05
    assert (
        calm["mean_60min"]["low"]
        < calm["mean_60min"]["pm25"]
        < calm["mean_60min"]["high"]
        < rising["mean_60min"]["pm25"]
    )
    assert cook.tenant.get(f"/devices/{cook.device_id}/forecast", at=iso(RISING))["high"] == rising["high"]


def test_with_no_forecast_there_is_no_chance_and_no_mean(cook):
    stale = cook.get("forecast", at=iso(T0 + 2 * DAY))
    assert (stale["high"], stale["mean_60min"]) == (None, None)


def test_the_mean_counts_puffs_that_the_medians_miss(wearer):
    puffs = [
        {"time": T0 + 60 * minute + offset_s, "pm25": 200 if offset_s == 40 else 20}
        for minute in range(60)
        for offset_s in (20, 40)
    ]
    wearer.send(noisy_room(T0, 60) + puffs)
    answer = wearer.get("forecast", at=iso(T0 + HOUR))
    assert answer["forecasts"][0]["pm25"] < 25
    assert answer["mean_60min"]["pm25"] == pytest.approx(80, rel=0.25)


def test_a_cached_forecast_follows_the_alert_level(stack, tenant, wearer):
    minute = this_minute()
    wearer.send(noisy_room(minute - HOUR, 61))

    def high():
        return wearer.get("forecast", at=iso(minute + 60))["high"]

    def is_cached():
        assert len(stack.redis.get(f"breathzone:forecast:{tenant.id}:{wearer.id}") or b"") > 100

    eventually(is_cached)
    assert (high()["level"], high()["warn"]) == (35, False)
    tenant.patch("/tenant", {"alert_pm25": 15})
    assert (high()["level"], high()["warn"]) == (15, True)
    tenant.patch(f"/users/{wearer.id}", {"alert_pm25": 80})
    assert (high()["level"], high()["warn"]) == (80, False)


def test_the_track_record_counts_warnings(stack, cook):
    record = cached_record(stack, cook)
    assert record["warnings"] == {"level": 35, "came_true": 6, "false_alarms": 0, "missed": 0}
    assert record["count"] == (unix(record["end"]) - unix(record["start"])) // 60 + 1 == 1440 - 9 - 5


def test_a_cached_track_record_follows_late_readings_levels_handovers_and_erasure(stack, tenant, wearer):
    wearer.send(kitchen(T0, 240))
    assert cached_record(stack, wearer)["warnings"]["came_true"] == 1
    wearer.send(kitchen(T0 + 4 * HOUR, 240))
    assert wearer.get("forecast/accuracy")["warnings"]["came_true"] == 2

    cached_record(stack, wearer)
    tenant.patch(f"/users/{wearer.id}", {"alert_pm25": 200})
    assert wearer.get("forecast/accuracy")["warnings"] == {"level": 200, "came_true": 0, "false_alarms": 0, "missed": 0}

    cached_record(stack, wearer)
    tenant.post(f"/devices/{wearer.device_id}/assignments", {"user_id": Wearer(tenant).id, "start": iso(T0 + 4 * HOUR)})
    assert unix(wearer.get("forecast/accuracy")["end"]) < T0 + 4 * HOUR

    cached_record(stack, wearer)
    tenant.call("DELETE", f"/users/{wearer.id}")
    assert tenant.call("GET", f"/users/{wearer.id}/forecast/accuracy").status_code == 404


def test_the_export_has_the_served_forecasts_beside_what_happened(cook):
    query = f"data=forecasts&start={iso(RISING - HOUR)}&end={iso(RISING)}"
    rows = list(
        csv.DictReader(io.StringIO(cook.tenant.call("GET", f"/users/{cook.id}/export?{query}").text.lstrip("\ufeff")))
    )
    served, following = cook.get("forecast", at=iso(RISING)), [each["pm25"] for each in kitchen(T0, 165)[105:]]
    first, last = rows[0], rows[-1]
    assert (len(rows), unix(last["based_on"])) == (60, unix(served["based_on"]))
    assert [float(last[name]) for name in ("median_5min", "mean_60min_high", "chance")] == pytest.approx(
        [served["forecasts"][0]["pm25"], served["mean_60min"]["high"], served["high"]["chance"]], abs=0.002
    )
    assert float(last["median_5min_observed"]) == following[4]
    assert float(last["mean_60min_observed"]) == pytest.approx(sum(following) / 60, abs=0.002)
    assert [(row["warn"], row["high_observed"]) for row in (first, last)] == [("false", "false"), ("true", "true")]


def test_staff_get_no_forecast_from_a_devices_time_with_other_people(tenant, wearer):
    wearer.send(noisy_room(T0, 120))
    group, path = tenant.post("/groups", {"name": "Crew"})["id"], f"/devices/{wearer.device_id}"
    member = tenant.post("/users", {"name": "Member", "group_ids": [group]})["id"]
    tenant.post(f"{path}/assignments", {"user_id": member, "start": iso(T0 + HOUR)})
    staff = tenant.staff("viewer", group_ids=[group])
    assert tenant.get(f"{path}/forecast", at=iso(T0 + HOUR))["high"]
    assert staff.get(f"{path}/forecast", at=iso(T0 + HOUR))["unavailable"] == "not_enough_data"
    assert staff.get(f"{path}/forecast", at=iso(T0 + 2 * HOUR))["high"]
