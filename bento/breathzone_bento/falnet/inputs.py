"""From hourly histories to the network's inputs. Training and serving both come through here."""

from dataclasses import dataclass

import numpy as np

from breathzone.forecasts.hourly_shape import HISTORY_HOURS, POLLUTANTS
from breathzone.kit.arrays import Floats, run_lengths, run_starts

WINDOW_HOURS = 10
COMPONENTS = 4
INPUTS = 3 * len(POLLUTANTS) + 3 + COMPONENTS

# Added before the logarithm, in the order of POLLUTANTS: about where each instrument's rounding takes over.
_FLOORS_UGM3 = np.array([2, 4, 2, 4, 200, 4], np.float32)
_USUAL_LOG_STEP = 0.1
# These bring each of the decomposition's components to about the size of the other inputs.
_COMPONENT_GAINS = np.array([2, 3, 3, 8], np.float32)


@dataclass(frozen=True)
class Preparation:
    """What was fitted to the training hours: each pollutant's range in logs, and its IQR fences if outliers go."""

    lowest: tuple[float, ...]
    highest: tuple[float, ...]
    fences_ugm3: tuple[tuple[float, float], ...] | None


def fit_preparation(hours: Floats, remove_outliers: bool) -> Preparation:
    """Fit to training hours [n, pollutants]. A pollutant that they lack gets an empty range, and is then ignored."""
    columns = [column[np.isfinite(column)] for column in hours.T]
    columns = [column if len(column) else np.zeros(1, np.float32) for column in columns]
    lowest, first, third, highest = np.array([np.percentile(column, [0, 25, 75, 100]) for column in columns]).T
    fences = None
    if remove_outliers:
        below, above = first - 1.5 * (third - first), third + 1.5 * (third - first)
        lowest, highest = np.maximum(lowest, below), np.minimum(highest, above)
        fences = tuple(zip(below.tolist(), above.tolist(), strict=True))
    lowest, highest = np.log(lowest + _FLOORS_UGM3), np.log(highest + _FLOORS_UGM3)
    return Preparation(tuple(lowest.tolist()), tuple(highest.tolist()), fences)


def interpolate(rows: Floats) -> Floats:
    """Fill the gaps in each row [n, hours] along straight lines, level at either end. An empty row becomes zeros."""
    missing = np.isnan(rows)
    filled = np.where(missing, np.float32(0), rows).ravel()
    gaps = np.flatnonzero(missing & ~missing.all(axis=1, keepdims=True))
    hours = rows.shape[1]
    runs = run_starts(gaps - np.arange(len(gaps)), gaps // hours)
    lengths = run_lengths(runs, len(gaps))
    before, after = gaps[runs] - 1, gaps[runs] + lengths
    start = filled[np.where(gaps[runs] % hours == 0, after, before)]
    end = filled[np.where(after % hours == 0, before, after)]
    slopes = (end - start) / (lengths + 1)
    filled[gaps] = start.repeat(lengths) + slopes.repeat(lengths) * (gaps - before.repeat(lengths))
    return filled.reshape(rows.shape)


def build_inputs(histories: Floats, preparation: Preparation, matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the inputs [n, WINDOW_HOURS, INPUTS], the last PM2.5 [n], and the unit [n] of the predicted change."""
    lowest, highest = np.array([preparation.lowest, preparation.highest], np.float32)[..., None]
    series = histories.transpose(0, 2, 1)  # [n, pollutants, hours]
    usable = np.isfinite(series)
    usable[:, 1:] &= (highest > lowest)[1:]
    if preparation.fences_ugm3:
        below, above = np.array(preparation.fences_ugm3, np.float32).T[..., None]
        usable &= (below <= series) & (series <= above)
    rows = np.where(usable, np.maximum(series, 0), np.float32(np.nan)).reshape(-1, HISTORY_HOURS)
    filled = interpolate(rows).reshape(series.shape)

    logs = np.log(filled + _FLOORS_UGM3[:, None])
    recent = logs[..., -WINDOW_HOURS - 1 :]
    # The clip keeps air that is cleaner or dirtier than any in training from pushing the network into the unknown.
    levels = np.clip((recent[..., 1:] - lowest) / np.maximum(highest - lowest, 1e-3), 0, 1) * 4 - 2
    steps = np.arcsinh(np.diff(recent) / _USUAL_LOG_STEP)
    observed = usable[..., -WINDOW_HOURS:]
    each = np.stack([levels, steps, observed], axis=-1) * np.any(usable, axis=-1)[..., None, None]
    each = each.transpose(0, 2, 1, 3).reshape(len(histories), WINDOW_HOURS, 3 * len(POLLUTANTS))
    components = np.arcsinh(np.tensordot(logs[:, 0] - logs[:, 0, -1:], matrix, axes=1) * _COMPONENT_GAINS)

    pm25, pm10 = filled[:, 0, -WINDOW_HOURS - 1 :], filled[:, 1, -WINDOW_HOURS:]
    last, changes = pm25[:, -1], np.diff(pm25)
    unit = 0.5 * np.abs(changes).mean(axis=1) + 0.05 * last + 0.01
    coarse = (pm10 - pm25[:, 1:]) * observed[:, 1]
    in_units = np.arcsinh(np.stack([changes, pm25[:, 1:] - last[:, None], coarse], axis=-1) / unit[:, None, None])
    return np.concatenate([each, in_units, components], axis=-1), last, unit
