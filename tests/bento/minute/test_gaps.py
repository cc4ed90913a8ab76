import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from breathzone.forecasts.chances import WARNING_CHANCE, chances_above
from breathzone.forecasts.shape import HISTORY_MINUTES
from breathzone_bento.minute.forecaster import first_release
from breathzone_bento.minute.gaps import without_smoke_left_behind
from tests.bento.minute.made import history_of, noisy_room, predict, shipped


def switched_off_between(before, after, minutes_on, minutes_off=40):
    noise = noisy_room(HISTORY_MINUTES) / 20
    levels = [before] * (HISTORY_MINUTES - minutes_off - minutes_on) + [np.nan] * minutes_off + [after] * minutes_on
    return np.array(levels) * noise


@pytest.mark.parametrize("model", [shipped, first_release])
@pytest.mark.parametrize("smoke", [60, 400, 5000])
@pytest.mark.parametrize("minutes_on", [1, 2, 5, 9, 30])
def test_smoke_that_was_left_behind_is_not_forecast(model, smoke, minutes_on):
    answer = model().predict(history_of(switched_off_between(smoke, 5, minutes_on)), [None])
    assert answer.medians[0, :, 1] == pytest.approx(5, abs=1.5)
    assert np.ptp(answer.medians[0, 0]) > 0.1
    assert 3 < answer.hour_means[0, 1] < 10
    assert chances_above(answer.peaks, 35) < 0.15


@pytest.mark.parametrize("minutes_on", [2, 5, 9])
def test_smoke_that_a_sensor_comes_back_on_in_is_forecast(minutes_on):
    answer = predict(switched_off_between(5, 200, minutes_on))
    assert answer.medians[0, 0, 1] == pytest.approx(200, rel=0.25)
    assert chances_above(answer.peaks, 35) > WARNING_CHANCE


def test_a_history_is_kept_unless_the_air_fell_across_a_gap():
    fell_in_sight = switched_off_between(5, 5, 30, minutes_off=5)
    fell_in_sight[:30] = 400
    for medians in (switched_off_between(40, 30, 3), switched_off_between(5, 200, 3), fell_in_sight):
        np.testing.assert_array_equal(without_smoke_left_behind(history_of(medians)).medians[0], np.float32(medians))


def test_smoke_is_left_behind_by_a_wearer_who_steps_out_before_switching_off():
    medians = switched_off_between(400, 5, 3)
    medians[-45:-43] = 12
    assert predict(medians).hour_means[0, 1] < 10


def test_a_short_gap_later_on_does_not_bring_the_smoke_back():
    medians = switched_off_between(400, 5, 20)
    medians[-8:-4] = np.nan
    kept = without_smoke_left_behind(history_of(medians))
    assert np.isfinite(kept.medians).sum() == np.isfinite(kept.means).sum() == 16


@settings(max_examples=100)
@given(arrays(np.float32, HISTORY_MINUTES - 1, elements=st.sampled_from([np.nan, 0, 3, 40, 900])), st.integers(0, 900))
def test_only_whole_stretches_before_a_gap_are_dropped(earlier, last):
    history = history_of(np.append(earlier, last))
    given_minutes, kept = history.medians[0].copy(), without_smoke_left_behind(history).medians[0]
    start = np.isfinite(kept).argmax()
    np.testing.assert_array_equal(kept[start:], given_minutes[start:])
    assert start == 0 or np.isnan(given_minutes[start - 1])
    np.testing.assert_array_equal(history.medians[0], given_minutes)
