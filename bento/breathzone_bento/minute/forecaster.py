"""The minute model as it is stored and served."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from breathzone.forecasts.predictions import COLUMNS, MEDIAN_COLUMNS, Histories, Predictions
from breathzone.kit.arrays import Floats
from breathzone_bento import checkpoints
from breathzone_bento.minute import corrections, first_parts
from breathzone_bento.minute.corrections import TARGETS, Correction
from breathzone_bento.minute.features import ROWS_A_PASS, Inputs, build_inputs
from breathzone_bento.minute.network import MinuteNetwork, NetworkConfig
from breathzone_bento.minute.steps import round_to_steps
from breathzone_bento.weights import shipped_weights

# A personal part is 8-bit fixed point, so that no bytes can stand for NaN or infinity.
_WEIGHT_STEP = 1 / 256
_LOG_WIDTH_STEP = 1 / 64
_CHECKSUM_BYTES = 4
# The CRC-32 of any bytes that end in their own CRC-32.
_CRC_OF_INTACT = 0x2144DF1C
# Swanson's rule: these weights on the 10th, 50th and 90th percentiles come close to the mean of a skewed distribution.
_SWANSON = torch.tensor([0.3, 0.4, 0.3])
_LARGEST_ASINH = 15


@dataclass(frozen=True)
class Description:
    network: NetworkConfig
    trained_through: datetime | None


class Forecaster:
    """A trained network that no longer changes. Its personal parts start with its version, and fit no other."""

    def __init__(self, network: MinuteNetwork, trained_through: datetime | None, stored: bytes | None = None) -> None:
        self.network = network.eval().requires_grad_(False)
        self.trained_through = trained_through
        self._stored = stored or checkpoints.to_bytes(
            network.state_dict(), Description(network.config, trained_through)
        )
        self.version = checkpoints.version_of(self._stored)
        self.personal_features = corrections.feature_count(network.config.lstm.outputs)
        self._tag = self.version.encode()
        self._part_bytes = len(self._tag) + TARGETS * (self.personal_features + 1) + _CHECKSUM_BYTES

    @classmethod
    def from_bytes(cls, data: bytes) -> "Forecaster":
        state, description = checkpoints.from_bytes(data, Description)
        network = MinuteNetwork(description.network)
        network.load_state_dict(state)
        return cls(network, description.trained_through, data)

    def to_bytes(self) -> bytes:
        return self._stored

    def pack_personal(self, correction: Correction) -> bytes:
        steps = np.column_stack([correction.weights / _WEIGHT_STEP, np.log(correction.widths) / _LOG_WIDTH_STEP])
        part = self._tag + steps.round().clip(-127, 127).astype(np.int8).tobytes()
        return part + zlib.crc32(part).to_bytes(_CHECKSUM_BYTES, "little")

    def is_valid_personal(self, part: bytes) -> bool:
        return self._is_correction(part) or self._is_first_release(part)

    def predict(self, histories: Histories, personal: Sequence[bytes | None]) -> Predictions:
        """A row whose part is missing, damaged or made for another model gets the shared model's answer."""
        if len(personal) != len(histories):
            raise ValueError(f"There are {len(histories)} histories and {len(personal)} personal parts.")
        values, ran = np.empty((len(histories), COLUMNS), np.float32), np.zeros(len(histories), np.bool_)
        for rows in _passes(histories):
            answer = self.personalise(histories[rows], *self._shared_pass(histories[rows]), personal[rows])
            values[rows], ran[rows] = answer.values, answer.personal
        return Predictions(values, ran)

    def predict_shared(self, histories: Histories) -> tuple[Floats, Floats]:
        """Return the shared model's values, and the features that a personal part would correct them by."""
        values, features = zip(*(self._shared_pass(histories[rows]) for rows in _passes(histories)), strict=True)
        return np.concatenate(values), np.concatenate(features)

    def personalise(
        self, histories: Histories, shared_values: Floats, features: Floats, parts: Sequence[bytes | None]
    ) -> Predictions:
        """Finish what `predict_shared` began."""
        values, ran = shared_values.copy(), np.zeros(len(parts), np.bool_)
        if own := {row: part for row, part in enumerate(parts) if part and self._is_correction(part)}:
            rows = np.fromiter(own, np.int64)
            values[rows] = corrections.corrected(values[rows], features[rows], self._unpack([*own.values()]))
            ran[rows] = True
        if self.network.config.forecasts_means:
            round_to_steps(values, histories)
        elif own := {row: part for row, part in enumerate(parts) if part and self._is_first_release(part)}:
            rows = np.fromiter(own, np.int64)
            inputs, bodies = build_inputs(histories[rows]), self._bodies([*own.values()])
            changes = first_parts.median_changes(self.network, inputs, histories.last_minutes[rows], bodies)
            values[rows, MEDIAN_COLUMNS] = _medians_ugm3(changes, inputs)
            ran[rows] = True
        return Predictions(values, ran)

    @torch.inference_mode()
    def _shared_pass(self, histories: Histories) -> tuple[Floats, Floats]:
        if np.isnan(histories.medians[:, -1]).any():
            raise ValueError("The last minute of a history must have a value.")
        inputs = build_inputs(histories)
        state = self.network(inputs.recent, inputs.summary)
        medians = _medians_ugm3(self.network.median_changes(state, inputs.baselines), inputs)
        if self.network.config.forecasts_means:
            means = _means_ugm3(*self.network.mean_changes(state), inputs)
        else:
            # An operator's model from the first release goes on serving, and the shipped one adds what it lacks.
            lender = shipped().network
            means = _means_ugm3(*lender.mean_changes(lender(inputs.recent, inputs.summary)), inputs)
        values = torch.cat([medians, means], dim=1).numpy()
        return values, corrections.features_of(values, state.numpy(), inputs.last.numpy(), histories.last_minutes)

    def _is_correction(self, part: bytes) -> bool:
        return len(part) == self._part_bytes and part.startswith(self._tag) and zlib.crc32(part) == _CRC_OF_INTACT

    def _is_first_release(self, part: bytes) -> bool:
        fits = len(part) == len(self._tag) + first_parts.PART_BYTES and part.startswith(self._tag)
        return fits and not self.network.config.forecasts_means

    def _unpack(self, parts: Sequence[bytes]) -> Correction:
        steps = self._bodies(parts)[:, :-_CHECKSUM_BYTES].view(np.int8).reshape(len(parts), TARGETS, -1)
        widths = np.exp(steps[:, :, -1] * np.float32(_LOG_WIDTH_STEP))
        return Correction(steps[:, :, :-1] * np.float32(_WEIGHT_STEP), widths)

    def _bodies(self, parts: Sequence[bytes]) -> NDArray[np.uint8]:
        return np.frombuffer(b"".join(parts), np.uint8).reshape(len(parts), -1)[:, len(self._tag) :]


@cache
def shipped() -> Forecaster:
    return Forecaster.from_bytes(shipped_weights())


def _passes(histories: Histories) -> Iterator[slice]:
    return (slice(start, start + ROWS_A_PASS) for start in range(0, len(histories), ROWS_A_PASS))


def _medians_ugm3(changes: Tensor, inputs: Inputs) -> Tensor:
    return (inputs.last[:, None] + inputs.unit[:, None] * changes.flatten(1)).clamp_(min=0)


def _means_ugm3(hour: Tensor, peak: Tensor, inputs: Inputs) -> Tensor:
    changes = torch.cat([hour, peak], dim=1).clamp_(-_LARGEST_ASINH, _LARGEST_ASINH).sinh_()
    levels = (inputs.last_mean[:, None] + inputs.mean_unit[:, None] * changes).clamp_(min=0)
    # Doses add up, and medians would fall short of them.
    levels[:, 1] = (levels[:, : len(_SWANSON)] @ _SWANSON).clamp_(levels[:, 0], levels[:, 2])
    return levels
