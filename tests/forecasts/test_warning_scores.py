import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from breathzone.forecasts.chances import chances_above
from breathzone.forecasts.shape import PEAK_QUANTILES
from breathzone.forecasts.warning_scores import WarningScore, open_to_warning, score_warnings
from breathzone.forecasts.windows import Series, Timeline

LEVELS = st.floats(0, 10_000, width=32)


def test_the_chance_at_a_quantile_is_the_share_above_it():
    peaks = np.linspace(10, 75, len(PEAK_QUANTILES), dtype=np.float32)
    chances = chances_above(np.tile(peaks, (len(peaks), 1)), peaks)
    assert chances == pytest.approx(1 - np.array(PEAK_QUANTILES), abs=0.001)
    assert np.isnan(chances_above(peaks[None] * np.nan, 35)).all()


@given(arrays(np.float32, len(PEAK_QUANTILES), elements=LEVELS), st.lists(LEVELS, min_size=2, max_size=9))
def test_a_higher_level_is_never_likelier(peaks, levels):
    chances = chances_above(np.tile(np.sort(peaks), (len(levels), 1)), sorted(levels))
    assert ((chances >= 0) & (chances <= 1)).all()
    assert (np.diff(chances) <= 0).all()


def test_warnings_are_counted_as_in_a_worked_example():
    means = np.full(600, 10, np.float32)
    means[100:105], means[105:120] = 30, 60  # Warned of, once.
    means[120:130], means[135:140] = 30, 60  # The same episode.
    means[250:255], means[255:257] = 30, 60  # Two minutes are no onset.
    means[400:410] = 60  # No sign beforehand.
    means[590:] = 30  # Too early to tell.
    timeline = Timeline.of(Series(np.arange(600), means, means, np.zeros(600, np.int64)))
    shape = (len(open_to_warning(timeline, 35)), len(PEAK_QUANTILES))

    always = score_warnings(timeline, np.full(shape, 100, np.float32), 35)
    assert (always, always.f1) == (WarningScore(35, came_true=1, false_alarms=1, missed=1), 0.5)
    assert score_warnings(timeline, np.zeros(shape, np.float32), 35) == WarningScore(35, 0, 0, 2)
