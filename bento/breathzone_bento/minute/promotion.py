"""Decide whether a candidate should replace the model in service."""

from collections.abc import Sequence

import numpy as np

from breathzone.forecasts.predictions import Predictions
from breathzone.forecasts.scores import score_forecasts
from breathzone.forecasts.shape import PEAK_QUANTILES, QUANTILES
from breathzone.forecasts.windows import Windows
from breathzone.kit.arrays import Doubles, Floats, Mask
from breathzone.kit.times import HOUR_MINUTES

# Neighbouring forecasts share most of their history and their outcome, so evidence is counted by the hour.
BLOCK_MINUTES = HOUR_MINUTES
MIN_BLOCKS = 4
# How much each target counts: the four horizons, the next hour's mean, and the peak that warnings are read from.
_TARGET_SHARES = np.array([0.4, 0.15, 0.1, 0.1, 0.1, 0.15])
_MIN_STANDARD_ERRORS = 1.645
_MIN_GAIN = 0.001
_TOLERATED_WARNING_LOSS = 0.01
# On flat readings a model is wrong only by rounding, and a share of that is no gain.
_NEGLIGIBLE_UGM3 = 0.03


def hourly_gains(windows: Windows, candidate: Predictions, in_service: Predictions) -> Doubles:
    """Return each hour's saving in error by target, as a share of the in-service model's whole error."""
    before, after = (_errors(windows, each).clip(_NEGLIGIBLE_UGM3) for each in (in_service, candidate))
    savings = (before - after) / before.sum(axis=0, dtype=np.float64)
    _, hours = np.unique(windows.histories.last_minutes // BLOCK_MINUTES, return_inverse=True)
    return np.stack([np.bincount(hours, column) for column in savings.T], axis=1)


def worth_keeping(gains: Doubles) -> Mask:
    """Say which targets' corrections a wearer should get: those that gain.

    A few days say little of any one later horizon, so those are all kept if the part then still gains as a whole.
    """
    helps: Mask = gains.sum(axis=0) > 0
    with_later = helps.copy()
    with_later[1:-1] = True
    return with_later if is_better(gains * with_later) else helps


def is_better(gains: Doubles) -> bool:
    """The test for one wearer. Hours rarely prove a gain, and waiting for proof costs more than a wrong choice."""
    total = gains.sum(axis=0)
    return len(gains) >= MIN_BLOCKS and bool(
        total @ _TARGET_SHARES > _MIN_GAIN and total[-1] > -_TOLERATED_WARNING_LOSS
    )


def is_clearly_better(gains: Doubles) -> bool:
    """The test for everyone's model: more gain than chance would give, and no loss at the nearest horizon."""
    if not is_better(gains):
        return False
    overall = gains @ _TARGET_SHARES
    standard_error = overall.std(ddof=1) * np.sqrt(len(overall))
    return bool(overall.sum() > _MIN_STANDARD_ERRORS * standard_error and gains[:, 0].sum() >= 0)


def compare(windows: Windows, candidate: Predictions, in_service: Predictions) -> dict[str, float]:
    """Return both models' errors in µg/m³: at the nearest horizon, and of the peak that warnings are read from."""
    ours, theirs = score_forecasts(windows, candidate.medians)[0], score_forecasts(windows, in_service.medians)[0]
    return {
        "horizon_minutes": ours.horizon_minutes,
        "count": ours.count,
        "candidate_mae": ours.mae,
        "in_service_mae": theirs.mae,
        "persistence_mae": ours.persistence_mae,
        "candidate_warning_loss": float(_errors(windows, candidate)[:, -1].mean()),
        "in_service_warning_loss": float(_errors(windows, in_service)[:, -1].mean()),
    }


def _errors(windows: Windows, predictions: Predictions) -> Floats:
    """Return [n, targets], with 0 where there is no outcome.

    The hour's mean is judged by its range, since the absolute error would favour a dose that falls short. A few days
    hold too few onsets to count warnings by, and the peak's loss judges the chance at every level.
    """
    medians = np.abs(predictions.medians[:, :, 1] - windows.outcomes)
    hour = _pinball(windows.hour_means, predictions.hour_means[:, ::2], QUANTILES[::2])
    peak = _pinball(windows.peaks, predictions.peaks, PEAK_QUANTILES)
    known: Floats = np.nan_to_num(np.column_stack([medians, hour, peak]))
    return known


def _pinball(truths: Floats, forecasts: Floats, quantiles: Sequence[float]) -> Floats:
    """Doubled, so that a median's is its absolute error."""
    misses = truths[:, None] - forecasts
    losses: Floats = 2 * (misses * (np.array(quantiles, np.float32) - (misses < 0))).mean(axis=1)
    return losses
