"""The minute model as it is stored and served."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import torch
from torch import Tensor

from breathzone.forecasts.shape import HISTORY_MINUTES, HORIZONS_MINUTES, QUANTILES
from breathzone.kit.arrays import Floats, Ints
from breathzone_bento import checkpoints
from breathzone_bento.minute.features import build_inputs
from breathzone_bento.minute.network import MinuteNetwork, NetworkConfig, Personal

# Larger batches fall out of the processor's cache and run slower.
_ROWS_A_PASS = 1024
# A personal part is 16-bit fixed point, so that no bytes can stand for NaN or infinity.
_PERSONAL_STEP = 1 / 8192
_PERSONAL_TYPE = np.dtype("<i2")


@dataclass(frozen=True)
class Description:
    network: NetworkConfig
    trained_through: datetime | None


class Forecaster:
    """A trained network that no longer changes. Its personal parts start with its version, and fit no other."""

    def __init__(self, network: MinuteNetwork, trained_through: datetime | None) -> None:
        self.network = network.eval().requires_grad_(False)
        self.trained_through = trained_through
        self.version = checkpoints.version_of(self.to_bytes())
        self._tag = self.version.encode()
        self._neutral_part = self.pack_personal(torch.zeros(network.personal_size))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Forecaster":
        state, description = checkpoints.from_bytes(data, Description)
        network = MinuteNetwork(description.network)
        network.load_state_dict(state)
        return cls(network, description.trained_through)

    def to_bytes(self) -> bytes:
        return checkpoints.to_bytes(self.network.state_dict(), Description(self.network.config, self.trained_through))

    def pack_personal(self, weights: Tensor) -> bytes:
        steps = (weights.detach() / _PERSONAL_STEP).round().clamp(-32767, 32767)
        return self._tag + steps.numpy().astype(_PERSONAL_TYPE).tobytes()

    def is_valid_personal(self, part: bytes) -> bool:
        return len(part) == len(self._neutral_part) and part.startswith(self._tag)

    def predict(self, histories: Floats, last_minutes: Ints, personal: Sequence[bytes | None]) -> Floats:
        """Return µg/m³ as [n, horizons, quantiles]. A row whose part is not valid gets the shared model's answer."""
        count = len(histories)
        if histories.shape != (count, HISTORY_MINUTES) or not count == len(last_minutes) == len(personal):
            raise ValueError(
                f"Each forecast needs {HISTORY_MINUTES} minutes of history, a last minute and a personal part: got "
                f"histories of shape {histories.shape}, {len(last_minutes)} last minutes and {len(personal)} parts."
            )
        if np.isnan(histories[:, -1]).any():
            raise ValueError("The last minute of a history must have a value.")
        forecasts = np.empty((count, len(HORIZONS_MINUTES), len(QUANTILES)), np.float32)
        with torch.inference_mode():
            for start in range(0, count, _ROWS_A_PASS):
                rows = slice(start, start + _ROWS_A_PASS)
                inputs = build_inputs(histories[rows])
                parts = self._unpack(personal[rows], last_minutes[rows])
                changes = self.network(inputs.recent, inputs.summary, inputs.baselines, parts)
                forecasts[rows] = (inputs.last[:, None, None] + inputs.unit[:, None, None] * changes).clamp_(min=0)
        return forecasts

    def _unpack(self, parts: Sequence[bytes | None], last_minutes: Ints) -> Personal | None:
        if not any(parts):
            return None
        packed = b"".join([part if part and self.is_valid_personal(part) else self._neutral_part for part in parts])
        steps = np.frombuffer(packed, _PERSONAL_TYPE).reshape(len(parts), -1)[:, -self.network.personal_size :]
        return Personal(torch.from_numpy(steps.astype(np.float32)).mul_(_PERSONAL_STEP), torch.tensor(last_minutes))
