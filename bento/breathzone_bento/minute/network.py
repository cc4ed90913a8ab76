"""The served network: the paper's attention-LSTM on the last minutes, joined by a summary of the whole history."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone.kit.times import DAY_MINUTES
from breathzone_bento.attention_lstm import AttentionLSTM, AttentionLSTMConfig

_HORIZONS = len(HORIZONS_MINUTES)
_DAILY_HARMONICS = torch.tensor([1.0, 2.0, 3.0, 4.0])
# One penalty pulls all personal weights to zero, so these set how far each kind can move a forecast.
_BOLDNESS_REACH = 3
_ROUTINE_REACH = torch.tensor([0.1, 0.25, 0.5, 0.7])


@dataclass(frozen=True)
class Personal:
    """What makes forecasts personal. Weights of zero change nothing.

    The weights are gains and shifts for the first and last layers, a gain on the forecast change, and a daily routine.
    """

    weights: Tensor  # [n or 1, personal_size]
    last_minutes: Tensor  # [n], Unix minutes


@dataclass(frozen=True)
class NetworkConfig:
    """`lstm.outputs` is the width of the dense layers that follow it."""

    lstm: AttentionLSTMConfig
    features: int
    baselines: int


class MinuteNetwork(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        width = config.lstm.outputs
        self.recent = AttentionLSTM(config.lstm)
        self.summary = nn.Linear(config.features, width)
        self.hidden = nn.ModuleList(nn.Linear(width, width) for _ in range(2))
        self.blend = nn.Linear(width, _HORIZONS * config.baselines)
        self.offsets = nn.Linear(width, _HORIZONS * 3)
        self._personal_sizes = [width, width, width, width, _HORIZONS, _HORIZONS * 2 * len(_DAILY_HARMONICS)]
        self.personal_size = sum(self._personal_sizes)

    def encode(self, recent: Tensor, summary: Tensor) -> Tensor:
        """Return the part of the work [n, width] that is the same for every wearer."""
        encoded: Tensor = self.recent(recent) + self.summary(summary)
        return encoded

    def decode(self, encoded: Tensor, baselines: Tensor, personal: Personal | None = None) -> Tensor:
        """Return the change from the last value in units, as [n, horizons, quantiles] in order."""
        if personal:
            first_gain, first_shift, last_gain, last_shift, boldness, routine = torch.split(
                personal.weights, self._personal_sizes, dim=1
            )
            encoded = torch.addcmul(encoded + first_shift, encoded, first_gain)
        state = silu(encoded)
        for layer in self.hidden:
            state = state + silu(layer(state))
        if personal:
            state = torch.addcmul(state + last_shift, state, last_gain)
        shares = self.blend(state).unflatten(1, (_HORIZONS, -1)).softmax(dim=2)
        below, residual, above = self.offsets(state).unflatten(1, (3, _HORIZONS)).clamp(-10, 10).unbind(dim=1)
        middle = (shares * baselines[:, None]).sum(dim=2) + residual
        if personal:
            # The time of day counts for more where the forecast is less certain.
            uncertainty = ((below + above) / 2).exp().detach()
            middle = middle * (1 + _BOLDNESS_REACH * boldness) + uncertainty * _daily(routine, personal.last_minutes)
        return torch.stack([middle - below.exp(), middle, middle + above.exp()], dim=2)

    def forward(self, recent: Tensor, summary: Tensor, baselines: Tensor, personal: Personal | None = None) -> Tensor:
        return self.decode(self.encode(recent, summary), baselines, personal)


def _daily(routine: Tensor, last_minutes: Tensor) -> Tensor:
    """Return the drift [n, horizons] that is usual for this wearer at this time of day."""
    angles = (last_minutes % DAY_MINUTES)[:, None] * (2 * math.pi / DAY_MINUTES) * _DAILY_HARMONICS
    waves = torch.cat([angles.sin(), angles.cos()], dim=1)
    return (torch.unflatten(routine, 1, (_HORIZONS, -1)) * waves[:, None]).sum(dim=2) * _ROUTINE_REACH
