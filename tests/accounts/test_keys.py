from tests.support.client import T0, eventually
from tests.support.stored import holding

END_LISTENER = """
SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'breathzone listener'
"""
READING = {"time": T0, "pm25": 1}


def refused(client, method="GET", path="/me", body=None):
    def check():
        assert client.call(method, path, body).status_code == 401

    eventually(check, 5)


def test_a_key_is_short_shows_its_kind_and_is_stored_only_as_a_hash(stack, wearer):
    key = wearer.device.key
    assert key.startswith("bz_device_")
    assert len(key) <= 64
    assert key[10:] not in str(
        [dict(row) for row in stack.sql("SELECT * FROM keys WHERE device_id = $1", wearer.device_id)]
    )


def test_a_revoked_key_stops_although_it_was_cached(tenant, wearer):
    wearer.send([READING])
    (key,) = tenant.get("/keys", device_id=wearer.device_id)["items"]
    tenant.delete(f"/keys/{key['id']}")
    refused(wearer.device, "POST", "/readings", READING)


def test_a_key_revoked_while_notifications_were_lost_stops_too(stack, wearer):
    wearer.send([READING])
    # With the triggers off, no notification is sent.
    with holding(stack, "SET LOCAL session_replication_role = replica") as execute:
        execute("DELETE FROM keys WHERE device_id = $1", wearer.device_id)
    assert wearer.device.post("/readings", READING)["accepted"] == 1
    assert stack.sql(END_LISTENER)
    refused(wearer.device, "POST", "/readings", READING)


def test_rotation_replaces_a_key_and_is_audited(tenant):
    old = tenant.get("/me")
    renewed = tenant.using(tenant.post(f"/keys/{old['id']}/rotate")["key"])
    refused(tenant)
    assert [event["action"] for event in renewed.get("/audit")["items"]] == ["key.revoked", "key.issued", "key.issued"]


def test_a_tenant_cannot_lock_itself_out_and_the_operator_can_let_it_back_in(admin, tenant):
    assert tenant.call("DELETE", "/me").json()["code"] == "last_key"
    recovered = tenant.using(admin.post(f"/admin/tenants/{tenant.id}/keys")["key"])
    tenant.delete("/me")
    assert recovered.get("/tenant")["id"] == tenant.id
