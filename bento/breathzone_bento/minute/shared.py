"""Train the model that every wearer shares: from nothing, or onward from the one in service."""

import copy
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap

import numpy as np

from breathzone.forecasts.windows import Series, Timeline, Windows, spread_evenly
from breathzone.kit.times import DAY_MINUTES, time_of
from breathzone_bento.attention_lstm import AttentionLSTMConfig
from breathzone_bento.fitting import Curves, Plan, fit, mean_loss, seeded
from breathzone_bento.minute.errors import NotEnoughData
from breathzone_bento.minute.examples import WINDOWS_A_STRETCH, Examples, network_loss, sample_examples, taught_by
from breathzone_bento.minute.features import STEPS
from breathzone_bento.minute.forecaster import Forecaster, shipped
from breathzone_bento.minute.network import MinuteNetwork, NetworkConfig
from breathzone_bento.minute.promotion import compare, hourly_gains, is_clearly_better
from breathzone_bento.minute.stretches import real_stretches, simulated_stretches

MAX_RETRAINING_SERIES = 200
MAX_MINUTES_A_SERIES = 14 * DAY_MINUTES
_MIN_WINDOWS = 240
_TEST_WINDOWS_A_SERIES = 1000
_HELD_OUT_SHARE = 0.2
# Seen more often than this, real episodes are learnt by heart, and forecasts of later ones get worse.
_MAX_PASSES = 6
_TOLERATED_FORGETTING = 0.01


@dataclass(frozen=True)
class TrainingMix:
    """Each epoch draws fresh simulated rooms, and at most `stretches` fresh stretches of the real series."""

    rooms: int
    stretches: int
    plan: Plan


_ANNEALED = Plan(batch_size=1024, patience=1000, anneal=True, max_gradient_norm=1)
SHIPPED = TrainingMix(128, 288, replace(_ANNEALED, epochs=24, learning_rate=2e-3, muon=True))
FROM_NOTHING = TrainingMix(128, 256, replace(_ANNEALED, epochs=70, learning_rate=4e-3, muon=True))
ONWARD = TrainingMix(160, 160, replace(_ANNEALED, epochs=10, learning_rate=2e-4, seed=1))


@dataclass(frozen=True)
class Retraining:
    forecaster: Forecaster
    promoted: bool
    scores: dict[str, float]


def train(
    series_list: Sequence[Series], progress: Callable[[float], None], mix: TrainingMix, start: Forecaster | None = None
) -> Forecaster:
    """Train a new model on all of these series and on simulated rooms. `start` may have fewer inputs and outputs."""
    sample = _simulated_examples(mix.plan.seed, rooms=8)
    lstm = AttentionLSTMConfig(sample.recent.shape[2], outputs=128, steps=STEPS, units=(32, 16), dropouts=(0.0, 0.0))
    config = NetworkConfig(lstm, sample.summary.shape[1], sample.baselines.shape[1], forecasts_means=True)
    with seeded(mix.plan.seed):
        network = MinuteNetwork(config)
    if start:
        network.take_over(start.network)
        # Training the LSTM further would take as long as all the rest.
        network.recent.requires_grad_(False)
    _fit(network, [Timeline.of(series) for series in series_list], mix, progress, start)
    return Forecaster(network, time_of(max(int(series.minutes[-1]) for series in series_list)))


def retrain(
    forecaster: Forecaster, series_list: Iterable[Series], progress: Callable[[float], None], mix: TrainingMix = ONWARD
) -> Retraining:
    """Train on each series but its last fifth, and promote the result if it is clearly better on those fifths."""
    timelines: list[Timeline] = []
    tests: list[Windows] = []
    trained_through = forecaster.trained_through or time_of(0)
    for whole in series_list:
        series = whole.latest(MAX_MINUTES_A_SERIES)
        earlier = series[: int((1 - _HELD_OUT_SHARE) * len(series))]
        timeline = Timeline.of(earlier)
        if len(timeline.origins) < _MIN_WINDOWS:
            continue
        full = Timeline.of(series)
        later = full.origins_after(earlier.minutes[-1])
        if not len(later):
            continue
        timelines.append(timeline)
        tests.append(full.windows(spread_evenly(later, _TEST_WINDOWS_A_SERIES)))
        trained_through = max(trained_through, time_of(int(earlier.minutes[-1])))
        if len(tests) == MAX_RETRAINING_SERIES:
            break
    if not tests:
        raise NotEnoughData("Retraining needs at least one wearer with about 6 hours of readings, and none has.")

    start = forecaster if forecaster.network.config.forecasts_means else shipped()
    network = copy.deepcopy(start.network).requires_grad_(True)
    _fit(network, timelines, mix, progress)
    candidate = Forecaster(network, trained_through)
    return _judge(candidate, forecaster, tests, _forgetting(network, start.network, mix))


def _fit(
    network: MinuteNetwork,
    timelines: list[Timeline],
    mix: TrainingMix,
    progress: Callable[[float], None],
    teacher: Forecaster | None = None,
) -> None:
    random = np.random.default_rng(mix.plan.seed)
    usable = [timeline for timeline in timelines if len(timeline.origins)]
    real_windows = _MAX_PASSES * sum(len(timeline.origins) for timeline in usable)
    stretches = min(mix.stretches, math.ceil(real_windows / WINDOWS_A_STRETCH / mix.plan.epochs))

    def draw(_epoch: int) -> Examples:
        simulated = sample_examples(random, simulated_stretches(random, mix.rooms))
        real = sample_examples(random, real_stretches(random, usable, stretches))
        # The real homes have two kinds of sensor, and would push out what was learnt of noisier ones.
        return Examples.joined(taught_by(teacher.network, simulated) if teacher else simulated, real)

    def report(curves: Curves) -> None:
        progress(len(curves.training) / mix.plan.epochs)

    fit(network, network_loss, draw, [tensor[::16].clone() for tensor in draw(0)], mix.plan, report)


def _judge(candidate: Forecaster, in_service: Forecaster, tests: list[Windows], forgetting: float) -> Retraining:
    pooled = Windows.joined(tests)
    ours, theirs = (model.predict(pooled.histories, [None] * len(pooled)) for model in (candidate, in_service))
    rows = starmap(slice, pairwise(np.cumsum([0, *map(len, tests)])))
    gains = np.concatenate([hourly_gains(test, ours[own], theirs[own]) for test, own in zip(tests, rows, strict=True)])
    scores = compare(pooled, ours, theirs) | {"series": len(tests), "simulated_loss_change": forgetting}
    return Retraining(candidate, is_clearly_better(gains / len(tests)) and forgetting <= _TOLERATED_FORGETTING, scores)


def _forgetting(trained: MinuteNetwork, start: MinuteNetwork, mix: TrainingMix) -> float:
    """Return the share by which training raised the loss on fresh simulated rooms."""
    rooms = _simulated_examples(mix.plan.seed + 1, mix.rooms)
    return mean_loss(trained, network_loss, rooms) / mean_loss(start, network_loss, rooms) - 1


def _simulated_examples(seed: int, rooms: int) -> Examples:
    random = np.random.default_rng(seed)
    return sample_examples(random, simulated_stretches(random, rooms))
