"""What happened after a forecast, from the minute means that followed it: [n, HOUR_AHEAD_MINUTES], NaN for gaps."""

import numpy as np

from breathzone.forecasts.shape import HIGH_RUN_MINUTES, HIGH_WITHIN_MINUTES
from breathzone.kit.arrays import Floats

# With less of the time measured than this, the outcome is not known.
_MIN_COVERAGE = 0.75


def run_levels(means: Floats) -> Floats:
    """Return the level that the run beginning at each minute stays at or above. The last axis gets shorter."""
    length = means.shape[-1] - HIGH_RUN_MINUTES + 1
    levels: Floats = np.minimum.reduce([means[..., start : start + length] for start in range(HIGH_RUN_MINUTES)])
    return levels


def peaks_of(following: Floats) -> Floats:
    runs = run_levels(following[:, : HIGH_WITHIN_MINUTES + HIGH_RUN_MINUTES - 1])
    return np.where(np.isfinite(runs).mean(axis=1) >= _MIN_COVERAGE, np.fmax.reduce(runs, axis=1), np.float32("nan"))


def hour_means_of(following: Floats) -> Floats:
    counts = np.isfinite(following).sum(axis=1, dtype=np.float32)
    counts[counts < _MIN_COVERAGE * following.shape[1]] = np.nan
    means: Floats = np.nansum(following, axis=1) / counts
    return means
