import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from breathzone.forecasts.shape import HISTORY_MINUTES, HORIZONS_MINUTES
from breathzone.forecasts.windows import Timeline, windows_since
from breathzone_bento.checkpoints import BadCheckpoint
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.minute.scoring import score
from breathzone_bento.weights import shipped_weights
from tests.bento.minute.made import START_MINUTE, forecast, noisy_room, random_part, series_of, shipped

READINGS = st.floats(0, 50_000, width=32)


@settings(max_examples=60)
@given(arrays(np.float32, HISTORY_MINUTES - 1, elements=READINGS | st.just(np.nan)), READINGS, st.binary(min_size=1))
def test_any_history_and_any_part_give_ordered_finite_forecasts(earlier, last, noise):
    valid = random_part(shipped(), 0)
    tag = shipped().version.encode()
    for part in (None, (tag + noise * len(valid))[: len(valid)]):
        answer = forecast(np.append(earlier, last), part)
        assert answer.shape == (4, 3)
        assert np.isfinite(answer).all()
        assert (answer >= 0).all()
        assert (np.diff(answer, axis=1) >= 0).all()


def test_a_mixed_batch_gives_each_row_the_answer_of_a_single_call():
    windows = windows_since(series_of(noisy_room(1200)), START_MINUTE)
    parts = [random_part(shipped(), row) if row % 3 else None for row in range(len(windows))]
    together = shipped().predict(windows.histories, windows.last_minutes, parts)
    for row in range(0, len(windows), 37):
        one = slice(row, row + 1)
        alone = shipped().predict(windows.histories[one], windows.last_minutes[one], parts[one])
        np.testing.assert_allclose(together[one], alone, rtol=1e-4)


def test_nothing_after_the_forecast_moment_changes_the_forecast():
    minutes = np.delete(np.arange(400), [150, 151, 195])
    values, known = noisy_room(len(minutes)), minutes <= 200
    other_future = series_of([*values[known], *[3000] * 80], [*minutes[known], *range(215, 295)])

    def forecast_at_200(series):
        timeline = Timeline.of(series)
        windows = timeline.windows(timeline.origins_after(START_MINUTE + 199)[:1])
        assert windows.last_minutes.tolist() == [START_MINUTE + 200]
        return shipped().predict(windows.histories, windows.last_minutes, [random_part(shipped(), 1)])

    np.testing.assert_array_equal(forecast_at_200(series_of(values, minutes)), forecast_at_200(other_future))


@pytest.mark.parametrize("length", [10, HISTORY_MINUTES])
@pytest.mark.parametrize("level", [0, 1, 12, 1000])
def test_a_flat_history_stays_flat(level, length):
    np.testing.assert_allclose(forecast(np.full(length, level))[:, 1], level, rtol=0.01, atol=0.05)


@pytest.mark.parametrize("peak", [50, 8000])
def test_smoke_that_is_clearing_goes_on_clearing(peak):
    history = np.concatenate([np.full(90, 5), 5 + peak * np.exp(-np.arange(30) / 25)]) * noisy_room(120) ** 0.1
    middles = forecast(history)[:, 1]
    assert middles[0] == pytest.approx(history[-1] * np.exp(-5 / 25), rel=0.12)
    assert (np.diff(middles) < 0).all()


@pytest.mark.parametrize(
    "series",
    [
        series_of(noisy_room(3000)),
        series_of(noisy_room(3000).round()),
        series_of(300 * noisy_room(3000)),
        series_of(noisy_room(3000)[::5], range(0, 3000, 5), hold=5),
        series_of(noisy_room(3000), [minute + 25 * (minute // 60) for minute in range(3000)]),
    ],
    ids=["plain", "whole numbers", "thousands", "slow device", "gaps"],
)
def test_the_shipped_model_beats_persistence_with_an_honest_range(series):
    scores = score(shipped(), series, None, START_MINUTE)
    assert tuple(each.horizon_minutes for each in scores) == HORIZONS_MINUTES
    assert all(each.mae < 0.9 * each.persistence_mae for each in scores)
    assert 0.72 < scores[0].range_held < 0.88


def test_a_part_fits_only_the_model_that_it_was_made_for():
    changed = Forecaster.from_bytes(shipped_weights()).network
    changed.offsets.bias += 0.01
    foreign, own = random_part(Forecaster(changed, None), 0), random_part(shipped(), 0)
    history = noisy_room(HISTORY_MINUTES)

    assert len(own) <= 2048
    assert shipped().is_valid_personal(own)
    assert not np.allclose(forecast(history, own), forecast(history))
    for part in (foreign, own[:-2], own + b"00", b""):
        assert not shipped().is_valid_personal(part)
        np.testing.assert_allclose(forecast(history, part), forecast(history), rtol=1e-6)


def test_weights_come_back_byte_for_byte():
    assert shipped().to_bytes() == shipped_weights()
    with pytest.raises(BadCheckpoint):
        Forecaster.from_bytes(shipped_weights()[:-1])


def test_an_empty_batch_is_answered_and_a_malformed_one_is_named():
    assert shipped().predict(np.empty((0, HISTORY_MINUTES), np.float32), np.empty(0, int), []).shape == (0, 4, 3)
    with pytest.raises(ValueError, match=r"shape \(1, 7\)"):
        shipped().predict(np.ones((1, 7), np.float32), np.zeros(1, int), [None])
    with pytest.raises(ValueError, match="last minute"):
        forecast([1, np.nan])


def test_the_weights_and_the_scoring_arithmetic_load_without_torch():
    modules = "breathzone_bento.weights, breathzone_bento.minute.series, breathzone.forecasts.scores"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'torch' not in sys.modules"], check=True)
