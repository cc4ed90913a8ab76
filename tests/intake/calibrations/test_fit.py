from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from breathzone.intake.calibrations.fitting import Pairs, fit_line
from breathzone.intake.calibrations.matching import Matcher
from breathzone.record.readings.blocks import Readings
from tests.support.client import HOUR, T0, Wearer, iso

TRUE = {"slope": 0.6, "rh_slope": -0.05, "intercept": 5}


def air(count, seed=0):
    """Return a sensor's values, the humidity, and the true level."""
    chance = np.random.default_rng(seed)
    raw, rh = chance.lognormal(2.7, 0.6, count).round(2), chance.uniform(20, 80, count).round(1)
    return raw, rh, TRUE["slope"] * raw + TRUE["rh_slope"] * rh + TRUE["intercept"]


def readings_of(raw, rh, step_s=HOUR, period_s=HOUR):
    return [
        {"time": T0 + period * period_s + offset, "pm25": raw[period], "rh": rh[period]}
        for period in range(len(raw))
        for offset in range(0, period_s, step_s)
    ]


def fit(wearer, values, period_s=HOUR, start=T0, **options):
    reference = [{"time": iso(start + index * period_s), "pm25": value} for index, value in enumerate(values)]
    body = {"reference": reference[::-1]} | options
    return wearer.tenant.call("POST", f"/devices/{wearer.device_id}/calibrations/fit", body).json()


@pytest.mark.parametrize(("step_s", "period_s"), [(300, HOUR), (HOUR, HOUR), (10, 10), (HOUR, 24 * HOUR)])
def test_a_fit_straight_after_an_upload_finds_the_true_line_whatever_the_steps(tenant, step_s, period_s):
    wearer, (raw, rh, true) = Wearer(tenant, calibration="epa"), air(60)
    wearer.device.post("/readings", readings_of(raw, rh, step_s, period_s))
    found = fit(wearer, true, period_s)
    assert found["calibration"] == pytest.approx(TRUE, abs=1e-3)
    assert (found["pairs"], found["interval_s"], found["concerns"], found["applied"]) == (60, period_s, [], None)


def test_times_may_end_their_periods_and_the_fit_can_be_applied(wearer):
    raw, rh, true = air(48)
    wearer.send(readings_of(raw, rh, 600))
    misread = fit(wearer, true, start=T0 + HOUR, apply=True)
    assert "weak_correlation" in misread["concerns"] and misread["applied"] is None
    found = fit(wearer, [None, *true[1:]], start=T0 + HOUR, time_is="end", apply=True)
    wearer.tenant.finish(found["applied"]["job"])
    assert (found["pairs"], found["applied"]["version"]) == (47, 2)
    assert wearer.minutes(T0, T0 + 60) == {T0: pytest.approx(true[0], abs=0.01)}


def test_the_held_out_errors_come_from_a_fit_that_never_saw_the_later_half(wearer):
    raw, rh, true = air(40)
    wearer.send(readings_of(raw, rh))
    drifted = true + 2 * (np.arange(40) >= 20)
    held_out = fit(wearer, drifted)["held_out"]
    assert (held_out["start"], held_out["pairs"]) == (iso(T0 + 20 * HOUR), 20)
    assert held_out["fit"] == pytest.approx({"mae": 2, "rmse": 2, "bias": -2}, abs=0.002)
    assert held_out["raw"]["mae"] == pytest.approx(np.abs(raw - drifted)[20:].mean(), abs=0.002)


def test_a_fit_that_does_not_help_is_not_applied(wearer):
    raw, rh, _ = air(40)
    wearer.send(readings_of(raw, rh))
    assert fit(wearer, raw, apply=True).items() >= {"concerns": ["no_better_than_raw"], "applied": None}.items()
    assert "implausible_coefficients" in fit(wearer, [5] * 40, apply=True)["concerns"]


def test_a_reference_that_cannot_be_used_names_the_cause(wearer):
    raw, rh, true = air(30)
    wearer.send(readings_of(raw, rh))
    assert "cover 5 of the reference's 30" in fit(wearer, true, start=T0 + 25 * HOUR)["detail"]
    assert "cover 0 of" in fit(wearer, true, start=0)["detail"]
    assert "given twice" in fit(wearer, true, period_s=0)["detail"]
    assert "reference.0.pm25" in fit(wearer, [*true, -999])["detail"]
    assert "has 0 values" in fit(wearer, [None] * 30)["detail"]


@pytest.mark.parametrize("wrong", [np.zeros(160), np.full(160, 12.5), np.linspace(300, 900, 160)], ids=range(3))
def test_a_sensor_that_is_dead_frozen_or_far_out_for_a_while_does_not_bend_the_fit(wrong):
    raw, rh, true = air(400)
    raw[100:260] = wrong
    pairs = Pairs(
        np.arange(400) * 3_600_000, true + np.random.default_rng(1).normal(0, 0.5, 400), raw, rh, raw, raw < 0
    )
    assert astuple(fit_line(pairs)) == pytest.approx(tuple(TRUE.values()), rel=0.1)


def test_readings_at_the_top_of_the_range_are_not_fitted_to(tenant):
    wearer = Wearer(tenant, sensor="sps30")
    true = np.resize(np.arange(100, 1600, 100), 45)
    wearer.send(readings_of(np.minimum(true * 0.9, 1000), [50] * 45))
    found = fit(wearer, true.tolist())
    assert (found["calibration"]["slope"], found["outliers"], found["highest_raw"]) == (1.11111, 12, 990)


def test_humidity_that_hardly_moved_gets_no_coefficient():
    raw, _, _ = air(100)
    rh = np.linspace(50, 53, 100)
    assert fit_line(Pairs(np.arange(100), raw + rh - 50, raw, rh, raw, raw < 0)).rh_slope == 0


@given(
    st.dictionaries(st.integers(0, 3000), st.sampled_from([0, 7, 40, 1000]), min_size=1, max_size=60),
    st.sampled_from([60, 300]),
    st.sampled_from([10, 120, 600]),
    st.integers(0, 60),
)
def test_matching_weighs_time_as_a_count_of_seconds_would(levels, interval_s, period_s, cut):
    times, starts = sorted(levels), np.arange(0, 3000, period_s)
    seconds = np.full(3600, np.nan)
    for time in times:
        seconds[time : time + interval_s] = levels[time]
    periods = [period[np.isfinite(period)] for period in (seconds[start : start + period_s] for start in starts)]

    values = np.array([[levels[time], np.nan, np.nan] for time in times], np.float32)
    readings = Readings(np.array(times) * 1000, values, np.zeros(len(times), np.int64), None)
    matcher = Matcher(starts * 1000, period_s * 1000, interval_s, None)
    for part in np.split(np.arange(len(times)), [cut]):
        matcher.add(readings.take(part))
    expected = [period.mean() for period in periods if len(period) >= 0.75 * period_s]
    assert matcher.finish(np.zeros(len(starts))).raw.tolist() == pytest.approx(expected, abs=1e-3)
