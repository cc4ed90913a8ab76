"""Periods, exclusions and statistics, whatever the uploads, the handovers and the calibrations."""

import random
from statistics import fmean, geometric_mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.exposure import plain
from tests.exposure.stretches import span
from tests.exposure.test_against_plain_rules import FOR_EVER, SPAN, START, WITHOUT_SHRINKING, devices, run_device

LIMITS = {1: 90, 8: 12}
ALERT_PM25 = 35
VALID_COVERAGE = 0.5

starts = st.integers(START // 60 - 20, (START + SPAN) // 60).map(lambda minute: minute * 60)
periods = st.tuples(st.integers(0, 1), starts, st.sampled_from([1, 14, 45, 120, 400, 1000]))
exclusions = st.tuples(st.sampled_from(["user_id", "device_id"]), st.integers(0, 1), starts, st.integers(1, 90))


def minutes_of(user, worn, made):
    """Return {time: mean} and the times that are excluded. A held minute goes with the minute that it repeats."""
    assignments, excluded = [], set()
    for device_id, (wearer, minutes, interval_s, (start, end)) in worn:
        if wearer == user:
            own = {time for whose, times in made if whose == device_id for time in times if start <= time < end}
            own |= {time for whose, times in made if whose == user for time in times}
            sources = plain.worn_minutes({time: time for time in minutes}, interval_s, start, end)
            assignments.append({time: minutes[source] for time, source in sources.items() if not {time, source} & own})
            excluded |= own
    excluded |= {time for whose, times in made if whose == user for time in times}
    return {time: mean for time, (mean, _) in plain.user_minutes(assignments).items()}, excluded


def highest_level(cells, length):
    windows = [[cell for cell in cells[at : at + length] if cell is not None] for at in range(len(cells) - length + 1)]
    return max((sum(seen) / (len(seen) if len(seen) >= 0.75 * length else length) for seen in windows), default=0)


def figures(means, excluded, start, length):
    times = range(start, start + 60 * length, 60)
    cells = [means.get(time) for time in times]
    seen = [cell for cell in cells if cell is not None]
    valid = len(seen) / length >= VALID_COVERAGE
    twa_8h = fmean(seen) * length / 480 if valid and length <= 960 else None
    over_8h = max(twa_8h or 0, sum(seen) / 480) if length <= 960 else highest_level(cells, 480)
    is_exceeded = over_8h > LIMITS[8] or highest_level(cells, 60) > LIMITS[1]
    return {
        "measured_minutes": len(seen),
        "excluded_minutes": len(excluded.intersection(times) - means.keys()),
        "coverage": len(seen) / length,
        "mean": fmean(seen) if seen else None,
        "p95": np.percentile(seen, 95) if seen else None,
        "dose_ug": sum(seen) * 0.012 if seen else None,
        "minutes_above": sum(round(cell, 3) > ALERT_PM25 for cell in seen),
        "valid": valid,
        "twa_8h": twa_8h,
        "status": "exceeded" if is_exceeded else "within" if valid else "insufficient_data",
    }


@settings(max_examples=15, phases=WITHOUT_SHRINKING)
@given(
    st.lists(devices, min_size=1, max_size=2),
    st.lists(periods, min_size=12, max_size=12, unique=True),
    st.lists(exclusions, min_size=2, max_size=6),
    st.integers(),
)
def test_the_service_agrees_with_a_plain_calculation(stack, fleet, wanted, unwanted, seed):
    chance, tenant = random.Random(seed), stack.admin.new_tenant()
    limits = [{"hours": hours, "pm25": pm25} for hours, pm25 in LIMITS.items()]
    tenant.patch("/tenant", {"limits": limits, "valid_coverage": VALID_COVERAGE})
    users = [tenant.post("/users", {"name": name})["id"] for name in "AB"]
    items = [span(start, length, user_id=users[who]) for who, start, length in wanted]
    ids = [item["id"] for item in tenant.post("/periods/bulk", {"items": items})["items"]]
    assignments = [run_device(tenant, users, device, chance) for device in fleet]
    device_ids = [device["id"] for device in tenant.get("/devices")["items"]]
    worn = [(device_id, each) for device_id, own in zip(device_ids, assignments, strict=True) for each in own]
    made = []
    for kind, which, start, length in unwanted:
        whose = users[which] if kind == "user_id" else device_ids[-which]
        exclusion = tenant.post("/exclusions", span(start, length, reason="Wet", **{kind: whose}))
        if chance.random() < 0.2:
            tenant.delete(f"/exclusions/{exclusion['id']}")
        else:
            made.append((whose, range(start, start + 60 * length, 60)))
    stack.settle(tenant.id)

    plainly = [minutes_of(user, worn, made) for user in users]
    listed = {item["id"]: item for item in tenant.get("/periods")["items"]}
    results = []
    for period_id, (who, start, length) in zip(ids, wanted, strict=True):
        expected = figures(*plainly[who], start, length)
        assert {name: listed[period_id][name] for name in expected} == pytest.approx(expected, abs=0.003)
        assert listed[period_id] == tenant.get(f"/periods/{period_id}")
        if expected["valid"]:
            results.append(expected["mean"] if expected["twa_8h"] is None else expected["twa_8h"])
    for user, (means, _) in zip(users, plainly, strict=True):
        series = tenant.get(f"/users/{user}/series", **span(START, (FOR_EVER - START) // 60))["items"]
        assert [item["pm25"] for item in series] == pytest.approx([means[time] for time in sorted(means)], abs=0.002)
    described = tenant.get("/statistics")["items"]
    assert [item["n"] for item in described] == [len(results)] * bool(results)
    if results:
        assert described[0]["mean"] == pytest.approx(fmean(results), abs=0.003)
    if min(results, default=0) > 0.05:
        assert described[0]["gm"] == pytest.approx(geometric_mean(results), rel=0.02)
