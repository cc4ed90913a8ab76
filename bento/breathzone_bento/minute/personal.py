"""Tune a small personal part for one wearer, and test it on their later minutes."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from breathzone.forecasts.windows import Timeline, Windows, spread_evenly
from breathzone.kit.times import DAY_MINUTES
from breathzone_bento.fitting import Plan, fit
from breathzone_bento.minute.examples import examples_of, forecast_loss
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.minute.network import MinuteNetwork, Personal
from breathzone_bento.minute.promotion import BLOCK_MINUTES, MIN_BLOCKS, better, compare, hourly_gains
from breathzone_bento.minute.series import NotEnoughData, Series

__all__ = ["MAX_TUNING_MINUTES", "NotEnoughData", "Tuning", "tune"]

MAX_TUNING_MINUTES = 28 * DAY_MINUTES
_MIN_WINDOWS = MIN_BLOCKS * BLOCK_MINUTES
_MAX_WINDOWS = 24_000
_HELD_OUT_SHARE = 0.2
_EXAMPLES_SEEN = 100_000
_MAX_EPOCHS = 15
# The pull towards the shared model, which weakens as a wearer's data grows.
_SHRINKAGE = 20


@dataclass(frozen=True)
class Tuning:
    part: bytes
    promoted: bool
    trained_through: int
    scores: dict[str, float]


class _PersonalPart(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(1, size))


def tune(
    forecaster: Forecaster, series: Series, incumbent: bytes | None, incumbent_trained_through: int | None, seed: int
) -> Tuning:
    """Train on the wearer's latest `MAX_TUNING_MINUTES` minutes, less the last fifth, which is the test."""
    timeline = Timeline.of(series.latest(MAX_TUNING_MINUTES))
    held_out = max(_MIN_WINDOWS, int(_HELD_OUT_SHARE * len(timeline.origins)))
    trained_through = int(timeline.minutes[timeline.origins[-held_out - 1]]) if len(timeline.origins) > held_out else 0
    if incumbent and incumbent_trained_through and forecaster.is_valid_personal(incumbent):
        trained_through = max(trained_through, incumbent_trained_through)
    earlier, later = timeline.origins_settled_by(trained_through), timeline.origins_after(trained_through)
    if min(len(earlier), len(later)) < _MIN_WINDOWS:
        raise NotEnoughData(
            f"Tuning needs {_MIN_WINDOWS} minutes to train on and {_MIN_WINDOWS} later ones, new to the model in "
            f"service, to test on (about 10 hours of readings in all). This wearer has {len(earlier)} and {len(later)}."
        )
    part = forecaster.pack_personal(
        _train(forecaster.network, timeline.windows(spread_evenly(earlier, _MAX_WINDOWS)), seed)
    )
    test = timeline.windows(spread_evenly(later, _MAX_WINDOWS))
    candidate, in_service = (
        forecaster.predict(test.histories, test.last_minutes, [rival] * len(test)) for rival in (part, incumbent)
    )
    promoted = better(hourly_gains(test, candidate, in_service))
    return Tuning(part, promoted, trained_through, compare(test, candidate, in_service))


def _train(network: MinuteNetwork, windows: Windows, seed: int) -> Tensor:
    examples = examples_of(windows)
    encoded = network.encode(examples.recent, examples.summary)
    training = (encoded, examples.baselines, torch.from_numpy(windows.last_minutes), examples.changes, examples.weights)

    def loss(part: _PersonalPart, batch: Sequence[Tensor]) -> Tensor:
        encoded, baselines, last_minutes, changes, weights = batch
        return forecast_loss(network.decode(encoded, baselines, Personal(part.weights, last_minutes)), changes, weights)

    part = _PersonalPart(network.personal_size)
    epochs = min(_MAX_EPOCHS, _EXAMPLES_SEEN // len(windows))
    l2 = _SHRINKAGE / len(windows)
    plan = Plan(epochs=epochs, batch_size=512, learning_rate=0.015, l2=l2, patience=epochs, anneal=True, seed=seed)
    # The penalty, not early stopping, guards against overfitting, so no data is set aside for it.
    fit(part, loss, training, [tensor[::8] for tensor in training], plan)
    return part.weights[0]
