"""Turn histories into the network's inputs, for training and serving alike.

Everything is measured from the last value, in units of recent movement, so that one model fits a clean office and a
smoky kitchen.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from breathzone.forecasts.predictions import Histories
from breathzone.forecasts.shape import HISTORY_MINUTES, MEANS_MINUTES, MIN_CONSECUTIVE_MINUTES
from breathzone.kit.arrays import Mask
from breathzone_bento.minute.cycles import cycle_features
from breathzone_bento.minute.filters import block_means, trailing_means, trailing_slopes
from breathzone_bento.minute.gaps import close_gaps, without_smoke_left_behind
from breathzone_bento.minute.steps import steps_of

STEPS = MIN_CONSECUTIVE_MINUTES
# Larger batches fall out of the processor's cache and run slower.
ROWS_A_PASS = 1024
SMALLEST_UNIT_UGM3 = 0.002
_SMALLEST_UNIT_SHARE = 0.001
# Far above any real reading, and low enough that no sum overflows.
_HIGHEST_UGM3 = 1e6

_ALL = HISTORY_MINUTES
_MOVES = _ALL - 1
_MOVE_MEANS = trailing_means(_MOVES, (3, 8, 20, 50, _MOVES))
_UNIT_MIX = torch.tensor([0.1, 0.3, 0.3, 0.1, 0.2])
_LEVEL_MEANS = trailing_means(_ALL, (2, 4, 8, 16, 32))
_SLOPES = trailing_slopes(_ALL, (6, 12, 24, 48))
_BLOCKS = block_means(_ALL, (10, 12, 14, 17, 20, 25, 30, 40, 50, 60, 80, 100, _ALL))
_COVERAGE = trailing_means(_ALL, (20, 50, _ALL))
_LAG_MEANS = {lag: trailing_means(_ALL - lag, (20, _ALL - lag)) for lag in (1, 2, 3, 5, 10, 20)}
_SIGN_MEANS = trailing_means(_MOVES, (15, _MOVES))
_EXCESS_MEANS = trailing_means(MEANS_MINUTES, (1, 3, 10, 30, MEANS_MINUTES))
_EPISODE_AGES = torch.tensor([0, 1, 2, 4, 7, 12, 20, 35])
_EPISODE_PLACES = _ALL - 1 - _EPISODE_AGES
_EPISODE_GAINS = 6 / _EPISODE_AGES[1:].sqrt()
_RATIO_PLACES = _ALL - 1 - torch.tensor([0, 1, 2, 3, 5, 8, 13, 21, 34])
_PINNED_MEANS = trailing_means(_ALL, (10, 30, _ALL))
_EARLIER_MINUTES = 24
_QUANTILES_BY_SPAN = {
    3: (0.5,),
    5: (0.5,),
    9: (0, 0.25, 0.5, 0.75, 1),
    17: (0.25, 0.5, 0.75),
    33: (0, 0.25, 0.5, 0.75, 1),
    61: (0.25, 0.5),
    _ALL: (0, 0.1, 0.25, 0.5, 0.75, 0.9, 1),
}


class Inputs(NamedTuple):
    recent: Tensor  # [n, STEPS, 2]: each minute's level and move
    summary: Tensor  # [n, features]: the whole history's levels, trends, noise and cycles
    baselines: Tensor  # [n, baselines]: simple forecasts of the change, in units
    last: Tensor  # [n], µg/m³
    unit: Tensor  # [n], µg/m³
    last_mean: Tensor  # [n], µg/m³: like `last` and `unit`, for the forecasts of minute means
    mean_unit: Tensor
    step: Tensor  # [n], µg/m³: what the sensor counts in, or 0


def build_inputs(histories: Histories) -> Inputs:
    """New features and baselines go at the end: a stored network takes as many as it was trained on."""
    histories = without_smoke_left_behind(histories)
    gaps = np.isnan(histories.medians)
    values = torch.from_numpy(np.clip(histories.medians, 0, _HIGHEST_UGM3, dtype=np.float32, order="C"))
    close_gaps(values.numpy(), gaps)
    last = values[:, -1].clone()
    moves = values.diff()
    sizes = moves.abs()
    movement = sizes @ _MOVE_MEANS
    smallest = (SMALLEST_UNIT_UGM3 + _SMALLEST_UNIT_SHARE * last)[:, None]
    unit = (movement @ _UNIT_MIX)[:, None] + smallest
    changes = (values - last[:, None]) / unit

    quantiles = _quantiles(changes)
    baselines = torch.cat([torch.zeros_like(unit), quantiles, changes @ _LEVEL_MEANS, 5 * changes @ _SLOPES], dim=1)
    levels = _squash(changes)

    # The typical move ignores the few large ones, so the sensor's noise stays visible beside a peak.
    typical = torch.from_numpy(np.sort(sizes.numpy())[:, [_MOVES // 2]]) + 0.1 * movement[:, -1:] + smallest
    calm = _squash((changes - quantiles[:, -4:-3]) * (unit / typical))
    signs = moves.sign()
    summary = [
        levels[:, -STEPS:-1],
        levels @ _BLOCKS,
        _squash(baselines[:, 1:]),
        torch.log((torch.cat([movement, typical], dim=1) + smallest) / unit),
        torch.log1p(last[:, None] / unit) - 2,
        torch.log1p(last[:, None]) / 2 - 1,
        _roughness(calm),
        _lopsidedness(calm.diff()),
        _lopsidedness(calm - calm.mean(dim=1, keepdim=True)),
        3 * signs @ _SIGN_MEANS,
        2 - 2 * signs.abs() @ _SIGN_MEANS,
        1 - signs[:, -STEPS + 1 :].abs(),
        _shares(gaps, _COVERAGE),
        cycle_features(calm),
    ]
    excess, excess_size = _excess(histories)
    mean_unit = unit + excess_size
    summary += [_squash(excess / mean_unit), torch.log(unit / mean_unit), _episode(values, quantiles, unit)]
    step = torch.from_numpy(steps_of(histories))
    summary += [_sensor(values, step, unit), levels[:, -_EARLIER_MINUTES:-STEPS]]
    baselines = torch.cat([baselines, -last[:, None] / unit], dim=1)
    recent = torch.stack([levels[:, -STEPS:], _squash(moves[:, -STEPS:] / unit)], dim=2)
    last_mean = (last + excess[:, 2]).clamp_(min=0)
    return Inputs(recent, torch.cat(summary, dim=1), baselines, last, unit[:, 0], last_mean, mean_unit[:, 0], step)


def _excess(histories: Histories) -> tuple[Tensor, Tensor]:
    """Return how far minute means lay above their medians over several spans, and the usual size of that."""
    excess = torch.from_numpy(histories.means - histories.medians[:, -MEANS_MINUTES:]).clamp_(
        -_HIGHEST_UGM3, _HIGHEST_UGM3
    )
    known = _shares(~np.isnan(excess.numpy()), _EXCESS_MEANS) + 1e-6
    excess.nan_to_num_()
    return excess @ _EXCESS_MEANS / known, (excess.abs() @ _EXCESS_MEANS / known)[:, 1:].mean(dim=1, keepdim=True) / 2


def _episode(values: Tensor, quantiles: Tensor, unit: Tensor) -> Tensor:
    """Say how the air stands to its floor and its highest point, in ratios, since smoke fades by a share a minute."""
    last = values[:, -1:]
    lowest, highest = (last + unit * quantiles[:, [column]] for column in (-7, -1))
    above_floor = torch.log((values[:, _EPISODE_PLACES] - lowest).clamp_(min=0) + unit)
    ratios = torch.log((torch.cat([lowest, highest], dim=1).clamp_(min=0) + 0.5) / (last + 0.5))
    peak_age = torch.from_numpy(values.numpy()[:, ::-1].argmax(axis=1))[:, None]
    return torch.cat([(above_floor[:, :1] - above_floor[:, 1:]) * _EPISODE_GAINS, ratios, peak_age.log1p() - 3], dim=1)


def _sensor(values: Tensor, step: Tensor, unit: Tensor) -> Tensor:
    """Say how long the sensor sat at its highest value, how coarse its steps are, and by what shares it moved."""
    pinned = _shares(values.numpy() == values.amax(dim=1, keepdim=True).numpy(), _PINNED_MEANS)
    logs, step = values[:, _RATIO_PLACES].log1p(), step[:, None]
    return torch.cat([3 * pinned.sqrt(), (step / unit).log1p(), step == 1, _squash(5 * (logs[:, 1:] - logs[:, :1]))], 1)


def _shares(marked: Mask, means: Tensor) -> Tensor:
    """Return the share of minutes that are marked, over each span. NumPy converts masks faster than torch."""
    return torch.from_numpy(marked.astype(np.float32)) @ means


def _squash(values: Tensor) -> Tensor:
    """Keep small values as they are and large ones logarithmic. This is asinh, which torch does not vectorise."""
    return values.square().add_(1).sqrt_().add_(values.abs()).log_().copysign_(values)


def _quantiles(changes: Tensor) -> Tensor:
    columns = [
        np.sort(changes.numpy()[:, -span:])[:, [round(share * (span - 1)) for share in shares]]
        for span, shares in _QUANTILES_BY_SPAN.items()
    ]
    return torch.from_numpy(np.concatenate(columns, axis=1))


def _lopsidedness(values: Tensor) -> Tensor:
    """Say whether the large values are rises or falls: smoke jumps and then fades, and bursts of noise point up."""
    return 2 * (values * values.abs()).mean(dim=1, keepdim=True) / (values.square().mean(dim=1, keepdim=True) + 0.01)


def _roughness(calm: Tensor) -> Tensor:
    """Compare movement over longer lags with that over one minute: noise stays level, a real drift grows."""
    spreads = torch.stack([(calm[:, lag:] - calm[:, :-lag]).abs_() @ means for lag, means in _LAG_MEANS.items()], dim=1)
    spreads = torch.log(spreads + 0.01)
    return torch.cat([spreads[:, 0], 3 * (spreads[:, 1:] - spreads[:, :1]).flatten(1)], dim=1)
