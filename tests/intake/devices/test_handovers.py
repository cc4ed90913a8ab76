import random
from itertools import pairwise

from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady, this_minute, unix


def spans(wearer):
    items = wearer.tenant.get(f"/devices/{wearer.device_id}/assignments")["items"]
    found = [
        (item["user_id"], item["start"] and unix(item["start"]), item["end"] and unix(item["end"])) for item in items
    ]
    return sorted(found, key=lambda span: span[1] or 0)


def moves(preview):
    return [(move["from_name"], move["to_name"], move["readings"]) for move in preview["moves"]]


def two_wearers(tenant, handover):
    first, second = Wearer(tenant, {"name": "First"}), Wearer(tenant, {"name": "Second"})
    made = tenant.post(f"/devices/{first.device_id}/assignments", {"user_id": second.id, "start": iso(handover)})
    return first, second, f"/devices/{first.device_id}/assignments/{made['id']}"


def test_a_boundary_moves_on_both_sides_and_a_dry_run_only_says_so(tenant):
    first, second, one = two_wearers(tenant, T0 + 1800)
    first.send(steady(T0, 60, 10, step_s=20))
    device, events = f"/devices/{first.device_id}", tenant.get("/audit")
    wanted = {"from": iso(T0 + 1800), "to": iso(T0 + 420)}
    assert moves(tenant.post(f"{device}/handovers/move", wanted, dry_run=True)) == [("First", "Second", 69)]
    assert moves(tenant.delete(one, dry_run=True)) == [("Second", None, 90)]
    assert moves(tenant.delete(one, dry_run=True, give_back=True)) == [("Second", "First", 90)]
    assert moves(tenant.ok("PATCH", one, {"end": iso(T0 + 3000)}, dry_run=True)) == [("Second", None, 30)]
    cut = tenant.delete(f"{device}/readings", start=iso(T0 + 1770), end=iso(T0 + 1830), dry_run=True)
    assert moves(cut) == [("First", None, 1), ("Second", None, 2)]
    assert tenant.delete(device, dry_run=True)["readings"] == 180
    assert tenant.get("/audit") == events
    assert spans(first) == [(first.id, None, T0 + 1800), (second.id, T0 + 1800, None)]

    tenant.post(f"{device}/handovers/move", wanted)
    assert (len(first.minutes(T0, T0 + DAY)), len(second.minutes(T0, T0 + DAY))) == (7, 53)
    assert tenant.call("POST", f"{device}/handovers/move", wanted).status_code == 404
    tenant.patch(one, {"end": iso(T0 + HOUR)})
    too_late = {"from": iso(T0 + 420), "to": iso(T0 + HOUR)}
    assert tenant.call("POST", f"{device}/handovers/move", too_late).json()["code"] == "handover_too_late"


def test_a_pending_handover_names_itself_in_a_conflict_and_can_be_cancelled(tenant):
    tomorrow = this_minute() + DAY
    first, _, one = two_wearers(tenant, tomorrow)
    wanted = {"user_id": first.id, "start": iso(tomorrow)}
    conflict = tenant.call("POST", f"/devices/{first.device_id}/assignments", wanted).json()
    assert conflict.items() >= {"user_name": "Second", "start": iso(tomorrow), "end": None, "pending": True}.items()
    tenant.delete(one)
    assert spans(first) == [(first.id, None, None)]


def test_stretches_given_one_after_another_leave_each_hour_with_its_last_taker(tenant, wearer):
    chance, people = random.Random(0), [wearer.id, tenant.post("/users", {"name": "Other"})["id"], None]
    hours = [wearer.id] * 8
    for _ in range(14):
        (start, end), user_id = sorted(chance.sample(range(9), 2)), chance.choice(people)
        times = {"start": iso(T0 + start * HOUR) if start else None, "end": iso(T0 + end * HOUR) if end < 8 else None}
        tenant.post(f"/devices/{wearer.device_id}/handovers", {"user_id": user_id} | times)
        hours[start:end] = [user_id] * (end - start)
        bounds = [hour for hour in range(9) if hour in (0, 8) or hours[hour] != hours[hour - 1]]
        assert spans(wearer) == [
            (hours[start], T0 + start * HOUR if start else None, T0 + end * HOUR if end < 8 else None)
            for start, end in pairwise(bounds)
            if hours[start]
        ]


def test_a_scoped_key_sees_and_changes_only_its_own_peoples_time(tenant):
    handover = this_minute() - HOUR
    own, unseen, _ = two_wearers(tenant, handover)
    group, device = tenant.post("/groups", {"name": "Crew"})["id"], f"/devices/{own.device_id}"
    mate = tenant.post("/users", {"name": "Mate", "group_ids": [group]})["id"]
    tenant.put(f"/groups/{group}/members/{own.id}", None)
    staff = tenant.using(tenant.post("/keys", {"role": "manager", "group_ids": [group]})["key"])
    own.send(steady(handover - 600, 10, 8) + steady(handover, 60, 1000, battery=50))
    own.device.call("POST", "/readings", {"time": handover + DAY, "pm25": 5})

    hidden = dict.fromkeys(["user_id", "user_name", "last_upload_at", "last_fault", "battery"])
    assert staff.get(device).items() >= (hidden | {"flags": [], "last_seen_at": iso(handover - 60)}).items()
    assert staff.get("/devices", search="Second")["items"] == staff.get("/devices", user_id=unseen.id)["items"] == []
    for method, path, body in [
        ("POST", "/assignments", {"user_id": mate, "start": iso(handover + 600)}),
        ("POST", "/handovers", {"user_id": mate, "start": iso(handover - 300)}),
        ("POST", "/handovers/move", {"from": iso(handover), "to": iso(handover + 600)}),
        ("POST", "/calibrations", {"calibration": "epa"}),
        ("DELETE", f"/readings?start={iso(handover - 60)}&end={iso(handover + 60)}&dry_run=true", None),
        ("DELETE", "?delete_history=true", None),
        ("PATCH", "", {"interval_s": 60}),
    ]:
        assert staff.call(method, device + path, body).json()["code"] == "shared_device", path
    wanted = {"user_id": mate, "start": iso(handover - 300), "end": iso(handover)}
    assert moves(staff.post(f"{device}/handovers", wanted, dry_run=True)) == [("First", "Mate", 5)]
    assert [item["user_name"] for item in staff.post(f"{device}/handovers", wanted)["items"]] == ["First", "Mate"]
    assert staff.call("POST", "/devices", {"name": "Spare"}).json()["code"] == "wearer_needed"
    made = staff.post("/devices", {"name": "New", "user_id": mate})
    assert made["has_key"]
    staff.finish(staff.delete(f"/devices/{made['id']}"))
