from breathzone.custody.erasure.purging import PAGE_ROWS
from tests.support.client import T0, Wearer, steady, this_minute
from tests.support.stored import blocked_sessions, holding, leave_unfolded, raw_readings, traces


def test_an_erased_tenant_leaves_nothing_and_takes_nothing_of_anothers(stack, admin, tenant, outsider):
    live, old, deleted, bystander = Wearer(tenant), Wearer(tenant), Wearer(tenant), Wearer(outsider)
    for wearer in (bystander, deleted, live):
        wearer.device.post("/readings", steady(this_minute() - 1800, 30, 80))
    old.send([{"time": T0 - 600 * block, "pm25": 5} for block in range(PAGE_ROWS + 50)])
    live.get("forecast")
    leave_unfolded(live, steady(T0, 1, 5))
    stack.sql("DELETE FROM devices WHERE id = $1", deleted.device_id)  # Its own job has not run yet.

    job = admin.delete(f"/admin/tenants/{tenant.id}")
    assert tenant.call("GET", "/tenant").status_code == 401
    assert live.device.call("POST", "/readings", steady(T0, 1, 5)).status_code == 401
    admin.finish(job)
    assert traces(stack, tenant.id) == set()
    assert admin.call("DELETE", f"/admin/tenants/{tenant.id}").status_code == 404
    assert len(raw_readings(outsider, bystander.device_id)) == 30


def test_a_tenant_erases_itself_only_by_naming_itself(admin, tenant, outsider):
    assert tenant.call("DELETE", "/tenant").status_code == 422
    assert tenant.call("DELETE", "/tenant", confirm=outsider.id).json()["code"] == "not_confirmed"
    assert admin.finish(tenant.delete("/tenant", confirm=tenant.id)) == {"erased": True}
    assert tenant.call("GET", "/tenant").status_code == 401
    assert outsider.get("/tenant")["id"] == outsider.id


def test_what_is_added_during_an_erasure_goes_too(stack, admin, tenant):
    with holding(stack, "SELECT FROM audit_events WHERE tenant_id = $1 FOR UPDATE", tenant.id):
        job = admin.delete(f"/admin/tenants/{tenant.id}")
        blocked_sessions(stack)
        assert admin.delete(f"/admin/tenants/{tenant.id}")["id"] == job["id"]
        late = tenant.using(admin.post(f"/admin/tenants/{tenant.id}/keys")["key"])
        late.id = tenant.id
        Wearer(late).send(steady(T0, 30, 5))
    admin.finish(job)
    assert traces(stack, tenant.id) == set()
