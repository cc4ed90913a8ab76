"""The figures that any stretch of a wearer's time has, be it a day or a shift."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from breathzone.accounts.limits import MIN_COVERAGE
from breathzone.accounts.users.schemas import Activity
from breathzone.exposure.dose import dose_ug
from breathzone.kit.arrays import Doubles, Floats
from breathzone.record.minutes.series import mean_and_coverage


class Figures(NamedTuple):
    mean: float | None = None
    coverage: float = 0
    peak: float | None = None
    dose_ug: float | None = None


def figures_of(means: Floats, activities: Sequence[Activity]) -> list[Figures]:
    """Reduce [wearers, minutes]. The dose counts measured minutes only, and with none it is unknown, not 0."""
    averages, coverages = mean_and_coverage(means)
    peaks = np.fmax.reduce(means, axis=1, initial=np.nan)
    length = means.shape[1]
    return [
        Figures(round(mean, 3), _rounded_share(coverage), round(peak, 3), dose_ug(mean, coverage * length, activity))
        if coverage > 0
        else Figures()
        for mean, coverage, peak, activity in zip(
            averages.tolist(), coverages.tolist(), peaks.tolist(), activities, strict=True
        )
    ]


def rolling_levels(means: Floats, length: int) -> tuple[Doubles, Doubles]:
    """Return the level and the coverage of each run of `length` minutes.

    The level is what `status_of` compares with a limit: the mean, or with too little coverage its lower bound.
    """
    valued = np.isfinite(means)
    running = np.zeros((2, len(means) + 1))
    np.cumsum([np.where(valued, means, 0), valued], axis=1, dtype=np.float64, out=running[:, 1:])
    sums, counts = running[:, length:] - running[:, :-length]
    coverages = counts / length
    return (sums / np.where(coverages >= MIN_COVERAGE, counts, length)).round(3), coverages


def _rounded_share(coverage: float) -> float:
    """One minute of a year is still more than none, and all but one is still less than all."""
    return round(coverage, 4 if 1e-4 < coverage < 1 - 1e-4 else 6)
