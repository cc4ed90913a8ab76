from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.forecasts.scores import HorizonScore, score_forecasts
from breathzone.forecasts.shape import HISTORY_MINUTES
from breathzone.forecasts.windows import Timeline
from breathzone.record.minutes.filling import fills
from tests.bento.minute.made import START_MINUTE, series_of, windows_since


@settings(max_examples=30)
@given(st.lists(st.sampled_from([1, 1, 1, 2, 10, 11, 59, 179, 181, 500]), min_size=20, max_size=50), st.integers(0, 60))
def test_a_history_is_what_filling_only_the_past_would_give(steps, hold):
    places = HISTORY_MINUTES + np.cumsum([1] * 15 + steps)
    windows = windows_since(series_of(places, places, hold), 0)
    observed = np.isin(np.arange(places[-1] + 1), places)

    assert len(windows)
    some = windows.histories[::7]
    for history, last in zip(some.medians, some.last_minutes - START_MINUTE, strict=True):
        past = observed[None, : last + 1]
        expected = np.where(past[0], np.arange(last + 1), np.nan)
        _, targets, sources = fills(past, np.full(past.shape, hold))
        expected[targets] = sources
        np.testing.assert_array_equal(history, expected[-HISTORY_MINUTES:])


def test_outcomes_lie_at_the_horizons_and_stop_with_the_readings():
    windows = windows_since(series_of(range(50), hold=30), START_MINUTE + 12)
    assert (windows.histories.last_minutes - START_MINUTE).tolist() == list(range(12, 45))
    np.testing.assert_array_equal(windows.outcomes[0], [17, 27, 42, np.nan])


def test_years_between_readings_take_no_room():
    series = series_of(np.ones(200), [*range(100), *range(5_000_000, 5_000_100)])
    assert len(Timeline.of(series).medians) < 1000
    assert len(series.latest(1000)) == 200
    assert len(series.latest(60)) == 60


@pytest.mark.parametrize("length", [0, 1, 14])
def test_too_few_minutes_give_no_windows_and_no_scores(length):
    windows = windows_since(series_of(np.ones(length)).latest(100), 0)
    assert windows.histories.medians.shape == (0, HISTORY_MINUTES)
    assert score_forecasts(windows, np.empty((0, 4, 3), np.float32)) == []


def test_unsorted_minutes_are_refused():
    with pytest.raises(ValueError, match="in order"):
        series_of([1, 2], [5, 5])


def test_scores_match_a_worked_example():
    outcomes = np.array([[12, np.nan, np.nan, np.nan], [4, np.nan, np.nan, 10]], np.float32)
    windows = replace(windows_since(series_of([10] * 16), 0), outcomes=outcomes)
    assert score_forecasts(windows, np.tile(np.float32([5, 9, 12]), (2, 4, 1))) == [
        HorizonScore(5, count=2, mae=4, persistence_mae=4, range_held=0.5),
        HorizonScore(60, count=1, mae=1, persistence_mae=0, range_held=1),
    ]


def test_the_peak_is_the_level_that_three_minutes_reach_from_within_half_an_hour():
    values = np.full(100, 10.0)
    values[20:22], values[39:42], values[50:53] = 500, [40, 60, 50], 90
    windows = windows_since(series_of(values), 0)
    assert (windows.peaks[0], windows.peaks[10], windows.peaks[11]) == (40, 40, 90)
    assert windows.hour_means[0] == pytest.approx(values[10:70].mean())
    assert np.isnan([windows.peaks[-1], windows.hour_means[-1]]).all()
