from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute


def health(wearer, **query):
    return wearer.tenant.get(f"/devices/{wearer.device_id}/health", **query)


def test_a_device_is_never_seen_then_silent_then_reporting(wearer):
    assert health(wearer).items() >= {"state": "never_seen", "last_seen_at": None, "coverage": 0}.items()
    wearer.send(steady(T0, 30, 5))
    assert health(wearer, at=iso(T0 + 9 * DAY)).items() >= {"state": "silent", "last_seen_at": iso(T0 + 1740)}.items()
    assert health(wearer, at=iso(T0 + HOUR), hours=1)["coverage"] == 0.5
    minute = this_minute()
    wearer.send(steady(minute, 1, 5))
    assert health(wearer).items() >= {"state": "reporting", "last_seen_at": iso(minute)}.items()


def test_flags_follow_the_range_of_the_sensor(tenant):
    wearer = Wearer(tenant, sensor="SPS30", calibration="epa")
    path = f"/devices/{wearer.device_id}"
    wearer.send(steady(T0, 2, 1500, rh=92))

    def codes():
        return {flag["code"] for flag in health(wearer, at=iso(T0 + HOUR))["flags"]}

    assert codes() == {"saturated", "very_humid", "outside_calibration_range"}
    assert tenant.patch(path, {"sensor": "dusttrak"})["ceiling"] == 400_000
    tenant.finish(tenant.get("/jobs")["items"][0])
    assert codes() == {"very_humid", "outside_calibration_range"}
    assert tenant.call("PATCH", path, {"floor": 10, "ceiling": 5}).status_code == 422


def test_a_blinded_wearer_learns_that_their_sensor_works_and_no_level(tenant, wearer):
    group = tenant.post("/groups", {"name": "Arm", "blinded": True})
    tenant.put(f"/groups/{group['id']}/members/{wearer.id}", None)
    wearer.send(steady(this_minute() - 120, 2, 1000, rh=92, battery=61))
    found = wearer.phone().get(f"/devices/{wearer.device_id}/health")
    assert (found["state"], found["battery"]) == ("reporting", 61)
    assert [flag["code"] for flag in found["flags"]] == ["very_humid"]
    assert Wearer(tenant).phone().call("GET", f"/devices/{wearer.device_id}/health").status_code == 404


def test_the_list_is_searched_and_says_how_each_device_is(tenant):
    live, imported = Wearer(tenant, {"name": "Åsa 100%"}), Wearer(tenant, name="Pump", external_id="AB12")
    spare, group = tenant.post("/devices", {"name": "Spare"}), tenant.post("/groups", {"name": "Crew"})
    tenant.put(f"/groups/{group['id']}/members/{imported.id}", None)
    live.send(steady(this_minute() - 90 * 60, 90, 37))
    imported.send(steady(T0, 2, 5))
    ((key_id,),) = tenant.stack.sql("SELECT id FROM keys WHERE device_id = $1", spare["id"])
    tenant.delete(f"/keys/{key_id}")
    assert [
        (item["user_name"], item["state"], [flag["code"] for flag in item["flags"]], item["has_key"])
        for item in tenant.get("/devices")["items"]
    ] == [("Åsa 100%", "reporting", ["stuck"], True), ("Wearer", "silent", [], True), (None, "never_seen", [], False)]
    for query, names in [
        ({"search": "%"}, ["Badge"]),
        ({"search": "b1"}, ["Pump"]),
        ({"search": "SPA"}, ["Spare"]),
        ({"user_id": live.id}, ["Badge"]),
        ({"group_id": group["id"]}, ["Pump"]),
        ({"limit": 1, "cursor": live.device_id}, ["Pump"]),
    ]:
        assert [item["name"] for item in tenant.get("/devices", **query)["items"]] == names
