"""The served network: the paper's attention-LSTM on the last minutes, joined by a summary of the whole history."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone_bento.attention_lstm import AttentionLSTM, AttentionLSTMConfig

_HORIZONS = len(HORIZONS_MINUTES)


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
        self.personal_size = 4 * width

    def encode(self, recent: Tensor, summary: Tensor) -> Tensor:
        """Return the part of the work [n, width] that is the same for every wearer."""
        encoded: Tensor = self.recent(recent) + self.summary(summary)
        return encoded

    def decode(self, encoded: Tensor, baselines: Tensor, personal: Tensor | None = None) -> Tensor:
        """Return the change from the last value in units, as [n, horizons, quantiles] in order.

        `personal` is [n or 1, personal_size]: gains and shifts for the first and last layers. Zeros change nothing.
        """
        if personal is not None:
            first_gain, first_shift, last_gain, last_shift = personal.chunk(4, dim=1)
            encoded = encoded * (1 + first_gain) + first_shift
        state = silu(encoded)
        for layer in self.hidden:
            state = state + silu(layer(state))
        if personal is not None:
            state = state * (1 + last_gain) + last_shift
        shares = self.blend(state).unflatten(1, (_HORIZONS, -1)).softmax(dim=2)
        below, residual, above = self.offsets(state).unflatten(1, (3, _HORIZONS)).clamp(-10, 10).unbind(dim=1)
        middle = (shares * baselines[:, None]).sum(dim=2) + residual
        return torch.stack([middle - below.exp(), middle, middle + above.exp()], dim=2)

    def forward(self, recent: Tensor, summary: Tensor, baselines: Tensor, personal: Tensor | None = None) -> Tensor:
        return self.decode(self.encode(recent, summary), baselines, personal)
