from importlib import import_module
from pkgutil import iter_modules

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.exposure.provenance import flagged_minutes, flags_of, join_flags
from breathzone.record.minutes import layout
from breathzone_migrations import versions
from tests.record.flagging import episodes, timelines_of

AIR = [8, 9] * 15


def of_levels(levels, step_s=60, **device):
    return timelines_of(np.arange(len(levels)) * step_s, levels, **device)


@pytest.mark.parametrize(
    ("levels", "device", "expected"),
    [
        (AIR + [37] * 180 + AIR, {}, [("stuck", 30, 210, 180)]),
        (AIR + [37] * 59 + AIR, {}, []),
        (AIR + [2] * 720 + AIR, {}, []),
        (AIR + [0] * 359 + AIR, {}, []),
        ([0] * 480, {}, [("stuck", 0, 480, 480)]),
        (AIR + [0] * 1440, {}, [("stuck", 30, 1470, 1440)]),
        ([37] * 24, {"step_s": 300, "interval_s": 300}, [("stuck", 0, 120, 120)]),
        ([37] * 3, {"step_s": 3600, "interval_s": 3600}, []),
        ([10] * 1440, {"floor": 10}, []),
        ([8, 1000, 1000, 8, 8, 1000], {}, [("saturated", 1, 3, 2), ("saturated", 5, 6, 1)]),
        ([800, 1500, 1800], {}, []),
        ([800, 1000, 1800], {"ceiling": 20_000}, []),
        ([400] + [500] * 90, {"ceiling": 500}, [("saturated", 1, 91, 90)]),
        ([8, 771, 8, 771, 8], {"range_end": 14}, [("outside_calibration_range", 1, 4, 2)]),
        ([7, 8, 43_521, 7], {"ceiling": 1000, "range_end": 14}, [("spike", 2, 3, 1)]),
        ([10, 9000, 2500, 470, 10], {}, []),
        ([10, 1999, 10], {}, []),
    ],
)
def test_a_flag_says_when_and_for_how_long(levels, device, expected):
    assert episodes(of_levels(levels, **device)) == expected


def test_a_spike_is_a_gap_or_is_left_out_of_its_minute():
    alone, among = of_levels([7, 43_521, 9]), of_levels([7, 43_521, 9], step_s=5)
    assert alone.values("mean", 0, 3)[0].tolist() == pytest.approx([7, np.nan, 9], nan_ok=True)
    assert (among.values("mean", 0, 1)[0, 0], episodes(among)) == (8, [("spike", 0, 1, 1)])


def test_a_stuck_sensor_is_seen_across_gaps_and_in_a_short_part_of_its_run():
    shifts = timelines_of([day * 86_400 + minute * 60 for day in range(3) for minute in range(480)], [0] * 1440)
    assert episodes(shifts, 1500, 1510) == [("stuck", 1500, 1510, 10)]


@given(st.lists(st.tuples(st.sampled_from([8, 37, 1000, 5000]), st.integers(1, 90)), min_size=1, max_size=6), st.data())
def test_flags_found_in_parts_join_to_those_of_the_whole(runs, data):
    timelines = of_levels([level for level, length in runs for _ in range(length)], range_end=30)
    end, middle = timelines.end_minute, data.draw(st.integers(1, timelines.end_minute - 1))
    (whole,) = flags_of(timelines, 0, end)
    assert set(join_flags(flags_of(timelines, 0, middle)[0] + flags_of(timelines, middle, end)[0])) == set(whole)
    for code, flagged in flagged_minutes(timelines, 0, end).items():
        assert flagged.sum() == sum(flag.minutes for flag in whole if flag.code == code)


def test_minutes_with_the_long_hash_keep_their_values_and_flags():
    (name,) = [module.name for module in iter_modules(versions.__path__) if module.name.endswith("_sensors")]
    levels = AIR + [37] * 90 + [2] * 90 + [0] * 1000
    timelines = of_levels(levels)
    expected, old = episodes(timelines), timelines.records.copy()
    old["marks"] &= ~layout.PATTERN.mask
    old["marks"][0, : len(levels)] |= np.array([level and level * 1000 % 511 + 1 for level in levels], np.uint32) << 9
    timelines = of_levels(levels)
    repack = import_module(f"{versions.__name__}.{name}").repack
    timelines.records[0] = np.frombuffer(repack(old.tobytes()), layout.MINUTE)
    assert episodes(timelines) == expected != []
    assert timelines.values("mean", 0, len(levels))[0].tolist() == levels
