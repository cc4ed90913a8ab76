"""Series made for the research tests."""

import numpy as np

from breathzone.forecasts.windows import Series
from breathzone.kit.times import time_of
from breathzone_bento.research.recordings import Recording

START_MINUTE = 28_000_020


def waves(count, period=40):
    return 20 + 10 * np.sin(np.arange(count) * 2 * np.pi / period) + np.random.default_rng(0).normal(0, 0.2, count)


def recording_of(pm25, step_minutes=1):
    known = np.flatnonzero(np.isfinite(pm25))
    means = np.full((len(known), 6), np.nan, np.float32)
    means[:, 0] = pm25[known]
    series = Series(START_MINUTE + step_minutes * known, means[:, 0], means[:, 0], np.full(len(known), step_minutes))
    return Recording("made", series, means)


def csv_of(pm25, step_minutes=1):
    rows = (f"{time_of(START_MINUTE + step_minutes * at).isoformat()},{value:.2f}" for at, value in enumerate(pm25))
    return "\n".join(["time,pm25", *rows])
