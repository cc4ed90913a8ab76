from tests.support.client import HOUR, T0, iso, steady

LIMITS = {"limits": [{"hours": 8, "pm25": 10, "source": "Clinic"}]}


def test_each_change_and_each_export_is_in_the_audit_log_with_who_made_it(tenant, outsider, wearer):
    wearer.send(steady(T0, 10, 5))
    actor, seen = tenant.get("/me")["id"], {event["id"] for event in tenant.get("/audit")["items"]}

    def audited(action, method, path, body=None, by=tenant, **query):
        response = by.call(method, path, body, **query)
        assert response.is_success, response.text
        new = [event for event in tenant.get("/audit")["items"] if event["id"] not in seen]
        seen.update(event["id"] for event in new)
        assert (action, actor if by is tenant else by.get("/me")["id"]) in [(e["action"], e["key_id"]) for e in new]
        return response

    user, device = f"/users/{wearer.id}", f"/devices/{wearer.device_id}"
    for path in ("/keys", "/ingest-keys", f"{device}/keys", f"{user}/keys"):
        key = audited("key.issued", "POST", path).json()
    key = audited("key.revoked", "POST", f"/keys/{key['id']}/rotate").json()
    audited("user.updated", "PATCH", user, LIMITS, by=tenant.using(key["key"]))
    audited("data.exported", "GET", f"{user}/export", by=tenant.using(key["key"]))
    audited("key.revoked", "DELETE", f"/keys/{key['id']}")
    audited("user.updated", "PATCH", user, LIMITS)
    audited("tenant.updated", "PATCH", "/tenant", LIMITS)
    audited("calibration.created", "POST", f"{device}/calibrations", {"calibration": "epa"})
    other = audited("user.created", "POST", "/users", {"name": "Other"} | LIMITS).json()
    audited("assignment.created", "POST", "/devices", {"name": "Spare", "user_id": other["id"]})
    handover = {"user_id": other["id"], "start": iso(T0 + HOUR)}
    assignment = audited("assignment.created", "POST", f"{device}/assignments", handover).json()
    audited("assignment.updated", "PATCH", f"{device}/assignments/{assignment['id']}", {"end": iso(T0 + 2 * HOUR)})
    audited("assignment.deleted", "DELETE", f"{device}/assignments/{assignment['id']}")
    audited("data.exported", "GET", "/export")
    audited("readings.deleted", "DELETE", f"{device}/readings", start=iso(T0), end=iso(T0 + 60))
    audited("user.erased", "DELETE", user)
    audited("device.deleted", "DELETE", device, delete_history=True)
    assert not seen & {event["id"] for event in outsider.get("/audit")["items"]}
