import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from breathzone.forecasts.hourly_shape import (
    HISTORY_HOURS,
    MAX_BACKTEST_HOURS,
    beats_persistence,
    cut_backtest,
    has_enough_history,
    histories_of,
    scorable_hours,
)


def wearer(pm25):
    hours = np.full((len(pm25), 6), np.nan, np.float32)
    hours[:, 0] = pm25
    return hours


@pytest.mark.parametrize(("pm25", "enough"), [([0] * 10, True), ([5] * 9, False), ([5] * 50 + [np.nan], False)])
def test_enough_history_is_the_last_hour_and_ten_in_all(pm25, enough):
    assert has_enough_history(histories_of(wearer(pm25))[-1]) is enough


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 300), st.floats(0, 1), st.integers(0, 99))
def test_backtests_use_the_hours_that_the_service_would_forecast_from(length, coverage, seed):
    hours = wearer(np.where(np.random.default_rng(seed).random(length) < coverage, 1, np.nan))
    histories = histories_of(hours)
    expected = [at for at in range(length - 1) if has_enough_history(histories[at]) and hours[at + 1, 0] == 1]
    assert scorable_hours(hours).tolist() == expected


def test_a_backtest_pairs_the_newest_histories_with_the_hour_after_each():
    backtest = cut_backtest(wearer(np.arange(400)))
    assert backtest.histories.shape == (MAX_BACKTEST_HOURS, HISTORY_HOURS, 6)
    assert backtest.truths[-1] == 399
    assert (backtest.histories[:, -1, 0] + 1 == backtest.truths).all()


def test_beating_persistence_takes_less_error_over_a_day_or_more():
    long, short = (cut_backtest(wearer(np.arange(length))) for length in (34, 33))
    assert beats_persistence(long, long.truths + 0.9)
    assert not beats_persistence(long, long.truths + 1)
    assert not beats_persistence(short, short.truths)


def test_no_history_gives_an_empty_backtest():
    backtest = cut_backtest(wearer([]))
    assert backtest.histories.shape == (0, HISTORY_HOURS, 6)
    assert not beats_persistence(backtest, backtest.truths)
