import pytest

from tests.support.client import DAY, HOUR, Wearer, iso, steady, this_minute, unix
from tests.support.stored import end_holds, exported, fold_postponed, leave_unfolded, raw_readings

RESET = unix("2020-01-01T00:00:00Z")


@pytest.fixture
def handover():
    return this_minute() - 3 * DAY + HOUR


def erase_self(wearer):
    wearer.phone().delete(f"/users/{wearer.id}")


def hand_over(wearer, start, **query):
    taker = wearer.tenant.post("/users", {"name": "Next"})["id"]
    made = wearer.tenant.post(
        f"/devices/{wearer.device_id}/assignments", {"user_id": taker, "start": iso(start)}, **query
    )
    wearer.tenant.stack.settle(wearer.tenant.id)
    return made


def kept_times(wearer):
    return [time_ms // 1000 for time_ms in raw_readings(wearer.tenant, wearer.device_id)]


def health(wearer):
    return wearer.tenant.get(f"/devices/{wearer.device_id}/health")


def restore(wearer, start):
    return wearer.tenant.call(
        "POST", f"/devices/{wearer.device_id}/set-aside/restore", {"shift_s": start - RESET}
    ).json()


def times_of(readings):
    return [reading["time"] for reading in readings]


def test_a_handover_typed_after_an_erasure_loses_nothing_however_the_readings_came(wearer, handover):
    tenant, theirs = wearer.tenant, steady(handover, 90, 55, rh=40, pm10=70)
    wearer.send(steady(handover - 9 * DAY, 5, 10) + steady(handover - 600, 10, 10) + theirs[:30])
    leave_unfolded(wearer, theirs[30:60])
    erase_self(wearer)
    wearer.send(theirs[60:])
    fold_postponed(wearer)

    path = f"/devices/{wearer.device_id}"
    assert kept_times(wearer) == []
    assert tenant.get(f"{path}/health", hours=744).items() >= {"state": "never_seen", "coverage": 0}.items()
    assert tenant.get(f"{path}/series", start=iso(handover - 10 * DAY))["items"] == []
    reference = [{"time": iso(reading["time"]), "pm25": 50} for reading in theirs]
    assert "cover 0 of" in tenant.call("POST", f"{path}/calibrations/fit", {"reference": reference}).json()["detail"]
    assert hand_over(wearer, handover, dry_run=True)["readings"] == 90
    assert kept_times(wearer) == []

    taker = hand_over(wearer, handover)["user_id"]
    rows = exported(tenant, "/export", data="raw")
    assert [(row["user_id"], row["pm25"], row["rh"], row["pm10"]) for row in rows] == [(taker, "55", "40", "70")] * 90
    assert len(tenant.get(f"/users/{taker}/series", start=iso(handover - DAY))["items"]) == 90


def test_a_mistyped_handover_is_taken_back_and_the_rest_goes_when_the_hold_ends(stack, wearer, handover):
    tenant, readings = wearer.tenant, steady(handover - 600, 20, 10)
    wearer.send(readings)
    erase_self(wearer)
    path = f"/devices/{wearer.device_id}/assignments/{hand_over(wearer, handover - 300)['id']}"
    assert kept_times(wearer) == times_of(readings[5:])
    tenant.patch(path, {"start": iso(handover)})
    assert kept_times(wearer) == times_of(readings[10:])

    end_holds(stack, tenant)
    assert not stack.sql("SELECT FROM set_aside WHERE tenant_id = $1", tenant.id)
    tenant.patch(path, {"start": iso(handover - 300)})
    wearer.send(readings)
    assert kept_times(wearer) == times_of(readings[10:])


def test_the_tenant_can_delete_held_readings_before_the_hold_ends(wearer, handover):
    wearer.send(steady(handover, 10, 10))
    erase_self(wearer)
    wearer.tenant.delete(f"/devices/{wearer.device_id}/readings", start=iso(0), end=iso(handover + 480))
    hand_over(wearer, handover + 60)
    assert kept_times(wearer) == [handover + 480, handover + 540]


@pytest.mark.parametrize("has_start", [True, False])
def test_an_assignment_from_well_before_their_own_start_is_given_nothing_and_says_so(tenant, handover, has_start):
    wearer = Wearer(tenant, since=iso(handover) if has_start else None)
    wearer.send(steady(handover, 10, 10))
    erase_self(wearer)
    hand_over(wearer, handover - 2 * HOUR)
    wearer.send(steady(handover, 10, 10))
    assert kept_times(wearer) == []
    assert iso(handover - HOUR)[:16].replace("T", " ") in health(wearer)["last_fault"]


@pytest.mark.parametrize("has_start", [True, False])
def test_someone_who_never_wore_the_device_costs_its_real_wearer_nothing(tenant, handover, has_start):
    wearer, readings = Wearer(tenant, since=iso(handover) if has_start else None), steady(handover + 120, 20, 55)
    wearer.send(readings)
    erase_self(wearer)
    hand_over(wearer, handover)
    assert (kept_times(wearer), health(wearer)["last_fault"]) == (times_of(readings), None)


def test_health_shows_a_hold_and_counts_only_what_is_still_left_out(stack, wearer, handover):
    wearer.send(steady(handover - 600, 5, 10))
    erase_self(wearer)
    wearer.send(steady(handover, 20, 55))
    assert unix(health(wearer)["held_until"]) == pytest.approx(this_minute() + 3 * DAY, abs=120)
    path = f"/devices/{wearer.device_id}/assignments/{hand_over(wearer, handover + 300)['id']}"
    assert [(fault["code"], fault["readings"]) for fault in health(wearer)["faults"]] == [("erased", 5)]
    wearer.tenant.patch(path, {"start": iso(handover)})
    assert (health(wearer)["faults"], health(wearer)["last_fault"]) == ([], None)
    end_holds(stack, wearer.tenant)
    assert wearer.tenant.get(f"/devices/{wearer.device_id}")["held_until"] is None


def test_a_reset_clocks_readings_are_held_for_the_next_wearer_and_otherwise_deleted(stack, tenant, handover):
    claimed, unclaimed = Wearer(tenant), Wearer(tenant)
    for wearer in (claimed, unclaimed):
        wearer.send(steady(handover - 600, 5, 10) + steady(RESET, 10, 222))
        erase_self(wearer)
        assert (restore(wearer, handover), health(wearer)["faults"]) == ({"readings": 0}, [])
    hand_over(claimed, handover)
    assert [(fault["code"], fault["readings"]) for fault in health(claimed)["faults"]] == [("clock_reset", 10)]
    end_holds(stack, tenant)
    assert [restore(wearer, handover)["readings"] for wearer in (claimed, unclaimed)] == [10, 0]
    assert kept_times(claimed) == times_of(steady(handover, 10, 222))


@pytest.mark.parametrize("is_handed_on", [False, True])
def test_what_was_docked_late_with_a_reset_clock_does_not_outlive_an_erasure(tenant, handover, is_handed_on):
    wearer = Wearer(tenant, since=iso(handover - HOUR))
    taker = tenant.post("/users", {"name": "Next"})["id"] if is_handed_on else None
    tenant.post(f"/devices/{wearer.device_id}/handovers", {"user_id": taker, "start": iso(handover)})
    wearer.send(steady(handover - HOUR, 5, 10) + steady(RESET, 10, 222))
    tenant.finish(tenant.delete(f"/users/{wearer.id}"))
    if is_handed_on:
        assert restore(wearer, RESET)["code"] == "before_erased_time"
    assert restore(wearer, handover - 600) == {"readings": 10 if is_handed_on else 0}
    assert kept_times(wearer) == []
