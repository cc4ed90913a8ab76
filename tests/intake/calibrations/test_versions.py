from tests.support.client import DAY, HOUR, T0, iso, steady


def calibrate(wearer, calibration, **dates):
    body = {"calibration": calibration} | {name: iso(time) for name, time in dates.items()}
    made = wearer.tenant.post(f"/devices/{wearer.device_id}/calibrations", body)
    wearer.tenant.finish(made["job"])
    return made


def test_the_highest_version_that_covers_a_minute_applies_to_history_and_to_late_readings(wearer):
    wearer.send(steady(T0, 4, 10, rh=50) + steady(T0 + 30 * DAY, 1, 10, rh=50))
    calibrate(wearer, {"slope": 2}, start=T0 + 30)
    calibrate(wearer, "epa", start=T0 + 120, end=T0 + 180)
    wearer.send(steady(T0 + 240, 1, 10))
    assert list(wearer.minutes(T0, T0 + 31 * DAY).values()) == [10, 20, 6.68, 20, 20, 20]
    used = wearer.get("exposure/period", start=iso(T0), end=iso(T0 + HOUR))["calibrations"]
    assert [(each["version"], each["method"]) for each in used] == [(1, "none"), (2, "linear"), (3, "epa")]

    assert calibrate(wearer, "none")["version"] == 4
    assert set(wearer.minutes(T0, T0 + 31 * DAY).values()) == {10}
    listed = wearer.tenant.get(f"/devices/{wearer.device_id}/calibrations")["items"]
    assert [(each["version"], each["slope"]) for each in listed] == [(1, None), (2, 2), (3, None), (4, None)]


def test_only_the_covered_hours_are_rewritten_and_the_change_is_audited(stack, wearer):
    wearer.send(steady(T0, 180, 10))
    query = "SELECT xmin::text FROM hours WHERE device_id = $1 ORDER BY start_minute"
    before = stack.sql(query, wearer.device_id)
    calibrate(wearer, {"kappa": 0.2}, start=T0 + HOUR, end=T0 + 2 * HOUR)
    assert [old != new for old, new in zip(before, stack.sql(query, wearer.device_id), strict=True)] == [0, 1, 0]
    audited = "SELECT details->>'kappa' FROM audit_events WHERE device_id = $1 AND action = 'calibration.created'"
    assert [row[0] for row in stack.sql(audited, wearer.device_id)] == ["0.2"]


def test_the_last_version_is_4095(stack, wearer):
    wearer.send(steady(T0, 1, 10))
    stack.sql("UPDATE calibrations SET version = 4094 WHERE device_id = $1", wearer.device_id)
    calibrate(wearer, {"slope": 3})
    assert wearer.get("exposure", at=iso(T0 + 60))["calibrations"][0]["version"] == 4095
    refused = wearer.tenant.call("POST", f"/devices/{wearer.device_id}/calibrations", {"calibration": "none"})
    assert (refused.status_code, refused.json()["code"]) == (409, "too_many_calibrations")


def test_a_calibration_must_cover_some_minute(wearer):
    body = {"calibration": "epa", "start": iso(T0 + 10), "end": iso(T0 + 20)}
    assert "later minute" in wearer.tenant.call("POST", f"/devices/{wearer.device_id}/calibrations", body).text
