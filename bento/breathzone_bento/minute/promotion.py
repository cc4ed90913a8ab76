"""Decide whether a candidate should replace the model in service."""

import numpy as np

from breathzone.forecasts.scores import score_forecasts
from breathzone.forecasts.windows import Windows
from breathzone.kit.arrays import Doubles, Floats
from breathzone.kit.times import HOUR_MINUTES
from breathzone_bento.minute.examples import HORIZON_SHARES

# Neighbouring forecasts share most of their history and their outcome, so evidence is counted by the hour.
BLOCK_MINUTES = HOUR_MINUTES
MIN_BLOCKS = 4
_MIN_STANDARD_ERRORS = 1.645
_MIN_GAIN = 0.001
# On flat readings a model is wrong only by rounding, and a share of that is no gain.
_NEGLIGIBLE_UGM3 = 0.1


def hourly_gains(windows: Windows, candidate: Floats, in_service: Floats) -> Doubles:
    """Return each hour's saving in absolute error by horizon, as a share of the in-service model's whole error."""
    before, after = (np.nan_to_num(np.abs(f[:, :, 1] - windows.outcomes)) for f in (in_service, candidate))
    savings = (before - after) / np.maximum(before.sum(axis=0, dtype=np.float64), _NEGLIGIBLE_UGM3 * len(windows))
    _, hours = np.unique(windows.last_minutes // BLOCK_MINUTES, return_inverse=True)
    return np.stack([np.bincount(hours, column) for column in savings.T], axis=1)


def better(gains: Doubles) -> bool:
    """The test for one wearer. Hours rarely prove a gain, and waiting for proof costs more than a wrong choice."""
    return len(gains) >= MIN_BLOCKS and bool((gains @ np.array(HORIZON_SHARES)).sum() > _MIN_GAIN)


def clearly_better(gains: Doubles) -> bool:
    """The test for everyone's model: more gain than chance would give, and no loss at the nearest horizon."""
    if not better(gains):
        return False
    overall = gains @ np.array(HORIZON_SHARES)
    standard_error = overall.std(ddof=1) * np.sqrt(len(overall))
    return bool(overall.sum() > _MIN_STANDARD_ERRORS * standard_error and gains[:, 0].sum() >= 0)


def compare(windows: Windows, candidate: Floats, in_service: Floats) -> dict[str, float]:
    """Return both models' errors at the nearest horizon, in µg/m³."""
    ours, theirs = score_forecasts(windows, candidate)[0], score_forecasts(windows, in_service)[0]
    return {
        "horizon_minutes": ours.horizon_minutes,
        "count": ours.count,
        "candidate_mae": ours.mae,
        "in_service_mae": theirs.mae,
        "persistence_mae": ours.persistence_mae,
    }
