"""Series with a known structure, for testing the minute model."""

from functools import cache

import numpy as np
import torch

from breathzone.forecasts.shape import HISTORY_MINUTES
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.minute.series import Series
from breathzone_bento.weights import shipped_weights

START_MINUTE = 29_000_160

torch.set_num_threads(1)


@cache
def shipped():
    return Forecaster.from_bytes(shipped_weights())


def series_of(values, minutes=None, hold=0):
    minutes = np.arange(len(values)) if minutes is None else np.asarray(minutes, np.int64)
    return Series(START_MINUTE + minutes, np.asarray(values, np.float32), np.full(len(values), hold))


def noisy_room(minutes, seed=0):
    """Slowly wandering air, read with 8 % noise."""
    random = np.random.default_rng(seed)
    return 20 * np.exp(np.cumsum(random.normal(0, 0.004, minutes))) * random.normal(1, 0.08, minutes)


def workshop(minutes, seed=0):
    """Dust that builds up for 40 minutes and is then extracted at once: a habit that few other places share."""
    return 10 + np.arange(minutes) % 40 + np.random.default_rng(seed).normal(0, 0.5, minutes)


def forecast(history, part=None):
    """Forecast from one history, padded with a gap if it is short."""
    row = np.full((1, HISTORY_MINUTES), np.nan, np.float32)
    row[0, -len(history) :] = history[-HISTORY_MINUTES:]
    return shipped().predict(row, np.array([START_MINUTE]), [part])[0]


def random_part(forecaster, seed):
    weights = np.random.default_rng(seed).normal(0, 0.1, forecaster.network.personal_size)
    return forecaster.pack_personal(torch.from_numpy(weights))
