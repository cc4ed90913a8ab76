from tests.exposure.stretches import add_group, add_period, picked, span, staff
from tests.support.client import DAY, HOUR, T0, Wearer, eventually, iso, steady, this_minute
from tests.support.stored import exported


def test_an_exclusion_is_a_gap_that_nothing_fills_and_can_be_undone(tenant):
    wearer = Wearer(tenant, interval_s=1800)
    wearer.send([{"time": T0, "pm25": 10}, {"time": T0 + 1800, "pm25": 900}])
    period = f"/periods/{add_period(wearer, T0, 60)['id']}"
    author = staff(tenant, "field_worker", label="Site office")
    made = [author.post("/exclusions", span(T0 + at, 5, user_id=wearer.id, reason="Wet")) for at in (600, 1800)]
    assert picked(made[0], "author", "reason", "user_ids") == ("Site office", "Wet", [wearer.id])
    assert [(time - T0) // 60 for time in wearer.minutes(T0, T0 + HOUR)] == [*range(10), *range(15, 30)]
    assert picked(tenant.get(period), "mean", "measured_minutes", "excluded_minutes") == (10, 25, 10)
    for exclusion in made:
        author.delete(f"/exclusions/{exclusion['id']}")
    assert picked(tenant.get(period), "mean", "excluded_minutes") == (455, 0)


def test_the_current_level_is_the_last_that_is_not_excluded(wearer):
    wearer.send(steady(T0, 1, 7) + steady(T0 + 10 * DAY, 5, 900) + steady(T0 + 20 * DAY, 5, 900))
    wearer.tenant.post("/exclusions", span(T0 + DAY, 30 * 1440, device_id=wearer.device_id, reason="Fan stopped"))
    assert picked(wearer.get("exposure")["current"], "time", "pm25") == (iso(T0), 7)


def test_an_alert_goes_with_the_excluded_time(wearer):
    start = this_minute() - 20 * 60
    wearer.send(steady(start, 21, 300))

    def is_open():
        assert "high_now" in [alert["kind"] for alert in wearer.get("summary")["alerts"]]

    eventually(is_open)
    wearer.tenant.post("/exclusions", span(start, 60, user_id=wearer.id, reason="Left by the grinder"))
    summary = wearer.get("summary")
    assert (summary["alerts"], summary["forecast"]["forecasts"]) == ([], [])


def test_a_pooled_devices_exclusion_shows_each_group_only_its_own(tenant):
    first, second = Wearer(tenant), Wearer(tenant)
    device = {"device_id": first.device_id}
    tenant.post(f"/devices/{first.device_id}/assignments", {"user_id": second.id, "start": iso(T0 + HOUR)})
    first.send(steady(T0, 180, 5))
    shared = tenant.post("/exclusions", span(T0 + 1800, 60, reason="Both", **device))["id"]
    theirs = tenant.post("/exclusions", span(T0 + 2 * HOUR, 10, reason="Theirs", **device))["id"]
    scoped = staff(tenant, group_ids=[add_group(tenant, first)])
    scoped.post("/exclusions", span(T0, 10, reason="Ours", **device))

    seen = [(iso(T0), iso(T0 + 600), "Ours"), (iso(T0 + 1800), iso(T0 + HOUR), None)]
    for client, path in ((scoped, "/exclusions"), (first.phone(), f"/users/{first.id}/exclusions")):
        items = client.get(path)["items"]
        assert [picked(item, "start", "end", "reason") for item in items] == seen
        assert {user_id for item in items for user_id in item["user_ids"]} == {first.id}
    rows = exported(scoped, "/export", data="exclusions")
    assert [(row["start"], row["end"], row["reason"] or None) for row in rows] == seen
    assert scoped.get("/exclusions", start=iso(T0 + HOUR))["items"] == []
    assert picked(scoped.get(f"/exclusions/{shared}"), "end", "author") == (iso(T0 + HOUR), None)
    assert len(scoped.get(f"/users/{first.id}/series", start=iso(T0), end=iso(T0 + DAY))["items"]) == 20
    assert scoped.call("GET", f"/exclusions/{theirs}").status_code == 404
    assert scoped.call("DELETE", f"/exclusions/{shared}").status_code == 403
    assert scoped.call("POST", "/exclusions", span(T0, 120, reason="All", **device)).status_code == 403
    assert [item["reason"] for item in tenant.get("/exclusions", user_id=second.id)["items"]] == ["Both", "Theirs"]
    assert len(tenant.get("/exclusions", **device)["items"]) == 3


def test_an_exclusion_is_of_a_user_or_of_a_device(wearer):
    for whose in ({}, {"user_id": wearer.id, "device_id": wearer.device_id}):
        assert wearer.tenant.call("POST", "/exclusions", span(T0, 5, reason="Wet", **whose)).status_code == 422
