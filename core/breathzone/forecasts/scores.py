"""How forecasts did, beside "same as now"."""

from dataclasses import dataclass

import numpy as np

from breathzone.forecasts.shape import HORIZONS_MINUTES
from breathzone.forecasts.windows import Windows
from breathzone.kit.arrays import Floats


@dataclass(frozen=True)
class HorizonScore:
    """Mean absolute errors in µg/m³ over `count` forecasts, and the share whose 80 % range held the outcome."""

    horizon_minutes: int
    count: int
    mae: float
    persistence_mae: float
    range_held: float


def score_forecasts(windows: Windows, forecasts: Floats) -> list[HorizonScore]:
    """Score forecasts [n, horizons, quantiles] of these windows. A horizon with no known outcome is left out."""
    scores = []
    for column, horizon in enumerate(HORIZONS_MINUTES):
        known = ~np.isnan(windows.outcomes[:, column])
        if not known.any():
            continue
        outcomes = windows.outcomes[known, column].astype(np.float64)
        low, middle, high = forecasts[known, column].T
        scores.append(
            HorizonScore(
                horizon_minutes=horizon,
                count=len(outcomes),
                mae=float(np.abs(middle - outcomes).mean()),
                persistence_mae=float(np.abs(windows.histories.medians[known, -1] - outcomes).mean()),
                range_held=float(((low <= outcomes) & (outcomes <= high)).mean()),
            )
        )
    return scores
