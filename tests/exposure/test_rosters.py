from datetime import UTC, date, datetime, timedelta

import pytest

from breathzone.exposure.rosters.schemas import Shift
from breathzone.exposure.rosters.shifts import dated_shifts
from tests.exposure.stretches import add_group, picked, staff
from tests.support.client import Wearer

NIGHT, EARLY = {"start": "22:00", "end": "06:00"}, {"start": "06:00", "end": "14:00", "label": "Early"}


@pytest.mark.parametrize(
    ("shift", "day", "hours"),
    [
        (NIGHT, date(2026, 3, 28), [7]),
        (NIGHT, date(2026, 10, 24), [9]),
        ({"start": "01:30", "end": "09:30"}, date(2026, 10, 25), [9]),
        ({"start": "01:30", "end": "02:00"}, date(2026, 3, 29), []),
        ({"start": "07:00", "end": "07:00"}, date(2026, 6, 1), [24]),
    ],
)
def test_a_shift_follows_the_wall_clock(shift, day, hours):
    shifts = dated_shifts([Shift(**shift)], day, day, "Europe/London")
    assert [(each.end_minute - each.start_minute) / 60 for each in shifts] == hours


def test_a_rotating_roster_makes_periods_in_its_peoples_time_zone(tenant):
    crew = [Wearer(tenant, {"timezone": "Europe/London"}) for _ in range(2)]
    dates = {"first_date": "2026-03-27", "last_date": "2026-03-30"}
    wanted = {"name": "Rotation", "group_id": add_group(tenant, *crew), "cycle": [EARLY, NIGHT, None]} | dates
    roster = tenant.post("/rosters", wanted)
    assert picked(roster, "timezone", "periods") == ("Europe/London", 6)
    assert [picked(item, "start", "minutes", "label") for item in crew[0].get("periods")["items"]] == [
        ("2026-03-27T06:00:00Z", 480, "Early"),
        ("2026-03-28T22:00:00Z", 420, "Rotation"),
        ("2026-03-30T05:00:00Z", 480, "Early"),
    ]
    assert tenant.post("/rosters", wanted)["periods"] == 0
    assert (
        tenant.call("POST", "/rosters", wanted | {"user_ids": [Wearer(tenant).id]}).json()["code"] == "timezone_needed"
    )
    assert tenant.patch(f"/rosters/{roster['id']}", {"last_date": "2026-03-31"})["periods"] == 8
    tenant.delete(f"/rosters/{roster['id']}", with_past=True)
    assert tenant.get("/periods")["items"] == []


def test_a_change_leaves_the_past_and_what_was_corrected_by_hand(tenant):
    stays, leaves, joins = (Wearer(tenant) for _ in range(3))
    today = datetime.now(UTC).date()
    dates = {"first_date": str(today - timedelta(2)), "last_date": str(today + timedelta(6))}
    wanted = {"name": "Days", "user_ids": [stays.id, leaves.id], "cycle": [EARLY, None, None, None]} | dates
    roster_id = tenant.post("/rosters", wanted)["id"]
    path = f"/rosters/{roster_id}"

    def days(wearer):
        return [(date.fromisoformat(item["start"][:10]) - today).days for item in wearer.get("periods")["items"]]

    tenant.delete(f"/periods/{stays.get('periods')['items'][1]['id']}")
    tenant.patch(path, {"user_ids": [stays.id, joins.id], "last_date": str(today + timedelta(10))})
    assert [days(each) for each in (stays, leaves, joins)] == [[-2, 6, 10], [-2], [2, 6, 10]]
    assert len(tenant.get("/periods", roster_id=roster_id)["items"]) == 7

    scoped = staff(tenant, group_ids=[add_group(tenant, stays)])
    assert [picked(item, "user_ids", "periods") for item in scoped.get("/rosters")["items"]] == [([stays.id], 3)]
    assert scoped.call("DELETE", path).status_code == 403
    assert scoped.post("/rosters", wanted | {"user_ids": [stays.id], "cycle": [NIGHT]})["periods"] == 9
    assert staff(tenant, group_ids=[add_group(tenant, leaves)]).call("GET", path).status_code == 404
    tenant.delete(path)
    assert [days(each) for each in (leaves, joins)] == [[-2], []]


def test_changing_a_shift_keeps_what_was_corrected_by_hand(tenant, wearer):
    dates = {"first_date": "2026-03-10", "last_date": "2026-03-12"}
    roster = tenant.post("/rosters", {"name": "A", "user_ids": [wearer.id], "cycle": [EARLY]} | dates)
    deleted, moved, tagged = (f"/periods/{item['id']}" for item in wearer.get("periods")["items"])
    tenant.delete(deleted)
    tenant.patch(moved, {"start": "2026-03-11T08:00:00Z"})
    tenant.patch(tagged, {"attributes": {"task": "weld"}})
    later = {"start": "07:00", "end": "15:00", "label": "Days"}
    tenant.patch(f"/rosters/{roster['id']}", {"cycle": [later], "since": "2026-03-01T00:00:00Z"})
    assert [picked(item, "start", "label", "attributes") for item in wearer.get("periods")["items"]] == [
        ("2026-03-11T08:00:00Z", "Early", {}),
        ("2026-03-12T07:00:00Z", "Days", {"task": "weld"}),
    ]


def test_a_field_worker_cannot_delete_by_editing(tenant, wearer):
    dates = {"first_date": "2099-03-10", "last_date": "2099-03-12"}
    roster = tenant.post("/rosters", {"name": "A", "user_ids": [wearer.id], "cycle": [EARLY]} | dates)
    worker, period = tenant.staff("field_worker"), f"/periods/{wearer.get('periods')['items'][0]['id']}"
    assert worker.call("PATCH", f"/rosters/{roster['id']}", {"last_date": "2099-03-10"}).status_code == 403
    assert (
        worker.call("PATCH", period, {"start": "2020-01-01T00:00:00Z", "end": "2020-01-02T00:00:00Z"}).status_code
        == 403
    )
    worker.patch(period, {"start": "2099-03-10T06:30:00Z"})
