"""The wearable paper's network: a stacked LSTM, positional attention and a dense output (its equations 4 to 10)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class AttentionLSTMConfig:
    """The defaults are the paper's C1.

    `units` and `dropouts` have one entry for each layer. The paper only says that its fixed positional bias rises with
    time: here it rises evenly from 0 at the oldest step to `recency_bias` at the newest.
    """

    inputs: int = 1
    outputs: int = 1
    steps: int = 10
    units: tuple[int, ...] = (32, 16, 8)
    dropouts: tuple[float, ...] = (0.1, 0.2, 0.1)
    recency_bias: float = 1.0


class StackedLSTM(nn.Module):
    """LSTM layers of any widths, each followed by dropout (equations 4 to 6)."""

    def __init__(self, inputs: int, units: tuple[int, ...], dropouts: tuple[float, ...]) -> None:
        super().__init__()
        if not units or len(units) != len(dropouts):
            raise ValueError(f"Each layer needs one dropout rate: got {len(units)} layers and {len(dropouts)} rates.")
        widths = zip((inputs, *units), units, strict=False)
        self.layers = nn.ModuleList(nn.LSTM(before, after, batch_first=True) for before, after in widths)
        self.dropouts = nn.ModuleList(nn.Dropout(rate) for rate in dropouts)

    def forward(self, sequence: Tensor) -> Tensor:  # [batch, steps, inputs] -> [batch, steps, units[-1]]
        for layer, dropout in zip(self.layers, self.dropouts, strict=True):
            sequence = dropout(layer(sequence)[0])
        return sequence


class PositionalAttention(nn.Module):
    """A weighted mean of hidden states that leans towards the newest (equations 7 to 9)."""

    recency: Tensor

    def __init__(self, width: int, steps: int, recency_bias: float) -> None:
        super().__init__()
        self.score = nn.Linear(width, 1, bias=False)
        self.position = nn.Parameter(torch.zeros(steps))
        self.register_buffer("recency", torch.linspace(0, recency_bias, steps), persistent=False)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Return the context [batch, width] and the weights [batch, steps] for states [batch, steps, width]."""
        weights = (torch.tanh(self.score(states).squeeze(-1) + self.position) + self.recency).softmax(dim=1)
        return (weights.unsqueeze(-1) * states).sum(dim=1), weights


class AttentionLSTM(nn.Module):
    def __init__(self, config: AttentionLSTMConfig) -> None:
        super().__init__()
        self.config = config
        self.encoder = StackedLSTM(config.inputs, config.units, config.dropouts)
        self.attention = PositionalAttention(config.units[-1], config.steps, config.recency_bias)
        self.output = nn.Linear(config.units[-1], config.outputs)

    def attend(self, sequence: Tensor) -> tuple[Tensor, Tensor]:
        """Return the context [batch, units[-1]] and the attention weights [batch, steps]."""
        expected = (self.config.steps, self.config.inputs)
        if sequence.shape[1:] != expected:
            raise ValueError(f"Each sequence must have the shape {expected}, not {tuple(sequence.shape[1:])}.")
        context, weights = self.attention(self.encoder(sequence))
        return context, weights

    def forward(self, sequence: Tensor) -> Tensor:  # [batch, steps, inputs] -> [batch, outputs]
        outputs: Tensor = self.output(self.attend(sequence)[0])
        return outputs
