import pytest

from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute, unix


@pytest.mark.parametrize(
    ("minutes", "pm25", "limit", "status"),
    [
        (240, 40, 35, "insufficient_data"),
        (240, 40, 15, "exceeded"),
        (240, 40, 20, "insufficient_data"),
        (359, 1, 35, "insufficient_data"),
        (360, 1, 35, "within"),
        (360, 36, 35, "exceeded"),
        (480, 35.4, 35.4, "within"),
    ],
)
def test_a_gap_never_counts_as_clean_air(tenant, minutes, pm25, limit, status):
    wearer = Wearer(tenant, user={"limits": [{"hours": 8, "pm25": limit, "source": "Site rule"}]})
    wearer.send(steady(T0, minutes, pm25))
    window = wearer.window(T0 + 8 * HOUR)
    assert (window["status"], window["mean"], window["source"]) == (status, pm25, "Site rule")


def test_a_new_wearer_has_the_papers_limits_and_no_figures(wearer):
    exposure = wearer.get("exposure")
    assert exposure["current"] is None
    assert [(w["hours"], w["limit"], w["mean"], w["status"]) for w in exposure["windows"]] == [
        (8, 40, None, "insufficient_data"),
        (24, 25, None, "insufficient_data"),
    ]


def test_a_user_key_adds_limits_and_never_raises_the_tenants(tenant, wearer):
    tenant.patch("/tenant", {"limits": "who"})
    wearer.phone().patch(f"/users/{wearer.id}", {"limits": [{"hours": 24, "pm25": 900}]})
    assert [window["limit"] for window in wearer.get("exposure")["windows"]] == [15, 900]
    tenant.patch(f"/users/{wearer.id}", {"limits": "us"})
    wearer.phone().patch(f"/users/{wearer.id}", {"limits": None})
    assert [window["limit"] for window in wearer.get("exposure")["windows"]] == [35]


def test_the_open_minute_counts_only_when_asked_for(wearer):
    minute = this_minute() + 120
    wearer.send([{"time": minute, "pm25": 7}])
    assert wearer.get("exposure", at=iso(minute + 59))["current"] is None
    assert wearer.get("exposure", at=iso(minute + 60))["current"] == {
        "time": iso(minute),
        "measured_at": iso(minute),
        "pm25": 7,
        "stale": False,
    }
    assert wearer.tenant.call("GET", f"/users/{wearer.id}/exposure", at=iso(minute + HOUR)).status_code == 422


def test_an_offset_typed_into_a_url_by_hand_works(wearer):
    assert wearer.get("exposure?at=2026-03-10T10:00:30.25+01:00")["at"] == "2026-03-10T09:00:00Z"
    refused = wearer.tenant.call("GET", f"/users/{wearer.id}/exposure?at=2026-03-10T10:00:30")
    assert refused.status_code == 422
    assert "timezone" in refused.json()["detail"]


def test_the_answer_names_its_calibration_and_an_assumed_humidity(tenant):
    wearer = Wearer(tenant, sensor="Plantower")
    wearer.send([{"time": T0, "pm25": 10}])
    exposure = wearer.get("exposure", at=iso(T0 + 60))
    assert exposure["current"]["pm25"] == 6.68
    assert exposure["calibrations"] == [{"device_id": wearer.device_id, "version": 1, "method": "epa"}]
    assert [flag["code"] for flag in exposure["flags"]] == ["humidity_assumed"]


@pytest.mark.parametrize(
    ("readings", "codes"),
    [
        ([{"time": T0 + 60 * i, "pm25": 42, "rh": 30 + i % 20} for i in range(90)], ["stuck"]),
        (steady(T0, 90, 0, rh=40), []),
        (steady(T0, 40, 42, rh=40) + steady(T0 + 2400, 40, 43, rh=40), []),
        ([{"time": T0 + 60 * i, "pm25": 900 - 9 * i, "rh": 40} for i in range(90)], []),
        (steady(T0, 5, 999.9, rh=95), ["very_humid", "saturated"]),
    ],
)
def test_a_sensor_in_trouble_is_flagged_and_still_counted(tenant, readings, codes):
    wearer = Wearer(tenant, calibration="epa")
    wearer.send(readings)
    exposure = wearer.get("exposure", at=iso(T0 + 2 * HOUR))
    assert [flag["code"] for flag in exposure["flags"]] == codes
    assert exposure["windows"][0]["coverage"] == pytest.approx(len(readings) / 480, abs=1e-4)


def test_a_new_interval_applies_to_history(tenant, wearer):
    wearer.send(steady(T0, 120, 10, step_s=1800))
    assert len(wearer.minutes(T0, T0 + DAY)) == 4
    tenant.patch(f"/devices/{wearer.device_id}", {"interval_s": 1800})
    tenant.finish(tenant.get("/jobs")["items"][0])
    assert len(wearer.minutes(T0, T0 + DAY)) == 120


def test_series_steps_carry_their_coverage(wearer):
    wearer.send(steady(T0, 15, 10) + steady(T0 + 900, 5, 30))
    quarters = wearer.get("series", start=iso(T0), end=iso(T0 + DAY), step="15m")["items"]
    assert [(item["pm25"], item["coverage"]) for item in quarters] == [(10, 1), (30, 0.3333)]
    (hour,) = wearer.get("series", start=iso(T0), end=iso(T0 + DAY), step="1h")["items"]
    assert (hour["time"], hour["pm25"], hour["coverage"]) == (iso(T0), 15, 0.3333)


def test_series_pages_cross_years_of_silence(wearer):
    times = [*range(T0 - 900 * DAY, T0 - 900 * DAY + 300, 60), *range(T0, T0 + 360, 60)]
    wearer.send([{"time": time, "pm25": 1} for time in times])
    seen, cursor = [], {}
    for _ in range(3):
        page = wearer.get("series", start="2010-01-01T00:00:00Z", limit=4, **cursor)
        seen += [unix(item["time"]) for item in page["items"]]
        cursor = {"cursor": page["next"]}
    assert (seen, page["next"]) == (times, None)


def test_a_held_reading_does_not_reach_into_the_future(tenant):
    wearer = Wearer(tenant, interval_s=3600)
    start = this_minute() - 300
    wearer.send([{"time": start, "pm25": 5}])
    assert start + 300 <= max(wearer.minutes(start, start + HOUR)) <= this_minute()
