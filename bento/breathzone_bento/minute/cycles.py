"""Find a rhythm in a history (a fan, a thermostat, a sensor's own duty cycle) and carry it forward."""

import math

import torch
from torch import Tensor

from breathzone.forecasts.shape import HISTORY_MINUTES
from breathzone_bento.minute.filters import ages

_AGES = ages(HISTORY_MINUTES)
_CYCLES_PER_MINUTE = torch.linspace(0.03, 0.42, 96)
_AHEAD_MINUTES = torch.tensor([0.0, 4.0, 5.0, 6.0, 15.0])


def _without_trend() -> Tensor:
    nearness = torch.exp(-0.5 * ((_AGES[:, None] - _AGES) / 6).square())
    return torch.eye(HISTORY_MINUTES) - nearness / nearness.sum(dim=0)


def _waves(minutes: Tensor) -> Tensor:
    angles = 2 * math.pi * minutes[:, None] * _CYCLES_PER_MINUTE
    return torch.cat([angles.cos(), angles.sin()], dim=1)


_WITHOUT_TREND = _without_trend()
_ANALYSIS = _waves(-_AGES) * torch.exp(-_AGES / 45)[:, None] / 10
_SYNTHESIS = _waves(_AHEAD_MINUTES).T
_BANDS = torch.stack([torch.ones_like(_CYCLES_PER_MINUTE), 5 * _CYCLES_PER_MINUTE]).T


def cycle_features(levels: Tensor) -> Tensor:
    """Return where the strongest rhythms will stand a few minutes on, how strong they are, and how fast."""
    wobble = levels @ _WITHOUT_TREND
    size = wobble.abs().mean(dim=1, keepdim=True) + 0.01
    spectrum = torch.unflatten((wobble / size).clamp_(-2, 2) @ _ANALYSIS, 1, (2, -1))
    power = spectrum[:, 0].square() + spectrum[:, 1].square() + 1e-3
    features = []
    squared = power * power
    for weights in (power, squared * squared):
        weights = weights / weights.sum(dim=1, keepdim=True)
        features += [(spectrum * weights[:, None]).flatten(1) @ _SYNTHESIS, (weights * power) @ _BANDS]
    return torch.cat(features, dim=1)
