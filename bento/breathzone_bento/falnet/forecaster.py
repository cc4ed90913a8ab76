"""A trained FALNet, ready to forecast the next hour's mean PM2.5."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import torch

from breathzone.forecasts.hourly_shape import HISTORY_HOURS, POLLUTANTS
from breathzone.kit.arrays import Floats
from breathzone_bento import checkpoints
from breathzone_bento.falnet.inputs import WINDOW_HOURS, Preparation, build_inputs
from breathzone_bento.falnet.network import FALNet, FALNetConfig

FALNET_WEIGHTS_PATH = Path(__file__).parents[1] / "weights" / "falnet.safetensors"

_MATRIX = "decomposition"
_BATCH_SIZE = 512


@dataclass(frozen=True)
class Description:
    """`range_units` is where the middle 80 % of validation errors lay, in the unit that `build_inputs` gives."""

    config: FALNetConfig
    preparation: Preparation
    range_units: tuple[float, float]


class HourlyForecaster:
    def __init__(self, network: FALNet, matrix: Floats, description: Description) -> None:
        self.network = network.eval()
        self.matrix = matrix
        self.description = description

    @classmethod
    def shipped(cls) -> Self:
        return cls.from_bytes(FALNET_WEIGHTS_PATH.read_bytes())

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        state, description = checkpoints.from_bytes(data, Description)
        matrix = state.pop(_MATRIX).numpy()
        network = FALNet(description.config)
        network.load_state_dict(state)
        return cls(network, matrix, description)

    def to_bytes(self) -> bytes:
        state = self.network.state_dict() | {_MATRIX: torch.from_numpy(self.matrix)}
        return checkpoints.to_bytes(state, self.description)

    @cached_property
    def version(self) -> str:
        return checkpoints.version_of(self.to_bytes())

    def predict(self, histories: Floats) -> Floats:
        """Return the next hour's mean [n] for hourly means [n, HISTORY_HOURS, pollutants], oldest first, NaN for gaps.

        No clock is needed: the daily cycle is read from the history, so it holds in any time zone.
        """
        return self.explain(histories)[0][:, 1]

    def explain(self, histories: Floats) -> tuple[Floats, Floats]:
        """Return the low end of the 80 % range, the forecast and the high end [n, 3], and the attention [n, steps]."""
        if histories.shape[1:] != (expected := (HISTORY_HOURS, len(POLLUTANTS))):
            raise ValueError(f"Each history must have the shape {expected}, not {histories.shape[1:]}.")
        low, high = self.description.range_units
        offsets = np.array([low, 0, high], np.float32)
        forecasts = np.empty((len(histories), 3), np.float32)
        attention = np.empty((len(histories), WINDOW_HOURS), np.float32)
        for start in range(0, len(histories), _BATCH_SIZE):
            rows = slice(start, start + _BATCH_SIZE)
            inputs, last, unit = build_inputs(histories[rows], self.description.preparation, self.matrix)
            with torch.inference_mode():
                change, weights = self.network(torch.from_numpy(inputs))
            forecasts[rows] = last[:, None] + unit[:, None] * (change.numpy()[:, None] + offsets)
            attention[rows] = weights.numpy()
        return np.maximum(forecasts, 0), attention
