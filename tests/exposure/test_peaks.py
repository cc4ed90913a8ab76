import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.exposure.peaks.finding import find_rises
from tests.exposure.stretches import picked, span
from tests.support.client import DAY, HOUR, T0, iso

MINUTES = np.arange(2880)


def smoke(start, height, half_life):
    since = MINUTES - start
    return height * np.where(since < 5, np.clip(since + 1, 0, 5) / 5, 0.5 ** (np.maximum(since - 4, 0) / half_life))


def noisy(levels, seed=0):
    return (levels * np.random.default_rng(seed).normal(1, 0.04, len(levels))).astype(np.float32)


@settings(max_examples=40)
@given(st.integers(500, 1500), st.integers(60, 900), st.integers(10, 80), st.integers(0, 20), st.integers(0, 99))
def test_a_meal_is_one_peak_with_its_half_life(start, height, half_life, background, seed):
    (rise,) = find_rises(noisy(background + smoke(start, height, half_life), seed))
    assert rise.start == pytest.approx(start, abs=3)
    assert rise.half_life_minutes == pytest.approx(half_life, rel=0.2)


def test_a_second_meal_in_the_tail_of_the_first_is_its_own_peak():
    rises = find_rises(noisy(4 + smoke(600, 200, 40) + smoke(700, 150, 40)))
    assert [rise.start for rise in rises] == pytest.approx([600, 700], abs=3)


@pytest.mark.parametrize(
    "levels", [np.full(2880, 150.0), 40 + 20 * np.sin(MINUTES / 400), np.full(2880, np.nan), 3 + 30 * (MINUTES == 900)]
)
def test_steady_air_the_weather_and_a_small_puff_are_no_peaks(levels):
    assert find_rises(noisy(levels)) == []


@pytest.mark.parametrize("after", [5, np.nan])
def test_leaving_the_room_or_switching_off_gives_no_half_life(after):
    (rise,) = find_rises(noisy(np.select([MINUTES < 600, MINUTES < 660], [5, 200], after)))
    assert (rise.end, rise.half_life_minutes) == (660, None)


def test_a_peak_is_the_same_in_any_range_and_takes_its_label(wearer):
    levels = 5 + 100 * ((MINUTES >= 1410) & (MINUTES < 1470))
    wearer.send([{"time": T0 + 60 * minute, "pm25": pm25} for minute, pm25 in enumerate(levels.tolist())])
    wearer.tenant.post(f"/users/{wearer.id}/activities", span(T0 + 1400 * 60, 20, label="Candles"))
    (peak,) = wearer.get("peaks", start=iso(T0 + DAY), end=iso(T0 + DAY + HOUR))["items"]
    assert picked(peak, "start", "peak", "background", "label") == (iso(T0 + 1410 * 60), 105, 5, "Candles")
    assert peak["exposure_share"] == round(3000 / 3300, 4)
    assert wearer.get("peaks")["items"] == []
