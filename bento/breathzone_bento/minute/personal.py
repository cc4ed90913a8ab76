"""Tune a personal part for one wearer, and test it on their later minutes.

The shared network runs over the wearer's history once. The part is then a small regression on its errors, and a few
steps of gradient descent on the generalist's last layers.
"""

from dataclasses import dataclass

import numpy as np

from breathzone.forecasts.predictions import Predictions
from breathzone.forecasts.shape import MAX_TUNING_MINUTES, QUANTILES
from breathzone.forecasts.windows import Series, Timeline, spread_evenly
from breathzone.kit.arrays import Floats
from breathzone_bento.minute.corrections import TARGETS, Correction, corrected, middles, outcomes, spreads
from breathzone_bento.minute.errors import NotEnoughData
from breathzone_bento.minute.forecaster import Forecaster
from breathzone_bento.minute.generalist import fit_adjustments
from breathzone_bento.minute.promotion import BLOCK_MINUTES, MIN_BLOCKS, compare, hourly_gains, is_better, worth_keeping

_MIN_WINDOWS = MIN_BLOCKS * BLOCK_MINUTES
# Neighbouring minutes teach much the same. Taking exactly every other one would miss half of an even rhythm.
_SAMPLED_SHARE = 0.55
_MAX_WINDOWS = 7000
_MAX_TEST_WINDOWS = 2000
_HELD_OUT_SHARE = 0.2
# The pull towards the shared model, which counts for less as a wearer's data grows. Far outcomes overlap more, so they
# are less evidence. There is one value for each target.
_SHRINKAGE = np.array([1000, 2500, 3750, 3750, 2500, 3750], np.float32)
# Errors under this many half-widths count as squares, which makes the absolute error smooth enough to descend.
_SMOOTHING = 0.15
_LARGEST_WEIGHT = 3
_STEPS = 10
_MOMENTUM = 0.5
_WIDTH_PRIOR_WINDOWS = 1000


@dataclass(frozen=True)
class Tuning:
    part: bytes
    promoted: bool
    trained_through: int
    scores: dict[str, float]


def tune(
    forecaster: Forecaster, series: Series, incumbent: bytes | None, incumbent_trained_through: int | None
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
    training = timeline.windows(spread_evenly(earlier, min(round(_SAMPLED_SHARE * len(earlier)), _MAX_WINDOWS)))
    values, features, _, generalist_inputs = forecaster.predict_shared(training.histories)
    correction = fit_correction(values, features, outcomes(training), len(earlier))
    adjustments = fit_adjustments(forecaster.generalist, generalist_inputs, training.outcomes[:, 0], len(earlier))

    test = timeline.windows(spread_evenly(later, _MAX_TEST_WINDOWS))
    shared = forecaster.predict_shared(test.histories)

    def tested(part: bytes | None) -> Predictions:
        return forecaster.personalise(test.histories, shared, [part] * len(test))

    untuned = tested(None)
    helps = worth_keeping(hourly_gains(test, tested(forecaster.pack_personal(correction, adjustments)), untuned))
    part = forecaster.pack_personal(
        Correction(correction.weights * helps[:, None], correction.widths), adjustments * helps[0]
    )
    candidate, in_service = tested(part), tested(incumbent) if incumbent else untuned
    promoted = is_better(hourly_gains(test, candidate, in_service))
    return Tuning(part, promoted, trained_through, compare(test, candidate, in_service))


def fit_correction(values: Floats, features: Floats, truths: Floats, minutes: int) -> Correction:
    """Lower the absolute error of the shared model's `values`, a sample of this many minutes, by ridge regression."""
    shrinkage = _SHRINKAGE * (len(values) / minutes)
    spread = spreads(values)
    known = np.isfinite(truths)
    misses = np.nan_to_num(truths - middles(values)) / spread
    # A miss of one half-width is more µg/m³ where the range is wide, but no one episode may rule.
    importance = np.minimum((spread / spread.mean(axis=0)).mean(axis=1, keepdims=True), _LARGEST_WEIGHT)
    # The loss never curves more than this, so steps that are scaled by it are safe and few.
    weighted = features * np.sqrt(importance / _SMOOTHING)
    curvatures, directions = np.linalg.eigh(weighted.T @ weighted)
    weights = step = np.zeros((features.shape[1], TARGETS), np.float32)
    for _ in range(_STEPS):
        pulls = ((misses - features @ weights) / _SMOOTHING).clip(-1, 1) * importance * known
        downhill = features.T @ pulls - shrinkage * weights
        step = _MOMENTUM * step + directions @ (directions.T @ downhill / (curvatures[:, None] + shrinkage))
        weights = weights + step
    centred = Correction(weights.T, np.ones(TARGETS, np.float32))
    return Correction(weights.T, _widths(corrected(values, features, centred), truths))


def _widths(values: Floats, truths: Floats) -> Floats:
    """Return the factors that bring each range towards holding its share of the outcomes. The peak has no range."""
    widths = np.ones(TARGETS, np.float32)
    for target in range(TARGETS - 1):
        known = np.isfinite(truths[:, target])
        low, middle, high = values[known, target * len(QUANTILES) : (target + 1) * len(QUANTILES)].T
        misses = truths[known, target] - middle
        needed = np.abs(misses) / (np.where(misses > 0, high - middle, middle - low) + 1e-3)
        if len(needed):
            factor = np.quantile(needed, QUANTILES[-1] - QUANTILES[0]).clip(0.3, 3)
            widths[target] = factor ** (len(needed) / (len(needed) + _WIDTH_PRIOR_WINDOWS))
    return widths
