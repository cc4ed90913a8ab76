"""FALNet's network: two LSTM layers, multi-head attention with a learnable residual, and a dense output."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from breathzone_bento.attention_lstm import StackedLSTM
from breathzone_bento.falnet.inputs import COMPONENTS, INPUTS, WINDOW_HOURS


@dataclass(frozen=True)
class FALNetConfig:
    """The sizes are those of the paper's Table 1. The switches show what each part adds."""

    units: int = 128
    layers: int = 2
    heads: int = 4
    dropout: float = 0.2
    attention: bool = True
    decomposition: bool = True
    remove_outliers: bool = False


class FALNet(nn.Module):
    def __init__(self, config: FALNetConfig) -> None:
        super().__init__()
        # Four days of context let the network recognise single episodes, and it overfits unless they often go missing.
        self.component_dropout = nn.Dropout1d(config.dropout)
        self.encoder = StackedLSTM(INPUTS, (config.units,) * config.layers, (config.dropout,) * config.layers)
        self.attention = (
            nn.MultiheadAttention(config.units, config.heads, batch_first=True) if config.attention else None
        )
        self.gamma = nn.Parameter(torch.tensor(0.5))
        self.output = nn.Linear(config.units, 1)
        # Training starts from "same as now", so a model that learns nothing is no worse than that.
        nn.init.zeros_(self.output.weight)
        nn.init.zeros_(self.output.bias)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Return the change to the next hour [batch], and the attention weights [batch, steps] averaged over heads."""
        components = self.component_dropout(inputs[..., -COMPONENTS:].mT).mT
        states = self.encoder(torch.cat([inputs[..., :-COMPONENTS], components], dim=2))  # [batch, steps, units]
        # Many-to-one: only the newest step's row of equation 13 reaches the output, so only it is a query.
        newest = states[:, -1:]
        if self.attention is None:
            weights = torch.eye(WINDOW_HOURS)[-1].expand(len(inputs), 1, -1)
        else:
            attended, weights = self.attention(newest, states, states)
            newest = self.gamma * attended + newest
        return self.output(newest).flatten(), weights[:, 0]
