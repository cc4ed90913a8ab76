from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady


def hand_over(device_of, to, start, **more):
    body = {"user_id": to.id, "start": iso(start)} | more
    return device_of.tenant.call("POST", f"/devices/{device_of.device_id}/assignments", body)


def test_a_handover_ends_the_open_assignment_and_any_other_overlap_is_409(tenant, wearer):
    second = Wearer(tenant)
    assert hand_over(wearer, second, T0, end=iso(T0 + HOUR)).status_code == 201
    assert hand_over(wearer, wearer, T0 + 60).json()["code"] == "assignment_overlap"
    assert hand_over(wearer, wearer, T0 + HOUR).status_code == 201
    assert hand_over(wearer, second, T0 + HOUR).status_code == 409
    assert hand_over(wearer, second, T0 + DAY, end=iso(T0 + DAY)).status_code == 422
    spans = [(item["start"], item["end"]) for item in tenant.get(f"/devices/{wearer.device_id}/assignments")["items"]]
    assert spans == [(None, iso(T0)), (iso(T0), iso(T0 + HOUR)), (iso(T0 + HOUR), None)]
    assert tenant.get(f"/devices/{wearer.device_id}")["user_id"] == wearer.id


def test_a_corrected_handover_moves_the_minutes_at_once(tenant, wearer):
    second = Wearer(tenant)
    wearer.send(steady(T0, 60, 10))
    handover = hand_over(wearer, second, T0 + 1800).json()
    first = wearer.get("assignments")["items"][0]
    path = f"/devices/{wearer.device_id}/assignments"
    assert tenant.call("PATCH", f"{path}/{handover['id']}", {"start": iso(T0 + 600)}).status_code == 409
    tenant.patch(f"{path}/{first['id']}", {"end": iso(T0 + 600)})
    tenant.patch(f"{path}/{handover['id']}", {"start": iso(T0 + 600)})
    assert (len(wearer.minutes(T0, T0 + DAY)), len(second.minutes(T0, T0 + DAY))) == (10, 50)
    tenant.delete(f"{path}/{handover['id']}")
    assert second.minutes(T0, T0 + DAY) == {}


def test_since_leaves_out_earlier_readings(tenant):
    wearer = Wearer(tenant, since=iso(T0 + 600))
    wearer.send(steady(T0, 20, 10))
    assert min(wearer.minutes(T0, T0 + DAY)) == T0 + 600


def test_an_external_id_is_unique_within_a_tenant_in_any_letter_case(tenant, outsider):
    Wearer(tenant, external_id="02A1B2")
    Wearer(outsider, external_id="02A1B2")
    assert (
        tenant.call("POST", "/devices", {"name": "Twin", "external_id": "02a1b2"}).json()["code"] == "external_id_taken"
    )
