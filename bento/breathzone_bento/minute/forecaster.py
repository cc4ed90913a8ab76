"""The minute model as it is stored and served."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from breathzone.forecasts.predictions import COLUMNS, HOUR_MEAN_COLUMNS, MEDIAN_COLUMNS, Histories, Predictions
from breathzone.forecasts.shape import MIN_CONSECUTIVE_MINUTES, QUANTILES
from breathzone.kit.arrays import Floats
from breathzone_bento import checkpoints
from breathzone_bento.minute import corrections, first_parts
from breathzone_bento.minute.corrections import TARGETS, Correction
from breathzone_bento.minute.features import ROWS_A_PASS, Inputs, build_inputs
from breathzone_bento.minute.frozen_lstm import FrozenLSTM
from breathzone_bento.minute.gaps import without_smoke_left_behind
from breathzone_bento.minute.generalist import ADJUSTMENTS, GeneralistInputs, nearest_medians
from breathzone_bento.minute.network import MinuteNetwork, NetworkConfig
from breathzone_bento.minute.steps import round_to_steps
from breathzone_bento.weights import FIRST_RELEASE_PATH, shipped_weights

# A personal part is 8-bit fixed point, so that no bytes can stand for NaN or infinity.
_WEIGHT_STEP = 1 / 256
_LOG_WIDTH_STEP = 1 / 64
_CHECKSUM_BYTES = 4
# The CRC-32 of any bytes that end in their own CRC-32.
_CRC_OF_INTACT = 0x2144DF1C
# Swanson's rule: these weights on the 10th, 50th and 90th percentiles come close to the mean of a skewed distribution.
_SWANSON = np.array([0.3, 0.4, 0.3], np.float32)
_LARGEST_ASINH = 15


@dataclass(frozen=True)
class Description:
    network: NetworkConfig
    trained_through: datetime | None


class SharedForecasts(NamedTuple):
    values: Floats  # Quantiles, in the columns of `Predictions`.
    features: Floats  # What a personal part would correct the values by.
    steps: Floats
    generalist_inputs: GeneralistInputs

    @classmethod
    def joined(cls, passes: Sequence["SharedForecasts"]) -> "SharedForecasts":
        values, features, steps, inputs = zip(*passes, strict=True)
        joined_inputs = GeneralistInputs(*map(np.concatenate, zip(*inputs, strict=True)))
        return cls(np.concatenate(values), np.concatenate(features), np.concatenate(steps), joined_inputs)


class Forecaster:
    """A trained network that no longer changes. Its personal parts start with its version, and fit no other."""

    def __init__(self, network: MinuteNetwork, trained_through: datetime | None, stored: bytes | None = None) -> None:
        self.network = network.eval().requires_grad_(False)
        self._lstm = FrozenLSTM(network.recent)
        self.generalist: MinuteNetwork = first_release().network if network.config.forecasts_means else network
        self.trained_through = trained_through
        self._stored = stored or checkpoints.to_bytes(
            network.state_dict(), Description(network.config, trained_through)
        )
        self.version = checkpoints.version_of(self._stored)
        self.personal_features = corrections.feature_count(network.config.lstm.outputs)
        self._tag = self.version.encode()
        self._part_bytes = len(self._tag) + TARGETS * (self.personal_features + 1) + ADJUSTMENTS + _CHECKSUM_BYTES
        self._neutral_part = bytes(self._part_bytes)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Forecaster":
        state, description = checkpoints.from_bytes(data, Description)
        network = MinuteNetwork(description.network)
        network.load_state_dict(state)
        return cls(network, description.trained_through, data)

    def to_bytes(self) -> bytes:
        return self._stored

    def pack_personal(self, correction: Correction, adjustments: Floats) -> bytes:
        linear = np.column_stack([correction.weights / _WEIGHT_STEP, np.log(correction.widths) / _LOG_WIDTH_STEP])
        steps = np.concatenate([linear.ravel(), adjustments / _WEIGHT_STEP])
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
            answer = self.personalise(histories[rows], self._shared_pass(histories[rows]), personal[rows])
            values[rows], ran[rows] = answer.values, answer.personal
        return Predictions(values, ran)

    def predict_shared(self, histories: Histories) -> SharedForecasts:
        return SharedForecasts.joined([self._shared_pass(histories[rows]) for rows in _passes(histories)])

    def personalise(self, histories: Histories, shared: SharedForecasts, parts: Sequence[bytes | None]) -> Predictions:
        """Finish what `predict_shared` began."""
        usable = [part if part and self._is_correction(part) else self._neutral_part for part in parts]
        ran = np.array([part is not self._neutral_part for part in usable])
        # Where every row has the same part, as in tuning or a wearer's track record, it is unpacked once.
        correction, adjustments = self._unpack(usable[:1] if all(part is usable[0] for part in usable) else usable)
        values = corrections.corrected(shared.values, shared.features, correction)
        _median_to_expected(values[:, HOUR_MEAN_COLUMNS])
        nearest = values[:, : len(QUANTILES)]
        disagreement = nearest_medians(self.generalist, shared.generalist_inputs, adjustments) - nearest[:, 1]
        nearest += disagreement[:, None] / 2
        nearest.clip(0, out=nearest)
        if self.network.config.forecasts_means:
            round_to_steps(values, histories, shared.steps)
            return Predictions(values, ran)
        if own := {row: part for row, part in enumerate(parts) if part and self._is_first_release(part)}:
            rows = np.fromiter(own, np.int64)
            inputs = GeneralistInputs(*(each[rows] for each in shared.generalist_inputs))
            bodies = self._bodies([*own.values()])
            changes = first_parts.median_changes(self.network, inputs, histories.last_minutes[rows], bodies)
            values[rows, MEDIAN_COLUMNS] = _medians_ugm3(changes, inputs)
            ran[rows] = True
        # The first release never learnt from so few minutes, and its ranges would shrink to nothing.
        known = np.isfinite(without_smoke_left_behind(histories).medians).sum(axis=1)
        short = np.flatnonzero(known < MIN_CONSECUTIVE_MINUTES)
        values[short] = shipped().predict(histories[short], [None] * len(short)).values
        return Predictions(values, ran)

    def _shared_pass(self, histories: Histories) -> SharedForecasts:
        if np.isnan(histories.medians[:, -1]).any():
            raise ValueError("The last minute of a history must have a value.")
        inputs = build_inputs(histories)
        attended, state = self._run_network(inputs)
        encoded = self.generalist.encode(attended, inputs.summary)
        generalist_inputs = GeneralistInputs(
            *(each.numpy() for each in (encoded, inputs.baselines, inputs.last, inputs.unit))
        )
        medians = _medians_ugm3(self.network.median_changes(state, inputs.baselines), generalist_inputs)
        if self.network.config.forecasts_means:
            means = _means_ugm3(*self.network.mean_changes(state), inputs)
        else:
            # An operator's model from the first release goes on serving, and the shipped one adds what it lacks.
            _, lent_state = shipped()._run_network(inputs)
            means = _means_ugm3(*shipped().network.mean_changes(lent_state), inputs)
        values = np.hstack([medians, means.numpy()])
        features = corrections.features_of(values, state.numpy(), inputs.last.numpy(), histories.last_minutes)
        return SharedForecasts(values, features, inputs.step.numpy(), generalist_inputs)

    def _run_network(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """Return the LSTM's output and the last layer."""
        attended = self._lstm(inputs.recent)
        return attended, self.network.deepen(self.network.encode(attended, inputs.summary))

    def _is_correction(self, part: bytes) -> bool:
        return len(part) == self._part_bytes and part.startswith(self._tag) and zlib.crc32(part) == _CRC_OF_INTACT

    def _is_first_release(self, part: bytes) -> bool:
        fits = len(part) == len(self._tag) + first_parts.PART_BYTES and part.startswith(self._tag)
        return fits and not self.network.config.forecasts_means

    def _unpack(self, parts: Sequence[bytes]) -> tuple[Correction, Floats]:
        weights = self._bodies(parts)[:, :-_CHECKSUM_BYTES].view(np.int8).astype(np.float32)
        weights *= _WEIGHT_STEP
        linear = weights[:, :-ADJUSTMENTS].reshape(len(parts), TARGETS, -1)
        widths = np.exp(linear[:, :, -1] * (_LOG_WIDTH_STEP / _WEIGHT_STEP))
        return Correction(linear[:, :, :-1], widths), weights[:, -ADJUSTMENTS:]

    def _bodies(self, parts: Sequence[bytes]) -> NDArray[np.uint8]:
        return np.frombuffer(b"".join(parts), np.uint8).reshape(len(parts), -1)[:, len(self._tag) :]


@cache
def shipped() -> Forecaster:
    return Forecaster.from_bytes(shipped_weights())


@cache
def first_release() -> Forecaster:
    return Forecaster.from_bytes(FIRST_RELEASE_PATH.read_bytes())


def _passes(histories: Histories) -> Iterator[slice]:
    return (slice(start, start + ROWS_A_PASS) for start in range(0, len(histories), ROWS_A_PASS))


def _medians_ugm3(changes: Tensor, inputs: GeneralistInputs) -> Floats:
    medians: Floats = (inputs.last[:, None] + inputs.unit[:, None] * changes.flatten(1).numpy()).clip(0)
    return medians


def _means_ugm3(hour: Tensor, peak: Tensor, inputs: Inputs) -> Tensor:
    changes = torch.cat([hour, peak], dim=1).clamp_(-_LARGEST_ASINH, _LARGEST_ASINH).sinh_()
    return (inputs.last_mean[:, None] + inputs.mean_unit[:, None] * changes).clamp_(min=0)


def _median_to_expected(quantiles: Floats) -> None:
    """Doses add up, and medians would fall short of them. This comes last, since a correction aims at the median."""
    quantiles[:, 1] = (quantiles @ _SWANSON).clip(quantiles[:, 0], quantiles[:, 2])
