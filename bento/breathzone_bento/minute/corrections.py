"""What a personal part is: a linear correction to each of the shared model's forecasts, and a width for its range.

A correction counts in half-widths of the forecast's own range, so it moves an uncertain forecast most. It is read from
the network's last layer (is smoke rising, or fading?), the changes that are forecast, and the time of day.
"""

from typing import NamedTuple

import numpy as np

from breathzone.forecasts.predictions import HOUR_MEAN_COLUMNS, PEAK_COLUMNS
from breathzone.forecasts.shape import HORIZONS_MINUTES, PEAK_QUANTILES, QUANTILES
from breathzone.forecasts.windows import Windows
from breathzone.kit.arrays import Floats, Ints
from breathzone.kit.times import DAY_MINUTES

# The targets are each horizon's median, the next hour's mean, and the peak. These are their columns in `Predictions`.
_LOWS = [*range(0, HOUR_MEAN_COLUMNS.stop, len(QUANTILES)), PEAK_COLUMNS.start + PEAK_QUANTILES.index(0.15)]
_MIDDLES = [*range(1, HOUR_MEAN_COLUMNS.stop, len(QUANTILES)), PEAK_COLUMNS.start + PEAK_QUANTILES.index(0.5)]
_HIGHS = [*range(2, HOUR_MEAN_COLUMNS.stop, len(QUANTILES)), PEAK_COLUMNS.start + PEAK_QUANTILES.index(0.88)]
TARGETS = len(_MIDDLES)
_TARGET_OF_COLUMN = np.minimum(np.arange(PEAK_COLUMNS.stop) // len(QUANTILES), TARGETS - 1)

_DAILY_ANGLES = np.arange(DAY_MINUTES)[:, None] * np.arange(1, 5) * 2 * np.pi / DAY_MINUTES
_DAILY_WAVES = np.hstack([np.sin(_DAILY_ANGLES), np.cos(_DAILY_ANGLES)], dtype=np.float32)
_SMALLEST_SPREAD_UGM3 = 0.01
# One penalty pulls all weights to zero, so these set how freely each kind of feature can be used.
_STATE_SCALE = 0.3
_WAVE_SCALE = 0.5
_CHANGE_SCALE = 4.0


class Correction(NamedTuple):
    weights: Floats  # [..., TARGETS, features]
    widths: Floats  # [..., TARGETS]: what each range's width is multiplied by


def daily_waves(last_minutes: Ints) -> Floats:
    return _DAILY_WAVES[last_minutes % DAY_MINUTES]


def middles(values: Floats) -> Floats:
    return values[:, _MIDDLES]


def spreads(values: Floats) -> Floats:
    return ((values[:, _HIGHS] - values[:, _LOWS]) / 2 + _SMALLEST_SPREAD_UGM3).astype(np.float32, copy=False)


def outcomes(windows: Windows) -> Floats:
    return np.column_stack([windows.outcomes, windows.hour_means, windows.peaks])


def feature_count(width: int) -> int:
    return width + len(HORIZONS_MINUTES) + len(_DAILY_WAVES[0]) + 1


def features_of(values: Floats, state: Floats, last: Floats, last_minutes: Ints) -> Floats:
    horizons = slice(len(HORIZONS_MINUTES))
    changes = ((middles(values)[:, horizons] - last[:, None]) / spreads(values)[:, horizons]).clip(-3, 3)
    size = np.sqrt(np.einsum("nf,nf->n", state, state) / state.shape[1])[:, None] + 1e-3
    return np.hstack(
        [
            state * (_STATE_SCALE / size),
            _CHANGE_SCALE * changes,
            _WAVE_SCALE * daily_waves(last_minutes),
            np.ones_like(size),
        ]
    )


def corrected(values: Floats, features: Floats, correction: Correction) -> Floats:
    """Take one correction for all rows, or one for each."""
    shifts = np.einsum("...tf,...f->...t", correction.weights, features) * spreads(values)
    centres = middles(values)[:, _TARGET_OF_COLUMN]
    moved: Floats = (
        centres + shifts[:, _TARGET_OF_COLUMN] + (values - centres) * correction.widths[..., _TARGET_OF_COLUMN]
    )
    return moved.clip(0)
