"""Training examples from real and simulated minutes, and the loss that the model learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor

from breathzone.forecasts.shape import HISTORY_MINUTES, HORIZONS_MINUTES, MIN_CONSECUTIVE_MINUTES, QUANTILES
from breathzone.forecasts.windows import Timeline, Windows
from breathzone.kit.arrays import Floats
from breathzone_bento.minute.draws import Draws
from breathzone_bento.minute.features import SMALLEST_UNIT_UGM3, build_inputs
from breathzone_bento.minute.network import MinuteNetwork
from breathzone_bento.minute.rooms import simulate_air
from breathzone_bento.minute.sensors import measure

STRETCH_MINUTES = 720
WINDOWS_A_STRETCH = 128
# How much each horizon counts, in training and in promotion.
HORIZON_SHARES = (0.55, 0.2, 0.15, 0.1)
_ROWS_A_PASS = 1024
_HORIZON_SHARES = torch.tensor(HORIZON_SHARES)
_RANGE_QUANTILES = torch.tensor([QUANTILES[0], QUANTILES[-1]])
_RANGE_SHARE = 0.8
_LARGEST_WEIGHT = 6


class Examples(NamedTuple):
    recent: Tensor
    summary: Tensor
    baselines: Tensor
    changes: Tensor  # [n, horizons]: the outcome less the last value, in units
    weights: Tensor  # [n, horizons]: turns an error in units into a share of persistence's error; 0 for no outcome


def examples_of(windows: Windows, persistence_mae: Floats | None = None) -> Examples:
    """Errors count relative to `persistence_mae` [n, horizons], by default that of these windows."""
    changes = windows.outcomes - windows.histories[:, -1:]
    if persistence_mae is None:
        persistence_mae = _mean_size(changes, axis=0)
    passes = [build_inputs(windows.histories[row : row + _ROWS_A_PASS]) for row in range(0, len(windows), _ROWS_A_PASS)]
    recent, summary, baselines, _, unit = (torch.cat(parts) for parts in zip(*passes, strict=True))
    scaled = torch.from_numpy(changes) / unit[:, None]
    weights = (unit[:, None] / torch.from_numpy(persistence_mae)).clamp(max=_LARGEST_WEIGHT) * ~scaled.isnan()
    return Examples(recent, summary, baselines, scaled.nan_to_num(), weights)


def simulated_stretches(random: np.random.Generator, rooms: int) -> Floats:
    """Return [rooms, STRETCH_MINUTES] of simulated minute medians."""
    draw = Draws(random, STRETCH_MINUTES, rooms)
    return measure(draw, simulate_air(draw)).T


def real_stretches(random: np.random.Generator, timelines: Sequence[Timeline], count: int) -> Floats:
    """Return [count, STRETCH_MINUTES] of real series, rescaled, and in part read again by a simulated sensor.

    A series is drawn in proportion to its minutes that move, since one that sits at its floor teaches little.
    """
    moving = np.array([1 + np.count_nonzero(np.diff(line.values[line.origins])) for line in timelines])
    chosen = random.choice(len(timelines), count, p=moving / moving.sum())
    draw = Draws(random, STRETCH_MINUTES, count)
    values = np.stack([_stretch(random, timelines[index]) for index in chosen], axis=1) * draw.scale(0.5, 2)
    gaps = np.isnan(values)
    read_again = measure(draw, np.where(gaps, np.nanmedian(values, axis=0), values))
    return np.where(draw.some(0.3) & ~gaps, read_again, values).T


def _stretch(random: np.random.Generator, timeline: Timeline) -> Floats:
    """Cut out the minutes around one origin, sometimes sped up."""
    speed = random.choice([1, 1, 1, 2, 3])
    places = random.choice(timeline.origins) + speed * (np.arange(STRETCH_MINUTES) - STRETCH_MINUTES // 2)
    values: Floats = timeline.values[places.clip(0, len(timeline.values) - 1)]
    return values


def sample_examples(random: np.random.Generator, stretches: Floats) -> Examples:
    """Take windows at random from stretches [rooms, minutes]."""
    spans = sliding_window_view(np.ascontiguousarray(stretches), HISTORY_MINUTES + max(HORIZONS_MINUTES), axis=1)
    ahead = HISTORY_MINUTES - 1 + np.array(HORIZONS_MINUTES)
    persistence_mae = _mean_size(spans[:, :, ahead] - spans[:, :, HISTORY_MINUTES - 1, None], axis=1)[:, 0]
    rooms = np.repeat(np.arange(len(spans)), WINDOWS_A_STRETCH)
    starts = random.integers(spans.shape[1], size=len(rooms))
    usable = ~np.isnan(spans[rooms, starts, HISTORY_MINUTES - MIN_CONSECUTIVE_MINUTES : HISTORY_MINUTES]).any(axis=1)
    rooms, starts = rooms[usable], starts[usable]
    chosen = spans[rooms, starts]
    return examples_of(Windows(chosen[:, :HISTORY_MINUTES], starts, chosen[:, ahead]), persistence_mae[rooms])


def _mean_size(changes: Floats, axis: int) -> Floats:
    known = (~np.isnan(changes)).sum(axis=axis, keepdims=True).clip(1)
    mean = np.nansum(np.abs(changes), axis=axis, keepdims=True) / known
    floored: Floats = np.maximum(mean, SMALLEST_UNIT_UGM3, dtype=np.float32)
    return floored


def forecast_loss(forecasts: Tensor, changes: Tensor, weights: Tensor) -> Tensor:
    """The middle is judged as it is scored. The range has the pinball loss, on a scale where no one peak rules."""
    misses: Tensor = changes.asinh()[:, :, None] - forecasts[:, :, ::2].asinh()
    pinball = (misses * (_RANGE_QUANTILES - (misses < 0).float())).sum(dim=2) * (weights > 0)
    errors = (forecasts[:, :, 1] - changes).abs() * weights
    return ((errors + _RANGE_SHARE * pinball) @ _HORIZON_SHARES).mean()


def network_loss(network: MinuteNetwork, batch: Sequence[Tensor]) -> Tensor:
    recent, summary, baselines, changes, weights = batch
    return forecast_loss(network(recent, summary, baselines), changes, weights)
