"""The wearable paper's model as published: ten minutes of levels in, the level five minutes later out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from breathzone.forecasts.windows import Timeline
from breathzone.kit.arrays import Floats, Ints
from breathzone_bento import checkpoints
from breathzone_bento.attention_lstm import AttentionLSTM, AttentionLSTMConfig
from breathzone_bento.fitting import Curves, Plan, Tensors, fit, seeded
from breathzone_bento.research.recordings import Recording
from breathzone_bento.research.results import HorizonForecasts
from breathzone_bento.research.splits import Span

WINDOW_MINUTES = 10
HORIZON_MINUTES = 5
TEST_SHARE = 0.15

_BATCH_SIZE = 2048


class Cases(NamedTuple):
    windows: Floats  # [n, WINDOW_MINUTES]
    truths: Floats
    minutes: Ints  # of the truths


def cases_in(recording: Recording, span: Span) -> Cases:
    """Return the forecasts that are made and settled inside the span. Nothing after the span is even looked at."""
    first, stop = span.rows(len(recording.series))
    timeline = Timeline.of(recording.series[:stop])
    origins = timeline.origins[:0]
    if first < stop:
        origins = timeline.origins_after(int(recording.series.minutes[first]) - 1)
        origins = origins[timeline.minutes[origins] + HORIZON_MINUTES <= recording.series.minutes[stop - 1]]
    origins = origins[np.isfinite(timeline.medians[origins + HORIZON_MINUTES])]
    windows = timeline.medians[origins[:, None] + np.arange(1 - WINDOW_MINUTES, 1)]
    return Cases(windows, timeline.medians[origins + HORIZON_MINUTES], timeline.minutes[origins] + HORIZON_MINUTES)


@dataclass(frozen=True)
class Description:
    """`range_logs` is where the middle 80 % of validation errors lay, in log(1 + µg/m³)."""

    network: AttentionLSTMConfig
    mean_ugm3: float
    deviation_ugm3: float
    range_logs: tuple[float, float] = (0, 0)

    def standardise(self, levels: Floats) -> Tensor:
        return (torch.from_numpy(levels)[..., None] - self.mean_ugm3) / self.deviation_ugm3


class PaperModel:
    name = "the paper's attention-LSTM"
    test_share = TEST_SHARE
    step_minutes = 1

    def __init__(self, network: AttentionLSTM, description: Description) -> None:
        self.network = network.eval()
        self.description = description

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        state, description = checkpoints.from_bytes(data, Description)
        network = AttentionLSTM(description.network)
        network.load_state_dict(state)
        return cls(network, description)

    def to_bytes(self) -> bytes:
        return checkpoints.to_bytes(self.network.state_dict(), self.description)

    def explain(self, windows: Floats) -> tuple[Floats, Floats]:
        """Return the forecasts [n] and the attention weights [n, WINDOW_MINUTES]."""
        with torch.inference_mode():
            batches = torch.split(self.description.standardise(windows), _BATCH_SIZE)
            contexts, weights = map(torch.cat, zip(*map(self.network.attend, batches), strict=True))
            levels = self.network.output(contexts)[:, 0] * self.description.deviation_ugm3 + self.description.mean_ugm3
        return levels.clamp(min=0).numpy(), weights.numpy()

    def forecast(self, recording: Recording, span: Span) -> list[HorizonForecasts]:
        windows, truths, minutes = cases_in(recording, span)
        levels, attention = self.explain(windows)
        low, high = self.description.range_logs
        ranges = np.maximum((levels[:, None] + 1) * np.exp([low, 0, high], dtype=np.float32) - 1, 0)
        return [HorizonForecasts(recording.name, HORIZON_MINUTES, minutes, truths, windows[:, -1], ranges, attention)]


def train(
    recordings: Sequence[Recording],
    validation: Span,
    config: AttentionLSTMConfig,
    plan: Plan,
    progress: Callable[[Curves], None],
) -> tuple[PaperModel, Curves]:
    """Train with squared error on all that comes before the validation span."""
    earlier, later = (_pooled(recordings, span) for span in (Span(0, validation.start), validation))
    if not len(earlier.truths) or not len(later.truths):
        raise ValueError(
            f"Training and validation each need {WINDOW_MINUTES + HORIZON_MINUTES} minutes of readings in a row. "
            f"They have {len(earlier.truths)} and {len(later.truths)} such stretches."
        )
    seen = earlier.windows[:, -1].astype(np.float64)
    description = Description(config, float(seen.mean()), float(seen.std()) or 1)
    with seeded(plan.seed):
        network = AttentionLSTM(config)
    training, held_out = ([description.standardise(levels) for levels in cases[:2]] for cases in (earlier, later))
    curves = fit(network, _squared_error, training, held_out, plan, progress)
    forecasts = PaperModel(network, description).explain(later.windows)[0]
    low, high = np.quantile(np.log1p(later.truths) - np.log1p(forecasts), [0.1, 0.9]).tolist()
    return PaperModel(network, replace(description, range_logs=(min(low, 0), max(high, 0)))), curves


def _pooled(recordings: Sequence[Recording], span: Span) -> Cases:
    return Cases(*map(np.concatenate, zip(*(cases_in(recording, span) for recording in recordings), strict=True)))


def _squared_error(network: AttentionLSTM, batch: Tensors) -> Tensor:
    return nn.functional.mse_loss(network(batch[0]), batch[1])
