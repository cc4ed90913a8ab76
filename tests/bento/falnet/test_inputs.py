import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from breathzone.forecasts.hourly_shape import HISTORY_HOURS
from breathzone_bento.falnet.decomposition import decompose, decomposition_matrix
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.falnet.inputs import WINDOW_HOURS, build_inputs, fit_preparation, interpolate

HOURS = np.arange(HISTORY_HOURS)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(arrays(np.float32, (4, 7), elements=st.one_of(st.just(np.nan), st.floats(0, 1000, width=32)), fill=st.nothing()))
def test_gaps_are_filled_as_numpy_fills_each_row_alone(rows):
    for row, filled in zip(rows, interpolate(rows), strict=True):
        known = np.flatnonzero(np.isfinite(row))
        expected = np.interp(np.arange(7), known, row[known]) if len(known) else np.zeros(7)
        np.testing.assert_allclose(filled, expected, atol=1e-3)


def test_the_matrix_does_what_stl_and_the_fft_do():
    history = np.random.default_rng(0).normal(size=HISTORY_HOURS).cumsum()
    expected = np.stack(decompose(history), axis=1)[-WINDOW_HOURS:]
    for matrix in (decomposition_matrix(), HourlyForecaster.shipped().matrix):
        np.testing.assert_allclose(np.tensordot(history, matrix, 1)[:, :3], expected, atol=1e-4)


def test_the_decomposition_finds_a_trend_and_a_daily_cycle_and_drops_fast_noise():
    cycle, noise = 5 * np.sin(2 * np.pi * HOURS / 24), np.sin(2 * np.pi * HOURS * 31 / HISTORY_HOURS + 1)
    found = decompose(20 + 0.05 * HOURS + cycle + noise)
    for part, expected in zip(found, (20 + 0.05 * HOURS, cycle, 0), strict=True):
        assert np.abs(part - expected).mean() < 0.3


def test_a_peak_is_kept_unless_outlier_removal_is_asked_for():
    hours = np.random.default_rng(0).uniform(10, 20, (HISTORY_HOURS, 6)).astype(np.float32)
    hours[-1, 0] = 900
    kept, removed = (
        build_inputs(hours[None], fit_preparation(hours, remove), decomposition_matrix())[1] for remove in (False, True)
    )
    assert (kept, removed) == (900, hours[-2, 0])
    assert HourlyForecaster.shipped().description.preparation.fences_ugm3 is None
