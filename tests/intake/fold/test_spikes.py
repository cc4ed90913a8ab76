import random

import pytest

from breathzone.record.readings.repository import PAGE_BYTES, READING_BYTES
from tests.support.client import DAY, HOUR, T0, Wearer, iso, steady


def spikes(wearer):
    flags = wearer.get("exposure", at=iso(T0 + DAY))["flags"]
    return [flag["start"] for flag in flags if flag["code"] == "spike"]


def test_the_newest_extreme_reading_waits_for_the_next(tenant):
    wearer = Wearer(tenant, interval_s=60)
    wearer.send(steady(T0, 9, 10) + steady(T0 + 540, 1, 9000))
    assert (max(wearer.minutes(T0, T0 + HOUR).values()), spikes(wearer)) == (10, [iso(T0 + 540)])
    wearer.send(steady(T0 + 600, 1, 2500))
    assert (wearer.minutes(T0, T0 + HOUR)[T0 + 540], spikes(wearer)) == (9000, [])
    tenant.delete(f"/devices/{wearer.device_id}/readings", start=iso(T0 + 600), end=iso(T0 + 660))
    assert spikes(wearer) == [iso(T0 + 540)]


@pytest.mark.parametrize("seed", range(3))
def test_spikes_are_the_same_in_whatever_order_readings_come(tenant, seed):
    chance, wearer = random.Random(seed), Wearer(tenant, interval_s=60)
    times = sorted(chance.sample(range(T0, T0 + 5 * HOUR, 60), 16))
    levels = [chance.choice([5, 5, 40, 3000, 9000]) for _ in times]
    for at in chance.sample(range(len(times)), len(times)):
        wearer.send([{"time": times[at], "pm25": levels[at]}])
    padded = [0, *levels, 0]
    sound = {
        time: level
        for time, before, level, after in zip(times, padded, levels, padded[2:], strict=False)
        if level < max(2000, 100 * before, 100 * after)
    }
    assert wearer.minutes(T0, T0 + DAY) == sound
    wearer.tenant.finish(tenant.post(f"/devices/{wearer.device_id}/calibrations", {"calibration": "none"})["job"])
    assert wearer.minutes(T0, T0 + DAY) == sound


def test_scattered_readings_join_more_than_a_page_of_dense_blocks(wearer):
    blocks = PAGE_BYTES // READING_BYTES // 6000 + 3
    wearer.send([{"time": T0 + tenth / 10, "pm25": 5} for tenth in range(blocks * 6000)])
    wearer.send([{"time": T0 + 600 * block + 0.05, "pm25": 606} for block in range(blocks)])
    minutes = wearer.minutes(T0, T0 + DAY)
    assert list(minutes.values()) == ([6] + [5] * 9) * blocks
    path = f"/devices/{wearer.device_id}/calibrations"
    wearer.tenant.finish(wearer.tenant.post(path, {"calibration": {"slope": 2}})["job"])
    assert list(wearer.minutes(T0, T0 + DAY).values()) == ([12] + [10] * 9) * blocks
