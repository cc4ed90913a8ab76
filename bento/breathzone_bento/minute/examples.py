"""Training examples from real and simulated minutes, and the loss that the model learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import Tensor

from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import (
    HISTORY_MINUTES,
    HORIZONS_MINUTES,
    HOUR_AHEAD_MINUTES,
    MIN_CONSECUTIVE_MINUTES,
    PEAK_QUANTILES,
    QUANTILES,
)
from breathzone.forecasts.windows import Windows
from breathzone.kit.arrays import Doubles, Floats
from breathzone_bento.minute.features import ROWS_A_PASS, SMALLEST_UNIT_UGM3, Inputs, build_inputs
from breathzone_bento.minute.network import MinuteNetwork
from breathzone_bento.minute.stretches import Stretches

MINUTES_A_WINDOW = 6
# How much each output counts in the loss, by horizon where there are four. The simulator has more kinds of sensor
# noise, which rules the next minutes, and only real air shows what happens over an hour.
SIMULATED_SHARES = (0.85, 0.15, 0.1, 0.1)
REAL_SHARES = (0.55, 0.15, 0.2, 0.5)
_RANGE_SHARES = (0.5, 0.12, 0.12, 0.24)
_HOUR_MEAN_SHARE = 0.3
_PEAK_SHARE = 0.6
_LARGEST_WEIGHT = 60
_MOVEMENT_MINUTES = 12
_SWITCHED_OFF_SHARE = 0.05
_LONGEST_MINUTES_ON = 30
_SHORTEST_GAP_MINUTES = 3
_LONGEST_GAP_MINUTES = 300


class Examples(NamedTuple):
    recent: Tensor
    summary: Tensor
    baselines: Tensor
    changes: Tensor  # [n, horizons]: the outcome less the last value, in units
    weights: Tensor  # [n, horizons]: what an error of one unit counts in the loss; 0 for no outcome
    mean_changes: Tensor  # [n, 2]: the next hour's mean and the peak, as `MinuteNetwork.mean_changes` gives them
    mean_weights: Tensor  # [n, 2]

    @classmethod
    def joined(cls, *parts: "Examples") -> "Examples":
        return cls(*map(torch.cat, zip(*parts, strict=True)))


def sample_examples(random: np.random.Generator, stretches: Stretches, horizon_shares: Sequence[float]) -> Examples:
    """Take windows at random, more often where the air moves. Errors count relative to persistence's on the stretch."""
    length = stretches.medians.shape[1]
    appeal = _appeal(stretches.medians).ravel()
    origins = random.choice(len(appeal), len(appeal) // MINUTES_A_WINDOW, p=appeal / appeal.sum())
    windows = Windows.cut(stretches.medians.ravel(), stretches.means.ravel(), origins, origins)
    _switch_some_off(random.spawn(1)[0], windows.histories)
    persistence_mae = torch.from_numpy(_persistence_mae(stretches.medians)[origins // length])

    inputs = _inputs_in_passes(windows.histories)
    changes = (torch.from_numpy(windows.outcomes) - inputs.last[:, None]) / inputs.unit[:, None]
    shares = (inputs.unit[:, None] / persistence_mae).clamp(max=_LARGEST_WEIGHT)
    weights = shares * torch.tensor(horizon_shares) / torch.from_numpy(appeal[origins, None]).float() * ~changes.isnan()
    levels = torch.from_numpy(np.column_stack([windows.hour_means, windows.peaks]))
    mean_changes = ((levels - inputs.last_mean[:, None]) / inputs.mean_unit[:, None]).asinh()
    mean_weights = (~mean_changes.isnan()).float()
    return Examples(*inputs[:3], changes.nan_to_num(), weights, mean_changes.nan_to_num(), mean_weights)


def network_loss(network: MinuteNetwork, batch: Sequence[Tensor]) -> Tensor:
    """The middle is judged as it is scored. The rest has the pinball loss, on a scale where no one peak rules."""
    recent, summary, baselines, changes, weights, mean_changes, mean_weights = batch
    state = network(recent, summary)
    medians = network.median_changes(state, baselines)
    ranges = _pinball(changes.asinh()[:, :, None] - medians[:, :, ::2].asinh(), QUANTILES[::2]).sum(dim=2)
    by_horizon = (medians[:, :, 1] - changes).abs() * weights + state.new_tensor(_RANGE_SHARES) * ranges * (weights > 0)
    hour, peak = network.mean_changes(state)
    hour_loss = _pinball(mean_changes[:, :1] - hour, QUANTILES).mean(dim=1) * mean_weights[:, 0]
    peak_loss = _pinball(mean_changes[:, 1:] - peak, PEAK_QUANTILES).mean(dim=1) * mean_weights[:, 1]
    return torch.mean(by_horizon.sum(dim=1) + _HOUR_MEAN_SHARE * hour_loss + _PEAK_SHARE * peak_loss)


def _appeal(medians: Floats) -> Doubles:
    """Return how likely each minute is to be drawn as an origin, about 1 on average.

    Most minutes are still, while errors are made and warnings decided when the air moves. Only a minute's past counts
    towards its movement, so the outcomes that are drawn are not biased.
    """
    moves = np.abs(np.diff(medians, prepend=medians[:, :1]))
    recent = sliding_window_view(np.nan_to_num(moves), _MOVEMENT_MINUTES, axis=1).mean(axis=2)
    unbroken = sliding_window_view(np.isfinite(medians), MIN_CONSECUTIVE_MINUTES, axis=1).min(axis=2)
    first, stop = HISTORY_MINUTES - 1, medians.shape[1] - HOUR_AHEAD_MINUTES
    recent = recent[:, first - _MOVEMENT_MINUTES + 1 : -HOUR_AHEAD_MINUTES]
    appeal = np.zeros(medians.shape)
    appeal[:, first:stop] = (recent / (recent.mean(axis=1, keepdims=True) + SMALLEST_UNIT_UGM3)).clip(0.4, 12) ** 0.75
    appeal[:, first:stop] *= unbroken[:, first - MIN_CONSECUTIVE_MINUTES + 1 : -HOUR_AHEAD_MINUTES]
    return appeal


def _switch_some_off(random: np.random.Generator, histories: Histories) -> None:
    """Blank a late stretch of some histories, in place: forecasts are served from the first minute after a gap."""
    rows = np.flatnonzero(random.random(len(histories)) < _SWITCHED_OFF_SHARE)
    minutes_on = _LONGEST_MINUTES_ON ** random.random((len(rows), 1))
    minutes_off = np.exp(random.uniform(np.log(_SHORTEST_GAP_MINUTES), np.log(_LONGEST_GAP_MINUTES), (len(rows), 1)))
    for values in (histories.medians, histories.means):
        ages = np.arange(values.shape[1], 0, -1)
        values[rows] = np.where((minutes_on < ages) & (ages <= minutes_on + minutes_off), np.nan, values[rows])


def _pinball(misses: Tensor, quantiles: Sequence[float]) -> Tensor:
    return misses * (misses.new_tensor(quantiles) - (misses < 0).float())


def _inputs_in_passes(histories: Histories) -> Inputs:
    passes = [build_inputs(histories[row : row + ROWS_A_PASS]) for row in range(0, len(histories), ROWS_A_PASS)]
    return Inputs(*(torch.cat(parts) for parts in zip(*passes, strict=True)))


def _persistence_mae(medians: Floats) -> Floats:
    """Return [stretches, horizons]."""
    errors = [np.abs(medians[:, horizon:] - medians[:, :-horizon]) for horizon in HORIZONS_MINUTES]
    means = np.column_stack([np.nansum(each, axis=1) / np.isfinite(each).sum(axis=1).clip(1) for each in errors])
    floored: Floats = np.maximum(means, SMALLEST_UNIT_UGM3, dtype=np.float32)
    return floored
