from collections import defaultdict
from datetime import UTC, datetime, timedelta
from statistics import mean

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.client import HOUR, T0, Wearer, iso, steady
from tests.support.stored import fold_postponed, leave_unfolded, raw_readings, traces

# Milliseconds after T0, at and beside the edges of minutes, blocks and hours.
moments = st.builds(
    lambda minute, offset_ms: minute * 60_000 + offset_ms,
    st.sampled_from([1, 2, 9, 10, 11, 30, 59, 60, 61, 125]),
    st.sampled_from([-1, 0, 1, 30_000]),
)
uploads = st.sets(moments, min_size=4, max_size=20)


def at(offset_ms):
    return (datetime.fromtimestamp(T0, UTC) + timedelta(milliseconds=offset_ms)).isoformat()


@settings(max_examples=6)
@given(uploads, uploads, st.lists(moments, min_size=2, max_size=2, unique=True).map(sorted), uploads)
@example({0, 600_000, 1_200_000, 3_600_000}, {3_600_001}, [1_200_000, 7_200_000], {1, 600_001})
@example({59_999, 60_000, 60_001, 60_002}, {60_001, 60_003}, [60_001, 60_002], {60_001})
def test_a_range_is_cut_exactly_and_a_correction_can_follow_at_once(stack, folded, waiting, cut, later):
    wearer = Wearer(stack.admin.new_tenant(), interval_s=1)

    def readings(offsets_ms, level):
        return {offset_ms: level + offset_ms % 7 for offset_ms in offsets_ms}

    def body(values):
        return [{"time": at(offset_ms), "pm25": pm25} for offset_ms, pm25 in values.items()]

    # A postponed upload is folded after later ones, so those avoid the times that it keeps.
    later = {each for each in later if each not in waiting or cut[0] <= each < cut[1]} | {0}
    wearer.send(body(readings(folded, 10)))
    leave_unfolded(wearer, body(readings(waiting, 10)))
    job = wearer.tenant.delete(f"/devices/{wearer.device_id}/readings", start=at(cut[0]), end=at(cut[1]))
    wearer.device.post("/readings", body(readings(later, 100)))
    wearer.tenant.finish(job)
    fold_postponed(wearer)

    spared = readings({each for each in folded | waiting if not cut[0] <= each < cut[1]}, 10)
    expected = readings(later, 100) | spared
    assert raw_readings(wearer.tenant, wearer.device_id) == {T0 * 1000 + ms: pm25 for ms, pm25 in expected.items()}
    by_minute = defaultdict(list)
    for offset_ms, pm25 in expected.items():
        by_minute[T0 + offset_ms // 60_000 * 60].append(pm25)
    means = {minute: mean(values) for minute, values in by_minute.items()}
    assert wearer.minutes(T0, T0 + 3 * HOUR) == pytest.approx(means, abs=0.001)


def test_deleting_readings_needs_a_range_and_ones_own_device(wearer, outsider):
    path = f"/devices/{wearer.device_id}/readings"
    assert wearer.tenant.call("DELETE", path, start=iso(T0)).status_code == 422
    assert wearer.tenant.call("DELETE", path, start=iso(T0), end=iso(T0)).status_code == 422
    assert outsider.call("DELETE", path, start=iso(T0), end=iso(T0 + 1)).status_code == 404
    wearer.tenant.delete(path, start="1970-01-01T00:00:00Z", end="2100-01-01T00:00:00Z")
    assert wearer.tenant.get("/audit")["items"][0]["action"] == "readings.deleted"


def test_a_device_takes_its_wearers_history_only_when_told_to(stack, tenant):
    wearer, unused, other = Wearer(tenant), Wearer(tenant), Wearer(tenant)
    other.device.post("/readings", steady(T0, 30, 5))
    wearer.send(steady(T0, 30, 5))
    path = f"/devices/{wearer.device_id}"
    assert tenant.call("DELETE", path).json()["code"] == "device_has_history"
    tenant.delete(f"/devices/{unused.device_id}")

    leave_unfolded(wearer, steady(T0 + HOUR, 1, 5))
    job = tenant.delete(path, delete_history=True)
    assert wearer.device.call("POST", "/readings", steady(T0, 1, 5)).status_code == 401
    assert wearer.minutes(T0, T0 + HOUR) == {}
    tenant.finish(job)
    assert traces(stack, wearer.device_id) == {"audit_events", "jobs"}
    assert len(raw_readings(tenant, other.device_id)) == 30
