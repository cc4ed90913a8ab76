"""Fit a linear correction to a reference instrument's values, and measure it on data that it has not seen."""

from dataclasses import dataclass, fields

import numpy as np

from breathzone.kit.arrays import Doubles, Ints, Mask, run_lengths, run_starts

# With less spread than this between its 10th and 90th percentiles, humidity's effect cannot be told from drift.
MIN_RH_SPREAD = 10
# A pair is a fault of one instrument if their ratio is this many times off the usual one.
FAULT_RATIO = 4
# Added to both before taking that ratio, since near zero any ratio is noise.
_NOISE_UGM3 = 5
_FROZEN_PAIRS = 6
_FROZEN_MS = 3 * 3_600_000
# Huber's threshold for 95 % efficiency, in median absolute residuals.
_HUBER_MEDIANS = 1.345 * 1.4826
_ROUNDS = 30


@dataclass(frozen=True, slots=True)
class Pairs:
    """The reference's value and the sensor's means for each period, in order of time."""

    starts_ms: Ints
    reference: Doubles
    raw: Doubles
    rh: Doubles
    epa: Doubles
    saturated: Mask

    def __len__(self) -> int:
        return len(self.reference)

    def take(self, rows: slice | Mask) -> "Pairs":
        return Pairs(*(getattr(self, column.name)[rows] for column in fields(self)))


@dataclass(frozen=True, slots=True)
class Line:
    slope: float
    rh_slope: float
    intercept: float

    def correct(self, pairs: Pairs) -> Doubles:
        return np.maximum(self.slope * pairs.raw + self.rh_slope * pairs.rh + self.intercept, 0)


@dataclass(frozen=True, slots=True)
class Errors:
    """Against the reference, in µg/m³. `bias` is positive where the sensor reads high."""

    mae: float
    rmse: float
    bias: float


def faults(pairs: Pairs) -> Mask:
    """Find where the sensor was frozen or saturated, then gross disagreements by the median ratio of the rest."""
    blind = _frozen(pairs) | pairs.saturated
    if blind.all():
        blind = ~blind  # Something must be left to fit, and the correlation will show what it is worth.
    ratios = np.log((pairs.raw + _NOISE_UGM3) / (np.maximum(pairs.reference, 0) + _NOISE_UGM3))
    off: Mask = np.abs(ratios - np.quantile(ratios[~blind], 0.5, method="lower")) > np.log(FAULT_RATIO)
    return blind | off


def fit_line(pairs: Pairs) -> Line:
    """Huber regression by reweighted least squares, on the pairs that are not faults."""
    sound = pairs.take(~faults(pairs))
    driest, dampest = np.quantile(sound.rh, [0.1, 0.9])
    terms = np.stack([sound.raw, sound.rh * (dampest - driest >= MIN_RH_SPREAD)], axis=1)
    # Noise grows with the level. Weighing by its inverse also keeps one high reading from setting the slope.
    weights = trust = 1 / (sound.raw + np.median(sound.raw) + 1)
    for _ in range(_ROUNDS):
        centre, level = np.average(terms, axis=0, weights=weights), np.average(sound.reference, weights=weights)
        weighted = (terms - centre).T * weights
        slopes = np.linalg.lstsq(weighted @ (terms - centre), weighted @ (sound.reference - level))[0]
        residuals = np.abs(sound.reference - level - (terms - centre) @ slopes)
        threshold = max(_HUBER_MEDIANS * float(np.median(residuals)), 1e-6)
        weights = trust * threshold / np.maximum(residuals, threshold)
    return Line(*np.append(slopes, level - centre @ slopes).round(5).tolist())


def errors_of(estimates: Doubles, reference: Doubles) -> Errors:
    misses = estimates - reference
    return Errors(*np.round([np.abs(misses).mean(), np.sqrt(np.square(misses).mean()), misses.mean()], 3).tolist())


def rank_correlation(first: Doubles, second: Doubles) -> float:
    """Spearman's, and 0 if either never changes."""
    if not np.ptp(first) or not np.ptp(second):
        return 0
    return round(float(np.corrcoef(_ranks(first), _ranks(second))[0, 1]), 3)


def _frozen(pairs: Pairs) -> Mask:
    starts = run_starts(pairs.raw.view(np.int64))
    lengths = run_lengths(starts, len(pairs))
    lasted_ms = pairs.starts_ms[starts + lengths - 1] - pairs.starts_ms[starts]
    frozen = np.repeat((lengths >= _FROZEN_PAIRS) & (lasted_ms >= _FROZEN_MS), lengths)
    # If most of the time is like that, it is a chamber that was held at fixed levels.
    return frozen if frozen.mean() < 0.5 else np.zeros_like(frozen)


def _ranks(values: Doubles) -> Ints:
    ordered = np.sort(values)
    return np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
