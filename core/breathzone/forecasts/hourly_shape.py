"""What the hourly model takes, and how its callers check it against a wearer's own past without torch."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from breathzone.kit.arrays import Floats, Ints

HISTORY_HOURS = 96
POLLUTANTS = ("pm25", "pm10", "so2", "no2", "co", "o3")
MIN_OBSERVED_HOURS = 10
MIN_BACKTEST_HOURS = 24
MAX_BACKTEST_HOURS = 168


@dataclass(frozen=True)
class Backtest:
    """Past moments to forecast again: the histories to give the model, and what then happened."""

    histories: Floats
    truths: Floats


def has_enough_history(history: Floats) -> bool:
    """Say whether a history [HISTORY_HOURS, pollutants] has PM2.5 in its last hour, and in ten hours in all."""
    observed = np.isfinite(history[:, 0])
    return bool(observed[-1] and observed.sum() >= MIN_OBSERVED_HOURS)


def histories_of(hours: Floats) -> Floats:
    """Return a view [hours, HISTORY_HOURS, pollutants] of the history up to each hour, NaN before the first."""
    padded = np.pad(hours, ((HISTORY_HOURS, 0), (0, 0)), constant_values=np.nan)
    return sliding_window_view(padded, HISTORY_HOURS, axis=0)[1:].transpose(0, 2, 1)


def scorable_hours(hours: Floats) -> Ints:
    """Return the index of each hour that has enough history, and PM2.5 in the hour after it."""
    observed = np.isfinite(hours[:, 0])
    totals = np.pad(observed, (HISTORY_HOURS, 0)).cumsum()
    recent = totals[HISTORY_HOURS:] - totals[:-HISTORY_HOURS]
    return np.flatnonzero(observed[:-1] & observed[1:] & (recent[:-1] >= MIN_OBSERVED_HOURS))


def cut_backtest(hours: Floats) -> Backtest:
    """Cut the newest scorable windows from hourly means [any number, pollutants], oldest first."""
    ends = scorable_hours(hours)[-MAX_BACKTEST_HOURS:]
    return Backtest(histories_of(hours)[ends], hours[ends + 1, 0])


def beats_persistence(backtest: Backtest, forecasts: Floats) -> bool:
    """Say whether the model's answers to a backtest of a day or more have less absolute error than "same as now"."""
    if len(backtest.truths) < MIN_BACKTEST_HOURS:
        return False
    persistence = backtest.histories[:, -1, 0]
    return bool(np.abs(forecasts - backtest.truths).mean() < np.abs(persistence - backtest.truths).mean())
