from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.forecasts.hourly_shape import HISTORY_HOURS, beats_persistence, cut_backtest, histories_of
from breathzone_bento.falnet.forecaster import HourlyForecaster
from breathzone_bento.falnet.inputs import INPUTS
from breathzone_bento.falnet.network import FALNet, FALNetConfig
from breathzone_bento.falnet.training import PLAN, train

SHIPPED = HourlyForecaster.shipped()


def alone(pm25):
    hours = np.full((len(pm25), 6), np.nan, np.float32)
    hours[:, 0] = pm25
    return hours


def test_the_shipped_model_is_the_papers_with_every_part():
    assert SHIPPED.description.config == FALNetConfig(128, 2, 4, 0.2, True, True, False)


def test_the_output_is_the_newest_row_of_full_self_attention_with_its_residual():
    network, inputs = SHIPPED.network, torch.randn(5, 10, INPUTS, generator=torch.Generator().manual_seed(0))
    states = network.encoder(inputs)
    expected = network.output(network.gamma * network.attention(states, states, states)[0] + states)[:, -1, 0]
    torch.testing.assert_close(network(inputs)[0], expected)
    assert FALNet(FALNetConfig()).gamma.requires_grad


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.floats(0, 50_000), st.floats(0, 1), st.integers(0, 99))
def test_any_batch_gives_each_row_its_own_finite_ordered_answer(top, gap_share, seed):
    random = np.random.default_rng(seed)
    histories = (top * random.random((4, HISTORY_HOURS, 6)) ** 4).astype(np.float32)
    histories[random.random(histories.shape) < gap_share] = np.nan
    ranges, attention = SHIPPED.explain(histories)
    assert np.isfinite(ranges).all()
    assert (np.diff(ranges, prepend=0) >= 0).all()
    np.testing.assert_allclose(attention.sum(axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose(SHIPPED.predict(histories[2:3]), ranges[2:3, 1], rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("level", [0, 0.5, 3, 40, 900, 5000, 50_000])
@pytest.mark.parametrize("hours", [10, HISTORY_HOURS])
def test_steady_air_stays_where_it_is(level, hours):
    forecast = SHIPPED.predict(histories_of(alone([level] * hours))[-1:])
    assert forecast[0] == pytest.approx(level, rel=0.05, abs=0.02)


@pytest.mark.parametrize("background", [2, 30, 500])
def test_it_beats_persistence_in_a_home_where_smoke_comes_and_clears(background):
    random = np.random.default_rng(0)
    smoke = np.convolve(20 * (random.random(260) < 0.08), 0.3 ** np.arange(6))[:260]
    backtest = cut_backtest(alone(background * (1 + smoke) * random.lognormal(0, 0.05, 260)))
    assert beats_persistence(backtest, SHIPPED.predict(backtest.histories))


def test_a_wrong_shape_is_named_and_an_empty_batch_is_fine():
    assert SHIPPED.predict(np.empty((0, HISTORY_HOURS, 6), np.float32)).shape == (0,)
    with pytest.raises(ValueError, match=r"\(96, 6\)"):
        SHIPPED.predict(np.ones((1, 10, 6), np.float32))


def test_training_learns_a_daily_cycle_and_survives_saving():
    hours = alone(30 + 20 * np.sin(np.arange(500) * 2 * np.pi / 24))
    plan = replace(PLAN, epochs=6, batch_size=32, learning_rate=0.01)
    trained, _ = train([hours[:400]], [350], FALNetConfig(units=16), plan)
    loaded = HourlyForecaster.from_bytes(trained.to_bytes())
    assert loaded.version == trained.version != SHIPPED.version
    histories = histories_of(hours)[400:-1].copy()
    forecasts = loaded.predict(histories)
    assert np.abs(forecasts - hours[401:, 0]).mean() < 0.4 * np.abs(np.diff(hours[400:, 0])).mean()

    histories[..., 1:] = 100
    np.testing.assert_array_equal(loaded.predict(histories), forecasts, "It must ignore pollutants it never saw.")
