from uuid import uuid4

import pytest

from tests.support.client import HOUR, T0, iso, steady


def test_bulk_enrolment_equals_one_at_a_time(stack, tenant):
    wanted = [{"name": 'Zoë "Z" \\ 1', "timezone": "asia/tokyo", "limits": "who"}, {"name": "Bo"}]
    users = tenant.post("/users/bulk", {"items": wanted})["items"]
    assert users == tenant.get("/users")["items"]
    assert (users[0]["name"], users[0]["limits"][0]["pm25"], users[1]["limits"]) == (wanted[0]["name"], 15, None)
    rows = [{"name": "Spare"}, {"name": "Badge", "user_id": users[1]["id"], "since": iso(T0), "sensor": "Plantower"}]
    devices = tenant.post("/devices/bulk", {"items": rows})["items"]
    keys = [device.pop("key") for device in devices]
    assert devices == tenant.get("/devices")["items"]
    tenant.using(keys[1]).post("/readings", steady(T0 - 600, 20, 10, rh=50))
    stack.settle(tenant.id)
    period = tenant.get(f"/users/{users[1]['id']}/exposure/period", start=iso(T0 - HOUR), end=iso(T0 + HOUR))
    assert (period["mean"], period["coverage"]) == (6.68, 0.0833)


@pytest.mark.parametrize(
    ("path", "row", "status", "field"),
    [
        ("/users", {"timezone": "Mars/Olympus"}, 422, "timezone"),
        ("/devices", {"interval_s": 0}, 422, "interval_s"),
        ("/devices", {"user_id": str(uuid4())}, 404, "user_id"),
        ("/devices", {"external_id": "TAKEN"}, 409, "external_id"),
    ],
    ids=range(4),
)
def test_a_bad_row_is_named_and_nothing_is_created(tenant, path, row, status, field):
    tenant.post("/devices", {"name": "Old", "external_id": "taken"})
    before = tenant.get(path)
    response = tenant.call("POST", f"{path}/bulk", {"items": [{"name": "A"}, {"name": "B"} | row, {"name": "C"}]})
    assert (response.status_code, response.json()["errors"][0]["field"]) == (status, f"items.1.{field}")
    assert tenant.get(path) == before


def test_a_repeated_external_id_and_too_many_rows_are_refused(tenant):
    twins = tenant.call("POST", "/devices/bulk", {"items": [{"name": "A", "external_id": name} for name in "xyX"]})
    assert twins.json()["detail"].startswith("items.2.external_id")
    assert "at most 2000" in tenant.call("POST", "/users/bulk", {"items": [{"name": "A"}] * 2001}).json()["detail"]
