"""Whatever the uploads, their order, the gaps, the intervals, the handovers and the calibrations."""

import random
from itertools import pairwise
from unittest.mock import ANY

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.exposure import plain
from tests.support.client import HOUR, iso, unix

# Six hours across the end of a month, so that blocks, hours and partitions all have their edges inside.
START = unix("2026-03-31T21:00:00Z")
SPAN = 6 * HOUR
FOR_EVER = START + 100 * HOUR
# Shrinking a failure would take minutes of requests.
WITHOUT_SHRINKING = [Phase.generate]

moments = st.integers(START, START + SPAN)
calibrations = st.sampled_from(["none", "epa", "kappa", {"slope": 0.8, "rh_slope": -0.1, "intercept": 2}])
runs = st.tuples(moments, st.sampled_from([0.25, 5, 19, 60, 145, 300, 600, 601, 660, 3600]), st.integers(1, 150))
devices = st.fixed_dictionaries(
    {
        "interval_s": st.sampled_from([None, None, 5, 60, 61, 145, 300, 3600]),
        "calibration": calibrations,
        "recalibrations": st.lists(st.tuples(moments.map(lambda t: t // 60 * 60), calibrations), max_size=2),
        "handovers": st.lists(moments, max_size=3, unique=True).map(sorted),
        "runs": st.lists(runs, min_size=1, max_size=5),
    }
)


def uploads_of(device, chance):
    """Overlapping runs give some times two values. Some uploads are sent twice."""
    readings = [
        {"time": start + step_s * count, "pm25": round(chance.choice([0, 10, 60, 400]) * chance.random(), 1)}
        | chance.choice([{}, {"rh": chance.randint(0, 100)}, {"rh": 45, "pm10": 30}])
        for start, step_s, length in device["runs"]
        for count in range(length)
        if step_s * count < SPAN
    ]
    if chance.random() < 0.5:
        chance.shuffle(readings)
    cuts = sorted({0, len(readings), *chance.choices(range(len(readings)), k=4)})
    uploads = [readings[start:end] for start, end in pairwise(cuts)]
    return chance.sample(uploads, len(uploads)) + chance.choices(uploads, k=2)


def run_device(tenant, users, device, chance):
    """Set a device up and feed it, in a random order. Return what is known of each of its assignments."""
    settings = {name: device[name] for name in ("interval_s", "calibration")}
    made = tenant.post("/devices", {"name": "Badge", "user_id": users[0]} | settings)
    path, uploads, jobs = f"/devices/{made['id']}", uploads_of(device, chance), []
    wearers = [users[turn % len(users)] for turn in range(len(device["handovers"]) + 1)]
    pending = {
        "upload": list(uploads),
        "handover": list(zip(wearers[1:], device["handovers"], strict=True)),
        "recalibration": list(device["recalibrations"]),
    }
    kinds = [kind for kind, steps in pending.items() for _ in steps]
    for kind in chance.sample(kinds, len(kinds)):
        step = pending[kind].pop(0)
        if kind == "upload":
            tenant.using(made["key"]).post("/readings", step)
            if chance.random() < 0.2:
                tenant.stack.settle(tenant.id)
        elif kind == "handover":
            tenant.post(f"{path}/assignments", {"user_id": step[0], "start": iso(step[1])})
        else:
            jobs.append(tenant.post(f"{path}/calibrations", {"start": iso(step[0]), "calibration": step[1]})["job"])
    for job in jobs:
        tenant.finish(job)
    minutes = plain.device_minutes(uploads, [(0, device["calibration"]), *device["recalibrations"]])
    spans = pairwise([0, *device["handovers"], FOR_EVER])
    return [(user, minutes, device["interval_s"], span) for user, span in zip(wearers, spans, strict=True)]


def minutes_as_of(at, user, worn):
    return plain.user_minutes(
        plain.worn_minutes(minutes, interval_s, start, min(end, at))
        for wearer, minutes, interval_s, (start, end) in worn
        if wearer == user
    )


@settings(max_examples=20, phases=WITHOUT_SHRINKING)
@given(st.lists(devices, min_size=1, max_size=2), st.lists(moments, min_size=3, max_size=3), st.integers())
def test_the_service_agrees_with_a_plain_calculation(stack, fleet, asked, seed):
    chance, tenant = random.Random(seed), stack.admin.new_tenant()
    limits = [{"hours": hours, "pm25": 25} for hours in (1, 8)]
    users = [tenant.post("/users", {"name": name, "limits": limits})["id"] for name in "AB"]
    worn = [assignment for device in fleet for assignment in run_device(tenant, users, device, chance)]
    stack.settle(tenant.id)

    for user in users:
        expected = minutes_as_of(FOR_EVER, user, worn)
        series = tenant.get(f"/users/{user}/series", start=iso(START - HOUR), end=iso(FOR_EVER))["items"]
        assert [unix(item["time"]) for item in series] == sorted(expected)
        for item in series:
            assert (item["pm25"], item["median"]) == pytest.approx(expected[unix(item["time"])], abs=0.002)
        for at in [*asked, START + SPAN + HOUR, FOR_EVER]:
            exposure, at = tenant.get(f"/users/{user}/exposure", at=iso(at)), at // 60 * 60
            expected = minutes_as_of(at, user, worn)
            for window in exposure["windows"]:
                wanted = plain.window(expected, at, window["hours"])
                assert {name: window[name] for name in wanted} == pytest.approx(wanted, abs=0.002)
            latest = max(expected, default=None)
            assert exposure["current"] == (
                latest
                and {
                    "time": iso(latest),
                    "measured_at": ANY,
                    "pm25": pytest.approx(expected[latest][0], abs=0.002),
                    "stale": at - latest > 900,
                }
            )
