import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from breathzone.forecasts.chances import WARNING_CHANCE, chances_above
from breathzone.forecasts.shape import HISTORY_MINUTES, HORIZONS_MINUTES
from breathzone.forecasts.windows import Timeline
from breathzone_bento.checkpoints import BadCheckpoint
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.weights import shipped_weights
from tests.bento.minute.made import (
    START_MINUTE,
    forecast,
    history_of,
    noisy_room,
    predict,
    random_part,
    score,
    series_of,
    shipped,
    windows_since,
)

READINGS = st.floats(0, 50_000, width=32)


@settings(max_examples=60)
@given(
    arrays(np.float32, HISTORY_MINUTES - 1, elements=READINGS | st.just(np.nan)),
    READINGS,
    arrays(np.float32, HISTORY_MINUTES, elements=READINGS),
    st.integers(0, 99),
)
def test_any_history_and_any_part_give_ordered_finite_forecasts(earlier, last, means, seed):
    for part in (None, random_part(shipped(), seed, size=5)):
        answer = predict(np.append(earlier, last), part, means)
        assert np.isfinite(answer.values).all()
        assert (answer.values >= 0).all()
        assert all((np.diff(each) >= 0).all() for each in (answer.medians, answer.hour_means, answer.peaks))


def test_smoke_that_is_building_is_warned_of_and_steady_air_is_not():
    noise = noisy_room(HISTORY_MINUTES) / 20
    building, steady = np.append(5 * noise[:-5], [7, 11, 17, 23, 30]), 25 * noise**0.3
    assert chances_above(predict(building).peaks, 35) >= WARNING_CHANCE
    assert chances_above(predict(steady).peaks, 35) < 0.1
    assert chances_above(predict(steady).peaks, 15) > 0.9


@pytest.mark.parametrize("puffs", [5, 50, 500])
def test_puffs_that_the_medians_miss_count_in_the_mean_and_the_chance(puffs):
    medians = noisy_room(HISTORY_MINUTES)
    means = medians + puffs * noisy_room(HISTORY_MINUTES, seed=1) / 20
    answer = predict(medians, means=means)
    assert answer.hour_means[0, 1] == pytest.approx(means[-30:].mean(), rel=0.25)
    assert answer.medians[0, 0, 1] == pytest.approx(medians[-30:].mean(), rel=0.1)
    assert chances_above(answer.peaks, 20 + puffs / 2) > 0.7


def test_a_sensor_that_reads_whole_numbers_is_forecast_in_them():
    history = noisy_room(HISTORY_MINUTES) / 2
    assert (forecast(history.round())[:, 1] % 1 == 0).all()
    assert (forecast(history)[:, 1] % 1 != 0).all()
    assert (
        chances_above(predict(np.full(60, 35)).peaks, 35)
        < 0.2
        < 0.8
        < chances_above(predict(np.full(60, 36)).peaks, 35)
    )


def test_a_mixed_batch_gives_each_row_the_answer_of_a_single_call():
    windows = windows_since(series_of(noisy_room(1200)), START_MINUTE)
    parts = [random_part(shipped(), row) if row % 3 else None for row in range(len(windows))]
    together = shipped().predict(windows.histories, parts).values
    for row in range(0, len(windows), 37):
        one = slice(row, row + 1)
        alone = shipped().predict(windows.histories[one], parts[one]).values
        np.testing.assert_allclose(together[one], alone, rtol=1e-4)


def test_nothing_after_the_forecast_moment_changes_the_forecast():
    minutes = np.delete(np.arange(400), [150, 151, 195])
    values, known = noisy_room(len(minutes)), minutes <= 200
    other_future = series_of([*values[known], *[3000] * 80], [*minutes[known], *range(215, 295)])

    def forecast_at_200(series):
        timeline = Timeline.of(series)
        windows = timeline.windows(timeline.origins_after(START_MINUTE + 199)[:1])
        assert windows.histories.last_minutes.tolist() == [START_MINUTE + 200]
        return shipped().predict(windows.histories, [random_part(shipped(), 1)]).values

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
    scores = score(series)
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
    assert predict(history, own).personal.all()
    for part in (foreign, own[:-2], own + b"00", b"", own[:99] + bytes([own[99] ^ 1]) + own[100:]):
        assert not predict(history, part).personal.any()
        np.testing.assert_allclose(forecast(history, part), forecast(history), rtol=1e-6)


def test_weights_come_back_byte_for_byte():
    assert Forecaster(shipped().network, shipped().trained_through).to_bytes() == shipped_weights()
    with pytest.raises(BadCheckpoint):
        Forecaster.from_bytes(shipped_weights()[:-1])


def test_an_empty_batch_is_answered_and_a_malformed_one_is_named():
    assert shipped().predict(history_of([1])[:0], []).medians.shape == (0, 4, 3)
    with pytest.raises(ValueError, match="1 histories and 0 personal parts"):
        shipped().predict(history_of([1]), [])
    with pytest.raises(ValueError, match="last minute"):
        forecast([1, np.nan])


def test_the_weights_and_the_scoring_arithmetic_load_without_torch():
    modules = "breathzone_bento.weights, breathzone_bento.minute.errors, breathzone.forecasts.scores"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'torch' not in sys.modules"], check=True)


def test_whole_medians_do_not_lower_the_peak_of_means_that_are_not_whole():
    medians = np.full(60, 35)
    assert chances_above(predict(medians, means=medians + 0.4).peaks, 35) > 0.5
